// What SQL leaves in its file's facts. A table may be made by a file of any language, so its names are not bound: they are
// linked, as `frameworks/data/sql.ts` says.
import type { SchemaChange } from "../../../graph/wiring.js";
import type { Unit } from "../../bind/unit.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { type NodeId, Op } from "../../facts/facts.js";
import type { Access } from "./queries.js";
import type { Sql } from "./statements.js";

interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Note {
  readonly accesses: readonly (Omit<Access, "start"> & Position)[];
  readonly changes: readonly (SchemaChange & Position & { readonly endLine: number })[];
}

/** It also serves as the sign for frameworks. */
export const NOTE = "sql.note";

/** Of the same access, only the first on each line is kept, and with `isOnce` only the first of all. */
export function addNote(facts: FactsBuilder, { accesses, changes }: Sql, offset: number, isOnce: boolean = false): void {
  if (!accesses.length && !changes.length) return;
  const { lines } = facts;
  const at = (start: number): Position => ({ line: lines.lineAt(start), column: lines.columnAt(start) });
  const seen = new Set<string>();
  const note: Note = {
    accesses: accesses
      .toSorted((a, b) => a.start - b.start)
      .flatMap(({ start, ...access }) =>
        seen.size < seen.add(JSON.stringify([access, isOnce || lines.lineAt(start)])).size ? { ...access, ...at(start) } : [],
      ),
    changes: changes.map(({ start, end, ...change }) => ({ ...change, ...at(start), endLine: lines.lineAt(end - 1) })),
  };
  facts.implied(NOTE, [facts.builtin("", [], JSON.stringify(note))], offset);
}

export function* notesIn(unit: Unit): Generator<{ note: Note; node: NodeId }> {
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) === Op.implied && unit.name(node) === NOTE)
      yield { note: JSON.parse(unit.string(unit.c(unit.list(unit.b(node))[0]))), node };
  }
}
