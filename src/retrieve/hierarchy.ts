// Walks of the type hierarchy, and of the hierarchy that overriding members form.
import type { Graph, SymbolRef } from "../graph/graph.js";
import { Modifier, type Confidence, type ReferenceKind } from "../graph/vocabulary.js";
import { compareText } from "./rows.js";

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
  return walk(symbol, (from) =>
    graph
      .declarations(from)
      .flatMap((declaration) => graph.referencesFrom(declaration))
      .filter((reference) => isHierarchyEdge(reference.kind) && reference.to >= 0)
      .map(({ to, kind, confidence }) => ({ symbol: to, kind, confidence })),
  );
}

/** A type's subtypes, or the members that override or implement a member. Nearest first, then by id. */
export function descendants(graph: Graph, symbol: SymbolRef): Relative[] {
  return walk(symbol, (from) => {
    const steps: (Step & { id: string })[] = [];
    graph.forEachIncoming(from, (other, kind, confidence) => {
      if (!isHierarchyEdge(kind)) return;
      const main = graph.mainDeclaration(other);
      steps.push({ symbol: main, kind, confidence, id: graph.symbol(main).id });
    });
    return steps.sort((a, b) => compareText(a.id, b.id));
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
