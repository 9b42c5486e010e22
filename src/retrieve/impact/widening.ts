// The steps that may be taken and are not known to be. Choosing tests follows them too, since a test that is left out costs
// more than one too many.
import type { SymbolRef } from "../../graph/graph.js";
import { type DependantVisitor, forEachDependant } from "../dependants.js";
import type { Code } from "../dispatch.js";
import { doubtfulRequests, unknownRequests } from "../links.js";

export function forEachPossibleDependant(code: Code, symbol: SymbolRef, visit: DependantVisitor): void {
  const { graph } = code;
  forEachDependant(code, symbol, visit);
  if (graph.kind(symbol) !== "route") return;
  for (const { from, kind, line } of [...doubtfulRequests(graph, symbol), ...unknownRequests(graph, symbol)])
    visit(from, kind, "name_only", line);
}
