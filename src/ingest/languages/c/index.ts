// C, C++ and assembly. They are one family, since a linker joins them and they share headers.
import type { Environment, Language } from "../../bind/language.js";
import { C_POLICY } from "./bind/policy.js";
import { adviceOnBuild } from "./build/advice.js";
import { ASSEMBLY, CPP_HEADERS, CPP_SOURCES } from "./build/file-names.js";
import { environmentsByRepository } from "./build/repositories.js";
import { type Configuration, NO_BUILD } from "./build/surroundings.js";
import { CPP_POLICY } from "./cpp/policy.js";
import { extractAssembly } from "./extract/assembly.js";
import { extractSource } from "./extract/file.js";
import { readsAsCpp } from "./prepare/dialect.js";
import { cSiteRules, cppSiteRules } from "./site-rules.js";
import { conventions } from "./usage.js";

const configurationIn = (environment: Environment): Configuration => (environment as Configuration | undefined) ?? NO_BUILD;

export const languages: readonly Language[] = [
  {
    name: "c",
    family: "c",
    extensions: [".c", ".h"],
    environments: environmentsByRepository,
    adviceOnBuild,
    extract: (facts, environment) => extractSource(facts, configurationIn(environment), false),
    policy: C_POLICY,
    conventions,
    siteRules: cSiteRules,
  },
  {
    name: "cpp",
    family: "c",
    extensions: [...CPP_SOURCES, ...CPP_HEADERS, ".h"],
    claims: readsAsCpp,
    stubs: "c",
    environments: environmentsByRepository,
    adviceOnBuild,
    extract: (facts, environment) => extractSource(facts, configurationIn(environment), true),
    policy: CPP_POLICY,
    conventions,
    siteRules: cppSiteRules,
  },
  {
    name: "assembly",
    family: "c",
    extensions: ASSEMBLY,
    environments: environmentsByRepository,
    adviceOnBuild,
    extract: (facts, environment) => extractAssembly(facts, configurationIn(environment)),
    policy: C_POLICY,
    conventions,
  },
];
