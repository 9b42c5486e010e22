// Follows an entry point's handlers to the code that they run, and to the templates and tables that this code uses.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, isAccess, isDirectCall, isKeyedKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import { tableAround } from "../../retrieve/data.js";
import { descendants } from "../../retrieve/hierarchy.js";
import { surelyReached } from "../../retrieve/passed.js";

export interface Step {
  readonly symbol: SymbolRef;
  readonly role: "service" | "template" | "table";
  /** What first leads to it. */
  readonly from: SymbolRef;
  /** All that lead to it. */
  readonly users: Set<SymbolRef>;
  /** 1 for what a handler uses itself. */
  readonly depth: number;
  /** The ways to it that are no plain call: `writes`, `triggers`, `indirect`. */
  readonly marks: Set<string>;
}

export const MOST_CALLS = 4;
/** With more, a call of the base says little of which one runs. */
const MOST_OVERRIDES = 3;

/** In reading order, which for middleware is that of its declarations. */
export function targetsOf(graph: Graph, symbol: SymbolRef, kind: "handles" | "runs"): SymbolRef[] {
  return [...new Set(graph.referencesFrom(symbol).flatMap((own) => (own.kind === kind && own.to >= 0 ? own.to : [])))];
}

/** The nearest first. `isCut` says that calls lead on from the last. */
export function walkFlow(
  graph: Graph,
  starts: readonly SymbolRef[],
  leftOut: readonly SymbolRef[],
): { steps: Step[]; isCut: boolean } {
  const steps = new Map<SymbolRef, Step>();
  const depths = new Map(starts.map((start) => [start, 0]));
  let isCut = false;
  for (const [from, depth] of depths) {
    const add = (symbol: SymbolRef, role: Step["role"], mark?: string): void => {
      if (starts.includes(symbol) || leftOut.includes(symbol) || graph.isTest(symbol)) return;
      if (!steps.has(symbol)) {
        if (role === "service" && depth >= MOST_CALLS) return void (isCut = true);
        steps.set(symbol, { symbol, role, from, users: new Set(), depth: depth + 1, marks: new Set() });
        // A route that is requested or redirected to has a flow of its own.
        if (role !== "table" && mark !== "requests") depths.set(symbol, depth + 1);
      } else if (role === "service") return;
      steps.get(symbol)!.users.add(from);
      if (mark) steps.get(symbol)!.marks.add(mark);
    };
    const reached = surelyReached(graph, from);
    for (const { to, kind } of graph.referencesFrom(from)) {
      if (to < 0) continue;
      const isCode = CALLABLE_KINDS.has(graph.kind(to)) || isKeyedKind(graph.kind(to));
      if (kind === "renders") add(to, "template");
      else if (isAccess(kind)) {
        const table = graph.kind(to) === "table" ? to : tableAround(graph, to);
        if (table !== undefined) add(graph.mainDeclaration(table), "table", kind);
      } else if (kind === "requests") {
        // A template only offers its links.
        if (steps.get(from)?.role !== "template") add(to, "service", kind);
      } else if (kind === "triggers") add(to, "service", kind);
      else if (isDirectCall(kind) && !TYPE_KINDS.has(graph.kind(to))) add(graph.mainDeclaration(to), "service");
      else if (isCode && (kind === "use" || reached.has(to))) add(graph.mainDeclaration(to), "service", "indirect");
    }
    // A class that handles a route does so with its methods.
    if (!depth && TYPE_KINDS.has(graph.kind(from)))
      for (const member of graph.members(from)) if (CALLABLE_KINDS.has(graph.kind(member))) add(member, "service", "member");
    const overrides =
      depth && graph.kind(from) === "method" ? descendants(graph, from).filter(({ symbol }) => !graph.isTest(symbol)) : [];
    if (overrides.length <= MOST_OVERRIDES) for (const { symbol } of overrides) add(symbol, "service", "indirect");
  }
  return { steps: [...steps.values()], isCut };
}
