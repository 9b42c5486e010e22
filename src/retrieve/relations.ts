// The answers of find_references: one relation of one symbol, a page at a time.
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import { CALLABLE_KINDS, CONFIDENCES, type Confidence } from "../graph/vocabulary.js";
import { storedIn, type Code } from "./dispatch.js";
import { groupBy } from "../base/group-by.js";
import { ancestors, descendants, outsideBases, withContents, type Relative } from "./hierarchy.js";
import {
  byPosition,
  callsFrom,
  inReadingOrder,
  isCallback,
  isCallOf,
  namesakes,
  siteOf,
  usesOf,
  type Site,
} from "./references.js";
import { symbolRow, type SymbolRow } from "../graph/rows.js";

export const RELATIONS = [
  "callers",
  "callees",
  "references",
  "implementations",
  "subtypes",
  "supertypes",
  "writers",
  "readers",
] as const;
export type Relation = (typeof RELATIONS)[number];

/** For callers and references: the enclosing symbol, at the line of the reference. For the others: the related symbol. */
export interface RelatedRow extends SymbolRow {
  readonly confidence: Confidence;
  readonly is_test: boolean;
  readonly column?: number;
  /** The kind of the reference, or how the two symbols are related. */
  readonly reference?: string;
  /** For a step that a framework makes: its rule and key. */
  readonly link?: string;
  readonly indirect?: boolean;
  /** The id of the member, field or type through which the relation holds. */
  readonly via?: string;
  /** The line of source, trimmed. */
  readonly text?: string;
  /** Where a callee is called. */
  readonly call_lines?: readonly number[];
  /** How many members override a callee, or how many functions are stored in it. */
  readonly implementations?: number;
  readonly depth?: number;
}

/** A row that is made only if it lands on the page. */
export interface Entry {
  readonly confidence: Confidence;
  readonly isTest: boolean;
  readonly isIndirect?: boolean;
  /** The kind of the reference. */
  readonly kind?: string;
  readonly row: () => RelatedRow;
}

export interface Related {
  /** Of every confidence, in the order of the answer. */
  readonly entries: readonly Entry[];
  /** Beside callers, the uses that are not calls; beside callees, the functions that are passed on. */
  readonly others?: readonly Entry[];
  /** The names of what lies outside the workspace. */
  readonly external?: readonly string[];
  /** The names of callees that could not be bound. */
  readonly unbound?: readonly string[];
}

const EXCERPT_CHARACTERS = 110;

export function findRelated(code: Code, symbol: SymbolRef, relation: Relation): Related {
  const { graph } = code;
  if (relation === "callees") return callees(code, symbol);
  if (relation === "writers" || relation === "readers") {
    const { calls, others } = usesOf(code, symbol);
    // A field's other uses read it, though no query makes them.
    const kinds = relation === "writers" ? ["writes"] : ["reads", "use"];
    const isWanted = ({ reference: { kind, link } }: Site): boolean => kinds.includes(kind) && (kind !== "use" || !link);
    return { entries: siteEntries(code, [...calls, ...others].filter(isWanted)) };
  }
  if (relation === "callers" || relation === "references") {
    const { calls, others } = usesOf(code, symbol);
    const unbound = namesakes(graph, symbol).map(siteOf);
    if (relation === "references") return { entries: siteEntries(code, [...calls, ...others, ...unbound]) };
    const unboundCalls = unbound.filter(({ reference }) => isCallOf(graph, symbol, reference));
    const isCallable = CALLABLE_KINDS.has(graph.kind(symbol));
    const notCalls = [...others, ...unbound.filter(({ reference }) => !isCallOf(graph, symbol, reference))];
    const telling = notCalls.filter(({ reference: { kind } }) =>
      isCallable ? kind === "use" : kind !== "import" || graph.kind(symbol) === "file",
    );
    return { entries: siteEntries(code, [...calls, ...unboundCalls]), others: siteEntries(code, telling) };
  }
  if (relation === "supertypes") {
    const bases = ancestors(graph, symbol);
    const external = [symbol, ...bases.map((base) => base.symbol)].flatMap((type) => outsideBases(graph, type));
    return { entries: bases.map((base) => relativeEntry(graph, base)), external: [...new Set(external)] };
  }
  const stored = storedIn(graph, symbol).map((held): Relative => ({ ...held, depth: 1, through: symbol, kind: "stores" }));
  const below = descendants(graph, symbol).filter((other) => relation === "subtypes" || graph.kind(other.symbol) !== "interface");
  const bound = [...below, ...stored]
    .map((relative) => relativeEntry(graph, relative))
    .sort((a, b) => Number(a.isTest) - Number(b.isTest));
  const unbound = namesakes(graph, symbol).filter(({ kind }) => kind === "extends" || kind === "implements");
  return { entries: [...bound, ...siteEntries(code, unbound.map(siteOf))] };
}

/** The uses of a name that the workspace does not declare. Those written with `qualifier` in front come first. */
export function findLibraryUses(
  code: Code,
  references: readonly Reference[],
  qualifier: string | undefined,
): Related & { qualified: number } {
  const isQualified = ({ file, line, column, owners }: Reference): boolean =>
    qualifier !== undefined &&
    (owners?.some((owner) => `.${owner}`.endsWith(`.${qualifier}`)) ||
      /([\p{L}\w$]+)(?:\.|::|->)$/u
        .exec(code.lines(file)[line - 1]?.slice(Math.max(0, column - 80), column - 1) ?? "")?.[1]
        .toLowerCase() === qualifier.toLowerCase());
  const qualified = new Set(references.filter(isQualified));
  const groups = [[...qualified], references.filter((reference) => !qualified.has(reference))];
  return { entries: groups.flatMap((group) => siteEntries(code, group.map(siteOf))), qualified: qualified.size };
}

export function isAtLeast(confidence: Confidence, weakest: Confidence): boolean {
  return CONFIDENCES.indexOf(confidence) <= CONFIDENCES.indexOf(weakest);
}

function siteEntries(code: Code, sites: readonly Site[]): Entry[] {
  const { graph } = code;
  return inReadingOrder(graph, sites).map(({ reference, confidence, through }) => ({
    confidence,
    isTest: graph.isTest(reference.from),
    isIndirect: through !== undefined,
    kind: reference.kind,
    row: () => ({
      ...symbolRow(graph, reference.from),
      line: reference.line,
      column: reference.column,
      reference: reference.kind,
      link: reference.link,
      confidence,
      is_test: graph.isTest(reference.from),
      ...(through !== undefined && { indirect: true, via: graph.symbol(through).id }),
      text: excerpt(code, reference),
    }),
  }));
}

/** The reference's line, cut around the name when it is long. */
export function excerpt({ lines }: Code, { file, line, column }: Pick<Reference, "file" | "line" | "column">): string {
  const whole = lines(file)[line - 1] ?? "";
  if (whole.trim().length <= EXCERPT_CHARACTERS) return whole.trim();
  const indent = whole.length - whole.trimStart().length;
  const start = column - indent > EXCERPT_CHARACTERS - 40 ? column - 30 : indent;
  const end = start + EXCERPT_CHARACTERS;
  const kept = whole.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > indent ? "…" : ""}${kept.trim()}${end < whole.trimEnd().length ? "…" : ""}`;
}

function relativeEntry(graph: Graph, { symbol, confidence, kind, depth, through }: Relative): Entry {
  const isTest = graph.isTest(symbol);
  const row = (): RelatedRow => ({
    ...symbolRow(graph, symbol),
    reference: kind,
    confidence,
    is_test: isTest,
    depth,
    ...(kind === "stores" && { indirect: true }),
    ...(depth > 1 && { via: graph.symbol(through).id }),
  });
  return { confidence, isTest, row };
}

/** One row for each symbol that is called, in the order of their first calls. */
function callees(code: Code, symbol: SymbolRef): Related {
  const { graph } = code;
  const calls = callsFrom(graph, symbol);
  const unbound = calls.filter(({ to, confidence }) => to === NO_SYMBOL && confidence !== "external");
  const passed = withContents(graph, symbol)
    .flatMap((inner) => graph.referencesFrom(inner))
    .filter(({ kind, to }) => to !== NO_SYMBOL && isCallback(graph, to, kind));
  return {
    entries: [...targetEntries(graph, calls), ...siteEntries(code, unbound.map(siteOf))],
    others: targetEntries(graph, passed.sort(byPosition)),
    external: [...new Set(calls.filter(({ confidence }) => confidence === "external").map(({ name }) => name))],
    unbound: [...new Set(unbound.map(({ name }) => name))],
  };
}

function targetEntries(graph: Graph, references: readonly Reference[]): Entry[] {
  const bound = references.filter(({ to }) => to !== NO_SYMBOL);
  return [...groupBy(bound, ({ to }) => to)].map(([target, uses]) => {
    const confidence = uses.some((use) => use.confidence === "exact") ? "exact" : "inferred";
    const isTest = graph.isTest(target);
    const row = (): RelatedRow => {
      const isMember = ["method", "property", "field"].includes(graph.kind(target));
      const implementations = isMember ? descendants(graph, target).length + storedIn(graph, target).length : 0;
      return {
        ...symbolRow(graph, target),
        confidence,
        is_test: isTest,
        link: uses[0].link,
        call_lines: [...new Set(uses.map(({ line }) => line))],
        ...(implementations > 0 && { implementations }),
      };
    };
    return { confidence, isTest, row };
  });
}
