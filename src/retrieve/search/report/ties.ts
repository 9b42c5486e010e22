// What the second look adds: a candidate gains from the chances that the first look gave those around it.
import type { SymbolRef } from "../../../graph/graph.js";
import type { Columns } from "../columns.js";
import type { Evidence } from "./evidence.js";
import type { Sheet } from "./sheet.js";

/** How candidates stand to each other. Each list but the first is of pairs: one that leads to another, and then that one. */
export interface Ties {
  /** By row, the number of its file. */
  readonly files: readonly number[];
  /** Of rows. */
  readonly uses: readonly number[];
  /** Of files: by an import, and by any reference. */
  readonly imports: readonly number[];
  readonly fileUses: readonly number[];
}

const CHANCE_UNIT = 0.01;

export function tiesOf({ graph, reach, product }: Evidence, { symbols, files }: Sheet): Ties {
  const ownSymbols = files.members.map((file) => file.symbols[0]);
  const importedBy = (file: SymbolRef): Iterable<SymbolRef> => {
    const imported = new Set<SymbolRef>();
    graph.forEachOutgoing(file, (other, kind) => kind === "import" && imported.add(graph.fileOf(other).symbols[0]));
    return imported;
  };
  return {
    files: files.rows,
    uses: pairsAmong(symbols, (symbol) => reach.usedBy(symbol)),
    imports: pairsAmong(ownSymbols, importedBy),
    fileUses: pairsAmong(ownSymbols, (file) => product.filesUsedBy(file)),
  };
}

function pairsAmong(symbols: readonly SymbolRef[], targetsOf: (symbol: SymbolRef) => Iterable<SymbolRef>): number[] {
  const places = new Map(symbols.map((symbol, place) => [symbol, place]));
  const pairs: number[] = [];
  symbols.forEach((symbol, place) => {
    for (const target of targetsOf(symbol)) if (target !== symbol && places.has(target)) pairs.push(place, places.get(target)!);
  });
  return pairs;
}

/** What flows along the pairs, and what flows back. One that many lead to says less. */
function flowsOf(pairs: readonly number[], chances: ArrayLike<number>): [down: Float64Array, up: Float64Array] {
  const [incoming, down, up] = Array.from({ length: 3 }, () => new Float64Array(chances.length));
  for (let i = 1; i < pairs.length; i += 2) incoming[pairs[i]]++;
  for (let i = 0; i < pairs.length; i += 2) {
    const share = 1 / Math.sqrt(incoming[pairs[i + 1]]);
    down[pairs[i + 1]] += chances[pairs[i]] * share;
    up[pairs[i]] += chances[pairs[i + 1]] * share;
  }
  return [down, up];
}

/** Signals from the chances of each candidate's neighbours, never from its own. */
export function spread({ files, uses, imports, fileUses }: Ties, chances: ArrayLike<number>): Columns {
  const { length } = chances;
  const columns: Columns = new Map();
  const add = (signal: string, massOf: (row: number) => number): void => {
    const column = new Float32Array(length);
    for (let row = 0; row < length; row++) column[row] = Math.log1p(Math.max(0, massOf(row)) / CHANCE_UNIT) / 4;
    columns.set(`neighbours.${signal}`, column);
  };
  const [sums, best, second] = Array.from({ length: 3 }, () => new Float64Array(length));
  files.forEach((file, row) => {
    sums[file] += chances[row];
    second[file] = Math.max(second[file], Math.min(best[file], chances[row]));
    best[file] = Math.max(best[file], chances[row]);
  });
  add("file", (row) => sums[files[row]] - chances[row]);
  add("bestInFile", (row) => (chances[row] === best[files[row]] ? second : best)[files[row]]);
  const [callers, callees] = flowsOf(uses, chances);
  add("callers", (row) => callers[row]);
  add("callees", (row) => callees[row]);
  const [importers, imported] = flowsOf(imports, sums);
  const [fileUsers, fileUsed] = flowsOf(fileUses, sums);
  for (const [signal, masses] of Object.entries({ importers, imported, fileUsers, fileUsed }))
    add(signal, (row) => masses[files[row]]);
  return columns;
}
