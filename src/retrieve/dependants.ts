// One step against the flow of control and data: who depends on a symbol. Impact and paths both walk with it.
import type { Graph, SymbolRef } from "../graph/graph.js";
import { CALLABLE_KINDS, Modifier, type Confidence, type ReferenceKind } from "../graph/vocabulary.js";
import { accessesBehind } from "./data.js";
import { indirectUses, type Code } from "./dispatch.js";
import { constructions, isCallback, isCallOf } from "./references.js";

/** `callback` is a function passed as a value, and `encloses` leads from a nested function to the one around it. */
export type StepKind = ReferenceKind | "callback" | "encloses";

/** `line` is in the dependant's file. `through` is the base member or field that an indirect use names. */
export type DependantVisitor = (
  dependant: SymbolRef,
  kind: StepKind,
  confidence: Confidence,
  line: number,
  through?: SymbolRef,
) => void;

/** Goes up from an override to the users of what it overrides, and never down, so it does not spread to sibling implementations. */
export function forEachDependant(code: Code, symbol: SymbolRef, visit: DependantVisitor, isWide: boolean = false): void {
  const { graph } = code;
  let isUsed = false;
  graph.forEachIncoming(symbol, (from, kind, confidence, line) => {
    if (kind === "declares" || kind === "stores" || kind === "member_of") return;
    isUsed = true;
    visit(from, stepKind(graph, symbol, kind), confidence, line);
  });
  for (const { from, confidence, line } of constructions(graph, symbol)) visit(from, "call", confidence, line);
  for (const { reference, through, confidence } of indirectUses(code, symbol, isWide)) {
    visit(reference.from, stepKind(graph, symbol, reference.kind), confidence, reference.line, through);
  }
  for (const { reference, through } of accessesBehind(graph, symbol))
    visit(reference.from, reference.kind, reference.confidence, reference.line, through);
  // A nested function that nothing names is handed on where it is written: returned, decorated or passed in place. Likewise,
  // whoever runs the function that adds a route may request it in a way that is not known.
  const isAdded = graph.kind(symbol) === "route" && hasBody(graph.kind(graph.parent(symbol)));
  if (!isUsed && (isAdded || graph.modifiers(symbol) & Modifier.local) && graph.kind(symbol) !== "test") {
    visit(graph.parent(symbol), "encloses", "inferred", graph.symbol(symbol).line);
  }
}

const hasBody = (kind: string): boolean => CALLABLE_KINDS.has(kind) || kind === "test";

export function stepKind(graph: Graph, target: SymbolRef, kind: ReferenceKind): StepKind {
  if (kind !== "use") return kind;
  return isCallback(graph, target, kind) ? "callback" : isCallOf(graph, target, { kind }) ? "call" : kind;
}
