// A name that the workspace uses and does not declare, such as `String.Split`.
import type { Reference, SymbolRef } from "../../graph/graph.js";
import { TYPE_KINDS, type ReferenceKind } from "../../graph/vocabulary.js";
import type { WorkspaceView } from "../view.js";
import { ancestors, outsideBases } from "../hierarchy.js";
import type { Relation } from "../relations.js";
import { endsWith } from "./containers.js";
import { plainType } from "./overloads.js";
import { findSymbols, unboundReferenceAt } from "./resolve.js";
import { parseName } from "./written-name.js";

export interface LibraryName {
  readonly name: string;
  readonly qualifier?: string;
  readonly references: readonly Reference[];
  /** How many uses of the name were left out, because they are known to be another type's or namespace's. */
  readonly ofOtherOwners: number;
  /** Whether any of them is known to lie outside the workspace. */
  readonly isKnownExternal: boolean;
}

const BASE_KINDS: readonly ReferenceKind[] = ["extends", "implements", "overrides"];

/** Undefined when `written` names a symbol, or nothing with that name stands in that relation. */
export function findLibraryName(
  scope: Pick<WorkspaceView, "root" | "graph">,
  written: string,
  relation: Relation,
): LibraryName | undefined {
  const { graph } = scope;
  if (relation === "callees" || relation === "supertypes" || findSymbols(scope, written).length) return undefined;
  const atPosition = unboundReferenceAt(scope, written);
  if (!atPosition && /\.\w+#/.test(written)) return undefined;
  const segments = atPosition ? [atPosition.name] : parseName(written).segments;
  const name = segments.at(-1) ?? "";
  const qualifier = segments.at(-2);
  // A member that one of our own types lacks is a slip, unless it could come from a library's base type.
  const owners = segments.length === 2 ? graph.symbolsNamed(qualifier!).filter((owner) => TYPE_KINDS.has(graph.kind(owner))) : [];
  const hasOutsideBase = (type: SymbolRef): boolean =>
    [type, ...ancestors(graph, type).map(({ symbol }) => symbol)].some((other) => outsideBases(graph, other).length);
  if (owners.length && !owners.some(hasOutsideBase)) return undefined;
  const all = graph.unboundReferences(name);
  const calls = all.filter(({ kind }) => kind === "call");
  const related =
    relation === "references"
      ? all
      : relation === "callers"
        ? calls.length
          ? calls
          : all
        : all.filter(({ kind }) => BASE_KINDS.includes(kind));
  if (!related.length) return undefined;
  const references = related.filter((reference) => mayBelongTo(reference, segments.slice(0, -1)));
  const ofOtherOwners = related.length - references.length;
  return {
    name,
    qualifier,
    references,
    ofOtherOwners,
    isKnownExternal: references.some(({ confidence }) => confidence === "external"),
  };
}

/** `int.Parse` is `Int32.Parse`. `*` is an owner that could not be told. */
function mayBelongTo({ owners }: Reference, qualifiers: readonly string[]): boolean {
  const wanted = qualifiers.map(plainType);
  return !owners || owners.some((owner) => owner === "*" || endsWith(owner.split(".").map(plainType), wanted));
}
