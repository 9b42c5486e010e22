// What a document leaves in its file's facts. A schema may be spread over files of any language, or be made by code, so its
// names are not bound: they are linked, as `frameworks/schemas/graphql.ts` says.
import type { Unit } from "../../bind/unit.js";
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { type NodeId, Op } from "../../facts/facts.js";

export type Note =
  /** `name` is like `Album`, `Album.title`, `fragment Cover` or `operation Albums`. */
  | { readonly sort: "declares"; readonly name: string; readonly type?: string; readonly alsoFor?: readonly string[] }
  | { readonly sort: "root"; readonly name: string; readonly type: string }
  | { readonly sort: "type" | "implements" | "spreads"; readonly name: string }
  /** `name` is a type, or the keyword of an operation if `isRoot`. `path` leads from it to the selected field. */
  | { readonly sort: "selects"; readonly name: string; readonly isRoot: boolean; readonly path: readonly string[] };

/** It also serves as the sign for frameworks. */
export const NOTE = "graphql.note";

/** `subject` is what it declares. */
export function addNote(facts: FactsBuilder, note: Note, offset: number, subject?: Draft): void {
  facts.implied(NOTE, [facts.builtin("", [], JSON.stringify(note)), subject ? facts.declared(subject) : 0], offset);
}

export function* notesIn(unit: Unit): Generator<{ note: Note; node: NodeId; subject: number }> {
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) !== Op.implied || unit.name(node) !== NOTE) continue;
    const [content, subject] = unit.list(unit.b(node));
    yield { note: JSON.parse(unit.string(unit.c(content))), node, subject: subject && unit.a(subject) };
  }
}
