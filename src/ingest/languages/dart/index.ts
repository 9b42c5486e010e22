import type { Language } from "../../bind/language.js";
import { lowerFile } from "./declarations.js";
import { DartExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { read } from "./read.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { protocols } from "./protocols.js";

const dart: Language = {
  name: "dart",
  family: "dart",
  extensions: [".dart"],
  interpreters: ["dart"],
  stubs: "dart",
  extract: async (facts) => lowerFile(new DartExtractor(await read(facts.text), facts)),
  policy,
  protocols,
  conventions,
  siteRules,
};

export const languages: readonly Language[] = [dart];
