// What Eloquent's queries, the query builder and a model's attributes read and write, and the scopes and relations that strings name.
// https://laravel.com/docs/queries, https://laravel.com/docs/eloquent-relationships
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { instance, membersOfUnion, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, namesOf, optionsOf, type Value } from "../../../bind/values/value.js";
import { Meaning, Op, Role } from "../../../facts/facts.js";
import { Shared } from "../../../facts/protocol-sites.js";
import { detailsOf } from "../../../languages/php/details.js";
import { FACTORY, MODEL, relationOf, ROWS, rowOf, scopeOf } from "../../../languages/php/laravel/models.js";
import { modelBehind, ON_RELATION } from "../../../languages/php/laravel/refined-types.js";
import { snake } from "../../../languages/php/laravel/spellings.js";
import { accessAt } from "../../../languages/php/laravel/writes.js";
import { asStub } from "../../../languages/php/library-types.js";
import { callTaking, previousCall } from "../../core/bodies.js";
import { type Access, query, queryField, queryFragment, querySql, type Subject } from "../../core/data.js";
import type { Rule } from "../../core/framework.js";
import { makersOf } from "../../core/picks.js";
import type { Wirer } from "../../core/wirer.js";
import { asValue, classesOf, methodsNamed, receiverType, service, settingOf } from "./classes.js";
import { fire } from "./models.js";

const CONNECTION = [
  "DB.connection",
  "Illuminate.Support.Facades.DB.connection",
  "Illuminate.Database.Connection",
  "Illuminate.Database.ConnectionInterface",
  "Illuminate.Database.DatabaseManager",
];
const STARTS = new Set(service("DB", CONNECTION, "table"));
const RAW = new Set(service("DB", CONNECTION, "raw"));
const FETCHES =
  /^(?:get|all|first|firstOr|firstOrFail|find\w*|sole|(?:simple|cursor)?[pP]aginate|cursor|lazy\w*|chunk\w*|each\w*|exists|doesntExist|count)$/;
/** The first argument names a column, and in some a table of them. */
const BY_COLUMN =
  /^(?:(?:or)?(?:[wW]here|[hH]aving)(?:Not)?(?:In|Null|Between|Date|Time|Day|Month|Year|Like|Any|All|None|FullText|Json\w+|Integer\w+)?|firstWhere|orderBy(?:Desc)?|latest|oldest|value|sum|min|max|avg)$/;
const BY_COLUMNS = /^(?:select|addSelect|groupBy|pluck|(?:or)?[wW]hereColumn)$/;
const FRAGMENT = /^(?:(?:or)?(?:[wW]here|[hH]aving)|select|orderBy|groupBy)Raw$/;
const JOINS = /^(?:left|right|cross)?[jJ]oin$/;
/** Each takes records of columns. */
const WRITES =
  /^(?:update(?:OrFail|Quietly|OrCreate|OrInsert)?|(?:force)?[cC]reate(?:Quietly|One|Many|OrFirst)?|firstOrCreate|insert(?:GetId|OrIgnore|Using)?|upsert|(?:force)?[fF]ill)$/;
const STEPS = /^(?:in|de)crement$/;
const SAVES = /^(?:save(?:OrFail|Quietly|Many)?|push)$/;
const REMOVES = /^(?:delete(?:OrFail|Quietly)?|destroy|forceDelete|restore|truncate|touch)$/;
/** A query that does one of these to many rows fires no event. */
const FIRES_FROM_QUERY = /reate|^save|^destroy$/;
const LOADS = /^(?:with(?:Only|out|Count|Exists|Sum|Min|Max|Avg)?|load(?:Missing|Count|Exists|Sum|Min|Max|Avg)?)$/;
const DYNAMIC_WHERE = /^(?:or)?[wW]here(?=[A-Z])/;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

export const queryRules: readonly Rule[] = [
  { on: anyOf(FETCHES, BY_COLUMN, BY_COLUMNS, FRAGMENT, JOINS, WRITES, STEPS, SAVES, REMOVES, DYNAMIC_WHERE), wire: readQuery },
  { on: anyOf(LOADS, ON_RELATION), wire: nameRelations },
  { on: /^scopes$/, wire: nameScopes },
  { on: /^factory$/, wire: useFactory },
  {
    on: service("DB", CONNECTION, "select selectOne scalar insert update delete statement unprepared"),
    wire: (call, out) => querySql(out, call.argument(0)),
  },
];

/** `$order->total` reads or writes the column, whether or not a tag declares it. */
export function wireAttributes(unit: Unit, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) !== Op.member || unit.meaning(node) !== Meaning.value || unit.role(node) !== Role.use) continue;
    const member = resolve(binder, unit, node).candidates[0]?.decl;
    if (member && !member.unit.isLibrary && !detailsOf(member).isPromised && member.kind !== "method") continue;
    const types = membersOfUnion(typeOf(binder, unit, unit.b(node))).filter((type) =>
      asStub(binder, type, MODEL, unit.site(node)),
    );
    if (!types.length) continue;
    const call = values.callAt(unit, node);
    const access = accessAt(unit, node);
    // A tag's own reference shows the read.
    if (!access && member?.isTarget && member.kind === "field") continue;
    const accesses: Access[] = !access ? ["reads"] : access === Shared.update ? ["reads", "writes"] : ["writes"];
    for (const model of types.flatMap((type) => classesOf(type, call)))
      for (const one of accesses) out.at(call, () => queryField(out, one, model, unit.name(node), types.length > 1));
  }
}

function readQuery(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const site = call.unit.site(call.node);
  const types = membersOfUnion(receiverType(call));
  // Rows that are loaded have methods of the same names.
  const queried = types.filter((type) => !asStub(binder, type, ROWS, site));
  const models = queried.flatMap((type) => classesOf(modelBehind(binder, type, site), call));
  const isKnown = types.some((type) => type.kind === "instance" || type.kind === "static" || type.kind === "self");
  const subjects: Subject[] = models.length || isKnown ? models : tablesOf(call);
  for (const subject of subjects) access(call, subject, subjects.length > 1, out);
  const isOfOne = queried.some((type) => asStub(binder, type, MODEL, site));
  for (const model of isOfOne || FIRES_FROM_QUERY.test(call.name) ? models : []) fire(model, call.name, out);
}

/** The table that a chain of the query builder starts with. A closure in the chain is given the same query. */
function tablesOf(call: Call, depth: number = 0): { table: string }[] {
  const makers = [];
  for (let maker = previousCall(call); maker; maker = previousCall(maker)) makers.push(maker);
  const { receiver } = makers.at(-1) ?? call;
  makers.push(...makersOf(receiver));
  const start = makers.find((maker) => maker.name === "table" && maker.names.some((name) => STARTS.has(name)));
  if (makers.slice(0, start && makers.indexOf(start)).some(({ name }) => FETCHES.test(name) || name === "pluck")) return [];
  if (start) return constantsOf(start.argument(0)).map((written) => ({ table: written.split(" ")[0] }));
  const closure = receiver.kind === "opaque" && receiver.holder?.kind === "parameter" ? receiver.holder.owner : undefined;
  const outer = closure && !depth ? callTaking(closure, call.values, call.frame) : undefined;
  return outer && /^(?:(?:or)?[wW]here|when|unless)$/.test(outer.name) ? tablesOf(outer, depth + 1) : [];
}

function access(call: Call, subject: Subject, isInferred: boolean, out: Wirer): void {
  const { name } = call;
  const touch = (how: Access, columns: readonly string[]): void => {
    for (const written of columns) {
      const [column, table] = written
        .split(/ as |->/i)[0]
        .split(".")
        .toReversed();
      if (column !== "*") queryField(out, how, table ? { table } : subject, column, isInferred);
    }
  };
  const [first, second] = call.positional;
  if (WRITES.test(name)) {
    const [matched, set] = /Or(?:Create|Insert|First)$/.test(name) ? [first, [first, second]] : [undefined, [first]];
    const records = set.flatMap((value) => flatten(value));
    const isPartial = records.some((record) => record.kind !== "fields");
    // Where the record is not known, mass assignment sets only what the model lists.
    const fillable = isPartial && /^(?:fill|update|create)$/.test(name) && isModel(subject) ? fillableOf(subject, out) : [];
    if (name.endsWith("ill") && isPartial && !fillable.length)
      query(out, "writes", subject, [], { isWhole: true, isInferred: true });
    else if (!name.endsWith("ill")) query(out, "writes", subject, [], { isWhole: isPartial && !fillable.length, isInferred });
    for (const column of fillable) queryField(out, "writes", subject, column, true);
    touch("writes", records.flatMap(keysOf));
    touch("reads", keysOf(matched));
  } else if (STEPS.test(name)) query(out, "writes", subject, constantsOf(first), { isInferred });
  else if (SAVES.test(name) || REMOVES.test(name)) query(out, "writes", subject, [], { isWhole: SAVES.test(name), isInferred });
  else if (FRAGMENT.test(name)) queryFragment(out, subject, first);
  else if (JOINS.test(name)) {
    for (const table of constantsOf(first)) query(out, "reads", { table: table.split(" ")[0] });
    touch(
      "reads",
      call.positional
        .slice(1)
        .flatMap(constantsOf)
        .filter((column) => column.includes(".")),
    );
  } else if (FETCHES.test(name)) {
    query(out, "reads", subject, [], { isInferred });
    if (/^(?:get|first|all)$/.test(name)) touch("reads", constantsOf(first));
  } else if (BY_COLUMNS.test(name) || BY_COLUMN.test(name)) {
    const given = (BY_COLUMNS.test(name) ? call.positional : [first]).flatMap((value) => (value ? optionsOf(value) : []));
    // A list of conditions holds one list for each.
    const columns = given.flatMap((value) =>
      value.kind === "list" ? value.items().map((item) => (item.kind === "list" ? item.items()[0] : item)) : value,
    );
    touch(
      "reads",
      columns.flatMap((value) => [...constantsOf(value), ...(BY_COLUMN.test(name) ? keysOf(value) : [])]),
    );
    for (const value of columns)
      if (value?.kind === "opaque" && namesOf(value).some((one) => RAW.has(one)))
        queryFragment(out, subject, value.origin?.argument(0));
    if (/^(?:firstWhere|pluck|value|sum|min|max|avg)$/.test(name)) query(out, "reads", subject, [], { isInferred });
  } else
    touch(
      "reads",
      name
        .replace(DYNAMIC_WHERE, "")
        .split(/(?:And|Or)(?=[A-Z])/)
        .map(snake),
    );
}

const isModel = (subject: Subject): subject is Decl => typeof subject === "object" && "unit" in subject;
const keysOf = (record: Value | undefined): readonly string[] => (record?.kind === "fields" ? record.keys() : []);

function fillableOf(model: Decl, { values }: Wirer): string[] {
  return settingOf(model, "fillable", values).flatMap(({ value }) => constantsOf(value));
}

function modelsAt(call: Call): readonly Type[] {
  const model = modelBehind(call.values.binder, receiverType(call), call.unit.site(call.node));
  return model.kind === "unknown" ? [] : membersOfUnion(model);
}

/** `with('author.roles:id')` runs each relation on the way. */
function nameRelations(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const site = call.unit.site(call.node);
  for (const start of modelsAt(call)) {
    const given = /^(?:with(?:Only|out|Count)?|load(?:Missing|Count)?)$/.test(call.name)
      ? call.positional
      : call.positional.slice(0, 1);
    for (const path of given.flatMap(namesIn)) {
      let model = start;
      for (const name of path.split(/[: ]/)[0].split(".")) {
        const relation = relationOf(binder, model, name, site);
        if (relation) out.consume(`relation ${name}`, { targets: [relation.method.decl], as: "runs" });
        model = rowOf(binder, relation?.type ?? UNKNOWN, site);
      }
    }
  }
}

function nameScopes(call: Call, out: Wirer): void {
  for (const model of modelsAt(call)) {
    for (const name of call.positional.flatMap(namesIn)) {
      const scope = scopeOf(out.values.binder, model, name, call.unit.site(call.node));
      if (scope) out.consume(`scope ${name}`, { targets: [scope.decl], as: "runs" });
    }
  }
}

/** An array may mix plain names with names that are keys. */
function namesIn(given: Value): string[] {
  return flatten(given).flatMap((value) => [
    ...constantsOf(value),
    ...keysOf(value).flatMap((key) => (/^\d+$/.test(key) && value.kind === "fields" ? constantsOf(value.get(key)) : key)),
  ]);
}

function useFactory(call: Call, out: Wirer): void {
  const { binder } = out.values;
  for (const factory of classesOf(typeOf(binder, call.unit, call.node), call))
    if (asStub(binder, instance(factory), FACTORY, factory.site))
      out.runs(`factory ${factory.name}`, methodsNamed(binder, factory, ["definition", "configure"]).map(asValue));
}
