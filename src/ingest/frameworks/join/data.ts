// Makes a symbol of each table and column, and links models, migrations and queries to them.
import { cached } from "../../../base/cached.js";
import { columnLabel, type Link, type LinkedFile, tableLabel, WHOLE_ROW } from "../../../graph/links.js";
import { type AllFacts, type Entry, type WiredFile, Ids } from "./facts.js";
import { type Model, Models, type Standing } from "./models.js";
import { type Mention, type Stored, type Table, Tables } from "./tables.js";

/** A base of more models than this is the base of all, and a query on it says too little. */
const MAX_DERIVED = 8;

export function joinData(facts: AllFacts, roots: readonly string[], fileOf: (path: string) => LinkedFile): void {
  if (!facts.all("schema").length && !facts.all("model").length) return;
  const tables = new Tables(facts.all("schema"), roots);
  const join = new DataJoin(tables, new Models(facts, tables), fileOf);
  join.addSymbols();
  join.addModels();
  const queries = facts.all("query");
  for (const isSpare of [false, true]) for (const entry of queries) if (!entry.fact.isSpare !== isSpare) join.addQuery(entry);
}

class DataJoin {
  private readonly ids = new Map<Stored, string>();
  private readonly newIds = new Ids();
  private readonly linked = new Set<string>();
  private readonly columnsByFile = new Map<WiredFile, Map<string, Set<string>>>();

  constructor(
    private readonly tables: Tables,
    private readonly models: Models,
    private readonly fileOf: (path: string) => LinkedFile,
  ) {}

  addSymbols(): void {
    for (const table of this.tables.all) {
      const localIds = this.addStored(table, table, new Map());
      for (const column of table.columns.values()) this.addStored(column, table, localIds);
    }
  }

  addModels(): void {
    const maps = (symbol: Standing | undefined, stored: Stored | undefined, table: Table | undefined): void => {
      if (symbol && stored && table) this.add(symbol, { kind: "maps", label: labelOf(stored, table), to: this.ids.get(stored) });
    };
    for (const { symbol, table, fields } of this.models.all) {
      maps(symbol, table, table);
      for (const field of fields!.values()) maps(field.symbol, field.column, field.table);
    }
  }

  addQuery(entry: Entry<"query">): void {
    const { fact, file } = entry;
    const model = fact.model === undefined ? undefined : this.models.named(fact.model, file);
    if (model) {
      this.follow(entry, model, fact.path);
      // Code that is written for an abstract model runs for any of those derived from it.
      const guess = { ...entry, fact: { ...fact, isInferred: true } };
      return (model.stored.length > MAX_DERIVED ? [] : model.stored).forEach((derived) => this.follow(guess, derived, fact.path));
    }
    const [name] = fact.path;
    for (const [index, written] of (fact.tables ?? []).entries()) {
      const hints = { database: fact.databases?.[index], columns: () => this.columnsBeside(entry, written) };
      const { tables, isInDoubt } = this.tables.meant(written, file, hints);
      const storedIn = (table: Table): Stored | undefined => (fact.path.length ? table.columns.get(name.toLowerCase()) : table);
      const having = tables.filter(storedIn);
      for (const table of having) this.access(entry, fact.access, storedIn(table), table, undefined, isInDoubt);
      if (having.length) return;
    }
  }

  /** The names that the same symbol's queries may take from a table. */
  private columnsBeside({ file, fact }: Entry<"query">, table: string): readonly string[] {
    const byPlace = cached(this.columnsByFile, file, () => {
      const all = new Map<string, Set<string>>();
      for (const other of file.facts) {
        if (other.kind !== "query" || !other.path.length) continue;
        for (const name of other.tables ?? [])
          cached(all, `${other.from} ${name}`, () => new Set()).add(other.path[0].toLowerCase());
      }
      return all;
    });
    return [...(byPlace.get(`${fact.from} ${table}`) ?? [])];
  }

  /** Each relation on the way is read. */
  private follow(entry: Entry<"query">, model: Model, path: readonly string[]): void {
    const { access } = entry.fact;
    if (!path.length) return this.access(entry, access, model.table, model.table, model.symbol);
    // An embedded object's fields are those of the model itself.
    const isEmbedded = path.length > 1 && model.fields!.has(`${path[0]}.${path[1]}`);
    const [name, ...rest] = isEmbedded ? [`${path[0]}.${path[1]}`, ...path.slice(2)] : path;
    const field = model.fields!.get(name);
    const related = field?.to === undefined ? undefined : this.models.named(field.to, field.entry.file);
    const next = rest.length ? (related?.fields!.get(rest[0]) ?? related?.table?.columns.get(rest[0].toLowerCase())) : undefined;
    // A column goes by its own name too, which is all that some models know of it.
    const column = field ? field.column : model.table?.columns.get(name.toLowerCase());
    const owner = field ?? (column && [...model.fields!.values()].find((other) => other.column === column));
    this.access(entry, next ? "reads" : access, column, field?.table ?? model.table, owner?.symbol, false, name);
    if (!related || (!next && column)) return;
    this.access(entry, access, related.table, related.table, related.symbol);
    if (next) this.follow(entry, related, rest);
  }

  private access(
    { fact, file }: Entry<"query">,
    kind: "reads" | "writes",
    stored: Stored | undefined,
    table: Table | undefined,
    symbol: Standing | undefined,
    isInDoubt: boolean = false,
    field?: string,
  ): void {
    const isWhole = fact.isWhole && !fact.path.length;
    const own = stored && table && (isWhole ? columnLabel(table.name, WHOLE_ROW) : labelOf(stored, table));
    const label = own ?? (field === undefined ? "model" : `field ${field}`);
    const confidence = fact.isInferred || isInDoubt ? "inferred" : "exact";
    for (const to of [stored && this.ids.get(stored), symbol?.id]) {
      // A rule's text may be one that was found where it is written.
      const known = `${file.path} ${fact.from} ${kind} ${to}`;
      if (to === undefined || (fact.isSpare && this.linked.has(known))) continue;
      const onLine = `${known} ${label} ${fact.line}`;
      if (!this.linked.has(onLine)) this.add({ ...fact, path: file.path }, { kind, confidence, label, to });
      this.linked.add(known).add(onLine);
    }
  }

  /** `tableIds` has the table's own symbols by path, and so has the result. */
  private addStored(stored: Stored, table: Table, tableIds: ReadonlyMap<string, string>): Map<string, string> {
    const label = labelOf(stored, table);
    const kind = stored === table ? "table" : "column";
    const localIds = new Map<string, string>();
    for (const mention of stored.declarations) {
      const { path, line, column, from, endLine = line, isModel } = mention;
      // The tag keeps the id apart from that of a model with the same name.
      const localId = this.newIds.unused(path, `${stored === table ? "" : `${table.name}.`}${stored.name}[${kind}]`);
      const within = tableIds.get(path);
      const symbol = {
        kind,
        localId,
        name: stored.name,
        parent: from,
        within,
        line,
        column,
        endLine,
        hasText: !isModel,
      } as const;
      this.fileOf(path).stored.push(symbol);
      if (!localIds.has(path)) localIds.set(path, localId);
      const at = { ...mention, from: localId };
      if (this.ids.has(stored)) this.add(at, { kind: "declares", label, to: this.ids.get(stored) });
      else this.ids.set(stored, `${path}#${localId}`);
      if (stored !== table && !within) this.add(at, { kind: "member_of", label, to: this.ids.get(table) });
    }
    for (const mention of stored.alterations) this.add(mention, { kind: "use", label, to: this.ids.get(stored) });
    return localIds;
  }

  private add(
    { path, line, column, from }: Omit<Mention, "from"> & Pick<Link, "from">,
    link: Pick<Link, "kind" | "label" | "to"> & Partial<Link>,
  ): void {
    this.fileOf(path).links.push({ line, column, from, confidence: "exact", ...link });
  }
}

function labelOf(stored: Stored, table: Table): string {
  return stored === table ? tableLabel(table.name) : columnLabel(table.name, stored.name);
}
