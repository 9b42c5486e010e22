// What Laravel's rules ask of classes and calls. Types answer where they can, since a value ties a file to all that it enters.
import { argumentsOf } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { typeOf } from "../../../bind/evaluate.js";
import { apparentType } from "../../../bind/hierarchy.js";
import { instance, membersOfUnion, type Type } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { flatten, type Value } from "../../../bind/values/value.js";
import type { Values } from "../../../bind/values/values.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import { ownMember } from "../../../languages/php/laravel/models.js";
import { lineageOf, typesIn } from "../../core/classes.js";
import { members } from "../../core/framework.js";
import type { Wirer } from "../../core/wirer.js";
import { classNamed } from "../classes.js";

/** The methods of a facade, of its alias, and of the other things that stand for the same service. */
export function service(facade: string, others: readonly string[], names: string): string[] {
  return members([facade, `Illuminate.Support.Facades.${facade}`, ...others], names.split(" "));
}

export function methodsNamed(binder: Binder, type: Decl, names: readonly string[]): Decl[] {
  return names.flatMap((name) => ownMember(binder, instance(type), name, type.site)?.decl ?? []);
}

/** With those that it inherits and does not replace. */
export function publicMembers(type: Decl, values: Values): Decl[] {
  const all = lineageOf(type, values).flatMap((one) => values.binder.contents(one));
  const isOpen = (member: Decl): boolean =>
    member.isTarget && member.kind !== "constructor" && !member.is(Flag.private | Flag.protected);
  return [
    ...new Map(
      all
        .filter(isOpen)
        .toReversed()
        .map((member) => [`${member.kind} ${member.name}`, member]),
    ).values(),
  ];
}

/** What a class's property starts as, or what its method of that name returns. */
export function settingOf(type: Decl, name: string, values: Values): { holder: Decl; value: Value }[] {
  return [Meaning.value, Meaning.method].flatMap((meaning) => {
    const holder = ownMember(values.binder, instance(type), name, type.site, meaning)?.decl;
    return holder ? [{ holder, value: values.at(holder.unit, holder.value) }] : [];
  });
}

/** The workspace's classes that a type is, or is an object of. */
export function classesOf(type: Type, { values, unit, node }: Call): Decl[] {
  return membersOfUnion(type).flatMap((member) => {
    const own = apparentType(values.binder, member.kind === "static" ? member.of : member, unit.site(node));
    return own.kind === "instance" && own.decl.isTarget ? [own.decl] : [];
  });
}

/** The classes of an argument, or of the items of a list there. */
export function classesGiven(call: Call, position: number): Decl[] {
  const valued = typesIn(call.argument(position));
  const node = argumentsOf(call.unit, call.node)[position]?.node ?? 0;
  return valued.length ? valued : classesOf(typeOf(call.values.binder, call.unit, node), call);
}

export const asValue = (decl: Decl): Value => ({ kind: "declared", decl });

/** The code behind a closure, `[Cart::class, 'add']`, `'Cart@add'`, or a class with the first of the `usual` methods. */
export function codeIn(given: Value | undefined, usual: readonly string[], { values, unit }: Wirer): Value[] {
  return flatten(given).flatMap((value) => {
    const [name, method] = value.kind === "text" ? value.text.split("@") : [];
    const type = name ? classNamed(name, unit, values) : typesIn(value)[0];
    if (!type) return value.kind === "declared" ? [value] : [];
    return methodsNamed(values.binder, type, method ? [method] : usual)
      .slice(0, 1)
      .map(asValue);
  });
}
