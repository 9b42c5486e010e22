// Finds the names that a file puts together from a fixed part and a value, where it goes on to look them up.
import type { ComputedName } from "../../../graph/loose-names.js";
import type { Conventions } from "../../bind/conventions.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { Paint } from "./regions.js";

/** A name is seldom made further from its look-up than this. */
const LINES_BEFORE = 8;
const LINES_AFTER = 2;
/** Of a line that is longer, only the surroundings of the look-up are read. */
const MOST_CHARACTERS = 800;
const SHORTEST_FIXED_PART = 2;

const HOLE = /[#$]?\{[^{}\n]{0,80}\}|%(?:\(\w+\))?[sdv]|\$\w+|\\\([^()\n]{0,80}\)/;
/** A string that holds nothing but a name, with holes. */
const LITERAL = new RegExp(String.raw`(["'\`])((?:[\w.:?!=]|${HOLE.source.replace("\\$\\w+", "\\$\\w+\\b")}){1,100})\1`, "g");
const JOINED_BEFORE = /(?:\+|[\w)\]] ?\.\.?)\s*[a-z]?$|endswith\($/i;
const JOINED_AFTER = /^\s*(?:\+|\.\.|\.\s|\.\$|\.\w+\(\$|<<|\.concat\b)/;
const PREFIX_TEST = /(?:starts?_?with\??|HasPrefix)\((?:[\w$.]+, )?$/i;

export function findComputedNames(builder: FactsBuilder, paints: Uint8Array, conventions: Conventions): ComputedName[] {
  const { text, lines } = builder;
  const found = new Map<string, ComputedName>();
  const add = (name: ComputedName): void => void found.set(`${name.line} ${name.prefix} ${name.suffix}`, name);
  const matches = (expression: RegExp | undefined): RegExpExecArray[] =>
    expression ? [...text.matchAll(expression)].filter((match) => !isInProse(paints, match)) : [];
  const patterned = new Set<number>();
  for (const { index, groups } of matches(conventions.reflection)) {
    const line = lines.lineAt(index);
    const between = (first: number, last: number): string =>
      text.slice(
        Math.max(lines.startOf(Math.max(first, 1)), index - MOST_CHARACTERS),
        Math.min(lines.startOf(last + 1) ?? text.length, index + MOST_CHARACTERS),
      );
    const own = patternsIn(between(line, line));
    const patterns = own.length ? own : patternsIn(between(line - LINES_BEFORE, line + LINES_AFTER));
    for (const [prefix, suffix] of patterns) add({ line, prefix, suffix, isOnSelf: groups?.self !== undefined });
    if (patterns.length) patterned.add(line);
  }
  for (const { index } of matches(conventions.openDispatch)) {
    const line = lines.lineAt(index);
    if (!patterned.has(line)) add({ line, prefix: "", suffix: "", isOnSelf: true });
  }
  return [...found.values()];
}

/** In code, a name has the paint of prose on its first letter alone. */
function isInProse(paints: Uint8Array, { 0: whole, index }: RegExpExecArray): boolean {
  return paints.subarray(Math.max(0, index - 4), index + whole.length + 4).every((paint) => paint === Paint.prose);
}

function patternsIn(code: string): [prefix: string, suffix: string][] {
  const patterns: [string, string][] = [];
  let openEnd = -1;
  for (const { 0: whole, 2: content, index } of code.matchAll(LITERAL)) {
    const before = code.slice(Math.max(0, index - 40), index);
    const end = index + whole.length;
    const isOpenBefore = JOINED_BEFORE.test(before);
    const isOpenAfter = JOINED_AFTER.test(code.slice(end, end + 40)) || PREFIX_TEST.test(before) || content.endsWith("_");
    const parts = [...(isOpenBefore ? [""] : []), ...content.split(HOLE), ...(isOpenAfter ? [""] : [])];
    if (parts.length === 1) continue;
    const [prefix, suffix] = [parts[0].replace(/^.*[.:]/, ""), parts.at(-1)!];
    // The two ends of `"get" + name + "Attribute"` are one pattern.
    if (isOpenBefore && openEnd >= 0 && !/[\n,;]/.test(code.slice(openEnd, index))) patterns.at(-1)![1] = suffix;
    else patterns.push([prefix, suffix]);
    openEnd = isOpenAfter ? end : -1;
  }
  return patterns.filter(([prefix, suffix]) => prefix.length + suffix.length >= SHORTEST_FIXED_PART && !/[.:]/.test(suffix));
}
