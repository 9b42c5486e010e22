// Replays what migrations do, to find the tables and columns that there are now and where each is declared.
import { cached } from "../../../base/cached.js";
import type { DataSite } from "../../../graph/wiring.js";
import { addTo } from "../../bind/unit.js";
import { databaseNamed, type Home, Homes, MIGRATION, sharedAmong, telling, wordsIn } from "./databases.js";
import { type Entry, nearest, type WiredFile } from "./facts.js";

/** Where a table or a column is declared or altered. */
export interface Mention extends Omit<DataSite, "target"> {
  readonly endLine?: number;
  readonly isSnapshot?: boolean;
  /** Set where the place is a model's or a field's. */
  readonly isModel?: boolean;
}

export interface Stored {
  name: string;
  declarations: Mention[];
  readonly alterations: Mention[];
}

export interface Table extends Stored, Pick<Entry, "file" | "isTest"> {
  readonly project: string;
  /** Where it is declared, the first place first. None for a model's own. */
  readonly homes: Home[];
  /** The databases that its models name, with undefined for none. */
  readonly claims: (string | undefined)[];
  /** By lower-case name. */
  readonly columns: Map<string, Stored>;
}

/** What a query or a model says of its table, besides the name. */
export interface Hints {
  readonly database?: string;
  /** In lower case. Asked for only where several tables have the name. */
  columns(): readonly string[];
}

/** The tables that a name may mean, the likeliest first. */
export interface Meant {
  readonly tables: readonly Table[];
  readonly isInDoubt: boolean;
}

/** More tables of one name in a project are examples or fixtures. */
const MAX_DATABASES = 16;
const NO_HINTS: Hints = { columns: () => [] };
const WAY_BACK_FILE = /(?:^|[/._-])(?:down|rollback|undo)\.sql$|(?:^|\/)U\d[\d._]*__[^/]*\.sql$/;
const WAY_BACK = /(?:^|\.)(?:[dD]own|downgrade)(?![a-z])/;

export class Tables {
  private readonly byName = new Map<string, Table[]>();
  /** The names that migrations give, by their letters alone. */
  private readonly spellings: ReadonlyMap<string, string>;
  /** Those that have tables. */
  private readonly repositories = new Set<string | undefined>();
  private readonly homes: Homes;
  /** Those that so far have only had columns added, and so may be any home's. */
  private readonly uncreated = new Set<Table>();
  /** By name: the tables of the nearest project that has any. */
  private readonly rivals = new Map<WiredFile, Map<string, readonly Table[]>>();

  /** `roots` are those of the workspace's projects. Each, and each of its databases, may have a table of one name. */
  constructor(
    changes: readonly Entry<"schema">[],
    private readonly roots: readonly string[],
  ) {
    const forward = changes.filter(({ file, fact }) => !WAY_BACK_FILE.test(file.path) && !WAY_BACK.test(file.localId(fact.from)));
    const steps = inOrder(forward);
    this.homes = new Homes(steps);
    for (const entry of steps) this.apply(entry);
    this.spellings = new Map(this.all.map(({ name }) => [lettersOf(name), name]));
    // The main declaration comes first.
    for (const { declarations } of this.all.flatMap((table) => [table, ...table.columns.values()]))
      declarations.sort((a, b) => Number(!a.isSnapshot) - Number(!b.isSnapshot));
  }

  get all(): Table[] {
    return [...this.byName.values()].flat();
  }

  /** What a file means by a name. For use once all tables are there. */
  meant(name: string, file: WiredFile, hints: Hints): Meant {
    const rivals = cached(
      cached(this.rivals, file, () => new Map()),
      name,
      () => this.rivalsFor(name, file),
    );
    const meant = this.named(name, file, hints, rivals);
    return meant.tables.length ? meant : { tables: this.borrowed(name, file), isInDoubt: true };
  }

  /** The table of a model, which is made if nothing declares it. Those that name no database come first. */
  ofModel(name: string, at: Entry, mention: Mention, isDefault: boolean, hints: Hints): Table {
    const spelling = isDefault && !this.inRepository(name, at.file).length ? this.spellings.get(lettersOf(name)) : undefined;
    const [known] = this.named(spelling ?? name, at.file, hints).tables as (Table | undefined)[];
    const database = databaseNamed(hints.database);
    const isOwn = known && (at.isTest || !known.isTest) && !this.isAnothers(known, at.file, database, hints);
    const table = isOwn ? known : this.create(name, at, mention);
    table.claims.push(database);
    return table;
  }

  private isAnothers(table: Table, file: WiredFile, database: string | undefined, hints: Hints): boolean {
    if (database && table.claims.length && !isIn(table, database)) return true;
    if (table.homes.length) return false;
    return table.project !== this.projectOf(file) || sharedAmong(telling(table.columns.keys()), telling(hints.columns())) < 0;
  }

  private named(name: string, file: WiredFile, hints: Hints = NO_HINTS, rivals = this.rivalsFor(name, file)): Meant {
    const { tables, isInDoubt } = chooseAmong(rivals, file, hints);
    const isOneOfSeveral = this.inRepository(name, file).length > 1;
    return { tables, isInDoubt: isInDoubt || (isOneOfSeveral && rivals[0].project !== this.projectOf(file)) };
  }

  private rivalsFor(name: string, file: WiredFile): readonly Table[] {
    const all = this.inRepository(name, file);
    if (all.length < 2) return all;
    const [{ project, isTest }] = nearest(all, file);
    return all.filter((table) => table.project === project && table.isTest === isTest);
  }

  private inRepository(name: string, { repository }: WiredFile): Table[] {
    return this.byName.get(name.toLowerCase())?.filter(({ file }) => file.repository === repository) ?? [];
  }

  /** A repository with no tables of its own may query another's database, if only one has such a table. */
  private borrowed(name: string, { repository }: WiredFile): Table[] {
    const tables = this.byName.get(name.toLowerCase()) ?? [];
    return tables.length === 1 && !this.repositories.has(repository) ? tables : [];
  }

  private apply(entry: Entry<"schema">): void {
    const { fact, file, isTest } = entry;
    const { line, column, from, endLine, member, isSnapshot } = fact;
    const mention: Mention = { path: file.path, line, column, from, endLine, isSnapshot };
    const project = this.projectOf(file);
    const home = this.homes.of(entry);
    const namesakes = this.inRepository(fact.table, file).filter((other) => other.project === project);
    const isMade = fact.change === "create" && !member && !isTest && namesakes.length < MAX_DATABASES;
    let table = namesakes.find(({ homes }) => homes.includes(home)) ?? this.likeliest(namesakes, home, isMade);
    // A test's own copy of a table is no declaration of it, and a later step goes on with another project's table.
    if (!table && (isTest || member || fact.change !== "create")) [table] = this.named(fact.table, file).tables;
    const isCopy = isTest && table !== undefined && !table.isTest;
    if (fact.change === "create" && !isCopy) {
      const isNew = !table;
      table ??= this.create(fact.table, entry, mention);
      if (member && isNew) this.uncreated.add(table);
      else if (!member && this.uncreated.delete(table)) {
        table.homes.unshift(home);
        table.alterations.push(...table.declarations.splice(0));
      }
      if (!table.homes.includes(home)) table.homes.push(home);
      const stored = member ? columnOf(table, member, mention) : table;
      const isAgain = member ? stored.declarations[0] !== mention : !isNew;
      if (isAgain) stored.declarations.push(mention);
      return;
    }
    const stored = member ? table?.columns.get(member.toLowerCase()) : table;
    if (!table || !stored) return;
    const takesEffect =
      !isCopy && !isSnapshot && MIGRATION.test(file.path) && (fact.change === "drop" || fact.change === "rename");
    if (!takesEffect) return void stored.alterations.push(mention);
    if (member) table.columns.delete(member.toLowerCase());
    else this.remove(table);
    if (fact.to === undefined) return;
    stored.name = fact.to;
    stored.alterations.push(...stored.declarations);
    stored.declarations = [mention];
    if (member) return void table.columns.set(fact.to.toLowerCase(), stored);
    for (const replaced of this.inRepository(fact.to, file))
      if (replaced.project === project && this.likeliest([replaced], home, true)) this.remove(replaced);
    addTo(this.byName, fact.to.toLowerCase(), table);
  }

  /** Of the tables whose database a home may be about, or unless it must be, of all. */
  private likeliest(tables: readonly Table[], home: Home, mustBeAlike: boolean): Table | undefined {
    const likeness = ({ homes }: Table): number => (homes.includes(home) ? Infinity : this.homes.likeness(homes[0], home));
    if (!mustBeAlike && tables.length < 2) return tables[0];
    const [best] = mostOf(tables, likeness) as (Table | undefined)[];
    return best && (!mustBeAlike || likeness(best) >= 0 || this.uncreated.has(best)) ? best : undefined;
  }

  private create(name: string, { file, isTest }: Entry, mention: Mention): Table {
    const project = this.projectOf(file);
    const table: Table = {
      name,
      declarations: [mention],
      alterations: [],
      file,
      isTest,
      project,
      homes: [],
      claims: [],
      columns: new Map(),
    };
    addTo(this.byName, name.toLowerCase(), table);
    this.repositories.add(file.repository);
    return table;
  }

  private remove(table: Table): void {
    const key = table.name.toLowerCase();
    const rest = this.byName.get(key)!.filter((other) => other !== table);
    if (rest.length) this.byName.set(key, rest);
    else this.byName.delete(key);
  }

  /** A file of SQL is in no project of its own. */
  private projectOf({ path }: WiredFile): string {
    return this.roots.reduce((best, root) => (root.length > best.length && path.startsWith(`${root}/`) ? root : best), "");
  }
}

/** Among the databases of one project. Only a name settles it. */
function chooseAmong(all: readonly Table[], file: WiredFile, hints: Hints): Meant {
  if (all.length < 2) return { tables: all, isInDoubt: false };
  const database = databaseNamed(hints.database);
  const isUnnamed = ({ homes, claims }: Table): boolean => !(homes.length ? homes[0].database : claims[0]);
  const named = all.filter((table) => (database ? isIn(table, database) : isUnnamed(table)));
  const isSettled = database || all.every(({ homes }) => homes[0]?.place === all[0].homes[0]?.place);
  if (named.length === 1 && isSettled) return { tables: named, isInDoubt: false };
  const [columns, words] = [hints.columns(), wordsIn(file.path)];
  const wordsOf = (table: Table): string[] => wordsIn(table.file.path.replace(/\/\d[^/]*|\.\w+$/g, ""));
  const isOwnWord = (word: string, table: Table): boolean =>
    all.every((other) => other === table || !wordsOf(other).includes(word));
  let tables = mostOf(
    database && named.length ? named : all,
    (table) => columns.filter((name) => table.columns.has(name)).length,
  );
  tables = mostOf(
    nearest(tables, file),
    (table) => wordsOf(table).filter((word) => words.includes(word) && isOwnWord(word, table)).length,
  );
  // The database that is meant by default has no word of its own in its paths.
  const length = (table: Table): number => wordsIn(table.homes[0]?.place ?? "").length;
  return { tables: mostOf(tables, (table) => Number(isUnnamed(table))).sort((a, b) => length(a) - length(b)), isInDoubt: true };
}

function isIn({ homes, claims }: Table, database: string): boolean {
  const words = wordsIn(database);
  const isOfPlace = ({ place }: Home): boolean => words.every((word) => wordsIn(place).includes(word));
  return claims.includes(database) || homes.some((home) => (home.database ? home.database === database : isOfPlace(home)));
}

function mostOf<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const best = Math.max(...scores);
  return items.filter((_, index) => scores[index] === best);
}

/** It is made if the table lacks it. With `isDefault`, the name is a convention's, and may be spelled in another way. */
export function columnOf(table: Table, name: string, mention: Mention, isDefault: boolean = false): Stored {
  const key = name.toLowerCase();
  const known =
    table.columns.get(key) ??
    (isDefault ? [...table.columns.values()].find((other) => lettersOf(other.name) === lettersOf(name)) : undefined);
  return known ?? table.columns.set(key, { name, declarations: [mention], alterations: [] }).get(key)!;
}

function lettersOf(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** Migrations by their numbers, then snapshots, then tests. */
function inOrder(changes: readonly Entry<"schema">[]): Entry<"schema">[] {
  const keys = new Map(changes.map(({ file }) => [file, ""]));
  for (const file of keys.keys())
    keys.set(
      file,
      file.path.replace(/\d+/g, (digits) => digits.padStart(20, "0")),
    );
  const rank = ({ isTest, fact }: Entry<"schema">): number => 2 * Number(isTest) + Number(fact.isSnapshot === true);
  return changes.toSorted(
    (a, b) =>
      rank(a) - rank(b) ||
      (a.file === b.file ? a.fact.line - b.fact.line || a.index - b.index : keys.get(a.file)! < keys.get(b.file)! ? -1 : 1),
  );
}
