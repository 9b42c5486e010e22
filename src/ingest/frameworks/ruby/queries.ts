// What Active Record's queries and a record's attribute methods read and write. The binder has typed their receivers.
// https://guides.rubyonrails.org/active_record_querying.html, https://api.rubyonrails.org/classes/ActiveRecord/Persistence.html
import { resolve } from "../../bind/evaluate.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, optionsOf, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { classOf } from "../../languages/ruby/classes.js";
import { words } from "../../languages/ruby/collections.js";
import { detailsOf } from "../../languages/ruby/details.js";
import { isModel, rowsOf } from "../../languages/ruby/rails/records.js";
import { previousCall } from "../core/bodies.js";
import { callsOf } from "../core/calls.js";
import { type Access, query, queryField, queryFragment, querySql } from "../core/data.js";
import { entriesOf, isFlag } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { isMade, plainArguments, receiverTypesOf } from "./blocks.js";
import { nestedName } from "./rails-controllers.js";

/** The first argument is a condition: a fragment with its values after it, or a table. */
const CONDITIONS = words(`where not rewhere having exists? find_by find_by! find_sole_by delete_by destroy_by find_or_create_by
  find_or_create_by! find_or_initialize_by create_or_find_by create_or_find_by!`);
/** Each argument is a column, an association or a fragment. */
const LISTS = words(`select reselect pluck pick order reorder group regroup count sum average minimum maximum joins left_joins
  left_outer_joins includes preload eager_load missing associated in_order_of`);
const PLAIN_READS =
  words(`all find first first! last last! take take! sole ids find_each find_in_batches in_batches unscoped limit
  offset distinct any? none? many? from lock`);
const CREATES = /^(?:create!?|(?:find_or_create|create_or_find)_by!?|first_or_create!?)$/;
const INSERTS = /^(?:insert|upsert)(?:_all)?!?$/;
const ASSIGNS = /^(?:new|build|find_or_initialize_by|first_or_initialize|create_with|assign_attributes|attributes=)$/;
/** These take a column's name first. */
const WRITES_ONE = /^(?:update_(?:attribute!?|column)|(?:in|de)crement(?:!|_counter)?|toggle!?|write_attribute|\[\]=)$/;
const WRITES_NAMED = /^(?:update(?:!|_columns|_attributes!?|_all|_counters)?|touch(?:_all)?)$/;
const DELETES = /^(?:delete|destroy!?)(?:_all|_by)?$/;
const ATTRIBUTE =
  /^(?:saved_change_to_|will_save_change_to_|restore_)?([a-z]\w*?)(?:_previously_(?:changed|was)|_previous_change|_changed|_was|_change(?:_to_be_saved)?|_before_(?:last_save|type_cast)|_in_database)?\??$/;
const MAX_NESTING = 4;

/** What a model serves with its callbacks, and each call that runs them consumes. */
export const callbackKey = (model: Decl, action: string): string => `callback ${nestedName(model)}.${action}`;

export function wireQueries(unit: Unit, out: Wirer): void {
  const { binder } = out.values;
  for (const node of callsOf(unit).all) {
    if (unit.op(node) !== Op.call) continue;
    const call = out.values.callAt(unit, node);
    for (const receiver of receiverTypesOf(call)) {
      const model = classOf(rowsOf(binder, receiver) ?? receiver);
      if (model && isModel(binder, model)) out.at(call, () => wireCall(call, receiver, model, out));
    }
  }
}

function wireCall(call: Call, receiver: Type, model: Decl, out: Wirer): void {
  const { unit, nameNode } = call;
  const isStandIn = unit.op(nameNode) === Op.standIn;
  const written = isStandIn ? unit.name(nameNode) : isMade(unit, nameNode) ? "new" : call.name;
  const name = written === "super" ? unit.name(unit.b(nameNode)) : written;
  const own = name === "new" ? undefined : resolve(out.values.binder, unit, nameNode).candidates[0]?.decl;
  const isRecord = classOf(receiver) !== undefined;
  if (own) {
    const { column, macro } = detailsOf(own);
    if (column && (macro !== "belongs_to" || name !== own.name))
      queryField(out, name.endsWith("=") || name.endsWith("!") ? "writes" : "reads", model, column);
    // A model's own setter for a column is there to write it.
    else if (isRecord && !macro && /\w=$/.test(name)) queryField(out, "writes", model, name.slice(0, -1), true);
    if (macro === "enum" && name.endsWith("!")) runCallbacks(model, "update", out);
  } else if (!wireWrite(call, name, model, isRecord, out)) {
    if (isRecord) wireAttribute(call, name, model, out);
    else wireRead(call, name, model, out);
  }
}

function runCallbacks(model: Decl, action: string, out: Wirer): void {
  out.consume(callbackKey(model, action), { as: "runs" });
}

/** Says whether the call is one that writes. */
function wireWrite(call: Call, name: string, model: Decl, isRecord: boolean, out: Wirer): boolean {
  if (ASSIGNS.test(name)) {
    for (const key of keysGiven(call)) queryField(out, "writes", model, key);
    if (name.startsWith("find")) wireRead(call, name, model, out);
  } else if (CREATES.test(name) || INSERTS.test(name)) {
    const keys =
      name.startsWith("insert") || name.startsWith("upsert") ? keysIn(call.argument(0) ?? call.keywords) : keysGiven(call);
    query(out, "writes", model, keys, { isWhole: !keys.length || !isSpelledOut(call) });
    if (CONDITIONS.has(name)) wireRead(call, name, model, out);
    if (CREATES.test(name)) runCallbacks(model, "create", out);
  } else if (WRITES_ONE.test(name)) {
    const names = constantsOf(call.argument(0));
    if (/^update|!$|counter$/.test(name)) query(out, "writes", model, names, { isWhole: !names.length });
    else for (const one of names) queryField(out, "writes", model, one);
    if (/^(?:update_attribute|toggle!)/.test(name)) runCallbacks(model, "store", out);
  } else if (WRITES_NAMED.test(name)) {
    const isTouch = name.startsWith("touch");
    const keys = isTouch ? ["updated_at", ...call.positional.flatMap(constantsOf)] : keysGiven(call);
    const sql = name === "update_all" ? fragmentIn(call.argument(0)) : undefined;
    query(out, "writes", model, keys, { isWhole: !sql && !isTouch && (!keys.length || (isRecord && !isSpelledOut(call))) });
    queryFragment(out, model, sql, "set");
    if (name === "touch" || /^update(?:!|_attributes!?)?$/.test(name)) runCallbacks(model, isTouch ? "touch" : "update", out);
  } else if (DELETES.test(name)) {
    query(out, "writes", model);
    if (CONDITIONS.has(name)) wireRead(call, name, model, out);
    if (name.startsWith("destroy")) runCallbacks(model, "destroy", out);
  } else if (isRecord && /^save!?$/.test(name)) {
    query(out, "writes", model, [], { isWhole: true });
    runCallbacks(model, isFlag(call.argument(undefined, "validate"), false) ? "store" : "save", out);
  } else if (isRecord && /^(?:(?:in)?valid\?|validate!?)$/.test(name)) runCallbacks(model, "validate", out);
  else return false;
  return true;
}

/** The join keeps the names that are columns. */
function wireAttribute(call: Call, name: string, model: Decl, out: Wirer): void {
  const isNamed = name === "[]" || name === "read_attribute" || name === "slice" || name === "values_at";
  const access: Access = name.endsWith("=") ? "writes" : "reads";
  const plain = name.replace(/[=?]$/, "");
  const names = isNamed ? call.positional.flatMap(constantsOf) : [plain, ATTRIBUTE.exec(name)?.[1] ?? plain];
  for (const one of new Set(names)) queryField(out, access, model, one);
}

function wireRead(call: Call, name: string, model: Decl, out: Wirer): void {
  if (name === "find_by_sql" || name === "count_by_sql") return querySql(out, fragmentIn(call.argument(0)));
  const finder = /^find_by_(\w+)!?$/.exec(name)?.[1].split("_and_") ?? [];
  const args = CONDITIONS.has(name) ? plainArguments(call).slice(0, 1) : LISTS.has(name) ? plainArguments(call) : undefined;
  if (!args && !finder.length && !PLAIN_READS.has(name)) return;
  // One link to the table is enough for a chain.
  const before = previousCall(call);
  if (!before || !(CONDITIONS.has(before.name) || LISTS.has(before.name) || PLAIN_READS.has(before.name)))
    query(out, "reads", model);
  for (const column of finder) queryField(out, "reads", model, column);
  if (!args) return;
  const isCondition = CONDITIONS.has(name);
  for (const given of args) readGiven(isCondition ? (fragmentIn(given) ?? given) : given, [], isCondition, model, out);
  // After a fragment, the names are those of its placeholders.
  if (!isCondition || !args.length) readGiven(call.keywords, [], isCondition, model, out);
}

/** In a condition only the keys are names, and a table of them belongs to an association or to another table. */
function readGiven(given: Value, path: readonly string[], isCondition: boolean, model: Decl, out: Wirer): void {
  const read = (name: string): void => {
    const [table, column] = name.includes(".") ? name.split(".") : [path.at(-1), name];
    if (!name.includes(".")) queryField(out, "reads", model, [...path, name]);
    if (table) queryField(out, "reads", { table }, column);
  };
  for (const value of path.length > MAX_NESTING ? [] : flatten(given)) {
    for (const [key, inner] of entriesOf(value)) {
      const isNested = optionsOf(inner).some(({ kind }) => kind === "fields");
      if (!isNested || !isCondition) read(key);
      if (isNested || !isCondition) readGiven(inner, [...path, key], isCondition, model, out);
    }
    const sql = fragmentIn(value);
    if (sql?.kind === "text" && /^\w+$/.test(sql.text)) read(sql.text);
    else if (sql && !path.length) queryFragment(out, model, sql);
  }
}

/** The SQL that a value is, also at the head of a list or inside `Arel.sql`. */
function fragmentIn(value: Value | undefined): Value | undefined {
  if (value?.kind === "list") return fragmentIn(value.items()[0]);
  if (value?.kind !== "opaque") return value && flatten(value).some(({ kind }) => kind === "text") ? value : undefined;
  const { origin } = value;
  if (origin && /^(?:squish|strip|freeze)$/.test(origin.name)) return fragmentIn(origin.receiver);
  return origin && /^(?:sql|sanitize_sql\w*)$/.test(origin.name) ? fragmentIn(origin.argument(0)) : undefined;
}

function keysGiven(call: Call): string[] {
  return [...call.keywords.keys(), ...plainArguments(call).flatMap(keysIn)];
}

/** Of a table, of a list of them, or of the parameters that a controller permits. */
function keysIn(value: Value): string[] {
  return flatten(value).flatMap((one) => {
    if (one.kind === "fields") return one.keys();
    const origin = one.kind === "opaque" ? one.origin : undefined;
    if (origin?.name === "permit") return [...origin.positional.flatMap(constantsOf), ...origin.keywords.keys()];
    if (origin?.name === "expect") return entriesOf(origin.keywords).flatMap(([, names]) => constantsOf(names));
    return origin && /^(?:merge|with_defaults|to_h|compact)$/.test(origin.name)
      ? [...keysIn(origin.receiver), ...keysGiven(origin)]
      : [];
  });
}

/** Whether no argument may hold names that are not seen. */
function isSpelledOut(call: Call): boolean {
  return plainArguments(call).every((value) => keysIn(value).length > 0);
}
