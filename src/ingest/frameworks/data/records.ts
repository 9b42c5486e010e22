// The object literals in which scripts describe a query: their keys, where each stands, and whether there may be more.
import type { Decl } from "../../bind/unit.js";
import { fieldsOfObject } from "../../bind/values/spelled.js";
import { flatten, isSupplied, PARAMETER_GAP, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type Access, type Model, type Path, queryField, subjectOf } from "../core/data.js";
import type { Wirer } from "../core/wirer.js";

export interface Key {
  readonly name: string;
  readonly decl: Decl;
  value(): Value;
}

export interface Records {
  readonly keys: readonly Key[];
  /** What else it may be, or may spread. */
  readonly unknown: readonly Value[];
}

const MAX_SPREADS = 4;

/** Of a literal, a list of them, or what a list's `map` makes. */
export function recordsIn(value: Value | undefined, values: Values, depth: number = 0): Records {
  const keys: Key[] = [];
  const unknown: Value[] = [];
  const add = (other: Value): void => {
    const inner = depth < MAX_SPREADS ? recordsIn(other, values, depth + 1) : { keys: [], unknown: [other] };
    keys.push(...inner.keys);
    unknown.push(...inner.unknown);
  };
  for (const item of flatten(value)) {
    const isListed = item.kind === "declared" && item.decl.kind === "object";
    const literal = (isListed ? fieldsOfObject(values, item.decl, values.asWritten) : item.kind === "fields" ? item : undefined)
      ?.literal;
    const maker = item.kind === "opaque" && /^(?:map|flatMap)$/.test(item.origin?.name ?? "") ? item.origin : undefined;
    if (literal) {
      const { unit, ownScope, bases } = literal.object;
      for (const base of bases) add(values.at(unit, base, literal.frame));
      for (const decl of unit.declsIn(ownScope))
        keys.push({ name: decl.name, decl, value: () => values.at(unit, decl.value, literal.frame) });
    } else if (maker) add(maker.functions[0] ? values.at(maker.unit, maker.functions[0].value, maker.frame) : UNKNOWN_VALUE);
    else if (item.kind !== "flag" && item.kind !== "text") unknown.push(item);
  }
  return { keys, unknown };
}

/** Each value that the key has. */
export function valuesAt(value: Value | undefined, name: string, values: Values): Value[] {
  return recordsIn(value, values).keys.flatMap((key) => (key.name === name ? key.value() : []));
}

/**
 * The link stands at the key, where that is written in the same symbol as the query. Read on behalf of a wrapper's caller, the
 * keys elsewhere are the wrapper's own, and are linked there.
 */
export function queryKey(out: Wirer, access: Access, model: Model, path: Path, { decl }: Key): void {
  const { place, fills } = out.current;
  const { unit, line, column, owner } = decl;
  const isHere = unit === out.unit && unit.owningSymbol(unit.nodeOf(owner)) === place.from;
  if (isHere) out.on({ ...out.current, place: { ...place, line, column } }, () => queryField(out, access, model, path));
  else if (!fills) queryField(out, access, model, path);
}

/** A write of values that are not all known may be of any column. Where a parameter supplies them, the callers may tell. */
export function writeRows(out: Wirer, model: Model, { unknown }: Records): void {
  const isPassed = unknown.some(isSupplied);
  const doubt = unknown.length ? { isWhole: true, isInferred: true } : {};
  if (isPassed || !out.current.fills)
    out.add({ kind: "query", access: "writes", ...subjectOf(model), path: [], ...doubt }, isPassed ? PARAMETER_GAP : "");
}
