// Evaluates `cfg` conditions for 64-bit Linux .
import { Flag } from "../../../facts/facts.js";
import { RustFlag } from "../vocabulary.js";

export interface Configuration {
  /** The user's own `--cfg` options. */
  readonly defines: readonly string[];
  /** The package's features that are on by default. */
  readonly features: readonly string[];
}

const PLATFORM: ReadonlySet<string> = new Set([
  "true",
  "unix",
  "debug_assertions",
  "target_family=unix",
  "target_os=linux",
  "target_env=gnu",
  "target_arch=x86_64",
  "target_vendor=unknown",
  "target_endian=little",
  "target_pointer_width=64",
  "target_feature=sse2",
  "panic=unwind",
]);

const TOKEN = /\/\/.*|"[^"]*"|[\w$]+|[()=]/g;
const MAX_NESTING = 32;

/**
 * What a condition such as `all(test, unix)` makes of the code under it: `test` if it needs a test build, `optIn` if it needs
 * more features, `inactive` if neither would do, and otherwise 0.
 */
export function flagsUnder(condition: string, configuration: Configuration): number {
  // What a macro fills in is not known, and hiding live code is the worse mistake.
  if (condition.includes("$")) return 0;
  const tokens = (condition.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
  return (
    [0, Flag.test, RustFlag.optIn, Flag.test | RustFlag.optIn].find((flags) => holds(tokens, configuration, flags)) ??
    Flag.inactive
  );
}

/** The condition of one branch of `cfg_if!`, given those of the branches before it. An `else` has none of its own. */
export function branchCondition(earlier: readonly string[], own: string = "true"): string {
  return `all(not(any(${earlier.join(",")})),${own})`;
}

function holds(tokens: readonly string[], { defines, features }: Configuration, flags: number): boolean {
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
    if (name === "feature" && (flags & RustFlag.optIn || features.includes(option.slice("feature=".length)))) return true;
    return (
      name === "target_has_atomic" || PLATFORM.has(option) || defines.some((define) => define.replaceAll('"', "") === option)
    );
  };
  return predicate(0);
}

/** The condition that a `macro_rules!` puts on the items that it is given, or undefined if it takes no items. */
export function wrapperCondition(definition: string): string | undefined {
  const item = /\$(\w+)\s*:\s*item\b/.exec(definition);
  if (!item) return undefined;
  const use = definition.indexOf(`$${item[1]}`, item.index + 1);
  const before = definition.slice(item.index, Math.max(use, item.index));
  return `all(${[...before.matchAll(/#\[\s*cfg\s*\(([^\]]*)\)\s*\]/g)].map((match) => match[1]).join(",")})`;
}
