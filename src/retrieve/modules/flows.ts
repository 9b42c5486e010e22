// What an application does: for each group of entry points, the code that serves it and the data and jobs that it leads to.
import { groupBy } from "../../base/group-by.js";
import { folderOf } from "../../base/paths.js";
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { compareText } from "../../graph/rows.js";
import { CALLABLE_KINDS, isAccess, isDirectCall, TYPE_KINDS } from "../../graph/vocabulary.js";
import { commonFolder, increase } from "../../rank/folders.js";
import { surelyReached } from "../passed.js";
import { someOf } from "../text.js";
import type { Flow } from "./answer.js";
import type { Entity } from "./data-model.js";

/** Entry points that a reader takes as one: the routes of a resource, or a single command. */
export interface Origin {
  readonly kind: Flow["kind"];
  readonly name: string;
  readonly count: number;
  /** The functions that they run, once for each entry point. */
  readonly handlers: readonly SymbolRef[];
}

const MOST_STEPS = 4;
const MOST_VISITED = 400;
const MOST_OVERRIDES = 3;
/** What lies a call further on counts this much. */
const STEP_DECAY = 0.5;
/** A name is listed if it has this share of the first one's weight. */
const LISTED_SHARE = 0.15;
const MOST_LISTED = 4;
/** A type stands between a handler and the data if it makes this share of the queries. */
const THROUGH_SHARE = 0.12;
/** Code that this share of the flows pass through, such as a check of permissions, tells none of them apart. */
const COMMON_SHARE = 0.3;
const LEAST_COMMON = 4;

/** The largest first. A request stops at its middleware, and a flow at the jobs that it starts. */
export function flowsFrom(
  graph: Graph,
  all: readonly Origin[],
  entities: ReadonlyMap<SymbolRef, Entity>,
  product: ReadonlySet<GraphFile>,
): Flow[] {
  // The versions of an API are often mounted from one table.
  const origins = [...groupBy(all, ({ kind, handlers }) => (handlers.length ? `${kind} ${handlers.join()}` : "")).values()].map(
    ([first, ...others]) => ({
      ...first,
      name: someOf(
        [first, ...others].map(({ name }) => name),
        MOST_LISTED,
      ),
    }),
  );
  const reaches = origins.map(({ handlers }) => reachOf(graph, handlers, product));
  const flowsThrough = new Map<SymbolRef, number>();
  for (const reach of reaches) for (const symbol of reach.keys()) increase(flowsThrough, symbol);
  const common = Math.max(LEAST_COMMON, origins.length * COMMON_SHARE);
  const models = new Set([...entities.values()].map(({ symbol }) => symbol));
  const flows = origins.map(({ kind, name, count, handlers }, index) => {
    const [through, writes, reads, triggers] = [0, 1, 2, 3].map(() => new Map<string, number>());
    const own = new Set(handlers.flatMap((handler) => [ownerOf(graph, handler), graph.fileOf(handler).symbols[0]]));
    let [size, querying] = [0, 0];
    for (const [symbol, weight] of reaches[index]) {
      if (flowsThrough.get(symbol)! >= common && weight < 1) continue;
      size += weight;
      const jobs = new Set<string>();
      graph.forEachOutgoing(symbol, (to, how) => {
        if (how === "triggers" && !handlers.includes(to) && product.has(graph.fileOf(to))) jobs.add(titleOf(graph, to));
      });
      for (const job of jobs) increase(triggers, job, weight);
      const accesses = accessesOf(graph, symbol, entities);
      for (const [entity, isWritten] of accesses) increase(isWritten ? writes : reads, graph.name(entity.symbol), weight);
      if (accesses.size === 0) continue;
      querying += weight;
      const owner = ownerOf(graph, symbol);
      if (!own.has(owner) && !models.has(owner)) increase(through, graph.name(owner), weight);
    }
    const written = heaviest(writes);
    const flow: Flow = {
      kind,
      name,
      count,
      handler: homeOf(graph, handlers),
      through: heaviest(through)
        .filter((owner) => through.get(owner)! >= querying * THROUGH_SHARE)
        .slice(0, 2),
      writes: written,
      reads: heaviest(reads).filter((table) => !written.includes(table)),
      triggers: heaviest(triggers),
    };
    return { flow, size: size * (1 + Math.sqrt(written.length + flow.triggers.length)) };
  });
  // Each further flow of a kind counts for less, so that a worker's loop is not lost among a hundred resources.
  const ordered = flows
    .filter(
      ({ flow }) => flow.handler && (flow.kind === "route" || flow.writes.length + flow.reads.length + flow.triggers.length > 0),
    )
    .sort((a, b) => b.size - a.size || compareText(a.flow.name, b.flow.name));
  return [...groupBy(ordered, ({ flow }) => flow.kind).values()]
    .flatMap((some) => some.map(({ flow, size }, place) => ({ flow, worth: Math.sqrt(size / (1 + place)) })))
    .sort((a, b) => b.worth - a.worth)
    .map(({ flow }) => flow);
}

/** The code that the handlers run, each with a weight that falls with its distance. */
function reachOf(graph: Graph, handlers: readonly SymbolRef[], product: ReadonlySet<GraphFile>): Map<SymbolRef, number> {
  const reach = new Map(handlers.map((handler) => [handler, 1]));
  for (const [symbol, weight] of reach) {
    if (reach.size > MOST_VISITED || weight <= STEP_DECAY ** MOST_STEPS) break;
    const next = surelyReached(graph, symbol);
    if (weight === 1 && TYPE_KINDS.has(graph.kind(symbol))) for (const member of graph.members(symbol)) next.add(member);
    graph.forEachOutgoing(symbol, (to, kind) => {
      if (isDirectCall(kind) || (kind === "use" && CALLABLE_KINDS.has(graph.kind(to)))) next.add(to);
    });
    const overrides: SymbolRef[] = [];
    if (graph.kind(symbol) === "method")
      graph.forEachIncoming(symbol, (other, kind) => kind === "overrides" && !graph.isTest(other) && overrides.push(other));
    if (overrides.length <= MOST_OVERRIDES) for (const override of overrides) next.add(override);
    // The graph visits in no fixed order, and the cap must cut the same symbols after any history of edits.
    const fresh = [...next].filter((to) => !reach.has(to) && product.has(graph.fileOf(to))).map((to) => graph.symbol(to));
    for (const { ref } of fresh.sort((a, b) => compareText(a.id, b.id))) reach.set(ref, weight * STEP_DECAY);
  }
  return reach;
}

/** What a symbol queries, and whether it writes that. A line that may write any of several, as a base class does, is left out. */
function accessesOf(graph: Graph, symbol: SymbolRef, entities: ReadonlyMap<SymbolRef, Entity>): Map<Entity, boolean> {
  const accesses = new Map<Entity, boolean>();
  const writes: { entity: Entity; line: number }[] = [];
  graph.forEachOutgoing(symbol, (to, kind, _confidence, line) => {
    const entity = isAccess(kind) && entities.get(graph.kind(to) === "column" ? graph.container(to) : to);
    if (entity && kind === "writes") writes.push({ entity, line });
    else if (entity) accesses.set(entity, false);
  });
  for (const [first, ...others] of groupBy(writes, ({ line }) => line).values())
    if (others.every(({ entity }) => entity === first.entity)) accesses.set(first.entity, true);
  return accesses;
}

/** The type around a symbol, or else its file. */
function ownerOf(graph: Graph, symbol: SymbolRef): SymbolRef {
  const kind = graph.kind(symbol);
  return kind === "file" || TYPE_KINDS.has(kind) ? symbol : ownerOf(graph, graph.container(symbol));
}

/** A job or a listener is known by its class, since the method is `perform` or `handle`. */
export function titleOf(graph: Graph, symbol: SymbolRef): string {
  const owner = ownerOf(graph, symbol);
  return graph.name(CALLABLE_KINDS.has(graph.kind(symbol)) && graph.kind(owner) !== "file" ? owner : symbol);
}

/** The one or two types or files that hold most of the handlers, or else their folder. */
function homeOf(graph: Graph, handlers: readonly SymbolRef[]): string {
  if (handlers.length === 0) return "";
  const owners = [...groupBy(handlers, (handler) => ownerOf(graph, handler))].sort((a, b) => b[1].length - a[1].length);
  const leading = owners.slice(0, 2);
  const paths = handlers.map((handler) => graph.fileOf(handler).path);
  const folder = paths.map(folderOf).reduce(commonFolder);
  const isScattered = 2 * leading.reduce((sum, [, some]) => sum + some.length, 0) < handlers.length;
  if (isScattered && folder.includes("/")) return folder;
  // Namesakes such as `Command` or `handler` say less than their place.
  const names = leading.map(([owner, some]) => {
    const namesakes = graph.symbolsNamed(graph.name(owner)).filter((other) => TYPE_KINDS.has(graph.kind(other)));
    if (namesakes.every((other) => graph.mainDeclaration(other) === owner)) return graph.name(owner);
    const own = [...new Set(some.map((handler) => graph.fileOf(handler).path))];
    return own.length === 1 ? own[0] : own.map(folderOf).reduce(commonFolder);
  });
  return `${[...new Set(names)].join(", ")}${owners.length > 2 ? ", …" : ""}`;
}

function heaviest(weights: ReadonlyMap<string, number>): string[] {
  const ranked = [...weights].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  return ranked
    .filter(([, weight]) => weight >= ranked[0][1] * LISTED_SHARE)
    .slice(0, MOST_LISTED)
    .map(([name]) => name);
}
