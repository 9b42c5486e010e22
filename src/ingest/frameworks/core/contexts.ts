// Reads the names and types of what code gives a template. A value tells where a record was written, and the binder the types.
import { argumentsOf } from "../../bind/arguments.js";
import { typeOf } from "../../bind/evaluate.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Context } from "../../bind/templates/given.js";
import { callable, candidate, staticOf, type Type, union, UNKNOWN } from "../../bind/types.js";
import { addTo, type Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, optionsOf, type Value, type Written } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { SPREAD } from "../../facts/nodes.js";
import { callsOf } from "./calls.js";
import { idOfCall, idOfDecl } from "./places.js";

export type ContextEntry = readonly [name: string, type: () => Type];

/** The methods that put a key and a value, or another record, into a record or into what stands for one. */
const PUTS = /^(?:update|setdefault|merge!?|put(?:All)?|[sS]et|add(?:All)?(?:Attribute|Object)s?)$/;
/** The functions that make one record of others, and of their named arguments. */
const MAKERS = /^(?:dict|merge|array_merge|copy)$/;
const MAX_SPREADS = 6;

/** A name that is given more than once may be any of them. */
export function contextOf(entries: readonly ContextEntry[]): Context {
  const byName = new Map<string, (() => Type)[]>();
  for (const [name, type] of entries) addTo(byName, name, type);
  return new Map([...byName].map(([name, types]) => [name, () => union(types.map((type) => type()))]));
}

/** The entries of a record, with those that are put into it later: where it is made, and on the way to `call`. */
export function entriesOf(record: Value | undefined, values: Values, call?: Call, depth: number = 0): ContextEntry[] {
  return (record && depth < MAX_SPREADS ? optionsOf(record) : []).flatMap((option) => {
    const made = option.kind === "fields" ? option.written : "origin" in option ? option.origin : undefined;
    const places: Written[] = made ? [made] : [];
    for (let user = call; user; user = user.frame.caller) places.push(user);
    const later = places.flatMap((place) => entriesPutInto(option, place, values, depth + 1));
    if (option.kind === "opaque" && option.origin && MAKERS.test(option.origin.name))
      return [...madeEntries(option.origin, call, depth + 1), ...later];
    if (option.kind !== "fields") return later;
    const own = option.written
      ? writtenEntries(option.written, values, call, depth + 1)
      : option.keys().map((key): ContextEntry => [key, () => typeOfValue(option.get(key), values)]);
    return [...own, ...later];
  });
}

/** The entries of the record that a function returns. */
export function returnedEntries({ unit, value }: Decl, values: Values): ContextEntry[] {
  return entriesOf(values.at(unit, value), values);
}

/** The arguments with names, and the records that are spread among them. */
export function keywordEntries(call: Call, depth: number = 0): ContextEntry[] {
  const { unit, node, frame, values } = call;
  return argumentsOf(unit, node).flatMap(({ node: given, name, mode }): ContextEntry[] => {
    if (mode === SPREAD) return entriesOf(values.at(unit, given, frame), values, call, depth + 1);
    return name ? [[name, () => typeAt({ unit, node: given, frame }, values)]] : [];
  });
}

/** The type of the argument at that position among those without a name. */
export function argumentType(call: Call, position: number): () => Type {
  const node = argumentsOf(call.unit, call.node).filter(({ name }) => !name)[position]?.node ?? 0;
  return () => typeAt({ unit: call.unit, node, frame: call.frame }, call.values);
}

/** Where the binder knows nothing, as of a wrapper's parameter, the value may tell. */
export function typeAt({ unit, node, frame }: Written, values: Values): Type {
  const type = typeOf(values.binder, unit, node);
  return type.kind === "unknown" && node ? typeOfValue(values.at(unit, node, frame), values) : type;
}

export function typeOfValue(value: Value | undefined, { binder }: Values): Type {
  return union(
    (value ? optionsOf(value) : []).map((option) => {
      if (option.kind === "instance") return ownInstance(binder, option.decl);
      if (option.kind !== "declared") return UNKNOWN;
      if (isTypeLike(option.decl)) return staticOf(ownInstance(binder, option.decl));
      return isFunctionLike(option.decl) ? callable([candidate(option.decl)]) : UNKNOWN;
    }),
  );
}

function madeEntries(maker: Call, call: Call | undefined, depth: number): ContextEntry[] {
  const records = [maker.receiver, ...maker.positional];
  return [...records.flatMap((record) => entriesOf(record, maker.values, call, depth)), ...keywordEntries(maker, depth)];
}

function writtenEntries(record: Written, values: Values, call: Call | undefined, depth: number): ContextEntry[] {
  const { unit, node, frame } = record;
  if (unit.form(node).form !== Form.record) return keywordEntries(values.callAt(unit, node, frame), depth);
  const parts = unit.list(unit.form(node).operand);
  return parts.flatMap((key, index) => {
    if (index % 2) return [];
    const value = parts[index + 1];
    return key ? keyed(key, { unit, node: value, frame }, values) : entriesOf(values.at(unit, value, frame), values, call, depth);
  });
}

function keyed(key: NodeId, value: Written, values: Values): ContextEntry[] {
  return constantsOf(values.at(value.unit, key, value.frame)).map((name) => [name, () => typeAt(value, values)]);
}

/** What the function around a place puts into a record: `record[key] = value`, `record.put(key, value)`. */
export function entriesPutInto(record: Value, { unit, node, frame }: Written, values: Values, depth: number = 0): ContextEntry[] {
  const id = identityOf(record);
  const { ownScope, index } = unit.ownerOf(unit.scope(node));
  if (!index || (!id && record.kind !== "instance")) return [];
  const isRecord = (holder: NodeId): boolean =>
    optionsOf(values.at(unit, holder, frame)).some((one) => one === record || (id !== undefined && identityOf(one) === id));
  const { firsts, lasts } = callsOf(unit);
  const entries: ContextEntry[] = [];
  for (let at = firsts[ownScope]; at <= lasts[ownScope]; at++) {
    const op = unit.op(at);
    if (op === Op.unknown && unit.form(at).form === Form.stored) {
      const [target, value] = unit.list(unit.form(at).operand);
      const [holder, key] = unit.form(target).form === Form.entry ? unit.list(unit.form(target).operand) : [];
      if (key && isRecord(holder)) entries.push(...keyed(key, { unit, node: value, frame }, values));
    } else if (op === Op.call && unit.op(unit.a(at)) === Op.member && PUTS.test(unit.name(unit.a(at)))) {
      if (isRecord(unit.b(unit.a(at)))) entries.push(...putBy(values.callAt(unit, at, frame), depth));
    }
  }
  return entries;
}

/** What a call such as `with("key", value)` or `with(record)` adds. */
export function putBy(call: Call, depth: number = 0): ContextEntry[] {
  const [first, second] = call.positional;
  if (second) return constantsOf(first).map((name) => [name, argumentType(call, 1)]);
  return [...entriesOf(first, call.values, undefined, depth), ...keywordEntries(call, depth)];
}

function identityOf(value: Value): string | undefined {
  if (value.kind === "fields") return value.written && `${value.written.unit.path}@${value.written.node}`;
  if (value.kind !== "opaque" && value.kind !== "instance") return undefined;
  return value.origin ? idOfCall(value.origin) : value.holder && idOfDecl(value.holder);
}
