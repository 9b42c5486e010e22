// Tells a project's databases apart, where they share a table's name. Few say which they are, so mostly it goes by where a
// table is declared and with which columns.
import { cached } from "../../../base/cached.js";
import { folderOf } from "../../../base/paths.js";
import type { Entry } from "./facts.js";

/** Elsewhere a drop or a renaming resets or cleans up, and says nothing of what the schema is. */
export const MIGRATION = /migrat|changelog|(?:^|\/)v?\d+[_.-][^/]*$/i;
/** The folders of single steps and of releases. */
const NUMBERED = /(?:^|\/)(?:v?\d|[^/]*\d[._]\d)[^/]*/gi;
/** The schemas and connections that are meant where none is named, and those that mirror them. */
const USUAL = /^(?:public|dbo|main|default|primary|mysql|mariadb|pgsql|sqlite|sqlsrv)$|replica|^read/;
/** Nearly every table has these. */
const COMMON_COLUMN = /^(?:id|created_?at|updated_?at)$/;

/** Where some tables are declared together: a folder of migrations or any other file, in one schema. */
export interface Home {
  readonly place: string;
  readonly sort: "migrations" | "snapshot" | "script";
  readonly database: string | undefined;
  /** By table, in lower case: the columns that it leaves. */
  readonly columns: Map<string, Set<string>>;
}

export class Homes {
  private readonly byKey = new Map<string, Home>();
  private readonly likenesses = new Map<Home, Map<Home, number>>();

  /** `changes` are in order. */
  constructor(changes: readonly Entry<"schema">[]) {
    for (const entry of changes) {
      const { change, table, member, to } = entry.fact;
      if (!member || change === "alter") continue;
      const columns = cached(this.of(entry).columns, table.toLowerCase(), () => new Set());
      columns.delete(member.toLowerCase());
      if (change !== "drop") columns.add((to ?? member).toLowerCase());
    }
  }

  of({ file: { path }, fact }: Entry<"schema">): Home {
    const sort = fact.isSnapshot ? "snapshot" : MIGRATION.test(path) ? "migrations" : "script";
    const place = sort === "migrations" ? folderOf(path).replace(NUMBERED, "") : path;
    const database = databaseNamed(fact.database);
    return cached(this.byKey, `${place}\n${database}`, () => ({ place, sort, database, columns: new Map() }));
  }

  /** How many columns two homes share, or -1 if they are of two databases. */
  likeness(a: Home, b: Home): number {
    if (a.place === b.place) return a === b ? Infinity : -1;
    return cached(
      cached(this.likenesses, a, () => new Map()),
      b,
      () => {
        // Two histories or two dumps are one database's only as a whole, as for two dialects. Anything else may be a part.
        const isWhole = a.sort === b.sort && a.sort !== "script";
        const columnsOf = (home: Home, other: Home): string[] =>
          [...home.columns].flatMap(([table, own]) =>
            isWhole || other.columns.has(table) ? telling(own).map((name) => `${table}.${name}`) : [],
          );
        return sharedAmong(columnsOf(a, b), columnsOf(b, a));
      },
    );
  }
}

export function databaseNamed(written: string | undefined): string | undefined {
  const name = written?.toLowerCase();
  return name && !USUAL.test(name) ? name : undefined;
}

export const telling = (columns: Iterable<string>): string[] => [...columns].filter((name) => !COMMON_COLUMN.test(name));

/** How many names both have, or -1 if that is no more than half of the fewer. */
export function sharedAmong(a: readonly string[], b: readonly string[]): number {
  const others = new Set(b);
  const shared = a.filter((name) => others.has(name)).length;
  return !a.length || !b.length || 2 * shared > Math.min(a.length, b.length) ? shared : -1;
}

/** `db/AuditLog_schema.rb` has `audit` and `log` among them. */
export function wordsIn(path: string): string[] {
  return path.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+/g)?.map((word) => word.toLowerCase()) ?? [];
}
