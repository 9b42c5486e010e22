// What a diff does to tables and columns that are declared elsewhere, and to the queries that name them.
import { cached } from "../../base/cached.js";
import { type Link, type LinkedStored } from "../../graph/links.js";
import { withoutKindTag } from "../../graph/rows.js";
import { isAccess } from "../../graph/vocabulary.js";
import { type LinkedSide, linkedVersion } from "./changed-links.js";
import type { SymbolChange } from "./compare.js";
import type { SymbolVersion } from "./versions.js";

/** An earlier migration ran while its columns were still there. */
const MIGRATION = /migrat/i;

const labelOf = ({ kind, localId }: LinkedStored): string => `${kind} ${withoutKindTag(localId)}`.toLowerCase();

/** The main declarations, by their labels in lower case. Several databases may have one label. */
function storedIn({ files }: LinkedSide): Map<string, SymbolVersion[]> {
  const versions = new Map<string, SymbolVersion[]>();
  for (const [path, { stored, links }] of files) {
    const others = new Set(stored.length ? links.flatMap(({ kind, from }) => (kind === "declares" ? from : [])) : []);
    for (const symbol of stored)
      if (!others.has(symbol.localId)) cached(versions, labelOf(symbol), () => []).push(linkedVersion(path, symbol, symbol.kind));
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
  const alteredIn = ({ files }: LinkedSide): Set<string | undefined> =>
    new Set(
      [...changedPaths].flatMap((path) => files.get(path)?.links.flatMap(({ kind, to }) => (kind === "use" ? to : [])) ?? []),
    );
  const [wasAltered, isAltered] = [before, after].map(alteredIn);
  const gone = new Set<string | undefined>();
  const symbols: SymbolChange[] = [];
  for (const [label, namesakes] of olds) {
    const present = news.get(label) ?? [];
    // Its main declaration may have moved to another file.
    const moved = present.find(({ id }) => !namesakes.some((old) => old.id === id));
    for (const old of namesakes) {
      const now = present.find(({ id }) => id === old.id) ?? moved;
      if (!now) gone.add(old.id);
      if (changedPaths.has(old.file)) continue;
      if (!now) symbols.push({ change: "removed", before: old, after: undefined, isCarried: false });
      // Every step names its table, and few affect all of that table's queries.
      else if (old.kind === "column" && isAltered.has(now.id) && !wasAltered.has(old.id))
        symbols.push({ change: "body", before: old, after: now, isCarried: false });
    }
  }
  // A model's queries go wherever the model does.
  const isLost = ({ kind, to }: Link, path: string): boolean => isAccess(kind) && gone.has(to) && !MIGRATION.test(path);
  return { symbols, isLost };
}
