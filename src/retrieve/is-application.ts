// Tells an application from a library or a framework, which may happen to have a few routes and tables too.
import type { Graph } from "../graph/graph.js";
import { isKeyedKind, isStoredKind } from "../graph/vocabulary.js";

/** The least number of entry points and tables for each file of code. */
export const APPLICATION_DENSITY = 0.1;

/** By its routes, listeners and tables, which linking adds at the end of an outline, so that the rest need not be read. */
export function isApplication(graph: Graph): boolean {
  let [files, signs] = [0, 0];
  for (const { symbols, isTest, hasNoCode } of graph.files()) {
    if (isTest || hasNoCode) continue;
    files++;
    for (let index = symbols.length - 1; index > 0; index--) {
      const kind = graph.kind(symbols[index]);
      if (!isKeyedKind(kind) && !isStoredKind(kind) && kind !== "setting") break;
      signs += Number(isKeyedKind(kind) || kind === "table");
    }
  }
  return signs >= files * APPLICATION_DENSITY;
}
