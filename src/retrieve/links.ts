// What queries need to know of routes and of the links that frameworks make.
import { type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import { ANY_METHOD, httpLabel, unknownRequestLabel } from "../graph/links.js";
import { RouteTree, URL_GAP, urlOfPath } from "../graph/route-paths.js";
import { LINK_KINDS } from "../graph/vocabulary.js";

const REQUEST = /^(?:([A-Za-z]+)\s+)?(?:https?:\/\/[^/\s]+)?(\/(?:<[^<>]*>|\S)*)$/;
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

const trees = new WeakMap<Graph, { readonly version: number; readonly tree: RouteTree<SymbolRef> }>();

/** The rule and key of the link behind a step, if it is one. */
export function linkOf(graph: Graph, from: SymbolRef, to: SymbolRef, kind: string): string | undefined {
  if (!LINK_KINDS.has(kind)) return undefined;
  return graph.kind(to) === "route" && kind === "requests"
    ? httpLabel(graph.name(to))
    : graph.referencesFrom(from, (other) => other === kind).find((reference) => reference.to === to)?.link;
}

/** The requests that may mean this route among others. */
export function doubtfulRequests(graph: Graph, route: SymbolRef): Reference[] {
  return graph.unboundReferences(httpLabel(graph.name(route)));
}

/** The requests of tests whose URL is not known, and whose method this route takes. */
export function unknownRequests(graph: Graph, route: SymbolRef): Reference[] {
  const own = methodOf(graph, route);
  const methods = own === ANY_METHOD ? METHODS : own === "GET" ? [own, "HEAD"] : [own];
  const home = graph.fileOf(route).path;
  return [ANY_METHOD, ...methods]
    .flatMap((method) => graph.unboundReferences(unknownRequestLabel(method)))
    .filter(({ from, file }) => graph.isTest(from) && (file === home || !graph.isTest(route)));
}

/** The most specific routes for `GET /orders/42`, `/orders/{id}` or a whole URL. */
export function routesFitting(graph: Graph, written: string): SymbolRef[] {
  const [, method, path] = REQUEST.exec(written) ?? [];
  if (path === undefined) return [];
  const url = urlOfPath(path.replace(/\?\w+=.*|#.*/, ""));
  const fits = treeOf(graph)
    .find(url)
    .filter(({ route }) => !method || [method.toUpperCase(), ANY_METHOD].includes(methodOf(graph, route)))
    .filter(({ route, literals }) => literals > 0 || (graph.name(route).includes(" /") && !url.includes(URL_GAP)));
  const most = fits.reduce((best, { literals }) => Math.max(best, literals), 0);
  const best = fits.filter(({ literals }) => literals === most);
  const least = best.map(({ specificity }) => specificity).sort()[0];
  return [...new Set(best.filter(({ specificity }) => specificity === least).map(({ route }) => route))];
}

function methodOf(graph: Graph, route: SymbolRef): string {
  return graph.name(route).split(" ", 1)[0];
}

function treeOf(graph: Graph): RouteTree<SymbolRef> {
  const known = trees.get(graph);
  if (known?.version === graph.version) return known.tree;
  const tree = new RouteTree<SymbolRef>();
  for (const { symbols } of graph.files()) {
    for (const symbol of symbols) if (graph.kind(symbol) === "route") tree.add(graph.name(symbol).replace(/^\S+ /, ""), symbol);
  }
  trees.set(graph, { version: graph.version, tree });
  return tree;
}
