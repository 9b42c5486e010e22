import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { KotlinExtractor } from "./extractor.js";
import { lowerFile } from "./file.js";
import { policy } from "./policy.js";
import { kotlinSiteRules } from "../jvm/site-rules.js";
import { kotlinConventions } from "../jvm/usage.js";
import { protocols } from "./protocols.js";
import { dependencies } from "../jvm/installed/index.js";

const kotlin: Language = {
  name: "kotlin",
  family: "jvm",
  extensions: [".kt", ".kts"],
  stubs: "kotlin",
  dependencies,
  extract: async (facts) => lowerFile(new KotlinExtractor(await parse("kotlin", facts.text), facts)),
  policy,
  protocols,
  conventions: kotlinConventions,
  siteRules: kotlinSiteRules,
};

export const languages: readonly Language[] = [kotlin];
