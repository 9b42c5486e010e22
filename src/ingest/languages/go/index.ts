import { HOST, type Platform } from "../../../config/platform.js";
import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { lowerFile } from "./declarations.js";
import { GoExtractor } from "./extractor.js";
import { dependencies } from "./installed.js";
import { policy } from "./policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { goModules } from "./modules.js";
import { protocols } from "./protocols.js";

const go: Language = {
  name: "go",
  family: "go",
  extensions: [".go"],
  stubs: "go",
  buildTool: goModules,
  dependencies,
  extract: async (facts, environment) =>
    lowerFile(new GoExtractor(await parse("go", facts.text), facts), (environment?.platform as Platform | undefined) ?? HOST),
  environments: (_files, { platform = HOST }) => {
    const environment = { platform };
    return () => environment;
  },
  policy,
  protocols,
  conventions,
  siteRules,
};

export const languages: readonly Language[] = [go];
