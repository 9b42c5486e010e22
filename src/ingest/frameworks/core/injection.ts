// Dependency injection in general terms: what a container is given under a token, where code asks for one, and which calls are
// made on what it gets. join/injection.ts settles which binding each place gets.
import type { BindingFact, InjectionFact } from "../../../graph/wiring.js";
import { enclosingType, mainDeclaration } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { mainPart } from "../../bind/hierarchy.js";
import { type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { hasGap, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, isFunctionLike, Op } from "../../facts/facts.js";
import { receiverNodeOf } from "./bodies.js";
import { callsOf } from "./calls.js";
import { isConcrete, methodsOf } from "./classes.js";
import { classMadeBy, isCall, type Origin, originOf } from "./origins.js";
import { idOfCall, idOfDecl } from "./places.js";
import type { Wirer } from "./wirer.js";

/** What a place asks the container for. `name` is for its links' label. */
export type Wanted = Pick<InjectionFact, "tokens" | "qualifiers" | "hint" | "isHintFirst" | "mode" | "isEvery"> & {
  readonly name: string;
};

export interface Container {
  /** Undefined for a parameter, a field or a call that the container does not fill. */
  wantedAt(point: Origin, values: Values): Wanted | undefined;
  /** The names of the calls that ask it for something, such as `getBean`. */
  readonly lookups: readonly string[];
  /** Set where a class that is not abstract is often replaced by another, so that calls on one count too. */
  readonly replacesClasses?: boolean;
}

/** What a binding gives: an object of `type`, or what another token does, or with neither, something unknown. */
export interface Provided extends Pick<
  BindingFact,
  "alias" | "names" | "rank" | "isConditional" | "mode" | "scope" | "isExported"
> {
  readonly type?: Decl;
  /** The function that makes it. */
  readonly factory?: Decl;
}

export function provide(out: Wirer, tokens: readonly string[], { type, factory, ...more }: Provided): void {
  if (!tokens.length) return;
  const { binder } = out.values;
  const made = type && isConcrete(type) ? mainPart(binder, type) : undefined;
  const numbers = (decls: readonly Decl[]): number[] => out.numbers(decls.map((decl) => mainDeclaration(binder, decl)));
  const members = (made ? methodsOf(made, out.values) : [])
    .filter(([first, base]) => first.isTarget && !first.is(Flag.abstract) && (base || !first.is(Flag.private)))
    .map((overrides) => ({ name: overrides[0].name, runners: numbers(overrides) }));
  const [maker] = factory?.isTarget ? numbers([factory]) : [];
  out.add({
    kind: "binds",
    tokens,
    self: made && idOfDecl(made),
    type: made && numbers([made])[0],
    factory: maker,
    members,
    ...more,
  });
}

/** What a factory returns, where that is certain: a new object, or what it asks the container for. */
export function resultOfFactory(factory: Decl, container: Container, values: Values): Provided {
  return { factory, ...providedBy(originOf(values, factory.unit, factory.value), container, values) };
}

export function providedBy(origin: Origin | undefined, container: Container, values: Values): Provided {
  const type = origin && isCall(origin) ? classMadeBy(origin) : undefined;
  const wanted = origin && !type ? container.wantedAt(origin, values) : undefined;
  return wanted && !wanted.isEvery && !wanted.qualifiers?.length ? { alias: wanted.tokens } : { type };
}

/** For a framework's `file`: finds the places that the container fills, and the calls on what they get. */
export function readInjections(unit: Unit, out: Wirer, container: Container): void {
  const { values } = out;
  const known = new Map<Decl | string, Wanted | undefined>();
  const wantedAt = (point: Origin): Wanted | undefined => {
    const key = isCall(point) ? idOfCall(point) : point;
    const mayAsk = isCall(point) ? container.lookups.includes(point.name) : mayBeFilled(point);
    if (mayAsk && !known.has(key)) known.set(key, container.wantedAt(point, values));
    return known.get(key);
  };
  for (const decl of unit.decls) {
    const wanted = mayBeFilled(decl) && wantedAt(decl);
    if (wanted) out.at(decl, () => ask(out, decl, wanted));
  }
  const { all, annotated } = callsOf(unit);
  const constructed = new Set<Decl>();
  for (const node of all) {
    if (annotated.has(node) || unit.op(node) === Op.implied) continue;
    const call = values.callAt(unit, node);
    const wanted = wantedAt(call);
    if (wanted) out.at(call, () => ask(out, call, wanted));
    const type = unit.list(unit.b(node)).length ? classMadeBy(call) : undefined;
    if (type && !constructed.has(type)) {
      constructed.add(type);
      out.at(call, () => out.add({ kind: "constructs", type: idOfDecl(mainPart(values.binder, type)) }));
    }
    const receiver = receiverNodeOf(call);
    if (!receiver) continue;
    const named = resolve(values.binder, unit, call.nameNode).candidates[0]?.decl;
    // A library's interface may be bound to the workspace's class too, and a value from a container may have no known type.
    const member = named?.isTarget ? named : undefined;
    if (member) values.binder.touch(member.owner);
    if (named && (!named.isMember || named.is(Flag.static))) continue;
    if (named?.owner.kind === "class" && !named.owner.is(Flag.abstract) && !(member && container.replacesClasses)) continue;
    const point = originOf(values, unit, receiver);
    const given = point && wantedAt(point);
    if (given && !given.isEvery) out.at(call, () => ask(out, point, given, { name: call.name, decl: member }));
  }
}

function mayBeFilled(decl: Decl): boolean {
  if (decl.kind !== "parameter") return (decl.kind === "field" || decl.kind === "property") && decl.owner.kind === "class";
  const { kind, annotations } = decl.owner;
  return kind === "constructor" || kind === "class" || annotations.length > 0 || decl.annotations.length > 0;
}

function ask(out: Wirer, point: Origin, wanted: Wanted, member?: { name: string; decl?: Decl }): void {
  const { binder } = out.values;
  const type = enclosingType(isCall(point) ? point.unit.site(point.node) : point.site);
  const isPassed = !isCall(point) && (point.kind === "parameter" ? !isMethod(point.owner) : !point.annotations.length);
  const called = member && { name: member.name, runner: member.decl && out.numbers([mainDeclaration(binder, member.decl)])[0] };
  out.add({ kind: "injects", ...wanted, holder: type && idOfDecl(mainPart(binder, type)), isPassed, member: called });
}

const isMethod = (decl: Decl): boolean => isFunctionLike(decl) && decl.kind !== "constructor";

/** A token that is only a name means one thing within a project. */
export const namedToken = (name: string): string => `name ${name}`;

/** Of a text, a class, or an object that is made once to stand for something. */
export function tokenOfValue(value: Value | undefined): string | undefined {
  if (value?.kind === "text") return hasGap(value.text) ? undefined : namedToken(value.text);
  if (value?.kind === "declared") return idOfDecl(value.decl);
  if (value?.kind !== "opaque") return undefined;
  return value.origin ? idOfCall(value.origin) : value.names.length && !value.holder ? namedToken(value.names[0]) : undefined;
}

export const nameOfType = (type: Type): string =>
  type.kind === "instance" ? type.decl.name : type.kind === "external" ? type.name.replace(/.*\./, "") : "";

/** Those that are left out are unknown. */
export function argumentsOfType(type: Type): readonly Type[] {
  if (type.kind === "instance") return type.decl.typeParameters.map((_, index) => type.args[index] ?? UNKNOWN);
  return type.kind === "external" ? type.args : [];
}

/** Without its arguments. */
export function plainToken(type: Type): string | undefined {
  if (type.kind === "instance" && !type.decl.unit.isLibrary) return idOfDecl(type.decl);
  return nameOfType(type) ? namedToken(nameOfType(type)) : undefined;
}

/** With its arguments. Undefined unless all of them are known. */
export function closedToken(type: Type): string | undefined {
  const [plain, ...args] = [plainToken(type), ...argumentsOfType(type).map(closedToken)];
  return plain && args.every(Boolean) ? `${plain}<${args}>` : undefined;
}

/** What an object of this type is offered under. One with open arguments fits any. */
export function tokensOffering(type: Type): string[] {
  const plain = plainToken(type);
  if (!plain || !argumentsOfType(type).length) return plain ? [plain] : [];
  return [plain, closedToken(type) ?? `${plain}<*>`];
}

/** What a place of this type asks for. A binding with the same arguments comes before an open one. */
export function wantedType(type: Type): Wanted | undefined {
  const plain = plainToken(type);
  const closed = argumentsOfType(type).length ? closedToken(type) : undefined;
  return plain ? { name: nameOfType(type), tokens: closed ? [closed, `${plain}<*>`] : [plain] } : undefined;
}
