import type { Language } from "../../language.js";
import { policy } from "./bind/policy.js";
import { extractCSharp } from "./extract/file.js";
import { projectEnvironments } from "./projects/environments.js";
import { FAMILY } from "./vocabulary.js";

const csharp: Language = {
  name: "csharp",
  family: FAMILY,
  extensions: [".cs", ".csx"],
  stubs: "csharp",
  extract: extractCSharp,
  environments: projectEnvironments,
  policy,
};

export const languages: readonly Language[] = [csharp];
