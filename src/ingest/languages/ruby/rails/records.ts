// The types of Active Record's queries, and the methods that it makes of a model's associations, scopes and enums.
// https://guides.rubyonrails.org/active_record_querying.html
import { pluralize, singularize } from "inflection";
import type { Argument } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { memberNamed, memberOfType } from "../../../bind/members.js";
import { type Query, queryAt } from "../../../bind/names.js";
import {
  EXTERNAL,
  external,
  type Found,
  isSettled,
  membersOfUnion,
  staticOf,
  type Type,
  union,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Meaning, Op } from "../../../facts/facts.js";
import { classOf, inherits } from "../classes.js";
import { listOf, MAKING, words } from "../collections.js";
import { detailsOf } from "../details.js";

/** A custom node, and the library's type that it gives: the rows of one model. */
export const RELATION = "Relation";
/** A custom node: the model that an association reaches through another. */
export const THROUGH = "through";

const RECORD = /^(?:ActiveRecord::Base|(?:\w+::)*ApplicationRecord)$/;
const CHAINS =
  words(`all where not or and rewhere invert_where missing associated order reorder reverse_order in_order_of limit offset
  joins left_joins left_outer_joins includes preload eager_load references group regroup having distinct select reselect from lock
  readonly none unscope unscoped only except merge extending strict_loading create_with excluding without annotate optimizer_hints
  with with_recursive load load_async reload reset in_batches page per paginate`);
const FINDS =
  /^(?:find|sole|find_sole_by|find_signed!?|find_by(?!_sql)\w*!?|(?:first|second|third|fourth|fifth|last|take|second_to_last)!?)$/;

/** The names that Active Record makes of a declared one, and the macros that make each. */
const DERIVED: readonly (readonly [written: RegExp, macros: RegExp, declared: (stem: string) => string])[] = [
  [/^(\w+)_ids=?$/, /many$/, pluralize],
  [/^(\w+?)(?:_attributes)?=$/, /^(?:belongs|has|alias)/, String],
  [/^(?:build|create|reload|reset)_(\w+)!?$/, /^(?:belongs_to|has_one)$/, String],
  [/^(\w+?)_(?:previously_)?changed\?$/, /^belongs_to$/, String],
  [/^(\w+)\?$/, /^alias/, String],
  [/^(\w+)!$/, /^enum$/, (stem) => `${stem}?`],
];

export const relationOf = (record: Type): Type => (record.kind === "unknown" ? UNKNOWN : external(RELATION, [record]));

export function isModel(binder: Binder, type: Decl): boolean {
  return inherits(binder, type, RECORD);
}

/** The type of the rows that a query on the value gives: on a relation, or on a model's class. */
export function rowsOf(binder: Binder, type: Type): Type | undefined {
  if (type.kind === "external") return type.name === RELATION ? type.args[0] : undefined;
  const decl = type.kind === "static" ? classOf(type.of) : undefined;
  return decl && type.kind === "static" && isModel(binder, decl) ? type.of : undefined;
}

/** Asked for a method that the receiver does not declare. */
export function recordMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const { name } = query;
  const made = (holder: Type, declared: string, macros: RegExp): Found | undefined => {
    const found = memberOfType(binder, holder, queryAt(query, declared, Meaning.method));
    return found?.candidates.some(({ decl }) => macros.test(detailsOf(decl).macro ?? "")) ? found : undefined;
  };
  const rows = rowsOf(binder, receiver);
  if (rows) {
    // A relation passes on to its model's class what it lacks itself.
    const own =
      receiver.kind === "external" && !CHAINS.has(name)
        ? memberNamed(binder, staticOf(rows), name, query, Meaning.method)
        : undefined;
    return isSettled(own) ? own : made(rows, `${name.replace(/^not_/, "")}?`, /^enum$/);
  }
  for (const [written, macros, declared] of classOf(receiver) ? DERIVED : []) {
    const stem = written.exec(name)?.[1];
    const found = stem && made(receiver, declared(stem), macros);
    if (found) return found;
  }
  return undefined;
}

/** What a method that shares a declaration gives, where that is not what the declared one does. */
export function resultOfDerived(declared: Decl, name: string, receiver: Type): Type | undefined {
  if (detailsOf(declared).macro !== "enum") return /_ids$|\?$/.test(name) ? EXTERNAL : undefined;
  return /[?!]$/.test(name) ? EXTERNAL : relationOf(receiver);
}

/** Undefined for a call that gives no rows. */
export function resultOfQuery(
  binder: Binder,
  unit: Unit,
  receiver: Type,
  name: string,
  args: readonly Argument[],
): Type | undefined {
  const rows = rowsOf(binder, receiver);
  if (!rows) {
    const decl = name === "reload" || name === "lock!" ? classOf(receiver) : undefined;
    return decl && isModel(binder, decl) ? receiver : undefined;
  }
  const [first] = args;
  if (CHAINS.has(name)) return name === "select" && first?.mode === "trailing" ? listOf(rows) : relationOf(rows);
  if (name === "find_by_sql" || name === "find_each") return listOf(rows);
  if (!MAKING.has(name) && !FINDS.test(name)) return undefined;
  const isList = first && unit.op(first.node) === Op.builtin && unit.name(first.node) === "Array";
  const isCounted = first && !first.mode && /^(?:first|last|take)$/.test(name);
  return isList || isCounted ? listOf(rows) : rows;
}

/** The model at the far end of `source`, which is an association of what `joined` holds. */
export function recordThrough(binder: Binder, joined: Type, source: string, site: Site): Type {
  const recordsIn = (type: Type): Type => union(membersOfUnion(type).map((one) => rowsOf(binder, one) ?? one));
  for (const name of new Set([source, singularize(source), pluralize(source)])) {
    const [found] = memberNamed(binder, recordsIn(joined), name, site, Meaning.method).candidates;
    if (found) return recordsIn(resultTypeOf(binder, found));
  }
  return UNKNOWN;
}
