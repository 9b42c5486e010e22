// What libraries' functions do with the values that they are given. `Behaviour` explains each case.
import { type NodeId, Op } from "../../facts/facts.js";
import { SPREAD } from "../../facts/nodes.js";
import type { Argument } from "../arguments.js";
import type { Found } from "../types.js";
import { callOf, callThrough, passed } from "./calls.js";
import { termOfDecl } from "./declarations.js";
import { type Describer, isNamed } from "./describer.js";
import { keyAt } from "./expressions.js";
import { collection, entryOf, inherit, keyOf, memberAt, store, textOf } from "./holders.js";
import type { Behaviour } from "./rules.js";
import { ANY_KEY, Reach, Shape, Sort, type Term } from "./terms.js";

const WITHOUT_EFFECT: ReadonlySet<Behaviour | undefined> = new Set([
  undefined,
  ...(["same", "copy", "values", "table", "nested", "pairs", "get", "take", "member"] as const),
]);

export const hasEffect = (behaviour: Behaviour | undefined): boolean => !WITHOUT_EFFECT.has(behaviour);

export interface Modelled {
  readonly behaviour: Behaviour;
  /** The subject, unless that is the first argument. */
  readonly receiver: NodeId;
}

/** For a callee that is not known to be the workspace's. */
export function behaviourOf(file: Describer, callee: NodeId, found: Found): Modelled | undefined {
  const { unit, rules } = file;
  if (!isNamed(unit, callee)) return undefined;
  const name = unit.name(callee);
  const method = rules.methods?.get(name);
  const plain = rules.functions?.get(name);
  const receiver = (method ?? plain) && unit.op(callee) === Op.member ? unit.b(callee) : 0;
  // `slice.call(list)` borrows a method.
  const borrowed = method === "call" && isNamed(unit, receiver) ? rules.methods!.get(unit.name(receiver)) : undefined;
  if (borrowed === "copy") return { behaviour: borrowed, receiver: 0 };
  if (file.termOf(receiver)) return method && { behaviour: method, receiver };
  return plain && (found.candidates.length || found.type!.kind === "external") ? { behaviour: plain, receiver: 0 } : undefined;
}

export function termOfBehaviour(
  file: Describer,
  call: NodeId,
  { behaviour, receiver }: Modelled,
  all: readonly Argument[],
): Term {
  const { out, unit } = file;
  const written = receiver || (all[0]?.node ?? 0);
  const args = receiver ? all : all.slice(1);
  const subject = file.termOf(written);
  const at = (index: number): NodeId => args.at(index)?.node ?? 0;
  const values = (): Term[] => args.map(({ node }) => file.termOf(node));
  const itemsOf = (holder: Term): Term => entryOf(file, holder, ANY_KEY, Reach.loop);
  const listOf = (item: Term): Term => collection(file, Shape.list, [[ANY_KEY, item]]);
  // A method of that name may as well be the workspace's own.
  const reach = receiver ? Reach.collections : Reach.any;
  const anyEntry = (): Term => entryOf(file, subject, ANY_KEY, reach);
  switch (behaviour) {
    case "same":
      return subject;
    case "partial":
    case "bind": {
      const given = behaviour === "bind" ? args.slice(1) : args;
      const self = behaviour === "bind" ? file.termOf(at(0)) : 0;
      if (given.length || self) callOf(file, subject, given, self, true);
      const count = given.filter(({ name }) => !name).length;
      return count ? out.reuse(Sort.partial, subject, count) : subject;
    }
    case "copy": {
      const added = values().flatMap((value, index) => (args[index].name ? [] : [value, itemsOf(value)]));
      const items = out.either([receiver ? anyEntry() : itemsOf(subject), ...added]);
      return items || !written ? listOf(items) : 0;
    }
    case "values":
      return subject && listOf(anyEntry());
    case "table": {
      const named = all.map(({ name, node }) => [keyOf(file, name), name ? file.termOf(node) : 0] as const);
      return collection(file, Shape.record, [...named, [ANY_KEY, all[0]?.name ? 0 : anyEntry()]]);
    }
    case "nested":
      return collection(file, Shape.record, [[ANY_KEY, listOf(0)]]);
    case "pairs":
      return subject && listOf(collection(file, Shape.list, [[keyOf(file, "1"), anyEntry()]]));
    case "add":
    case "addAll": {
      const added = values().map((value, i) => (behaviour === "addAll" || args[i].mode === SPREAD ? itemsOf(value) : value));
      store(file, call, subject, { name: ANY_KEY, reach }, out.either(added));
      return 0;
    }
    case "put":
      store(file, call, subject, { name: keyAt(file, at(0)), key: at(0), reach }, file.termOf(at(-1)));
      return entryOf(file, subject, keyAt(file, at(0)), reach);
    case "get":
      return out.either([entryOf(file, subject, keyAt(file, at(0)), reach), file.termOf(at(1))]);
    case "take":
      return receiver ? anyEntry() : itemsOf(subject);
    case "each":
    case "map":
    case "find": {
      const callback = args.findLast(({ node }) => unit.op(node) === Op.declared)?.node ?? at(0);
      const results = callOf(file, file.termOf(callback), [passed(anyEntry())], 0, false);
      return behaviour === "find" ? anyEntry() : listOf(behaviour === "map" ? results : anyEntry());
    }
    case "merge":
    case "becomes":
      for (const source of values()) inherit(file, call, subject, source, behaviour === "becomes");
      return subject;
    case "derive": {
      const made = collection(file, Shape.object, []);
      inherit(file, call, made, subject, false);
      for (const { name, value } of literalMembers(file, at(0))) define(file, call, made, name, 0, value);
      return made;
    }
    case "define":
      define(file, call, subject, textOf(unit, at(0)) ?? ANY_KEY, at(0), at(1));
      return subject;
    case "member":
      return out.either([memberAt(file, subject, at(0)), file.termOf(at(1))]);
    case "setMember":
      store(file, call, subject, { name: textOf(unit, at(0)) ?? ANY_KEY, key: at(0) }, file.termOf(at(1)));
      return 0;
    case "send":
      return callThrough(file, unit.a(call), memberAt(file, subject, at(0)), args.slice(1));
    case "invoke":
      return callThrough(file, unit.a(call), subject, args);
    case "invokeWithList":
      return callThrough(file, unit.a(call), subject, [passed(file.termOf(at(0)), SPREAD)]);
    case "call":
      return callThrough(file, unit.a(call), subject, args.slice(1), file.termOf(at(0)));
    case "apply":
      return callThrough(file, unit.a(call), subject, [passed(file.termOf(at(1)), SPREAD)], file.termOf(at(0)));
  }
}

function literalMembers({ unit }: Describer, node: NodeId): { name: string; value: NodeId }[] {
  return unit.op(node) === Op.declared ? [...unit.declsIn(unit.decl(unit.a(node)).ownScope)] : [];
}

function define(file: Describer, call: NodeId, holder: Term, name: string, key: NodeId, descriptor: NodeId): void {
  const { unit } = file;
  if (unit.op(descriptor) !== Op.declared) return;
  for (const part of unit.declsIn(unit.decl(unit.a(descriptor)).ownScope)) {
    if (part.name !== "value" && part.name !== "get") continue;
    const value = part.kind === "field" ? file.termOf(part.value) : termOfDecl(file, part);
    store(file, call, holder, { name, key, isGetter: part.name === "get" }, value);
  }
}
