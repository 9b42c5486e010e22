// What a framework finds by reflecting on a class: its annotations and methods, with those that it inherits.
import { hierarchyOf, partsOf } from "../../bind/hierarchy.js";
import { standardOverrides } from "../../bind/relations.js";
import { bindingsOf } from "../../bind/substitute.js";
import { type Candidate, candidate } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, isTypeLike } from "../../facts/facts.js";
import type { Framework } from "./framework.js";
import { placeOfCall } from "./places.js";
import type { Wirer } from "./wirer.js";

/** A method, and then those that it overrides, the nearest first. */
export type Overrides = readonly Decl[];

export const isConcrete = (decl: Decl): boolean => decl.kind === "class" && decl.symbol >= 0 && !decl.is(Flag.abstract);
export const isAnyOf = (call: Call, names: readonly string[]): boolean => call.names.some((name) => names.includes(name));

/** The type and the workspace's types that it derives from, the nearest first. */
export function lineageOf(type: Decl, { binder }: Values): Decl[] {
  return hierarchyOf(binder, type).ancestors.flatMap(({ decl }) => (decl.unit.isLibrary ? [] : [decl]));
}

/** Of a type in several parts, those of all. */
export function annotationsOn(decl: Decl, values: Values): Call[] {
  return (isTypeLike(decl) ? partsOf(values.binder, decl) : [decl]).flatMap((part) => values.annotationsOf(part));
}

/** The methods of a type's objects. */
export function methodsOf(type: Decl, values: Values): Overrides[] {
  const { binder } = values;
  const byName = new Map<string, Decl[][]>();
  const overrides = (member: Decl, base: Candidate): boolean =>
    member.owner !== base.decl.owner &&
    (member.unit.policy.overrides?.(binder, member, base) ?? standardOverrides(binder, member, base));
  for (const ancestor of hierarchyOf(binder, type).ancestors) {
    if (ancestor.decl.unit.isLibrary) continue;
    for (const method of partsOf(binder, ancestor.decl).flatMap((part) => binder.contents(part))) {
      if (method.kind !== "method") continue;
      values.enter(method.unit);
      if (method.is(Flag.static)) continue;
      const namesakes = byName.get(method.name) ?? [];
      const chain = namesakes.find(([first]) => overrides(first, candidate(method, bindingsOf(ancestor))));
      if (chain) chain.push(method);
      else byName.set(method.name, [...namesakes, [method]]);
    }
  }
  return [...byName.values()].flat();
}

/** The workspace's types that a value names, or is an object of. */
export function typesIn(value: Value | undefined): Decl[] {
  return flatten(value).flatMap((item) => {
    if (item.kind !== "declared" && item.kind !== "instance") return [];
    const decl = item.decl.kind === "constructor" ? item.decl.owner : item.decl;
    return isTypeLike(decl) ? [decl] : [];
  });
}

/** Makes a route's facts at its annotation, or if that is inherited, at the method, or else at the class that inherits both. */
export function atMapping(
  out: Wirer,
  framework: Framework,
  type: Decl,
  method: Decl,
  mapping: Call | undefined,
  body: () => void,
): void {
  if (mapping?.unit === out.unit && method.unit === out.unit && method.annotations.includes(mapping.node))
    out.on({ framework, place: placeOfCall(mapping, method), annotated: method }, body);
  else out.at(method.unit === out.unit ? method : type, body);
}
