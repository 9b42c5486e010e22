// Evidence for symbols, by symbol.
import type { Graph, SymbolRef } from "../../../graph/graph.js";
import { bestOf } from "../best-of.js";

export class Masses extends Map<SymbolRef, number> {
  of(symbol: SymbolRef): number {
    return this.get(symbol) ?? 0;
  }

  add(symbol: SymbolRef, mass: number): void {
    this.set(symbol, this.of(symbol) + mass);
  }

  raise(symbol: SymbolRef, mass: number): void {
    if (mass > this.of(symbol)) this.set(symbol, mass);
  }

  best(graph: Graph, count: number): SymbolRef[] {
    return bestOf(graph, this, count).map((hit) => hit.symbol);
  }
}

/** Keeps at least the `count` highest of what it is offered. */
export class Leaders extends Masses {
  /** What is lower than this is not among them. */
  least = 0;

  constructor(private readonly count: number) {
    super();
  }

  offer(symbol: SymbolRef, mass: number): void {
    if (mass < this.least) return;
    this.set(symbol, mass);
    if (this.size % (2 * this.count) !== 0) return;
    this.least = Float64Array.from(this.values()).sort().at(-this.count)!;
    for (const [other, own] of this) if (own < this.least) this.delete(other);
  }
}
