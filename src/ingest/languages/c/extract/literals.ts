import type { FactsBuilder } from "../../../facts/builder.js";
import { Meaning, type NodeId } from "../../../facts/facts.js";
import { unescaped } from "../../../facts/forms.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { ARRAY } from "../marks.js";
import { Sort, type Token } from "../prepare/tokens.js";

const CHARACTER_TYPES: Readonly<Record<string, string>> = { L: "wchar_t", u: "char16_t", U: "char32_t" };

/** The type of a number, character or string, by which overloads are chosen. */
export function literalType(facts: FactsBuilder, { sort, text }: Token): NodeId {
  if (sort === Sort.number) return text.includes("_") ? 0 : facts.builtin(numberType(text.toLowerCase()));
  const suffix = /^".*"(sv?)$/s.exec(text)?.[1];
  if (suffix) return facts.member(facts.namespace("std"), suffix === "s" ? "string" : "string_view", UNWRITTEN, Meaning.type);
  if (!/["']$/.test(text)) return 0;
  const character = facts.builtin((!text.startsWith("u8") && CHARACTER_TYPES[text[0]]) || "char");
  return sort === Sort.character ? character : facts.builtin(ARRAY, [character]);
}

export function predefinedType(facts: FactsBuilder, name: string): NodeId {
  if (name === "__LINE__") return facts.builtin("int");
  return /^__(?:FILE|func|(?:PRETTY_)?FUNCTION)__$/.test(name) ? facts.builtin(ARRAY, [facts.builtin("char")]) : 0;
}

/** Strings and macros' names that stand side by side. Any other tokens give `typed`, which is as for ValueBuilder. */
export function textOfTokens(facts: FactsBuilder, typed: NodeId, given: readonly Token[]): NodeId {
  const tokens = given[0]?.row ?? given;
  // The preparation puts an empty string for a macro's `#argument`.
  const isKnown = ({ sort, text, isWritten }: Token): boolean =>
    sort === Sort.name || (sort === Sort.string && (isWritten || text !== '""'));
  if (!tokens.length || !tokens.every(isKnown)) return typed;
  const contents = tokens.map(({ text }) => contentOf(text));
  if (!contents.includes(undefined)) return facts.constant(typed, contents.join(""));
  const parts = contents.map((content, i) =>
    content === undefined ? facts.name(tokens[i].text, UNWRITTEN, Meaning.value) : facts.constant(0, content),
  );
  return facts.joined(typed, parts);
}

function contentOf(literal: string): string | undefined {
  const open = literal.indexOf('"');
  if (open < 0) return undefined;
  if (literal[open - 1] !== "R") return unescaped(literal.slice(open + 1, literal.lastIndexOf('"')));
  return literal.slice(literal.indexOf("(") + 1, literal.lastIndexOf(")"));
}

function numberType(text: string): string {
  if (text.startsWith("0x") ? text.includes("p") : /[.e]/.test(text))
    return text.endsWith("f") ? "float" : text.endsWith("l") ? "long double" : "double";
  const suffix = /[ul]*$/.exec(text)![0];
  const isWide = Number(text.slice(0, text.length - suffix.length).replaceAll("'", "")) >= 2 ** 32;
  const size = suffix.includes("ll") ? "long long" : suffix.includes("l") || isWide ? "long" : "int";
  return suffix.includes("u") ? `unsigned ${size}` : size;
}
