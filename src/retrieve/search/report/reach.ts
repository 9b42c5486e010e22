// What runs when some symbols do: mass flows down their calls, and on to overrides and constructors.
import type { Graph, SymbolRef } from "../../../graph/graph.js";
import { isRunning, TYPE_KINDS } from "../../../graph/vocabulary.js";
import { Masses } from "./masses.js";
import type { Product } from "./product.js";

const SYMBOLS_PER_STEP = 30;
const MAX_OVERRIDES = 8;

export class Reach {
  private readonly used = new Map<SymbolRef, SymbolRef[]>();
  private readonly graph: Graph;

  constructor(private readonly product: Product) {
    this.graph = product.graph;
  }

  /** What arrives after one step. */
  step(from: Masses): Masses {
    const reached = new Masses();
    for (const symbol of from.best(this.graph, SYMBOLS_PER_STEP)) {
      const used = this.usedBy(symbol);
      for (const other of used) reached.add(other, from.of(symbol) / Math.sqrt(used.length));
    }
    return reached;
  }

  /** The product's functions, types and values that a symbol runs or names. */
  usedBy(symbol: SymbolRef): readonly SymbolRef[] {
    const { graph } = this;
    let used = this.used.get(symbol);
    if (used) return used;
    const found = new Set<SymbolRef>();
    graph.forEachOutgoing(symbol, (other, kind) => {
      if ((isRunning(kind) || kind === "use" || kind === "overrides") && graph.kind(other) !== "file") found.add(other);
    });
    for (const other of [...found]) {
      const overrides = graph.kind(other) === "method" ? this.product.overridesOf(other) : [];
      if (overrides.length <= MAX_OVERRIDES) for (const override of overrides) found.add(override);
    }
    if (TYPE_KINDS.has(graph.kind(symbol)))
      for (const member of this.product.membersOf(symbol)) if (graph.kind(member) === "constructor") found.add(member);
    found.delete(symbol);
    this.used.set(symbol, (used = [...found].filter((other) => this.product.has(other))));
    return used;
  }
}
