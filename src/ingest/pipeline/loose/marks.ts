// Reads what stands before each symbol's name: decorators whose effect is unknown, and the word for an override.
import type { SymbolOutline } from "../../../graph/extracted-file.js";
import type { Mark } from "../../../graph/loose-names.js";
import type { Conventions } from "../../bind/conventions.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { Paint } from "./regions.js";

export function findMarks(
  { text, lines }: FactsBuilder,
  symbols: readonly SymbolOutline[],
  paints: Uint8Array,
  { decorator, inertDecorators, overrideMark }: Conventions,
): Mark[] {
  const marks: Mark[] = [];
  if (!decorator && !overrideMark) return marks;
  for (let symbol = 1; symbol < symbols.length; symbol++) {
    const { start, line, column } = symbols[symbol];
    const head = text.slice(start, lines.startOf(line) + column - 1);
    if (!head) continue;
    if (overrideMark?.test(head)) marks.push({ symbol, kind: "override", line, text: "" });
    if (!decorator || head.search(decorator) < 0) continue;
    for (const { 0: whole, 1: name, index } of head.matchAll(decorator)) {
      const last = start + index + whole.lastIndexOf(name) + name.length - 1;
      const isWritten = paints[last] === Paint.code || paints[last + 1] === Paint.code || name.length === 1;
      if (!isWritten || inertDecorators?.test(name.replace(/^.*[.:\\]/, ""))) continue;
      marks.push({ symbol, kind: "decorator", line: lines.lineAt(last), text: name });
      break;
    }
  }
  return marks;
}
