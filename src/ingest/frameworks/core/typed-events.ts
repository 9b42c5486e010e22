// Events and requests that go by their type, in languages where types are written.
import { argumentsOf } from "../../bind/arguments.js";
import { typeOf } from "../../bind/evaluate.js";
import { apparentType, hierarchyOf, ownInstance } from "../../bind/hierarchy.js";
import { bindingsOf, substitute } from "../../bind/substitute.js";
import type { Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { GAP, isSupplied, optionsOf, PARAMETER_GAP } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { bodyOf } from "./bodies.js";
import { isConcrete, methodsOf } from "./classes.js";
import { nameOfType, plainToken, tokensOffering, wantedType } from "./injection.js";
import { symbolAround } from "./places.js";
import type { Given, Wirer } from "./wirer.js";

/** What is sent, as far as it is known. */
export interface SentType {
  readonly type: Type;
  /** Whether it may be of any subtype, and whether the callers of the function around it say which. */
  readonly isOpen: boolean;
  readonly isSupplied: boolean;
}

/** A type and all that it derives from, a library's types included, with their arguments. */
export function supertypesOf(type: Type, { binder }: Values): Type[] {
  if (type.kind !== "instance") return type.kind === "external" ? [type] : [];
  const { ancestors, externalBases } = hierarchyOf(binder, type.decl);
  return [type, ...[...ancestors.slice(1), ...externalBases].map((base) => substitute(base, bindingsOf(type)))];
}

/** Of a class as it is declared: the bases and interfaces with one of these plain names. */
export function basesNamed(type: Decl, names: readonly string[], values: Values): Type[] {
  const isLibrary = (base: Type): boolean => base.kind !== "instance" || base.decl.unit.isLibrary;
  return supertypesOf(ownInstance(values.binder, type), values).filter(
    (base) => isLibrary(base) && names.includes(nameOfType(base)),
  );
}

/** What a call's first argument may be. */
export function sentBy(call: Call): SentType[] {
  const { values, unit } = call;
  const [argument] = argumentsOf(unit, call.node);
  if (!argument) return [];
  const written = apparentType(values.binder, typeOf(values.binder, unit, argument.node), unit.site(call.node));
  const isFinal = (type: Type): boolean =>
    type.kind === "instance" && type.decl.isTarget && (isConcrete(type.decl) || type.decl.kind === "struct");
  if (isFinal(written)) return [{ type: written, isOpen: false, isSupplied: false }];
  return optionsOf(values.at(unit, argument.node, call.frame)).map((value) => {
    const type = value.kind === "instance" ? ownInstance(values.binder, value.decl) : written;
    const isPassed = isSupplied(value) || (value.kind === "instance" && value.holder?.kind === "parameter");
    return { type, isOpen: !isFinal(type), isSupplied: isPassed && !isFinal(type) && !isInOverride(call) };
  });
}

/** The callers of a base's method are not followed into it, so it must keep links of its own. */
function isInOverride({ unit, node, values }: Call): boolean {
  const method = symbolAround(bodyOf(unit, node));
  return method.isMember && methodsOf(method.owner, values).some(([first, base]) => first === method && base);
}

/** Those who listen for its type run, and with `reachesBases` those who listen for a base. Listeners of subtypes may. */
export function sendType(out: Wirer, as: string, { type, isOpen, isSupplied }: SentType, reachesBases: boolean): void {
  const offered = (reachesBases ? supertypesOf(type, out.values) : [type]).flatMap(tokensOffering);
  const below = isOpen && type.kind === "instance" && type.decl.isTarget ? [`below ${plainToken(type)} ${GAP}`] : [];
  const keys = [...offered, ...below, ...(isSupplied ? [PARAMETER_GAP] : [])].map((key) => `${as} ${key}`);
  out.event({ kind: "emits", label: `${as} ${nameOfType(type) || GAP}`, keys });
}

export function listenForType(out: Wirer, as: string, type: Type, handler: Given): void {
  const wanted = wantedType(type);
  if (!wanted) return;
  const bases = supertypesOf(type, out.values)
    .slice(1)
    .filter((base) => base.kind === "instance" && base.decl.isTarget);
  const keys = [...wanted.tokens, ...bases.map((base) => `below ${plainToken(base)} ${wanted.tokens[0]}`)];
  out.event({ kind: "listens", label: `${as} ${wanted.name}`, keys: keys.map((key) => `${as} ${key}`) }, handler);
}
