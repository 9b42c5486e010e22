import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { lowerFile } from "./declarations.js";
import { SwiftExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { protocols } from "./protocols.js";

const swift: Language = {
  name: "swift",
  family: "swift",
  extensions: [".swift"],
  interpreters: ["swift"],
  stubs: "swift",
  extract: async (facts) => lowerFile(new SwiftExtractor(await parse("swift", facts.text), facts)),
  mixesBases: true,
  policy,
  protocols,
  conventions,
  siteRules,
};

export const languages: readonly Language[] = [swift];
