// For a task that asks what happens: the one chain that leads from what it speaks of, through requests and jobs, to the data.
import type { Graph, Reference, SymbolRef } from "../../graph/graph.js";
import { compareText } from "../../graph/rows.js";
import { CALLABLE_KINDS, isDirectCall, isRunning, isStoredKind, type ReferenceKind } from "../../graph/vocabulary.js";
import { surelyReached } from "../passed.js";
import type { RankedSymbol } from "../search/best-of.js";
import { stepName } from "./calls.js";
import { dataOf, inCode, sourcesOf, targetsOf } from "./companions.js";
import { hasCode } from "./walk.js";

export interface Trail {
  /** Its symbols in the order in which they run, each with the line that leads on. Last come the models that it ends at. */
  readonly exits: ReadonlyMap<SymbolRef, number | undefined>;
  /** `save -:12-> POST /items -:30-> create -:34-> writes Item` */
  readonly text: string;
}

const ASKS_FOR_TRAIL =
  /\bwhat (?:happens|runs|is run)\b|\b(?:down|through|way) to the\b|\bend[- ]to[- ]end\b|\bwalk (?:me |us )?through\b|^(?:trace|follow)\b|\b(?:flow|path|journey|life ?cycle) (?:of|from|when)\b|\bhow (?:does|do|is|are)\b.*\b(?:reach|get (?:to|into|saved|stored)|end up|travel|flow)s?\b/i;
const ONLY_LOOKS = /\b(?:open|view|visit|list|load|show|search|read|browse|display|fetch|get|render)(?:s|es|ed|n)\b|\bGET\b/;
const MOST_STARTS = 10;
const MOST_STEPS = 10;
const MOST_VISITED = 500;
const MOST_OVERRIDES = 3;
const MOST_ENDS = 3;
// A trail's worth is a sum with these weights. No step adds to it by its words alone, or the longest way would win.
/** The logarithm of the chance of its start. */
const START_CHANCE = 0.3;
/** How well its handler matches, up to 1, and the function that queries. */
const HANDLER_MATCH = 1.5;
const END_MATCH = 0.5;
/** Each step, and less the better it matches. */
const STEP = -0.2;
const LINKS: Partial<Record<ReferenceKind, number>> = { requests: 0.8, handles: 0.3, triggers: 0.3 };
/** It ends at the sort of query that the task leads one to expect, or at the other. */
const ENDS = [2, 0.4];

interface Step {
  readonly symbol: SymbolRef;
  readonly before?: Step;
  /** Where the symbol before leads to this one. */
  readonly line: number;
  readonly depth: number;
  readonly worth: number;
  readonly isServed: boolean;
  readonly isLinked: boolean;
}

/** Nothing unless the task asks for one, and a framework has a part in it: plain calls are shown in any case. */
export function findTrail(
  graph: Graph,
  task: string,
  ranked: readonly RankedSymbol[],
  textOf: (symbol: SymbolRef) => number,
): Trail | undefined {
  if (!ASKS_FOR_TRAIL.test(task)) return undefined;
  const accesses: readonly ReferenceKind[] = ONLY_LOOKS.test(task) ? ["reads", "writes"] : ["writes", "reads"];
  let best: { last: Step; worth: number; access?: ReferenceKind } | undefined;
  for (const { symbol, score } of ranked.filter((hit) => !graph.isTest(hit.symbol)).slice(0, MOST_STARTS)) {
    for (const last of stepsFrom(graph, symbol, START_CHANCE * Math.log(score), textOf)) {
      const access = accesses.find((kind) => dataOf(graph, last.symbol, kind).length > 0);
      const worth = last.worth + (access ? ENDS[accesses.indexOf(access)] + END_MATCH * textOf(last.symbol) : 0);
      if ((access || last.isLinked) && (!best || worth > best.worth)) best = { last, worth, access };
    }
  }
  if (!best) return undefined;
  const steps: Pick<Step, "symbol" | "line">[] = [];
  for (let step: Step | undefined = best.last; step; step = step.before) steps.unshift(step);
  const routes = sourcesOf(graph, steps[0].symbol, (kind) => kind === "handles");
  if (routes.length === 1)
    steps.splice(0, 1, { symbol: routes[0], line: 0 }, { ...steps[0], line: graph.symbol(routes[0]).line });
  const ends = [...(best.access ? modelsQueried(graph, best.last.symbol, best.access) : [])].slice(0, MOST_ENDS);
  const lines = [...steps.slice(1).map(({ line }) => line), ends.at(0)?.[1]];
  const names = steps.map(({ symbol }) => stepName(graph, symbol));
  if (ends.length > 0) names.push(`${best.access} ${ends.map(([model]) => graph.name(model)).join(", ")}`);
  const symbols = [...steps.map(({ symbol }) => symbol), ...ends.map(([model]) => model)];
  return {
    exits: new Map(symbols.map((symbol, index) => [symbol, lines.at(index)])),
    text: names.reduce((text, name, index) => `${text} -:${lines[index - 1]}-> ${name}`),
  };
}

/** The models, or the tables that have none, each with the line of its first query. */
function modelsQueried(graph: Graph, symbol: SymbolRef, access: ReferenceKind): Map<SymbolRef, number> {
  const found = new Map<SymbolRef, number>();
  for (const { kind, to, line } of graph.referencesFrom(symbol)) {
    if (kind !== access || to < 0 || !isStoredKind(graph.kind(to))) continue;
    const model = inCode(graph, graph.kind(to) === "column" ? graph.container(to) : to);
    if (!found.has(model)) found.set(model, line);
  }
  return found;
}

/** The code of a trail from its first handler on. */
export function servedPart(graph: Graph, steps: readonly SymbolRef[]): SymbolRef[] {
  return steps.slice(steps.findIndex((step) => graph.kind(step) === "route") + 1).filter((step) => hasCode(graph, step));
}

/** What runs as well: its routes' middleware, and the other functions that its handlers call. */
export function besideTrail(graph: Graph, steps: readonly SymbolRef[]): SymbolRef[] {
  return [
    ...steps.flatMap((step) => targetsOf(graph, step, (kind) => kind === "runs")),
    ...servedPart(graph, steps).flatMap((step) => targetsOf(graph, step, isDirectCall)),
  ].filter((symbol) => hasCode(graph, symbol));
}

/** The shortest way to each symbol that `start` may run. */
function stepsFrom(graph: Graph, start: SymbolRef, worth: number, textOf: (symbol: SymbolRef) => number): Step[] {
  const isHandler = sourcesOf(graph, start, (kind) => kind === "handles").length > 0;
  const first = {
    symbol: start,
    line: 0,
    depth: 0,
    worth: worth + (isHandler ? LINKS.handles! + HANDLER_MATCH * textOf(start) : 0),
  };
  const steps = new Map<SymbolRef, Step>([[start, { ...first, isServed: isHandler, isLinked: isHandler }]]);
  for (const before of steps.values()) {
    if (steps.size > MOST_VISITED || before.depth === MOST_STEPS) break;
    for (const { to, kind, line } of waysOn(graph, before.symbol)) {
      if (steps.has(to) || graph.isTest(to)) continue;
      // A handler's request to its own application is a redirect or a link, which begins another story.
      const [here, there] = [before.symbol, to].map((symbol) => graph.projectOf(graph.fileOf(symbol).path));
      if (kind === "requests" && before.isServed && here === there) continue;
      const link = (LINKS[kind] ?? 0) + (kind === "handles" ? HANDLER_MATCH * textOf(to) : 0);
      steps.set(to, {
        symbol: to,
        before,
        line,
        depth: before.depth + 1,
        worth: before.worth + STEP * (1 - textOf(to) / 2) + link,
        isServed: before.isServed || kind === "handles",
        isLinked: before.isLinked || link > 0,
      });
    }
  }
  return [...steps.values()];
}

/** What it calls or passes on, the callbacks that are written in it, and the few methods that may run in its place. */
function waysOn(graph: Graph, symbol: SymbolRef): { to: SymbolRef; kind: ReferenceKind; line: number }[] {
  const isCallable = (other: SymbolRef): boolean => CALLABLE_KINDS.has(graph.kind(other));
  const reached = surelyReached(graph, symbol);
  const leadsOn = ({ to, kind }: Reference): boolean => {
    if (kind === "reaches") return reached.has(to);
    if (kind === "use") return isCallable(to) && graph.kind(symbol) !== "file";
    return isRunning(kind) && kind !== "runs" && kind !== "renders";
  };
  const written = graph.referencesFrom(symbol).filter((reference) => reference.to >= 0 && leadsOn(reference));
  const inner = isCallable(symbol) ? graph.members(symbol).filter(isCallable) : [];
  const overrides = graph.kind(symbol) === "method" ? sourcesOf(graph, symbol, (kind) => kind === "overrides") : [];
  const instead = overrides.length > MOST_OVERRIDES ? [] : overrides.map((other) => graph.symbol(other));
  return [
    ...written,
    ...inner.map((to) => ({ to, kind: "call" as const, line: graph.symbol(to).line })),
    ...instead
      .sort((a, b) => compareText(a.id, b.id))
      .map(({ ref }) => ({ to: ref, kind: "call" as const, line: graph.symbol(symbol).line })),
  ];
}
