// The second look: a candidate gains from the chances that the first look gave those around it.
import type { SymbolRef } from "../../../graph/graph.js";
import type { Columns } from "../columns.js";
import type { Evidence } from "./evidence.js";

/** How candidates stand to each other, by their rows. */
export interface Ties {
  /** For each way of grouping them, each one's group. */
  readonly groups: Readonly<Record<string, readonly number[]>>;
  /** A row that uses another, and then that one. */
  readonly uses: readonly number[];
}

const CHANCE_UNIT = 0.01;

export function tiesOf({ graph, reach }: Evidence, candidates: readonly SymbolRef[]): Ties {
  const rows = new Map(candidates.map((symbol, row) => [symbol, row]));
  const groupedBy = (keyOf: (symbol: SymbolRef) => unknown): number[] => {
    const firsts = new Map<unknown, number>();
    return candidates.map(keyOf).map((key, row) => firsts.get(key) ?? firsts.set(key, row).get(key)!);
  };
  const groups = {
    file: groupedBy((symbol) => graph.fileOf(symbol)),
    folder: groupedBy((symbol) => graph.fileOf(symbol).path.replace(/[^/]*$/, "")),
  };
  const uses: number[] = [];
  candidates.forEach((symbol, row) => {
    for (const used of reach.usedBy(symbol)) if (rows.has(used)) uses.push(row, rows.get(used)!);
  });
  return { groups, uses };
}

/** Signals from the chances of each candidate's neighbours, never from its own. */
export function spread({ groups, uses }: Ties, chances: ArrayLike<number>): Columns {
  const { length } = chances;
  const columns: Columns = new Map();
  const add = (signal: string, masses: Float64Array): void =>
    void columns.set(
      `neighbours.${signal}`,
      Float32Array.from(masses, (mass) => Math.log1p(Math.max(0, mass) / CHANCE_UNIT) / 4),
    );
  for (const [signal, groupOf] of Object.entries(groups)) {
    const sums = new Float64Array(length);
    for (let row = 0; row < length; row++) sums[groupOf[row]] += chances[row];
    add(
      signal,
      Float64Array.from(groupOf, (group, row) => sums[group] - chances[row]),
    );
  }
  const [outgoing, incoming, down, downInFile, up, across] = Array.from({ length: 6 }, () => new Float64Array(length));
  for (let i = 0; i < uses.length; i += 2) {
    outgoing[uses[i]]++;
    incoming[uses[i + 1]]++;
  }
  for (let i = 0; i < uses.length; i += 2) {
    const [user, used] = [uses[i], uses[i + 1]];
    const share = 1 / Math.sqrt(incoming[used]);
    down[used] += chances[user] * share;
    if (groups.file[user] === groups.file[used]) downInFile[used] += chances[user] * share;
    up[user] += chances[used] * share;
  }
  for (let i = 0; i < uses.length; i += 2) {
    const [user, used] = [uses[i], uses[i + 1]];
    across[user] += (down[used] - chances[user] / Math.sqrt(incoming[used])) / Math.sqrt(incoming[used] * outgoing[user]);
  }
  for (const [signal, masses] of Object.entries({ callers: down, callersInFile: downInFile, callees: up, sharing: across }))
    add(signal, masses);
  return columns;
}
