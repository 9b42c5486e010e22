import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { lowerFile } from "./declarations.js";
import { JavaExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { javaSiteRules } from "../jvm/site-rules.js";
import { javaConventions } from "../jvm/usage.js";
import { mavenAndGradle } from "../jvm/projects.js";
import { protocols } from "./protocols.js";
import { withClassFiles } from "../jvm/installed/index.js";

const java: Language = {
  name: "java",
  family: "jvm",
  extensions: [".java"],
  stubs: "java",
  buildTool: mavenAndGradle,
  dependencies: withClassFiles,
  extract: async (facts) => lowerFile(new JavaExtractor(await parse("java", facts.text), facts)),
  policy,
  protocols,
  conventions: javaConventions,
  siteRules: javaSiteRules,
};

export const languages: readonly Language[] = [java];
