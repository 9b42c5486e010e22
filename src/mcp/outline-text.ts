import type { OutlineRow } from "../retrieve/outline.js";
import { clip, displayName } from "../retrieve/text.js";

/** Their signatures end in an initial value, of which the start is enough. */
const VALUE_KINDS: ReadonlySet<string> = new Set(["field", "variable", "constant", "enum_member"]);

/** `  41-47 total(): number` */
export function outlineLine(row: OutlineRow): string {
  const lines = row.end_line > row.line ? `${row.line}-${row.end_line}` : `${row.line}`;
  const saysItAll = row.kind !== "test" && row.signature !== row.name && row.signature.includes(row.name);
  const what = saysItAll ? row.signature : `${row.kind} ${row.kind === "test" ? displayName(row) : row.name}`;
  return `${"  ".repeat(row.depth + 1)}${lines} ${clip(what, VALUE_KINDS.has(row.kind) ? 70 : 140)}`;
}
