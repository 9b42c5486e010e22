// Replays what migrations do, to find the tables and columns that there are now and where each is declared.
import type { DataSite } from "../../../graph/wiring.js";
import { addTo } from "../../bind/unit.js";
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
  /** By lower-case name. */
  readonly columns: Map<string, Stored>;
}

/** Elsewhere a drop or a renaming resets or cleans up, and says nothing of what the schema is. */
const MIGRATION = /migrat|changelog|(?:^|\/)v?\d+[_.-][^/]*$/i;
const WAY_BACK_FILE = /(?:^|[/._-])(?:down|rollback|undo)\.sql$|(?:^|\/)U\d[\d._]*__[^/]*\.sql$/;
const WAY_BACK = /(?:^|\.)(?:[dD]own|downgrade)(?![a-z])/;

export class Tables {
  private readonly byName = new Map<string, Table[]>();
  /** The names that migrations give, by their letters alone. */
  private readonly spellings: ReadonlyMap<string, string>;
  /** Those that have tables. */
  private readonly repositories = new Set<string | undefined>();
  private readonly found = new Map<WiredFile, Map<string, Table | undefined>>();

  /** `roots` are those of the workspace's projects. Two projects may each have a table of one name. */
  constructor(
    changes: readonly Entry<"schema">[],
    private readonly roots: readonly string[],
  ) {
    const forward = changes.filter(({ file, fact }) => !WAY_BACK_FILE.test(file.path) && !WAY_BACK.test(file.localId(fact.from)));
    for (const entry of inOrder(forward)) this.apply(entry);
    this.spellings = new Map(this.all.map(({ name }) => [lettersOf(name), name]));
    // The main declaration comes first.
    for (const { declarations } of this.all.flatMap((table) => [table, ...table.columns.values()]))
      declarations.sort((a, b) => Number(!a.isSnapshot) - Number(!b.isSnapshot));
  }

  get all(): Table[] {
    return [...this.byName.values()].flat();
  }

  /** The table that a file means by a name. For use once all tables are there. */
  meant(name: string, file: WiredFile): Table | undefined {
    let known = this.found.get(file);
    if (!known) this.found.set(file, (known = new Map()));
    if (!known.has(name)) known.set(name, this.named(name, file) ?? this.borrowed(name, file));
    return known.get(name);
  }

  /** Whether the name may as well mean another table. */
  isInDoubt(table: Table, file: WiredFile): boolean {
    if (table.file.repository !== file.repository) return true;
    return this.inRepository(table.name, file).length > 1 && table.project !== this.projectOf(file);
  }

  /** The table of a model, which is made if nothing declares it. */
  ofModel(name: string, at: Entry, mention: Mention, isDefault: boolean): Table {
    const spelling = isDefault ? this.spellings.get(lettersOf(name)) : undefined;
    const known = this.named(name, at.file) ?? this.named(spelling ?? name, at.file);
    const isAnother = known?.declarations[0].isModel && known.project !== this.projectOf(at.file);
    return known && !isAnother && (at.isTest || !known.isTest) ? known : this.create(name, at, mention);
  }

  private named(name: string, file: WiredFile): Table | undefined {
    const tables = this.inRepository(name, file);
    return tables.length < 2 ? tables[0] : nearest(tables, file)[0];
  }

  private inRepository(name: string, { repository }: WiredFile): Table[] {
    return this.byName.get(name.toLowerCase())?.filter(({ file }) => file.repository === repository) ?? [];
  }

  /** A repository with no tables of its own may query another's database, if only one has such a table. */
  private borrowed(name: string, { repository }: WiredFile): Table | undefined {
    const tables = this.byName.get(name.toLowerCase()) ?? [];
    return tables.length === 1 && !this.repositories.has(repository) ? tables[0] : undefined;
  }

  private apply(entry: Entry<"schema">): void {
    const { fact, file, isTest } = entry;
    const { line, column, from, endLine, member, isSnapshot } = fact;
    const mention: Mention = { path: file.path, line, column, from, endLine, isSnapshot };
    const project = this.projectOf(file);
    const namesakes = this.inRepository(fact.table, file);
    let table = namesakes.find((other) => other.project === project);
    // A test's own copy of a table is no declaration of it, and a later step goes on with another project's table.
    if (!table && (isTest || member || fact.change !== "create")) table = this.named(fact.table, file);
    const isCopy = isTest && table !== undefined && !table.isTest;
    if (fact.change === "create" && !isCopy) {
      const isNew = !table;
      table ??= this.create(fact.table, entry, mention);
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
    for (const replaced of this.inRepository(fact.to, file)) if (replaced.project === project) this.remove(replaced);
    addTo(this.byName, fact.to.toLowerCase(), table);
  }

  private create(name: string, { file, isTest }: Entry, mention: Mention): Table {
    const project = this.projectOf(file);
    const table: Table = { name, declarations: [mention], alterations: [], file, isTest, project, columns: new Map() };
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
