// Reads from a file's tokens, without a parser, what places other files: `mod` lines, their conditions, wrapper macros.
import { KnownMacro } from "../ecosystems.js";
import { branchCondition, wrapperCondition } from "./conditions.js";

/** What a declaration stands under. */
export interface Surroundings {
  /** The inline modules around it. */
  readonly inline: readonly string[];
  /** The folders that those stand for. */
  readonly folders: readonly string[];
  readonly conditions: readonly string[];
  /** The macros whose arguments it is in. */
  readonly wrappers: readonly string[];
}

export interface ModuleLine extends Surroundings {
  readonly name: string;
  readonly attributes: readonly string[];
}

export interface ModuleScan {
  readonly modules: readonly ModuleLine[];
  /** The condition of each macro that takes items. */
  readonly wrappers: ReadonlyMap<string, string>;
  /** The definitions of the other macros . */
  readonly macros: ReadonlyMap<string, string>;
  /** `extern crate a as b`, from b to a. */
  readonly renamedCrates: ReadonlyMap<string, string>;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|b?r(#*)"[^]*?"\1|"[^"\\]*(?:\\[^][^"\\]*)*"|'(?:\\.[^']*|[^'\\])'|(?:r#)?[\p{L}\p{N}_]+|[#![\]{}();]/gu;
const OPENERS = "([{";
const CLOSERS = ")]}";

export function scanModules(text: string): ModuleScan {
  const scan = {
    modules: [] as ModuleLine[],
    wrappers: new Map<string, string>(),
    macros: new Map<string, string>(),
    renamedCrates: new Map<string, string>(),
  };
  if (!/\bmod\s|macro_rules|extern crate/.test(text)) return scan;
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => token[0] !== "/");
  const word = (at: number): string => tokens[at]?.[0] ?? "";
  const closerOf = (opener: number): number => {
    let at = opener;
    for (let depth = 0; at < tokens.length - 1; at++) {
      depth += Number(OPENERS.includes(word(at))) - Number(CLOSERS.includes(word(at)));
      if (depth <= 0) break;
    }
    return Math.min(at, tokens.length - 1);
  };
  const between = (opener: number, closer: number): string => text.slice((tokens[opener]?.index ?? 0) + 1, tokens[closer].index);

  const outer: { around: Surroundings; branches: string[] }[] = [];
  let around: Surroundings = { inline: [], folders: [], conditions: [], wrappers: [] };
  let attributes: string[] = [];
  let branches: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = word(at);
    if (token === "#" && (word(at + 1) === "[" || word(at + 2) === "[")) {
      const isInner = word(at + 1) === "!";
      const opener = at + (isInner ? 2 : 1);
      const attribute = between(opener, (at = closerOf(opener))).trim();
      if (isInner) around = under(around, [attribute]);
      else attributes.push(attribute);
    } else if (token === "macro_rules" && word(at + 1) === "!") {
      const name = word(at + 2);
      const rules = between(at + 3, (at = closerOf(at + 3)));
      const condition = wrapperCondition(rules);
      if (condition) scan.wrappers.set(name, condition);
      else if (!scan.macros.has(name)) scan.macros.set(name, `{${rules}}`);
      attributes = [];
    } else if (token === "crate" && word(at - 1) === "extern" && word(at + 2) === "as") {
      scan.renamedCrates.set(word(at + 3), word(at + 1));
    } else if (token === ";") {
      if (word(at - 2) === "mod") scan.modules.push({ ...under(around, attributes), name: plainName(word(at - 1)), attributes });
      attributes = [];
    } else if (token === "if" && word(at - 1) !== "else") {
      branches = [];
    } else if (token === "{" || (token === "(" && word(at - 1) === "!")) {
      outer.push({ around, branches });
      const name = plainName(word(at - 1));
      if (around.wrappers.at(-1) === KnownMacro.conditionalBranches && (name === "]" || name === "else")) {
        const own = attributes.find(isCondition);
        around = {
          ...around,
          conditions: [...around.conditions, branchCondition(branches, own)],
          wrappers: [...around.wrappers, ""],
        };
        if (own) branches.push(own);
      } else around = under(around, attributes);
      if (name === "!") around = { ...around, wrappers: [...around.wrappers, word(at - 2)] };
      else if (word(at - 2) === "mod") {
        const folder = attributes.map((attribute) => pathIn(attribute, () => false)).find(Boolean) ?? name;
        around = { ...around, inline: [...around.inline, name], folders: [...around.folders, folder] };
      }
      attributes = [];
      branches = [];
    } else if (token === "(") {
      at = closerOf(at);
    } else if (token === "}" || token === ")") {
      ({ around, branches } = outer.pop() ?? { around, branches });
      attributes = [];
    }
  }
  return scan;
}

function under(around: Surroundings, attributes: readonly string[]): Surroundings {
  const conditions = attributes.filter(isCondition);
  return conditions.length ? { ...around, conditions: [...around.conditions, ...conditions] } : around;
}

function isCondition(attribute: string): boolean {
  return /^cfg\s*\(/.test(attribute);
}

/** The file that `path = "…"` names, also inside a `cfg_attr` whose condition holds. */
export function pathIn(attribute: string, holds: (condition: string) => boolean): string | undefined {
  const match = /^(?:cfg_attr\s*\(([^]*),\s*)?path\s*=\s*"([^"]*)"/.exec(attribute);
  return match && (match[1] === undefined || holds(match[1])) ? match[2] : undefined;
}

/** `r#type` is the name `type`. */
export function plainName(identifier: string): string {
  return identifier.startsWith("r#") ? identifier.slice(2) : identifier;
}
