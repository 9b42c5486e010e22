// How rules speak of data: what migrations do to tables, which tables models stand for, and what queries read and write.
import type { DataSite, QueryFact, SchemaChange } from "../../../graph/wiring.js";
import { resolve } from "../../bind/evaluate.js";
import type { Decl } from "../../bind/unit.js";
import { GAP, PARAMETER_GAP, textsOf, type Value } from "../../bind/values/value.js";
import { isTypeLike, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { OWN_TABLE } from "../../languages/sql/queries.js";
import { readFragment, readSql } from "../../languages/sql/statements.js";
import { idOfDecl } from "./places.js";
import type { Wirer } from "./wirer.js";

/** A model's declaration, or one of its `aliases`. */
export type Model = Decl | string;
/** What a query is about. */
export type Subject = Model | { readonly table: string };
export type Access = QueryFact["access"];
/** A field or a column, or the relations that lead to one. What follows the last field that is known is ignored. */
export type Path = string | readonly string[];

const keyOf = (model: Model): string => (typeof model === "string" ? model : idOfDecl(model));

/** One step of a migration, at the current call. A snapshot, such as a dumped schema, is whole and wins over migrations. */
export function changeSchema(out: Wirer, change: SchemaChange, more: { endLine?: number; isSnapshot?: boolean } = {}): void {
  out.add({ kind: "schema", ...change, ...more });
}

/** A model has the fields of its `bases`, and their table if it names none. What `isDefault` gives way to any other name. */
export function declareModel(
  out: Wirer,
  model: Model,
  {
    bases,
    ...more
  }: { table?: string; database?: string; isDefault?: boolean; bases?: readonly Model[]; aliases?: readonly string[] } = {},
): void {
  const site = typeof model === "string" ? undefined : siteOf(out, model);
  out.add({ kind: "model", model: keyOf(model), bases: bases?.map(keyOf), site, ...more });
}

/**
 * A field that is stored in `column`, or a relation that leads `to` a model, or both. It need not have a declaration.
 * With neither, it is the column of its own name, if the table has one. The column "" says that it is not stored.
 * A field of an embedded object has a dotted `name`.
 */
export function declareField(
  out: Wirer,
  model: Model,
  field: Decl | string,
  { column, to, isDefault, name }: { column?: string; to?: Model; isDefault?: boolean; name?: string },
): void {
  const [own, site] = typeof field === "string" ? [field] : [field.name, siteOf(out, field)];
  out.add({ kind: "field", model: keyOf(model), name: name ?? own, member: column, to: to && keyOf(to), isDefault, site });
}

/** The current call reads or writes the subject's table, and these fields. With `isWhole`, it writes every column. */
export function query(
  out: Wirer,
  access: Access,
  subject: Subject,
  paths: readonly Path[] = [],
  more: Pick<QueryFact, "isWhole" | "isInferred"> = {},
): void {
  out.add({ kind: "query", access, ...subjectOf(subject), path: [], ...more });
  for (const path of paths) queryField(out, access, subject, path, more.isInferred);
}

/** The same for one field, with no word on the table. */
export function queryField(out: Wirer, access: Access, subject: Subject, path: Path, isInferred?: boolean): void {
  out.add({ kind: "query", access, ...subjectOf(subject), path: [path].flat(), isInferred });
}

/**
 * Whole statements. Those that stand in a literal are found without any rule, so this is for texts that are put together. With
 * `modelOf`, the text names models and their fields, as JPQL does.
 */
export function querySql(out: Wirer, sql: Value | string | undefined, modelOf?: (name: string) => Model): void {
  for (const { access, tables, databases, path, isWhole } of sqlTexts(sql).flatMap((text) => readSql(text).accesses)) {
    if (!modelOf) out.add({ kind: "query", access, tables, databases, path, isWhole, isSpare: true });
    else out.add({ kind: "query", access, model: keyOf(modelOf(tables[0])), path, isWhole });
  }
}

/**
 * A part of a statement about the subject: a condition, an order, a list of results or a join, or with `set`, assignments. Each
 * of the `aliases` stands for a model and the relations that lead on from it.
 */
export function queryFragment(
  out: Wirer,
  subject: Subject,
  sql: Value | string | undefined,
  clause: "where" | "set" = "where",
  aliases?: ReadonlyMap<string, readonly [Model, ...string[]]>,
): void {
  for (const { access, tables, path } of sqlTexts(sql).flatMap((text) => readFragment(text, clause))) {
    const aliased = aliases?.get(tables[0]);
    if (aliased) queryField(out, access, aliased[0], [...(aliased.slice(1) as string[]), ...path]);
    else if (tables[0] === OWN_TABLE) out.add({ kind: "query", access, ...subjectOf(subject), path });
    else out.add({ kind: "query", access, tables: tables.filter((table) => table !== OWN_TABLE), path });
  }
}

/** Marks the file's assignments to the fields of models, as in `order.total = 0`. `modelOf` rules out the other members. */
export function writeAssignedFields(out: Wirer, modelOf: (field: Decl) => Model | undefined): void {
  const { unit, values } = out;
  const described = unit.nodesOfForm(Form.assigned, Form.perhapsAssigned, Form.stored);
  const targets = new Set(described.map((node) => unit.list(unit.form(node).operand)[0]));
  // Where types are written, an assignment converts a value to its target's type.
  for (let node = 1; node < unit.nodeCount; node++) if (unit.op(node) === Op.cast) targets.add(unit.b(node));
  for (const target of targets) {
    if (unit.op(target) !== Op.member && unit.op(target) !== Op.name) continue;
    const field = resolve(values.binder, unit, target).candidates[0]?.decl;
    const model = field?.isMember && !field.unit.isLibrary && !isTypeLike(field) ? modelOf(field) : undefined;
    if (model) out.at(values.callAt(unit, target), () => queryField(out, "writes", model, field.name));
  }
}

export function subjectOf(subject: Subject): Pick<QueryFact, "model" | "tables"> {
  return typeof subject === "object" && "table" in subject ? { tables: [subject.table] } : { model: keyOf(subject) };
}

function sqlTexts(sql: Value | string | undefined): string[] {
  const texts = sql === undefined ? [] : typeof sql === "string" ? [sql] : textsOf(sql);
  return texts.map((text) => text.replaceAll(PARAMETER_GAP, GAP)).filter((text) => text !== GAP);
}

/** The declaration may be another file's. Entering that file keeps its position fresh. */
function siteOf(out: Wirer, decl: Decl): DataSite | undefined {
  if (decl.symbol <= 0 || decl.unit.isLibrary) return undefined;
  out.values.enter(decl.unit);
  const [target] = out.numbers([decl]);
  return { path: decl.unit.path, line: decl.line, column: decl.column, from: decl.symbol, target };
}
