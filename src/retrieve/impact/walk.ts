// Walks from what changed to what depends on it, a level at a time.
import { NO_SYMBOL, type Graph, type SymbolRef } from "../../graph/graph.js";
import { CONFIDENCES, type Confidence } from "../../graph/vocabulary.js";
import { forEachDependant, type StepKind } from "../dependants.js";
import type { Code } from "../dispatch.js";
import { weaker } from "../hierarchy.js";
import { compareText } from "../../graph/rows.js";
import type { Change } from "./changes.js";

export interface Reached {
  readonly symbol: SymbolRef;
  readonly depth: number;
  /** The weakest on the way. */
  readonly confidence: Confidence;
  /** What it depends on: a symbol, or the id of one that is gone. */
  readonly source: SymbolRef | string;
  readonly kind: StepKind;
  readonly line: number;
  readonly through: SymbolRef | undefined;
  /** Whether the way here leads through a base member or a stored function, and so may not be taken. */
  readonly isIndirect: boolean;
  readonly isTest: boolean;
  readonly file: string;
}

export interface Walk {
  /** Production code first, then by depth and position. */
  readonly reached: readonly Reached[];
  /** Whether the depth kept the walk from something. */
  readonly isCut: boolean;
}

type Origin = Pick<Reached, "symbol" | "confidence" | "isIndirect">;

/** Each symbol keeps its shortest way, and among those the surest. `moreSeeds` are files whose top-level code changed. */
export function walkDependants(
  code: Code,
  changes: readonly Change[],
  maxDepth: number,
  moreSeeds: readonly SymbolRef[] = [],
): Walk {
  const { graph } = code;
  const seeds = new Set([...changes.flatMap((change) => change.seeds), ...moreSeeds]);
  const bindingOverrides = new Set(changes.flatMap((change) => (change.bindsOverrides ? change.seeds : [])));
  const reached = new Map<SymbolRef, Reached>();
  const follows = (symbol: SymbolRef, kind: StepKind, depth: number): boolean => {
    if (kind === "overrides") return bindingOverrides.has(symbol);
    // An import runs nothing but the imported file's top level, and every real use has a reference of its own.
    return kind !== "import" || (depth === 1 && graph.kind(symbol) === "file");
  };
  let level: Reached[] = [];
  const offer = (step: Omit<Reached, "isTest" | "file">): void => {
    const known = reached.get(step.symbol);
    if (known && (known.depth < step.depth || compareSteps(graph, known, step) <= 0)) return;
    if (known) return void Object.assign(known, step);
    const entry = Object.assign(step, { isTest: graph.isTest(step.symbol), file: graph.fileOf(step.symbol).path });
    reached.set(step.symbol, entry);
    level.push(entry);
  };

  for (const { row, leftovers } of changes) {
    const source = row.was ?? row.id;
    for (const { from, kind, line, confidence, through } of leftovers?.sites ?? []) {
      // A symbol that was edited and still uses the old name is broken all the same, so here seeds count too.
      offer({
        symbol: graph.mainDeclaration(from),
        depth: 1,
        confidence,
        source,
        kind,
        line,
        through,
        isIndirect: through !== undefined,
      });
    }
  }
  let origins: readonly Origin[] = [...seeds].map((symbol) => ({ symbol, confidence: "exact", isIndirect: false }));
  for (let depth = 1; depth <= maxDepth && (origins.length || level.length); depth++) {
    for (const origin of origins) {
      forEachDependant(code, origin.symbol, (from, kind, stepConfidence, line, through) => {
        const symbol = graph.mainDeclaration(from);
        if (seeds.has(symbol) || (reached.get(symbol)?.depth ?? depth) < depth || !follows(origin.symbol, kind, depth)) return;
        const confidence = weaker(origin.confidence, stepConfidence);
        offer({
          symbol,
          depth,
          confidence,
          source: origin.symbol,
          kind,
          line,
          through,
          isIndirect: origin.isIndirect || through !== undefined,
        });
      });
    }
    origins = level.filter(({ symbol }) => !seeds.has(symbol));
    level = [];
  }
  const isCut = origins.some(({ symbol }) => {
    let goesOn = false;
    graph.forEachIncoming(
      symbol,
      (from, kind) =>
        (goesOn ||= !reached.has(from) && !seeds.has(from) && kind !== "declares" && follows(symbol, kind, Infinity)),
    );
    return goesOn;
  });
  const order = (a: Reached, b: Reached): number =>
    Number(a.isTest) - Number(b.isTest) ||
    a.depth - b.depth ||
    Number(a.isIndirect) - Number(b.isIndirect) ||
    compareText(a.file, b.file) ||
    a.line - b.line ||
    compareText(graph.name(a.symbol), graph.name(b.symbol));
  return { reached: [...reached.values()].sort(order), isCut };
}

type Step = Omit<Reached, "isTest" | "file">;

/** The better of two steps comes first. Ties are settled by what does not depend on the order of the visit. */
function compareSteps(graph: Graph, a: Step, b: Step): number {
  const idOf = (symbol: SymbolRef | string = NO_SYMBOL): string =>
    typeof symbol === "string" ? symbol : symbol === NO_SYMBOL ? "" : graph.id(symbol);
  return (
    Number(typeof b.source === "string") - Number(typeof a.source === "string") ||
    Number(a.isIndirect) - Number(b.isIndirect) ||
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    Number(a.kind !== "call") - Number(b.kind !== "call") ||
    a.line - b.line ||
    compareText(a.kind, b.kind) ||
    compareText(idOf(a.source), idOf(b.source)) ||
    compareText(idOf(a.through), idOf(b.through))
  );
}
