// Pointers and arrays, and the functions that are stored in pointers.
import type { Binder } from "../../../bind/binder.js";
import { mainDeclaration, typeOfDecl } from "../../../bind/declarations.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { type External, type Found, foundDecls, type Type, UNKNOWN, withType } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, type NodeId } from "../../../facts/facts.js";
import { ARRAY, Custom, POINTER, storedParameter } from "../marks.js";
import { FOUND_SILENT } from "./names.js";

export function isPointer(type: Type): type is External & { readonly name: typeof POINTER | typeof ARRAY } {
  return type.kind === "external" && (type.name === POINTER || type.name === ARRAY);
}

/** What is left under all pointers and arrays. */
export function pointee(type: Type): Type {
  let inner = type;
  while (isPointer(inner)) inner = inner.args[0] ?? UNKNOWN;
  return inner;
}

export function evaluateStorage(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  if (operator === Custom.item) return itemOf(binder, typeOf(binder, unit, operands[0]), Number(unit.string(unit.c(site.node))));
  if (operator !== Custom.stores && operator !== Custom.passes) return UNKNOWN;
  const first = (node: NodeId): Decl | undefined => resolve(binder, unit, node).candidates[0]?.decl;
  const stored = first(operands[1]);
  const target = stored?.kind === "function" && !stored.unit.isLibrary ? first(operands[0]) : undefined;
  const holder = target && operator === Custom.passes ? fieldFilledBy(binder, target, unit.string(unit.c(operands[2]))) : target;
  return holder && (holder.kind === "field" || holder.kind === "variable") && holder.symbol >= 0
    ? foundDecls([holder])
    : FOUND_SILENT;
}

function fieldFilledBy(binder: Binder, callee: Decl, position: string): Decl | undefined {
  const { unit, name } = mainDeclaration(binder, callee);
  const [alias] = binder.declared(unit, 0, storedParameter(name, Number(position)));
  return alias && resolve(binder, unit, alias.value).candidates[0]?.decl;
}

function itemOf(binder: Binder, aggregate: Type, position: number): Type | Found {
  if (isPointer(aggregate)) return aggregate.args[0] ?? UNKNOWN;
  if (aggregate.kind !== "instance") return UNKNOWN;
  const isStored = (decl: Decl): boolean => decl.kind === "field" && !decl.is(Flag.static | Flag.inactive);
  const field = binder.contents(aggregate.decl).filter(isStored)[position];
  return field ? withType(foundDecls([field]), typeOfDecl(binder, field)) : UNKNOWN;
}
