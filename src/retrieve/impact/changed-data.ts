// What a diff does to tables and columns that are declared elsewhere, and to the queries that name them.
import { isWholeRow, type Link, type LinkedStored, tableLabel } from "../../graph/links.js";
import { withoutKindTag } from "../../graph/rows.js";
import { isAccess } from "../../graph/vocabulary.js";
import { type LinkedSide, linkedVersion } from "./changed-links.js";
import type { SymbolChange } from "./compare.js";
import type { SymbolVersion } from "./versions.js";

/** An earlier migration ran while its columns were still there. */
const MIGRATION = /migrat/i;

const labelOf = ({ kind, localId }: LinkedStored): string => `${kind} ${withoutKindTag(localId)}`.toLowerCase();

/** The main declarations, by their labels in lower case. */
function storedIn({ files }: LinkedSide): Map<string, SymbolVersion> {
  const versions = new Map<string, SymbolVersion>();
  for (const [path, { stored, links }] of files) {
    const others = new Set(stored.length ? links.flatMap(({ kind, from }) => (kind === "declares" ? from : [])) : []);
    for (const symbol of stored)
      if (!others.has(symbol.localId)) versions.set(labelOf(symbol), linkedVersion(path, symbol, symbol.kind));
  }
  return versions;
}

export interface DataChanges {
  readonly symbols: readonly SymbolChange[];
  /** Whether a link of the old side is a query of something that is gone. */
  readonly isLost: (link: Link, path: string) => boolean;
}

/** A new migration drops, renames or alters what an unchanged file declares. */
export function dataChanges(before: LinkedSide, after: LinkedSide, changedPaths: ReadonlySet<string>): DataChanges {
  const [olds, news] = [before, after].map(storedIn);
  const alteredIn = ({ files }: LinkedSide): Set<string> =>
    new Set(
      [...changedPaths].flatMap(
        (path) => files.get(path)?.links.flatMap(({ kind, label }) => (kind === "use" ? label.toLowerCase() : [])) ?? [],
      ),
    );
  const [wasAltered, isAltered] = [before, after].map(alteredIn);
  const symbols = [...olds].flatMap(([label, old]): SymbolChange[] => {
    const now = news.get(label);
    if (changedPaths.has(old.file)) return [];
    if (!now) return [{ change: "removed", before: old, after: undefined, isCarried: false }];
    // Every step names its table, and few affect all of that table's queries.
    const isChanged = old.kind === "column" && isAltered.has(label) && !wasAltered.has(label);
    return isChanged ? [{ change: "body", before: old, after: now, isCarried: false }] : [];
  });
  const isLost = ({ kind, label, to }: Link, path: string): boolean => {
    const named = (isWholeRow(label) ? tableLabel(label.replace(/^\w+ |\.\*$/g, "")) : label).toLowerCase();
    // A model's queries go wherever the model does.
    return isAccess(kind) && olds.get(named)?.id === to && !news.has(named) && !MIGRATION.test(path);
  };
  return { symbols, isLost };
}
