// A personalised PageRank, cut short: mass flows from the seeds for a few steps, and only the fullest symbols pass it on.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier, type ReferenceKind } from "../../graph/vocabulary.js";
import type { Searchable } from "../search/rank-symbols.js";
import type { ContextWeights } from "./weights.js";

const STEPS = 3;
const SYMBOLS_PER_STEP = 30;
/** The users of a symbol that has more say nothing about a task. */
const MAX_INCOMING = 150;
const MAX_OVERRIDES = 12;
const LEAST_MASS = 0.003;

/** The mass that reaches each symbol from others. `appeal` says how readily a step enters a symbol. */
export function walkFrom(
  workspace: Searchable,
  seeds: ReadonlyMap<SymbolRef, number>,
  appeal: (symbol: SymbolRef) => number,
  weights: ContextWeights,
): Map<SymbolRef, number> {
  const received = new Map<SymbolRef, number>();
  const stepsBySymbol = new Map<SymbolRef, Map<SymbolRef, number>>();
  let masses = seeds;
  for (let step = 0; step < STEPS; step++) {
    const next = new Map<SymbolRef, number>();
    for (const [from, mass] of [...masses].sort((a, b) => b[1] - a[1]).slice(0, SYMBOLS_PER_STEP)) {
      if (!stepsBySymbol.has(from)) stepsBySymbol.set(from, stepsFrom(workspace, from, appeal, weights));
      for (const [to, share] of stepsBySymbol.get(from)!) next.set(to, (next.get(to) ?? 0) + mass * share * weights.damping);
    }
    for (const [symbol, mass] of next) received.set(symbol, (received.get(symbol) ?? 0) + mass);
    masses = next;
  }
  // Whatever many symbols use is reached from every seed, and is needed by no task in particular.
  for (const [symbol, mass] of received) {
    if (mass < LEAST_MASS) received.delete(symbol);
    else received.set(symbol, mass / countUses(workspace.graph, symbol) ** weights.popularity);
  }
  return received;
}

/** By the product itself, and at least 1. */
export function countUses(graph: Graph, symbol: SymbolRef): number {
  let uses = 0;
  graph.forEachIncoming(symbol, (other, kind) => kind !== "import" && !graph.isTest(other) && uses++);
  return Math.max(uses, 1);
}

/** The shares sum to less than 1: a symbol with only dull neighbours keeps its mass. */
function stepsFrom(
  { graph, ranks }: Searchable,
  from: SymbolRef,
  appeal: (symbol: SymbolRef) => number,
  weights: ContextWeights,
): Map<SymbolRef, number> {
  const steps = new Map<SymbolRef, number>();
  const add = (other: SymbolRef, weight: number): void => {
    const to = graph.mainDeclaration(other);
    if (to !== from && weight > (steps.get(to) ?? 0) && graph.kind(to) !== "file") steps.set(to, weight);
  };
  const weightOf = (kind: ReferenceKind, target: SymbolRef): number => {
    if (kind === "call" || kind === "handles") return 1;
    if (kind === "overrides" || kind === "stores") return weights.toOverride;
    if (kind === "import" || kind === "declares" || kind === "member_of") return 0;
    // A function that is used without a call is a callback.
    return kind === "use" && CALLABLE_KINDS.has(graph.kind(target)) ? 1 : weights.toValue;
  };
  graph.forEachOutgoing(from, (to, kind) => add(to, weightOf(kind, to)));
  // A call of an interface's method runs one of its implementations, so they are one step away as well.
  for (const callee of [...steps.keys()].filter((to) => graph.kind(to) === "method")) {
    const overrides: SymbolRef[] = [];
    graph.forEachIncoming(callee, (other, kind) => kind === "overrides" && overrides.push(other));
    if (overrides.length <= MAX_OVERRIDES)
      for (const other of overrides) add(other, weights.toOverride / Math.sqrt(overrides.length));
  }
  const incoming: [SymbolRef, ReferenceKind][] = [];
  graph.forEachIncoming(
    from,
    (other, kind) => kind !== "import" && incoming.length <= MAX_INCOMING && incoming.push([other, kind]),
  );
  if (incoming.length <= MAX_INCOMING) {
    for (const [other, kind] of incoming) add(other, weightOf(kind, from) * (kind === "overrides" ? 1 : weights.toCaller));
  }
  if (graph.modifiers(from) & Modifier.local) add(graph.parent(from), weights.toCaller);

  const { symbols } = graph.fileOf(from);
  const place = Array.prototype.indexOf.call(symbols, from);
  for (const other of [symbols[place - 1], symbols[place + 1]]) {
    if (other !== undefined && CALLABLE_KINDS.has(graph.kind(other))) add(other, weights.toAdjacent);
  }

  let total = 0;
  for (const [to, weight] of steps) {
    const share = (weight * appeal(to)) / (1 + weights.hubDiscount * Math.log1p(ranks.of(to)));
    steps.set(to, share);
    total += share;
  }
  for (const [to, share] of steps) steps.set(to, share / (total + 0.5));
  return steps;
}
