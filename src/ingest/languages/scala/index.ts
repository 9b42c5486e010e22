import type { Language } from "../../bind/language.js";
import { Meaning } from "../../facts/facts.js";
import { ScalaExtractor } from "./extractor.js";
import { lowerFile } from "./packages.js";
import { parseScala } from "./parse.js";
import { policy } from "./policy.js";
import { scalaSiteRules } from "../jvm/site-rules.js";
import { scalaConventions } from "../jvm/usage.js";
import { dependencies } from "../jvm/installed/index.js";

const scala: Language = {
  name: "scala",
  family: "jvm",
  extensions: [".scala", ".sc", ".sbt"],
  stubs: "scala",
  dependencies,
  extract: async (facts) => lowerFile(new ScalaExtractor(await parseScala(facts.text), facts)),
  policy,
  protocols: { meaning: Meaning.method },
  conventions: scalaConventions,
  siteRules: scalaSiteRules,
};

export const languages: readonly Language[] = [scala];
