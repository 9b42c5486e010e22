// Everything about one symbol that fits in one answer.
import { groupBy } from "../base/group-by.js";
import { NO_SYMBOL, type Graph, type SymbolRef } from "../graph/graph.js";
import { isAccess, Modifier, modifierNames, TYPE_KINDS } from "../graph/vocabulary.js";
import { storedIn, type Code } from "./dispatch.js";
import { ancestors, descendants, inheritedMembers, outsideBases } from "./hierarchy.js";
import { belongsInOutline } from "./outline.js";
import { callsFrom, namesakes, usesOf } from "./references.js";
import { symbolRow, type SymbolRow } from "../graph/rows.js";

export interface Declaration {
  readonly file: string;
  readonly line: number;
  readonly prototype?: boolean;
  /** Under a condition that the configured build does not meet. */
  readonly inactive?: boolean;
}

export interface Description extends SymbolRow {
  readonly qualified_name: string;
  readonly language: string;
  readonly column: number;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature: string;
  readonly doc: string;
  readonly modifiers: readonly string[];
  readonly is_test: boolean;
  readonly container: string | null;
  /** The main one first. */
  readonly declarations: readonly Declaration[];
  readonly declarations_total: number;
  /** For a member, these are the members that it overrides, and `subtypes` those that override it or are stored in it. */
  readonly supertypes: readonly SymbolRow[];
  readonly external_supertypes: readonly string[];
  readonly subtypes: readonly SymbolRow[];
  readonly subtypes_total: number;
  /** Call sites, direct and indirect. */
  readonly callers: number;
  /** Of those, the ones that read or write it, where there are any. */
  readonly reads?: number;
  readonly writes?: number;
  /** Distinct symbols of the workspace. */
  readonly callees: number;
  readonly other_references: number;
  readonly name_only: number;
}

const DECLARATIONS_SHOWN = 20;
const SUBTYPES_SHOWN = 5;

export function describeSymbol(code: Code, ref: SymbolRef): Description {
  const { graph } = code;
  const symbol = graph.symbol(ref);
  const { calls, others } = usesOf(code, ref);
  const container = graph.container(ref);
  const declarations = graph.declarations(ref).flatMap((declaration) => placesOf(graph, declaration));
  const bases = ancestors(graph, ref).map((base) => base.symbol);
  const below = [...descendants(graph, ref), ...storedIn(graph, ref)].map((other) => other.symbol);
  below.sort((a, b) => Number(graph.isTest(a)) - Number(graph.isTest(b)));
  return {
    ...symbolRow(graph, ref),
    qualified_name: symbol.qualifiedName,
    language: graph.fileOf(ref).language,
    column: symbol.column,
    start_line: symbol.startLine,
    end_line: symbol.endLine,
    signature: symbol.signature,
    doc:
      symbol.doc ||
      (graph
        .declarations(ref)
        .map((other) => graph.symbol(other).doc)
        .find(Boolean) ??
        ""),
    modifiers: modifierNames(symbol.modifiers),
    is_test: graph.isTest(ref),
    container: container === NO_SYMBOL ? null : graph.symbol(container).id,
    declarations: declarations.slice(0, DECLARATIONS_SHOWN),
    declarations_total: declarations.length,
    supertypes: bases.map((base) => symbolRow(graph, base)),
    external_supertypes: [...new Set([ref, ...bases].flatMap((type) => outsideBases(graph, type)))],
    subtypes: below.slice(0, SUBTYPES_SHOWN).map((other) => symbolRow(graph, other)),
    subtypes_total: below.length,
    callers: calls.length,
    ...Object.fromEntries(
      [...groupBy(calls, ({ reference }) => reference.kind)].flatMap(([kind, sites]) =>
        isAccess(kind) ? [[kind, sites.length]] : [],
      ),
    ),
    callees: new Set(callsFrom(graph, ref).flatMap(({ to }) => (to === NO_SYMBOL ? [] : [to]))).size,
    other_references: others.length,
    name_only: namesakes(graph, ref).filter((reference) => reference.confidence === "name_only").length,
  };
}

function placesOf(graph: Graph, declaration: SymbolRef): Declaration[] {
  const { file, line, otherLines, modifiers } = graph.symbol(declaration);
  const own = {
    file,
    line,
    ...(modifiers & Modifier.prototype && { prototype: true }),
    ...(modifiers & Modifier.inactive && { inactive: true }),
  };
  return [own, ...otherLines.map((other) => ({ file, line: other }))];
}

/** A symbol's own members, then those that it inherits. */
export function membersOf(graph: Graph, symbol: SymbolRef): { own: SymbolRef[]; inherited: SymbolRef[] } {
  const isType = TYPE_KINDS.has(graph.kind(symbol));
  return {
    own: graph.members(symbol).filter((member) => isType || belongsInOutline(graph, member)),
    inherited: isType ? inheritedMembers(graph, symbol) : [],
  };
}
