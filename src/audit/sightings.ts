// What each tool's answer showed to its caller, for the audit log.
import { CALLABLE_KINDS } from "../graph/vocabulary.js";
import type { References } from "../mcp/tools/find-references.js";
import type { SymbolAnswer } from "../mcp/tools/get-symbol.js";
import type { Impact } from "../mcp/tools/impact.js";
import type { ContextAnswer } from "../retrieve/context/answer.js";
import type { Sighting } from "./log.js";

/** Reading a type counts for all its members, so only the whole of one does. Part of a function counts for the function. */
export function sightingOf(tool: string, answer: object): Sighting | undefined {
  switch (tool) {
    case "impact":
      return { asked: (answer as Impact).changed.map(({ id }) => id) };
    case "find_references": {
      const { symbol, relation } = answer as References;
      return symbol && (relation === "callers" || relation === "references") ? { asked: [symbol.id] } : undefined;
    }
    case "get_symbol": {
      const { id, kind, source, start_line: first, end_line: last } = answer as SymbolAnswer;
      const isRead = !!source && (CALLABLE_KINDS.has(kind) || source.split("\n").length > last - first);
      return isRead ? { read: [id] } : { described: [id] };
    }
    case "context": {
      const { items } = answer as ContextAnswer;
      const read = items.filter(({ form, kind }) => form === "body" || (form === "excerpt" && CALLABLE_KINDS.has(kind)));
      return { read: read.map(({ id }) => id), described: items.filter((item) => !read.includes(item)).map(({ id }) => id) };
    }
    default:
      return undefined;
  }
}
