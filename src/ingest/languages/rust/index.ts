import type { Language } from "../../bind/language.js";
import { policy } from "./bind/policy.js";
import { placeFiles } from "./crates/placement.js";
import { extractRust } from "./extract/file.js";
import { FAMILY } from "./vocabulary.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { cargo } from "./crates/projects.js";
import { protocols } from "./bind/protocols.js";
import { dependencies } from "./crates/installed.js";

export const languages: readonly Language[] = [
  {
    name: "rust",
    family: FAMILY,
    extensions: [".rs"],
    stubs: "rust",
    buildTool: cargo,
    dependencies,
    extract: extractRust,
    environments: placeFiles,
    policy,
    protocols,
    conventions,
    siteRules,
  },
];
