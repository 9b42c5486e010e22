// What a change to a piece of an application also needs, though it has none of the task's words: its route, its template or
// view, the fields that it queries, and its nearest test.
import { folderOf } from "../../base/paths.js";
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { compareText } from "../../graph/rows.js";
import { isRunning, isStoredKind, type ReferenceKind } from "../../graph/vocabulary.js";
import { isPage } from "../../rank/roles.js";
import { modelsOf } from "../data.js";
import { isApplication } from "../is-application.js";
import type { RankedSymbol } from "../search/best-of.js";
import { Masses } from "../search/report/masses.js";
import { hasCode } from "./walk.js";
import type { ContextWeights } from "./weights.js";

const MOST_LEADERS = 4;
const MOST_PER_KIND = 3;
const MOST_PARTS = 2;
/** Of a symbol with more callers, the tests of those callers say nothing. */
const MOST_CALLERS = 8;
const MOST_TEST_STEPS = 3;
/** The nearest test is the one that matches best, and lying in the symbol's folder counts as a full match. */
const LEAST_TEST_MATCH = 0.2;
const MOST_COMPARED = 600;

export function isTemplate(graph: Graph, symbol: SymbolRef): boolean {
  return graph.kind(symbol) === "file" && isPage(graph, graph.fileOf(symbol));
}

/** The chances of what the likeliest symbols are linked to. `textOf` says how well a symbol's own words match, up to 1. */
export function companionsOf(
  graph: Graph,
  ranked: readonly Pick<RankedSymbol, "symbol" | "score">[],
  textOf: (symbol: SymbolRef) => number,
  weights: ContextWeights,
): Map<SymbolRef, number> {
  const chances = new Masses();
  const offer = (symbols: readonly SymbolRef[], chance: number, most = MOST_PER_KIND): void => {
    const distinct = [...new Set(symbols)];
    if (distinct.length > MOST_COMPARED) return;
    const best = distinct.sort((a, b) => textOf(b) - textOf(a) || compareText(graph.symbol(a).id, graph.symbol(b).id));
    // Of many, none is likely, unless it has the task's words.
    for (const symbol of best.slice(0, most))
      chances.raise(symbol, chance * Math.min(1, textOf(symbol) + Math.sqrt(most / MOST_PER_KIND / distinct.length)));
  };
  const leaders = ranked
    .filter(({ symbol, score }) => score >= weights.leastToLink && !graph.isTest(symbol))
    .slice(0, MOST_LEADERS);
  for (const { symbol, score } of leaders) {
    const routes = sourcesOf(graph, symbol, (kind) => kind === "handles").filter((route) => !graph.isTest(route));
    offer(routes, score * weights.route);
    offer(
      targetsOf(graph, symbol, (kind) => kind === "handles"),
      score * weights.handler,
    );
    offer(
      targetsOf(graph, symbol, (kind) => kind === "renders" || kind === "triggers"),
      score * weights.template,
    );
    offer(
      sourcesOf(graph, symbol, (kind) => kind === "renders").filter((view) => !graph.isTest(view)),
      score * weights.template,
    );
    // What is seen of a page most often lies in one of its parts, or where a template uses the code.
    const pages = [...partsOfPages(graph, symbol), ...sourcesOf(graph, symbol, isUse).filter((user) => isTemplate(graph, user))];
    offer(
      pages.filter((page) => textOf(page) > 0),
      score * weights.templatePart,
      MOST_PARTS,
    );
    offer(dataOf(graph, symbol, "writes"), score * weights.model);
    offer(dataOf(graph, symbol, "reads"), (score * weights.model) / 2);
  }
  // In a library, its own code is the better use of the budget.
  const tests = new Masses();
  for (const { symbol, score } of isApplication(graph) ? leaders : []) {
    const folder = folderOf(graph.fileOf(symbol).path);
    for (const test of testsOf(graph, symbol)) {
      const isBeside = graph.fileOf(test).path.startsWith(`${folder}/`);
      tests.raise(test, score * (LEAST_TEST_MATCH + textOf(test) + Number(isBeside)));
    }
  }
  for (const nearest of tests.best(graph, 1)) chances.raise(nearest, weights.nearestTest);
  return chances;
}

const isUse = (kind: ReferenceKind): boolean => kind === "call" || kind === "use";

/** The templates that are included by those that a symbol renders. */
function partsOfPages(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  const rendered = (own: SymbolRef): SymbolRef[] => targetsOf(graph, own, (kind) => kind === "renders");
  return rendered(symbol).flatMap(rendered);
}

/** The fields and models behind what a symbol reads or writes. */
export function dataOf(graph: Graph, symbol: SymbolRef, access: ReferenceKind): SymbolRef[] {
  const targets = targetsOf(graph, symbol, (kind) => kind === access);
  return targets.filter((target) => isStoredKind(graph.kind(target))).map((stored) => inCode(graph, stored));
}

/** The one model or field that stands for a table or a column, or else that itself. */
export function inCode(graph: Graph, stored: SymbolRef): SymbolRef {
  const models = modelsOf(graph, stored).filter((model) => !graph.isTest(model));
  return models.length === 1 ? models[0] : stored;
}

/** Those that run it themselves, or else through the fewest routes, views, base methods and callers. */
function testsOf(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  const isTestCase = (caller: SymbolRef): boolean =>
    graph.isTest(caller) && hasCode(graph, caller) && sourcesOf(graph, caller, isRunning).length === 0;
  for (let level = [symbol], steps = 0; steps < MOST_TEST_STEPS && level.length <= MOST_CALLERS; steps++) {
    const called = level.flatMap((own) => [own, ...targetsOf(graph, own, (kind) => kind === "overrides")]);
    level = [...new Set(called.flatMap((own) => sourcesOf(graph, own, (kind) => isRunning(kind) && kind !== "runs")))];
    const tests = level.length > MOST_COMPARED ? [] : level.filter(isTestCase);
    if (tests.length > 0) return tests;
  }
  return [];
}

export function sourcesOf(graph: Graph, symbol: SymbolRef, accepts: (kind: ReferenceKind) => boolean): SymbolRef[] {
  const sources: SymbolRef[] = [];
  graph.forEachIncoming(symbol, (other, kind) => accepts(kind) && sources.push(other));
  return sources;
}

export function targetsOf(graph: Graph, symbol: SymbolRef, accepts: (kind: ReferenceKind) => boolean): SymbolRef[] {
  const targets: SymbolRef[] = [];
  graph.forEachOutgoing(symbol, (other, kind) => accepts(kind) && targets.push(other));
  return targets;
}
