// What a file's environment says about macros.
import type { Surroundings } from "../prepare/branches.js";
import type { Knowledge } from "../prepare/conditions.js";
import { Macro } from "../prepare/definitions.js";
import type { Survey } from "./header-survey.js";
import { HOST, type Platform } from "../../../../config/platform.js";
import { PLATFORM_MACROS, predefinedMacros } from "./platform.js";
import { tellsOfSystem } from "./system-library.js";

/** The environment of a C, C++ or assembly file. */
export type Configuration = {
  readonly platform: Platform;
  readonly includePaths: readonly string[];
  readonly defines: readonly string[];
  /** The workspace has a build, and it does not compile this source file. */
  readonly isLeftOut?: boolean;
  /** The workspace has a build, which says what its switches are. */
  readonly isBuilt?: boolean;
  readonly survey?: Survey;
};

export const NO_BUILD: Configuration = { platform: HOST, includePaths: [], defines: [] };

const UNDEFINED: Knowledge = { macro: undefined, isSure: true };
const UNKNOWN: Knowledge = { macro: undefined, isSure: false };
const FEATURE: Knowledge = { macro: new Macro("feature 201907", true), isSure: false };
/** What a compiler of today defines, though the workspace's may differ. */
const COMPILER = ["__STDC__", "__STDC_HOSTED__", "__STDC_VERSION__=201710", "__SIZEOF_POINTER__=8", "__CHAR_BIT__=8"];
const GNU_COMPILER = ["__GNUC__=12", "__GNUC_MINOR__=2", "__SIZEOF_INT128__=16", "__LP64__"];
const CPP_COMPILER = ["__cplusplus=201703", "__EXCEPTIONS", "__GXX_RTTI"];
/** Constants of the system's headers, which code tests for the sake of old systems. */
const POSIX_CONSTANT = /^(?:PTHREAD|CLOCK|O|F|SO|SOCK|AF|MSG|MAP|MADV|IP|IPV6|TCP|SA|RLIMIT|_POSIX|_SC)_[A-Z]/;
/** Language features that came after the standard that is assumed. */
const NEWER_FEATURE = /^__cpp_(?:char8_t|consteval|constinit|concepts|modules|impl_|lib_|nontype_template_)/;

/** Thousands of files share a few environments, so each is turned into macros once. */
const tables = [new WeakMap<Configuration, Map<string, Knowledge>>(), new WeakMap<Configuration, Map<string, Knowledge>>()];
const surveyed = [new Map<string, Map<string, Knowledge>>(), new Map<string, Map<string, Knowledge>>()];

export function surroundingsOf(configuration: Configuration, isCpp: boolean, isHeader: boolean): Surroundings {
  const table = tables[Number(isCpp)].get(configuration) ?? givenMacros(configuration, isCpp);
  tables[Number(isCpp)].set(configuration, table);
  const shared = sharedMacros(configuration.survey?.macros ?? "", isCpp);
  const know = (name: string, isOwn: boolean): Knowledge => {
    const known = table.get(name) ?? (isOwn ? undefined : shared.get(name));
    if (known) return known;
    if (!isOwn && configuration.platform.system !== "win32" && (POSIX_CONSTANT.test(name) || tellsOfSystem(name))) return FEATURE;
    if (name.charCodeAt(0) !== 95 && name !== "WIN32") return UNKNOWN;
    if (PLATFORM_MACROS.has(name) || (name === "__cplusplus" && !isHeader)) return UNDEFINED;
    return isCpp && name.startsWith("__cpp_") && !NEWER_FEATURE.test(name) ? FEATURE : UNKNOWN;
  };
  return {
    isCpp,
    know,
    knowsAllHeaders: configuration.survey?.isComplete ?? true,
    knowsSwitches: configuration.isBuilt ?? false,
  };
}

function givenMacros({ platform, defines }: Configuration, isCpp: boolean): Map<string, Knowledge> {
  const table = new Map<string, Knowledge>();
  const add = (all: readonly string[], isSure: boolean): void => {
    for (const define of all) {
      const macro = new Macro(define.includes("=") ? define.replace("=", " ") : `${define} 1`, isCpp);
      table.set(macro.name, { macro, isSure });
    }
  };
  add([...COMPILER, ...(platform.system === "win32" ? [] : GNU_COMPILER), ...(isCpp ? CPP_COMPILER : [])], false);
  add([...predefinedMacros(platform), ...defines], true);
  return table;
}

function sharedMacros(definitions: string, isCpp: boolean): Map<string, Knowledge> {
  const known = surveyed[Number(isCpp)];
  let table = known.get(definitions);
  if (table) return table;
  const macros = definitions ? definitions.split("\n").map((line) => new Macro(line, isCpp)) : [];
  table = new Map(macros.map((macro) => [macro.name, { macro, isSure: false }]));
  if (known.size > 2) known.clear();
  known.set(definitions, table);
  return table;
}
