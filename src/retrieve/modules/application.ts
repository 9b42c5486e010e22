// A module as an application: where it starts, what it stores, and what leads from the one to the other.
import { groupBy } from "../../base/group-by.js";
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { compareText, symbolRow } from "../../graph/rows.js";
import type { Module, ModuleTree } from "../../rank/modules.js";
import { bySide } from "../../rank/partition.js";
import { entryPointsOf } from "../entry-points.js";
import { APPLICATION_DENSITY } from "../is-application.js";
import type { Application, EntryGroup } from "./answer.js";
import { entitiesOf, relatedTables } from "./data-model.js";
import { flowsFrom, type Origin, titleOf } from "./flows.js";

const KINDS: readonly EntryGroup["kind"][] = ["route", "command", "schedule", "listener", "script"];
const MOST_NAMES = 16;
const MOST_MODELS = 24;
const MOST_FLOWS = 16;
const MOST_ORIGINS = 200;
const NAMES_IN_LIBRARY = 4;
/** Steps of a path that name no resource. */
const PREFIX_STEP = /^(?:api|rest|v\d[\d.]*|\{\?\})$/i;
const LITERAL_STEP = /^[\p{L}\p{N}_~-]+(?=$|[.(])/u;

type Start = Omit<Origin, "count"> & { readonly symbols: readonly SymbolRef[] };

/** Finding them reads every reference, and a tree lasts as long as the graph is unchanged. */
const startsByTree = new WeakMap<ModuleTree, Start[]>();

/** Nothing for a module that has no more than scripts and `main` functions. `most` is for lists longer than an agent reads. */
export function describeApplication(graph: Graph, tree: ModuleTree, module: Module, most?: number): Application | undefined {
  const { fileGraph, workspace } = tree;
  const productIn = ({ nodes }: Module): Set<GraphFile> => {
    const sides = bySide(fileGraph, nodes);
    const own = sides.size === 1 ? nodes : [...(sides.get(undefined) ?? []), ...(sides.get("templates") ?? [])];
    return new Set(own.map((node) => fileGraph.files[node]));
  };
  const inside = productIn(module);
  const product = module === workspace ? inside : new Set([...productIn(workspace), ...inside]);
  const starts = startsByTree.get(tree) ?? startsOf(graph, fileGraph.files);
  startsByTree.set(tree, starts);
  const origins = originsIn(graph, starts, inside);
  const entities = entitiesOf(graph, product);
  const own = [...entities.values()].filter(({ symbol }) => module === workspace || inside.has(graph.fileOf(symbol)));
  const served = origins.filter(({ kind }) => kind !== "script");
  if (served.length === 0 && own.length === 0) return undefined;
  const isApplication = countOf(served) + own.length >= inside.size * APPLICATION_DENSITY;
  const flows = isApplication ? flowsFrom(graph, served.slice(0, MOST_ORIGINS), entities, product) : [];
  const byKind = groupBy(origins, ({ kind }) => kind);
  const places = new Map(flows.map(({ kind, name }, place) => [`${kind} ${name}`, place]));
  const placeOf = ({ kind, name }: Origin): number => (kind === "route" ? 0 : (places.get(`${kind} ${name}`) ?? flows.length));
  return {
    entry_points: KINDS.flatMap((kind) => {
      const some = (byKind.get(kind) ?? []).toSorted((a, b) => placeOf(a) - placeOf(b));
      const groups = some
        .slice(0, most ?? (isApplication ? MOST_NAMES : NAMES_IN_LIBRARY))
        .map(({ name, count }) => ({ name, count }));
      return some.length ? [{ kind, count: countOf(some), groups, groups_total: some.length }] : [];
    }),
    models: own.slice(0, most ?? (isApplication ? MOST_MODELS : NAMES_IN_LIBRARY)).map((entity) => {
      const related = relatedTables(graph, entity);
      const refersTo = [...entities.values()].filter(({ table }) => related.has(table)).map(({ symbol }) => graph.name(symbol));
      return { ...symbolRow(graph, entity.symbol), table: graph.name(entity.table), refers_to: refersTo };
    }),
    models_total: own.length,
    flows: flows.slice(0, most ?? MOST_FLOWS),
    flows_total: flows.length,
  };
}

function countOf(origins: readonly Origin[]): number {
  return origins.reduce((sum, { count }) => sum + count, 0);
}

/** Those that are written in the files or run code there, the largest first. */
function originsIn(graph: Graph, starts: readonly Start[], files: ReadonlySet<GraphFile>): Origin[] {
  const inside = starts.filter(({ symbols, handlers }) => [...symbols, ...handlers].some((own) => files.has(graph.fileOf(own))));
  return [...groupBy(inside, ({ kind, name }) => `${kind} ${name}`).values()]
    .map((some) => {
      const [{ kind, name }] = some;
      // A schedule may be written once for each environment.
      return { kind, name, count: kind === "route" ? some.length : 1, handlers: some.flatMap(({ handlers }) => handlers) };
    })
    .sort((a, b) => b.count - a.count || compareText(a.name, b.name));
}

/** The entry points, and the listeners and jobs that the product starts itself. */
function startsOf(graph: Graph, files: readonly GraphFile[]): Start[] {
  const starts = entryPointsOf(graph).flatMap(({ kind, name, symbols }): Start[] => {
    if (kind === "route") return [{ kind, name: resourceOf(name), symbols, handlers: handlersOf(graph, symbols[0]) }];
    return kind === "main" ? [] : [{ kind, name, symbols, handlers: symbols }];
  });
  const started = new Set(starts.flatMap(({ handlers }) => handlers));
  for (const { symbols } of files) {
    for (const symbol of symbols) {
      let isHeard = false;
      graph.forEachIncoming(symbol, (sender, kind) => (isHeard ||= kind === "triggers" && !graph.isTest(sender)));
      if (isHeard && !started.has(symbol))
        starts.push({ kind: "listener", name: titleOf(graph, symbol), symbols: [symbol], handlers: [symbol] });
    }
  }
  return starts;
}

/** The references of an anonymous handler are the route's own. */
function handlersOf(graph: Graph, route: SymbolRef): SymbolRef[] {
  const references = graph.referencesFrom(route);
  const handlers = references.filter(({ kind, to }) => kind === "handles" && to >= 0).map(({ to }) => to);
  return handlers.length || !references.some(({ kind }) => kind === "call") ? handlers : [route];
}

/** `GET /api/v1/items/{id}` is one of `/api/v1/items`. */
function resourceOf(route: string): string {
  const steps = route.replace(/^\S+ /, "").split("/").filter(Boolean);
  const first = steps.findIndex((step) => !PREFIX_STEP.test(step) && LITERAL_STEP.test(step));
  const kept = first < 0 ? steps.slice(0, 1) : [...steps.slice(0, first), LITERAL_STEP.exec(steps[first])![0]];
  return `/${kept.join("/")}`;
}
