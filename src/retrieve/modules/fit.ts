// Cuts a map down to a token budget: first the detail of every module alike, and only then the smallest modules.
import { groupBy } from "../../base/group-by.js";
import { countTokens } from "../tokens.js";
import type { Application, ModuleMap } from "./answer.js";

/** How many of each a module may list, richest first. */
const DETAILS = [
  { symbols: 8, uses: Infinity, folders: 8, entries: 3, flows: 16, names: 16, relations: 6 },
  { symbols: 8, uses: 12, folders: 8, entries: 3, flows: 16, names: 16, relations: 6 },
  { symbols: 6, uses: 6, folders: 6, entries: 3, flows: 12, names: 14, relations: 5 },
  { symbols: 5, uses: 5, folders: 4, entries: 2, flows: 12, names: 12, relations: 4 },
  { symbols: 4, uses: 4, folders: 3, entries: 2, flows: 10, names: 12, relations: 4 },
  { symbols: 4, uses: 3, folders: 2, entries: 1, flows: 10, names: 10, relations: 3 },
  { symbols: 3, uses: 2, folders: 1, entries: 1, flows: 8, names: 8, relations: 3 },
  { symbols: 2, uses: 1, folders: 0, entries: 0, flows: 6, names: 6, relations: 2 },
  { symbols: 1, uses: 0, folders: 0, entries: 0, flows: 3, names: 4, relations: 0 },
  { symbols: 0, uses: 0, folders: 0, entries: 0, flows: 0, names: 2, relations: 0 },
] as const;
const MUTUAL_PAIRS = 4;

export function fitMap(map: ModuleMap, budgetTokens: number, render: (map: ModuleMap) => string): ModuleMap {
  const fits = (candidate: ModuleMap): boolean => {
    const text = render(candidate);
    // No token is shorter than a byte, so a small map never loads the tokenizer.
    return Buffer.byteLength(text) <= budgetTokens || countTokens(text) <= budgetTokens;
  };
  const mutual = mutualPairs(map);
  let cut = map;
  for (const detail of DETAILS) {
    const kept = new Set(
      [...groupBy(map.dependencies, ({ from }) => from).values()].flatMap((list) => list.slice(0, detail.uses)),
    );
    cut = {
      ...map,
      modules: map.modules.map((row) => ({
        ...row,
        key_symbols: row.key_symbols.slice(0, detail.symbols),
        also: row.also.slice(0, detail.folders),
        entry_points: row.entry_points.slice(0, detail.entries),
      })),
      ...(map.application && { application: cutApplication(map.application, detail) }),
      dependencies: map.dependencies.filter((dependency) => kept.has(dependency)),
      mutual: mutual.slice(0, Math.min(MUTUAL_PAIRS, detail.uses)),
    };
    if (fits(cut)) return cut;
  }
  const briefly = (modules: number): ModuleMap => ({
    ...cut,
    application: undefined,
    modules: cut.modules.slice(0, modules),
    brief: true,
  });
  let [low, high] = [0, cut.modules.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(briefly(middle))) low = middle;
    else high = middle - 1;
  }
  return briefly(low);
}

function cutApplication(application: Application, { flows, names, relations }: (typeof DETAILS)[number]): Application {
  return {
    ...application,
    entry_points: application.entry_points.map((entry) => ({ ...entry, groups: entry.groups.slice(0, names) })),
    models: application.models.slice(0, names * 1.5).map((row) => ({ ...row, refers_to: row.refers_to.slice(0, relations) })),
    flows: application.flows.slice(0, flows),
  };
}

/** By the weaker direction, which is what it would take to break the cycle. */
function mutualPairs({ dependencies }: ModuleMap): NonNullable<ModuleMap["mutual"]> {
  const earlier = new Map<string, number>();
  return dependencies.flatMap(({ from, to, count }) => {
    earlier.set(`${from}\0${to}`, count);
    const stronger = earlier.get(`${to}\0${from}`);
    return stronger === undefined ? [] : [{ from: to, to: from, count: stronger, back: count }];
  });
}
