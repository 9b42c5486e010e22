import type { Language } from "../../bind/language.js";
import { policy } from "./bind/policy.js";
import { extractCSharp } from "./extract/file.js";
import { msbuild, projectEnvironments } from "./projects/environments.js";
import { razorEnvironments } from "./razor/environments.js";
import { extractRazor } from "./razor/extract.js";
import { FAMILY } from "./vocabulary.js";
import { extractXaml } from "./xaml/extract.js";
import { markupPolicy } from "./xaml/policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { configurationConventions, markupConventions } from "../text/usage.js";
import { protocols } from "./protocols.js";

const csharp: Language = {
  name: "csharp",
  family: FAMILY,
  extensions: [".cs", ".csx"],
  stubs: "csharp",
  extract: extractCSharp,
  environments: projectEnvironments,
  buildTool: msbuild,
  policy,
  protocols,
  conventions,
  siteRules,
};

const xaml: Language = {
  name: "xaml",
  family: FAMILY,
  extensions: [".xaml", ".axaml"],
  extract: extractXaml,
  environments: projectEnvironments,
  policy: markupPolicy,
  conventions: configurationConventions,
};

const razor: Language = {
  name: "razor",
  family: FAMILY,
  extensions: [".cshtml", ".razor"],
  extract: extractRazor,
  environments: razorEnvironments,
  policy,
  protocols,
  conventions: { ...conventions, ...markupConventions, isTemplate: () => true },
};

export const languages: readonly Language[] = [csharp, xaml, razor];
