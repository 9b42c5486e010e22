// Walks of the type hierarchy, and of the hierarchy that overriding members form.
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import { Modifier, TYPE_KINDS, type Confidence, type ReferenceKind } from "../graph/vocabulary.js";
import { compareText } from "../graph/rows.js";

export interface Relative {
  readonly symbol: SymbolRef;
  /** 1 for a direct base or subtype. */
  readonly depth: number;
  /** The relative through which this one was reached. */
  readonly through: SymbolRef;
  readonly kind: ReferenceKind;
  /** The weakest on the way. */
  readonly confidence: Confidence;
}

export function isHierarchyEdge(kind: ReferenceKind): boolean {
  return kind === "extends" || kind === "implements" || kind === "overrides";
}

export function weaker(a: Confidence, b: Confidence): Confidence {
  return a === "exact" || b === "name_only" ? b : a;
}

/** A type's bases and interfaces, or the members that a member overrides or implements. Nearest first, in written order. */
export function ancestors(graph: Graph, symbol: SymbolRef): Relative[] {
  return walk(symbol, (from) => {
    const steps: Step[] = [];
    for (const declaration of graph.declarations(from)) {
      const before = steps.length;
      graph.forEachOutgoing(
        declaration,
        (to, kind, confidence) => isHierarchyEdge(kind) && steps.push({ symbol: to, kind, confidence }),
      );
      // The quick visit promises no order, which matters only with several bases.
      if (steps.length - before < 2) continue;
      const written = graph.referencesFrom(declaration, isHierarchyEdge).filter(({ to }) => to !== NO_SYMBOL);
      steps.splice(before, Infinity, ...written.map(({ to, kind, confidence }) => ({ symbol: to, kind, confidence })));
    }
    return steps;
  });
}

/** A type's subtypes, or the members that override or implement a member. Nearest first, then by position. */
export function descendants(graph: Graph, symbol: SymbolRef): Relative[] {
  return walk(symbol, (from) => {
    const steps: (Step & { file: string; line: number })[] = [];
    graph.forEachIncoming(from, (other, kind, confidence, line) => {
      if (!isHierarchyEdge(kind)) return;
      steps.push({ symbol: graph.mainDeclaration(other), kind, confidence, file: graph.fileOf(other).path, line });
    });
    return steps.sort(
      (a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(graph.name(a.symbol), graph.name(b.symbol)),
    );
  });
}

type Step = Pick<Relative, "symbol" | "kind" | "confidence">;

function walk(start: SymbolRef, stepsFrom: (symbol: SymbolRef) => Step[]): Relative[] {
  const seen = new Set([start]);
  const found: Relative[] = [{ symbol: start, depth: 0, through: start, kind: "extends", confidence: "exact" }];
  for (const at of found) {
    for (const { symbol, kind, confidence } of stepsFrom(at.symbol)) {
      if (seen.has(symbol)) continue;
      seen.add(symbol);
      found.push({ symbol, kind, depth: at.depth + 1, through: at.symbol, confidence: weaker(at.confidence, confidence) });
    }
  }
  return found.slice(1);
}

/** The members that a type gets from its bases and does not replace. */
export function inheritedMembers(graph: Graph, type: SymbolRef): SymbolRef[] {
  const taken = new Set(graph.members(type).map((member) => graph.name(member)));
  return ancestors(graph, type).flatMap((base) => {
    const members = graph.members(base.symbol).filter((m) => !taken.has(graph.name(m)) && !(graph.modifiers(m) & Modifier.local));
    for (const member of members) taken.add(graph.name(member));
    return members;
  });
}

export function constructorsOf(graph: Graph, type: SymbolRef): SymbolRef[] {
  if (!TYPE_KINDS.has(graph.kind(type))) return [];
  return graph.members(graph.mainDeclaration(type)).filter((member) => graph.kind(member) === "constructor");
}

/** The bases that are named in a type's declarations and are not in the workspace. */
export function outsideBases(graph: Graph, type: SymbolRef): string[] {
  const references = graph.declarations(type).flatMap((declaration) => graph.referencesFrom(declaration));
  const outside = references.filter(({ kind, to }) => isHierarchyEdge(kind) && to === NO_SYMBOL);
  return [...new Set(outside.map((base) => (base.kind === "overrides" ? withOwner(graph, base) : base.name)))];
}

function withOwner(graph: Graph, { name, from }: Reference): string {
  const same = graph.unboundReferences(name).find((other) => other.from === from && other.kind === "overrides");
  return [...(same?.owners ?? []), name].join(".");
}

/** The type whose instance `this` means inside a symbol, or NO_SYMBOL. */
export function enclosingType(graph: Graph, symbol: SymbolRef): SymbolRef {
  let at = symbol;
  while (at !== NO_SYMBOL && !TYPE_KINDS.has(graph.kind(at))) at = graph.container(at);
  return at;
}

/** A symbol with its declarations and everything inside them. */
export function withContents(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  const found = new Set(graph.declarations(symbol));
  for (const outer of found)
    for (const member of graph.members(outer)) for (const inner of graph.declarations(member)) found.add(inner);
  return [...found];
}
