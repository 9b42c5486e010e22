// Evaluates `cfg` conditions for a platform.
import { isUnix, type Platform } from "../../../../config/platform.js";
import { Flag } from "../../../facts/facts.js";

export interface Configuration {
  readonly platform: Platform;
  /** The user's own `--cfg` options. */
  readonly defines: readonly string[];
  /** The package's features that are on by default. */
  readonly features: readonly string[];
}

const RUST_NAMES: Readonly<Record<string, string>> = {
  win32: "windows",
  darwin: "macos",
  sunos: "solaris",
  js: "unknown",
  x64: "x86_64",
  arm64: "aarch64",
  ia32: "x86",
  ppc64: "powerpc64",
  loong64: "loongarch64",
  wasm: "wasm32",
};
const VENDORS: Readonly<Record<string, string>> = { win32: "pc", darwin: "apple", ios: "apple" };
const C_LIBRARIES: Readonly<Record<string, string>> = { linux: "gnu", win32: "msvc" };
const FEATURES: Readonly<Record<string, string>> = { x64: "sse2", ia32: "sse2", arm64: "neon" };
const optionsByPlatform = new WeakMap<Platform, ReadonlySet<string>>();

const TOKEN = /\/\/.*|"[^"]*"|[\w$]+|[()=]/g;
const MAX_NESTING = 32;

/**
 * What a condition such as `all(test, unix)` makes of the code under it: `test` if it needs a test build, `conditional` if it needs
 * more features, `inactive` if neither would do, and otherwise 0.
 */
export function flagsUnder(condition: string, configuration: Configuration): number {
  // What a macro fills in is not known, and hiding live code is the worse mistake.
  if (condition.includes("$")) return 0;
  const tokens = (condition.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
  return (
    [0, Flag.test, Flag.conditional, Flag.test | Flag.conditional].find((flags) => holds(tokens, configuration, flags)) ??
    Flag.inactive
  );
}

/** The condition of one branch of `cfg_if!`, given those of the branches before it. An `else` has none of its own. */
export function branchCondition(earlier: readonly string[], own: string = "true"): string {
  return `all(not(any(${earlier.join(",")})),${own})`;
}

function holds(tokens: readonly string[], { platform, defines, features }: Configuration, flags: number): boolean {
  let at = 0;
  const predicate = (depth: number): boolean => {
    const name = tokens[at++];
    if (tokens[at] === "(" && depth < MAX_NESTING) {
      const operands: boolean[] = [];
      for (at++; at < tokens.length && tokens[at] !== ")";) operands.push(predicate(depth + 1));
      at++;
      return name === "any" ? operands.includes(true) : name === "not" ? !operands[0] : !operands.includes(false);
    }
    const option = tokens[at] === "=" ? `${name}=${tokens[(at += 2) - 1]?.slice(1, -1)}` : name;
    if (name === "test") return (flags & Flag.test) !== 0;
    if (name === "feature" && (flags & Flag.conditional || features.includes(option.slice("feature=".length)))) return true;
    return (
      name === "target_has_atomic" ||
      optionsOf(platform).has(option) ||
      defines.some((define) => define.replaceAll('"', "") === option)
    );
  };
  return predicate(0);
}

/** The options that rustc sets for a debug build. */
function optionsOf(platform: Platform): ReadonlySet<string> {
  let options = optionsByPlatform.get(platform);
  if (options) return options;
  const { system, processor } = platform;
  const family = isUnix(platform) ? "unix" : system === "win32" ? "windows" : undefined;
  options = new Set([
    "true",
    "debug_assertions",
    ...(family ? [family, `target_family=${family}`] : processor === "wasm" ? ["target_family=wasm"] : []),
    `target_os=${RUST_NAMES[system] ?? system}`,
    `target_env=${C_LIBRARIES[system] ?? ""}`,
    `target_arch=${RUST_NAMES[processor] ?? processor}`,
    `target_vendor=${VENDORS[system] ?? "unknown"}`,
    `target_endian=${processor === "s390x" || system === "aix" ? "big" : "little"}`,
    `target_pointer_width=${/64|s390x/.test(processor) ? 64 : 32}`,
    `target_feature=${FEATURES[processor]}`,
    `panic=${family ? "unwind" : "abort"}`,
  ]);
  optionsByPlatform.set(platform, options);
  return options;
}

/** The condition that a `macro_rules!` puts on the items that it is given, or undefined if it takes no items. */
export function wrapperCondition(definition: string): string | undefined {
  const item = /\$(\w+)\s*:\s*item\b/.exec(definition);
  if (!item) return undefined;
  const use = definition.indexOf(`$${item[1]}`, item.index + 1);
  const before = definition.slice(item.index, Math.max(use, item.index));
  return `all(${[...before.matchAll(/#\[\s*cfg\s*\(([^\]]*)\)\s*\]/g)].map((match) => match[1]).join(",")})`;
}
