import type { Language } from "../../language.js";
import { policy } from "./bind/policy.js";
import { extractCSharp } from "./extract/file.js";
import { projectEnvironments } from "./projects/environments.js";
import { FAMILY } from "./vocabulary.js";
import { extractXaml } from "./xaml/extract.js";
import { addMarkupReferences } from "./xaml/references.js";

const csharp: Language = {
  name: "csharp",
  family: FAMILY,
  extensions: [".cs", ".csx"],
  stubs: "csharp",
  extract: extractCSharp,
  environments: projectEnvironments,
  policy,
};

const xaml: Language = {
  name: "xaml",
  family: FAMILY,
  extensions: [".xaml", ".axaml"],
  extract: extractXaml,
  environments: projectEnvironments,
  policy: { ...policy, moreReferences: addMarkupReferences },
};

export const languages: readonly Language[] = [csharp, xaml];
