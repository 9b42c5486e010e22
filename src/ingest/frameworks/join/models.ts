// Puts together what all files say of each model: its table, and its fields with their columns and relations.
import { groupBy } from "../../../base/group-by.js";
import type { DataSite } from "../../../graph/wiring.js";
import { addTo } from "../../bind/unit.js";
import { databaseNamed } from "./databases.js";
import { type AllFacts, type Entry, nearest, type WiredFile } from "./facts.js";
import { columnOf, type Mention, type Stored, type Table, type Tables } from "./tables.js";

/** A symbol of the workspace that stands for a table or a column. */
export interface Standing extends DataSite {
  readonly id: string;
}

export interface Field {
  readonly symbol?: Standing;
  readonly table?: Table;
  readonly column?: Stored;
  /** The key of the related model, as the file of `entry` means it. */
  readonly to?: string;
  readonly entry: Entry<"field">;
}

export interface Model extends Pick<Entry, "file" | "isTest"> {
  readonly symbol?: Standing;
  readonly entries: readonly Entry<"model">[];
  table?: Table;
  /** Of a model with no table: those derived from it that have one. */
  readonly stored: Model[];
  /** With those that it inherits. Set when it has been settled. */
  fields?: Map<string, Field>;
}

export class Models {
  readonly all: Model[] = [];
  private readonly byKey = new Map<string, Model[]>();
  private readonly ownFields: ReadonlyMap<Model | undefined, readonly Entry<"field">[]>;

  constructor(
    facts: AllFacts,
    private readonly tables: Tables,
  ) {
    const byDeclaration = groupBy(facts.all("model"), ({ fact }) => fact.model);
    const addNames = (model: Model, names: readonly string[]): void =>
      new Set(names).forEach((name) => addTo(this.byKey, name, model));
    const amending: Entry<"model">[] = [];
    for (const [key, entries] of byDeclaration) {
      const declared = entries.find(({ fact }) => fact.site);
      if (!declared) amending.push(...entries);
      else addNames(this.add(declared, entries), [key, ...entries.flatMap(({ fact }) => fact.aliases ?? [])]);
    }
    // What names a model by an alias adds to it, or is all that there is of it.
    for (const entry of amending) {
      const known = this.named(entry.fact.model, entry.file);
      if (known) (known.entries as Entry<"model">[]).push(entry);
      else addNames(this.add(entry, [entry]), [entry.fact.model, ...(entry.fact.aliases ?? [])]);
    }
    this.ownFields = groupBy(facts.all("field"), ({ fact, file }) => this.named(fact.model, file));
    const rank = (model: Model): number => 2 * Number(model.isTest) + Number(databaseNamed(databaseOf(model)) !== undefined);
    for (const model of this.all.toSorted((a, b) => rank(a) - rank(b))) this.settle(model);
  }

  named(key: string, file: WiredFile): Model | undefined {
    const models = this.byKey.get(key) ?? [];
    return models.length < 2 ? models[0] : nearest(models, file)[0];
  }

  private add(entry: Entry<"model">, entries: readonly Entry<"model">[]): Model {
    const model = { symbol: standingOf(entry), entries: [...entries], file: entry.file, isTest: entry.isTest, stored: [] };
    this.all.push(model);
    return model;
  }

  private settle(model: Model): Map<string, Field> {
    if (model.fields) return model.fields;
    const fields = (model.fields = new Map<string, Field>());
    const bases = model.entries.flatMap(({ fact, file }) => (fact.bases ?? []).flatMap((base) => this.named(base, file) ?? []));
    for (const base of bases) for (const [name, field] of this.settle(base)) if (!fields.has(name)) fields.set(name, field);
    const naming = preferred(model.entries.filter(({ fact }) => fact.table));
    for (const [name, entries] of groupBy(this.ownFields.get(model) ?? [], ({ fact }) => fact.name)) {
      const entry = preferred(entries.filter(({ fact }) => fact.member !== undefined)) ?? entries[0];
      const symbol = entries.map(standingOf).find(Boolean) ?? fields.get(name)?.symbol;
      fields.set(name, { symbol, entry, to: entries.find(({ fact }) => fact.to)?.fact.to });
    }
    const columns = (): string[] => [...fields.values()].flatMap(({ entry }) => entry.fact.member?.toLowerCase() || []);
    const hints = { database: databaseOf(model), columns };
    const table = (model.table = naming
      ? this.tables.ofModel(naming.fact.table!, naming, mentionOf(model.symbol, naming), naming.fact.isDefault === true, hints)
      : bases.find((base) => base.table)?.table);
    for (const base of table && !model.isTest ? bases : []) if (!base.table) base.stored.push(model);
    for (const [name, field] of table ? fields : []) {
      const { member, isDefault } = field.entry.fact;
      // A field that a base has stored already stays in that base's table.
      if (!field.table && member)
        fields.set(name, { ...field, table, column: columnOf(table!, member, mentionOf(field.symbol, field.entry), isDefault) });
      else if (!field.table && !field.to && member === undefined && table!.columns.has(name.toLowerCase()))
        fields.set(name, { ...field, table, column: table!.columns.get(name.toLowerCase()) });
    }
    return fields;
  }
}

const databaseOf = ({ entries }: Model): string | undefined => entries.find(({ fact }) => fact.database)?.fact.database;

function preferred<T extends Entry<"model" | "field">>(entries: readonly T[]): T | undefined {
  return entries.find(({ fact }) => !fact.isDefault) ?? entries[0];
}

function standingOf({ fact: { site }, file }: Entry<"model" | "field">): Standing | undefined {
  return site && { ...site, id: file.targets[site.target] };
}

function mentionOf(symbol: Standing | undefined, { file, fact }: Entry): Mention {
  const { path, line, column } = symbol ?? { ...fact, path: file.path };
  return { path, line, column, from: 0, isModel: true };
}
