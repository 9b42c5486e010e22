// Drizzle's tables and queries: https://orm.drizzle.team/docs/sql-schema-declaration and https://orm.drizzle.team/docs/rqb
import { typeOfDecl } from "../../bind/declarations.js";
import { typeOf } from "../../bind/evaluate.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { firstOfChain, previousCall, receiverNodeOf } from "../core/bodies.js";
import { declareField, declareModel, type Model, query, queryField } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { type Key, queryKey, recordsIn, valuesAt, writeRows } from "./records.js";
import { anyNamed, argumentsAs, argumentType, ownType, receiverAs } from "./types.js";

const MAX_DEPTH = 6;
/** `db.query` has each table under the name of its constant. */
const aliasOf = (name: string): string => `drizzle ${name}`;

export const drizzle: Framework = {
  name: "drizzle",
  families: ["typescript"],
  signs: ["drizzle-orm"],
  file(unit, out) {
    const tables = unit.declsOfKind(0, "constant").filter((decl) => readTable(decl, out));
    readColumnUses(unit, tables, out);
  },
  rules: [
    { on: anyNamed("from|(?:left|right|inner|full|cross)Join|\\$count|insert|update|delete"), wire: readTableArgument },
    { on: anyNamed("values|set|onConflictDoUpdate|onDuplicateKeyUpdate"), wire: readValues },
    { on: anyNamed("findMany|findFirst"), wire: readFinder },
    { on: /^relations$/, wire: readRelations },
  ],
};

/** A table goes by the literal of its columns, which its type holds wherever it is passed. */
function modelOf(type: Type, site: Site, { values }: Wirer): Model | undefined {
  const columns = ownType(argumentsAs(values.binder, type, /^DrizzleTable$/, site)?.[0]);
  if (columns) values.enter(columns.unit);
  return columns && idOfDecl(columns);
}

function argumentModel(call: Call, out: Wirer): Model | undefined {
  return modelOf(argumentType(call, 0), call.unit.site(call.node), out);
}

function readTable(constant: Decl, out: Wirer): boolean {
  const { values, unit } = out;
  const key = unit.op(constant.value) === Op.call && modelOf(typeOfDecl(values.binder, constant), constant.site, out);
  const call = values.callAt(unit, constant.value);
  if (typeof key !== "string" || call.argument(0)?.kind !== "text") return false;
  // A creator's function makes the table's name from the written one.
  const rename = makersOf(call.callee)
    .find(({ name }) => name.endsWith("TableCreator"))
    ?.argument(0);
  const [table] = constantsOf(rename ? values.resultOf(rename, call) : call.argument(0));
  const [database] = constantsOf(
    makersOf(call.receiver)
      .find(({ name }) => name.endsWith("Schema"))
      ?.argument(0),
  );
  declareModel(out, constant, { table, database, aliases: [key, aliasOf(constant.name)] });
  for (const { name, decl, value } of keysOf(call.argument(1), out)) {
    const [written] = constantsOf(makersOf(value()).at(-1)?.argument(0));
    declareField(out, constant, decl, { name, column: written ?? name, isDefault: !written });
  }
  return true;
}

/** Of a literal, or of the one that a function gives. */
function keysOf(value: Value | undefined, { values }: Wirer): readonly Key[] {
  const isFunction = value?.kind === "declared" && value.decl.kind === "lambda";
  return recordsIn(isFunction ? values.at(value.decl.unit, value.decl.value) : value, values).keys;
}

/** `orders.total` is a read wherever it is written, but for the schema itself. */
function readColumnUses(unit: Unit, tables: readonly Decl[], out: Wirer): void {
  const { values } = out;
  for (let node = 1; node < unit.nodeCount && !tables.length; node++) {
    if (unit.op(node) !== Op.member) continue;
    const type = typeOf(values.binder, unit, unit.b(node));
    const model = type.kind === "intersection" ? modelOf(type, unit.site(node), out) : undefined;
    if (model) out.at(values.callAt(unit, node), () => queryField(out, "reads", model, unit.name(node)));
  }
}

function readTableArgument(call: Call, out: Wirer): void {
  const model = argumentModel(call, out);
  if (model) query(out, /^(?:insert|update|delete)$/.test(call.name) ? "writes" : "reads", model);
}

function readValues(call: Call, out: Wirer): void {
  let start = previousCall(call);
  while (start && start.name !== "insert" && start.name !== "update") start = previousCall(start);
  const model = start && argumentModel(start, out);
  if (!model) return;
  for (const value of call.name.startsWith("on") ? valuesAt(call.argument(0), "set", call.values) : call.positional) {
    const records = recordsIn(value, call.values);
    if (records.unknown.length) writeRows(out, model, records);
    for (const key of records.keys) queryKey(out, "writes", model, key.name, key);
  }
}

function readFinder(call: Call, out: Wirer): void {
  const { unit } = call;
  const node = receiverNodeOf(call);
  const [table] = receiverAs(call, /^DrizzleFinder$/) ?? [];
  const isQuery = unit.op(node) === Op.member && unit.op(unit.b(node)) === Op.member && unit.name(unit.b(node)) === "query";
  const model = (table && modelOf(table, unit.site(node), out)) ?? (isQuery ? aliasOf(unit.name(node)) : undefined);
  if (!model) return;
  query(out, "reads", model);
  const read = (options: Value | undefined, path: readonly string[]): void => {
    for (const option of path.length < MAX_DEPTH ? recordsIn(options, call.values).keys : []) {
      for (const key of option.name === "columns" || option.name === "with" ? recordsIn(option.value(), call.values).keys : []) {
        const isLeftOut = flatten(key.value()).every((value) => value.kind === "flag" && !value.isSet);
        if (!isLeftOut) queryKey(out, "reads", model, [...path, key.name], key);
        read(key.value(), [...path, key.name]);
      }
    }
  };
  read(call.argument(0), []);
}

function readRelations(call: Call, out: Wirer): void {
  const model = argumentModel(call, out);
  for (const { name, decl } of model ? keysOf(call.argument(1), out) : []) {
    const to =
      decl.unit.op(decl.value) === Op.call
        ? argumentModel(firstOfChain(call.values.callAt(decl.unit, decl.value)), out)
        : undefined;
    if (to) declareField(out, model!, name, { to });
  }
}
