import type { FactsBuilder } from "../../../facts/builder.js";
import type { NodeId } from "../../../facts/facts.js";
import { ARRAY } from "../marks.js";
import { Sort, type Token } from "../prepare/tokens.js";

const CHARACTER_TYPES: Readonly<Record<string, string>> = { L: "wchar_t", u: "char16_t", U: "char32_t" };

/** The type of a number, character or string, by which overloads are chosen. */
export function literalType(facts: FactsBuilder, { sort, text }: Token): NodeId {
  if (sort === Sort.number) return text.includes("_") ? 0 : facts.builtin(numberType(text.toLowerCase()));
  if (!/["']$/.test(text)) return 0;
  const character = facts.builtin((!text.startsWith("u8") && CHARACTER_TYPES[text[0]]) || "char");
  return sort === Sort.character ? character : facts.builtin(ARRAY, [character]);
}

function numberType(text: string): string {
  if (text.startsWith("0x") ? text.includes("p") : /[.e]/.test(text))
    return text.endsWith("f") ? "float" : text.endsWith("l") ? "long double" : "double";
  const suffix = /[ul]*$/.exec(text)![0];
  const isWide = Number(text.slice(0, text.length - suffix.length).replaceAll("'", "")) >= 2 ** 32;
  const size = suffix.includes("ll") ? "long long" : suffix.includes("l") || isWide ? "long" : "int";
  return suffix.includes("u") ? `unsigned ${size}` : size;
}
