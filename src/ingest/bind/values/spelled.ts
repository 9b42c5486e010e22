// The values that the source spells out: literals, sums, lists and records.
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { SPREAD } from "../../facts/nodes.js";
import type { Decl, Unit } from "../unit.js";
import { resolve } from "../evaluate.js";
import type { Frame } from "./frame.js";
import {
  choice,
  constantsOf,
  type Fields,
  format,
  isUnknown,
  join,
  lazyList,
  mapOptions,
  type Opaque,
  optionsOf,
  text,
  UNKNOWN_VALUE,
  type Value,
} from "./value.js";
import type { Values } from "./values.js";

/** Undefined for a node that has no form. */
export function valueOfForm(values: Values, unit: Unit, node: NodeId, frame: Frame): Value | undefined {
  const { form, operand } = unit.form(node);
  if (form === Form.none) return undefined;
  if (form === Form.text) return text(unit.string(operand));
  if (form === Form.flag) return { kind: "flag", isSet: operand === 1 };
  const parts = unit.list(operand);
  const at = (part: NodeId): Value => values.at(unit, part, frame);
  const argumentPart = (part: NodeId, which: "b" | "c"): string =>
    unit.op(part) === Op.argument ? unit.string(unit[which](part)) : "";
  switch (form) {
    case Form.joined:
      return join(parts.map(at));
    case Form.formatted: {
      const [template, ...args] = parts;
      const given = args.filter((part) => !argumentPart(part, "b")).map(at);
      const byName = (name: string): Value | undefined =>
        given[0]?.kind === "fields" ? given[0].get(name) : at(args.find((part) => argumentPart(part, "b") === name) ?? 0);
      const sign = constantsOf(at(template)).some((content) => /%[a-z(]/.test(content)) ? "%" : "{";
      return format(at(template), given.length === 1 && given[0].kind === "list" ? given[0].items() : given, byName, sign);
    }
    case Form.list:
      return lazyList(() => parts.flatMap((part) => (argumentPart(part, "c") === SPREAD ? itemsOf(at(part)) : [at(part)])));
    case Form.record:
    case Form.filled: {
      const keyAt = (index: number): string | undefined =>
        parts[2 * index] ? (constantsOf(at(parts[2 * index]))[0] ?? "") : undefined;
      const entries = (): Entry[] =>
        Array.from({ length: parts.length / 2 }, (_, index) => [keyAt(index), () => at(parts[2 * index + 1])]);
      const fields = fieldsOf(values, entries);
      return form === Form.record ? { ...fields, written: { unit, node, frame } } : values.objectAt(unit, node, frame, fields);
    }
    case Form.entry:
      return mapOptions(at(parts[0]), (holder) => entryOf(values, holder, at(parts[1])));
    case Form.element:
      return mapOptions(at(parts[0]), anyItemOf);
    case Form.fallback: {
      const first = at(parts[0]);
      // A text that starts with a gap, or with any other mark, may turn out to be missing.
      const isThere = (one: Value): boolean => (one.kind === "text" ? one.text >= " " : one.kind === "fields");
      return optionsOf(first).every(isThere) ? first : choice([first, at(parts[1])]);
    }
    case Form.same: {
      // What a language's own operator is bound to comes first.
      if (
        unit.op(node) === Op.custom &&
        unit.line(node) &&
        resolve(values.binder, unit, node).candidates[0]?.decl.unit.isLibrary === false
      )
        return undefined;
      const value = choice(parts.map(at));
      // A cast still tells the type.
      return unit.op(node) === Op.cast && unit.b(node) && isUnknown(value) && !(value as Opaque).origin ? undefined : value;
    }
    default:
      return UNKNOWN_VALUE;
  }
}

/** An object literal that is a declaration. Its bases are what it spreads, the last first. */
export function fieldsOfObject(values: Values, object: Decl, frame: Frame): Fields {
  const { unit } = object;
  values.enter(unit);
  const valueOf = (member: Decl): Value =>
    member.kind === "field" || member.kind === "alias"
      ? values.at(unit, member.value, frame)
      : bound(values.ofDecl(member, frame));
  const bound = (value: Value): Value => (value.kind === "declared" ? { ...value, frame, receiver: () => fields } : value);
  const fields = fieldsOf(values, () => [
    ...object.bases.toReversed().map((base): Entry => [undefined, () => values.at(unit, base, frame)]),
    ...unit.declsIn(object.ownScope).map((member): Entry => [member.name, () => valueOf(member)]),
  ]);
  return Object.assign(fields, { literal: { object, frame } });
}

/** With no key, another record that is spread. */
type Entry = readonly [key: string | undefined, value: () => Value];

function fieldsOf(values: Values, readEntries: () => Entry[]): Fields {
  let entries: Entry[] | undefined;
  let isOpen = false;
  // A record may spread itself, through a variable that is assigned again.
  const guarded = <T>(otherwise: T, read: (all: Entry[]) => T): T => {
    if (isOpen) return otherwise;
    isOpen = true;
    const result = read((entries ??= readEntries()));
    isOpen = false;
    return result;
  };
  const keysOf = (spread: Value): string[] =>
    optionsOf(spread).flatMap((option) => (option.kind === "fields" ? option.keys() : []));
  const find = (all: Entry[], wanted: string): Value | undefined => {
    const maybe: Value[] = [];
    for (const [key, value] of all.toReversed()) {
      const found = key === wanted ? value() : key === undefined ? values.member(value(), wanted) : undefined;
      if (found && (key !== undefined || found.kind !== "opaque")) return choice([found, ...maybe]);
      if (found && !isUnknown(found)) maybe.push(found);
    }
    return maybe.length ? choice(maybe) : undefined;
  };
  return {
    kind: "fields",
    keys: () =>
      guarded([], (all) => [...new Set(all.flatMap(([key, value]) => (key === undefined ? keysOf(value()) : key || [])))]),
    get: (key) => guarded(undefined, (all) => find(all, key)),
  };
}

function itemsOf(value: Value): readonly Value[] {
  return optionsOf(value).flatMap((option) => (option.kind === "list" ? option.items() : [option]));
}

function entryOf(values: Values, holder: Value, key: Value): Value {
  const keys = constantsOf(key);
  if (keys.length && holder.kind !== "list" && holder.kind !== "text")
    return choice(keys.map((name) => values.member(holder, name)));
  return anyItemOf(holder);
}

function anyItemOf(holder: Value): Value {
  if (holder.kind === "list") return choice(holder.items());
  const fields =
    holder.kind === "fields" ? holder : holder.kind === "instance" || holder.kind === "opaque" ? holder.fields : undefined;
  return choice(fields?.keys().map((key) => fields.get(key) ?? UNKNOWN_VALUE) ?? []);
}
