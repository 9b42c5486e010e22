import type { Language } from "../../bind/language.js";
import { policy } from "./bind/policy.js";
import { placeFiles } from "./crates/placement.js";
import { extractRust } from "./extract/file.js";
import { FAMILY } from "./vocabulary.js";
import { conventions } from "./usage.js";

export const languages: readonly Language[] = [
  {
    name: "rust",
    family: FAMILY,
    extensions: [".rs"],
    stubs: "rust",
    extract: extractRust,
    environments: placeFiles,
    policy,
    conventions,
  },
];
