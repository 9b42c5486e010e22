// Who still uses a symbol that is gone: the names that were bound to it before the change, and are still written after it.
import { NO_SYMBOL, type Graph, type SymbolRef } from "../../graph/graph.js";
import type { Confidence, ReferenceKind } from "../../graph/vocabulary.js";
import { weaker } from "../hierarchy.js";
import type { ChangedUse } from "./changed-uses.js";
import { isGone, type SymbolChange } from "./compare.js";
import type { Diff } from "./diff.js";

export interface LeftoverUse {
  readonly from: SymbolRef;
  readonly kind: ReferenceKind;
  readonly line: number;
  readonly confidence: Confidence;
  /** What the name leads to now: a base's member, or another overload. */
  readonly through?: SymbolRef;
}

export interface LeftoverUsers {
  readonly sites: readonly LeftoverUse[];
  /** References with the old name and an unknown receiver, which another symbol of that name may explain. */
  readonly doubtful: number;
}

/** What took away the meaning that a use had. A member is out of reach when its type is, and a constructor has its type's name. */
export function lossOf(diff: Diff, { site, was }: ChangedUse): SymbolChange | undefined {
  for (const target of was?.targets ?? []) {
    for (let symbol = diff.before.get(target); symbol; symbol = site.targets.length ? undefined : symbol.parent) {
      const change = diff.changeOf.get(symbol);
      if (!change || !isGone(change)) continue;
      if (change.after && site.targets.includes(change.after.id)) return undefined;
      const ofType = symbol.kind === "constructor" ? diff.changeOf.get(symbol.parent!) : undefined;
      return ofType && isGone(ofType) ? ofType : change;
    }
  }
  return undefined;
}

export function leftoverUsers(graph: Graph, diff: Diff): Map<SymbolChange, LeftoverUsers> {
  const sitesOf = new Map(diff.symbols.filter(isGone).map((change) => [change, [] as LeftoverUse[]]));
  const accountedFor = new Set<string>();
  for (const use of diff.uses) {
    const { file, site, was, isEdited } = use;
    const loss = lossOf(diff, use);
    // An edited line that leads somewhere has been seen to, and a range's code may have gone since.
    const from = loss && !(isEdited && site.targets.length) ? graph.symbolWithId(site.from) : NO_SYMBOL;
    if (from === NO_SYMBOL) continue;
    const through = site.targets.length ? graph.symbolWithId(site.targets[0]) : NO_SYMBOL;
    const confidence = weaker(was!.confidence, isEdited || through !== NO_SYMBOL ? "inferred" : "exact");
    sitesOf.get(loss!)!.push({ from, kind: site.kind, line: site.line, confidence, ...(through !== NO_SYMBOL && { through }) });
    accountedFor.add(`${file}:${site.line}:${site.column}`);
  }
  const withNamesakes = ({ before }: SymbolChange, sites: LeftoverUse[]): LeftoverUsers => {
    const isNamed = !["constructor", "test", "section"].includes(before!.kind);
    const namesakes = (isNamed ? graph.unboundReferences(before!.name) : []).filter(
      ({ file, line, column }) => !accountedFor.has(`${file}:${line}:${column}`),
    );
    // Nothing else in the workspace has the name of these, so they may well have meant it.
    for (const { from, kind, line, confidence } of namesakes)
      if (confidence === "unresolved") sites.push({ from, kind, line, confidence: "name_only" });
    return { sites, doubtful: namesakes.filter(({ confidence }) => confidence === "name_only").length };
  };
  return new Map([...sitesOf].map(([change, sites]) => [change, withNamesakes(change, sites)]));
}
