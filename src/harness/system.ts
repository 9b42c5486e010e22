import type { GraphSymbol } from "../graph/graph.js";

/** Something that answers a suite's questions, and is measured. */
export interface System {
  readonly name: string;
  search(query: string, limit: number): GraphSymbol[];
  context(task: string, budgetTokens: number): string;
}
