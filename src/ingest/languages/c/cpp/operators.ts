// The calls that C++ makes without naming a function: operators, constructors, and the steps of a range-based for.
import type { Binder } from "../../../bind/binder.js";
import { resultOfMethod, resultTypeOf } from "../../../bind/calls.js";
import { mainDeclaration } from "../../../bind/declarations.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { memberNamed } from "../../../bind/members.js";
import { lookUpLexically, queryAt } from "../../../bind/names.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import { external, type Found, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site, Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { isPointer } from "../bind/pointers.js";
import { detailsOf } from "../details.js";
import { Custom } from "../marks.js";
import { Rank } from "./conversions.js";
import { decayed } from "./deduction.js";
import { byArguments } from "./names.js";
import { operandAt } from "./operands.js";
import { type Given, type Resolution, resolveOverload } from "./overloads.js";
import { specializedConstructors } from "./templates.js";
import { arithmeticRank, BOOL, INT, INT_RANK, isEnum, plain } from "./types.js";

const MAX_ARROWS = 4;
const GIVES_BOOL = /^operator(?:[<>]=?|[=!]=|!|&&|\|\||and|or|not)$/;
const ONLY_MEMBER = /^operator(?:=|\[\]|->)$/;

export function givenAt(binder: Binder, unit: Unit, node: NodeId): Given {
  return unit.op(node) === Op.argument ? { type: UNKNOWN, isPack: true } : operandAt(binder, unit, node);
}

function foundOf(binder: Binder, { trial, isGuess }: Resolution, type: Type = resultTypeOf(binder, trial.signature)): Found {
  return { candidates: isGuess ? [] : [trial.signature], type };
}

export function evaluateOperator(binder: Binder, nodes: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  const name = unit.string(unit.c(site.node));
  const types = nodes.map((node) => plain(binder, typeOf(binder, unit, node), site));
  if (!types.some((type) => type.kind === "instance")) return builtInResult(name, types);
  const given = nodes.map((node) => givenAt(binder, unit, node));
  const members = types[0].kind === "instance" ? memberNamed(binder, types[0], name, site).candidates : [];
  const member = resolveOverload(binder, members, given.slice(1), given[0], site);
  if (
    member &&
    (ONLY_MEMBER.test(name) || (member.trial.ranks.every((rank) => rank === Rank.exact) && !member.trial.variables.length))
  )
    return foundOf(binder, member);
  const nearby = ONLY_MEMBER.test(name)
    ? []
    : (lookUpLexically(binder, queryAt({ ...site, scope: namespaceAround(site) }, name))?.candidates ?? []);
  const functions = ONLY_MEMBER.test(name) ? [] : [...nearby, ...byArguments(binder, name, types, site)];
  const free = resolveOverload(binder, functions, given, {}, site);
  // With an unknown operand, any operator of any class would fit. An enum converts to int before it converts to a class.
  const fits = free?.trial.ranks.every((rank) => rank !== Rank.unknown && (rank < Rank.user || !types.some(isEnum)));
  if (
    free &&
    fits &&
    (!member || free.trial.ranks.at(-1)! <= (member.trial.ranks.at(-1) ?? 0) || member.trial.ranks.includes(Rank.unknown))
  )
    return foundOf(binder, free);
  if (member) return foundOf(binder, member);
  return (name === "operator<<" || name === "operator>>") && types[0].kind === "instance" && types[0].decl.unit.isStandard
    ? types[0]
    : builtInResult(name, types);
}

function namespaceAround({ unit, scope }: Site): number {
  let id = scope;
  while (unit.scopes[id].namespace === undefined) id = unit.scopes[id].parent;
  return id;
}

function builtInResult(name: string, types: readonly Type[]): Type {
  const [left, right] = types;
  if (GIVES_BOOL.test(name)) return BOOL;
  if (name === "operator[]" || (name === "operator*" && !right)) return isPointer(left) ? (left.args[0] ?? UNKNOWN) : UNKNOWN;
  if (/=$|\+\+|--/.test(name)) return left;
  if (isPointer(left)) return right && isPointer(right) ? external("long") : decayed(left);
  const widened = (/<<|>>/.test(name) ? [left] : types).map((type) => (isEnum(type) ? INT : type));
  if (widened.some((type) => arithmeticRank(type) < 0)) return UNKNOWN;
  const widest = widened.reduce((a, b) => (arithmeticRank(b) > arithmeticRank(a) ? b : a));
  return arithmeticRank(widest) < INT_RANK ? INT : widest;
}

/** What `->` reaches, through any `operator->`. */
export function throughArrow(binder: Binder, start: Type, site: Site): Type {
  let type = plain(binder, start, site);
  for (let step = 0; step < MAX_ARROWS && type.kind === "instance"; step++) {
    const next = plain(binder, resultOfMethod(binder, type, "operator->", site), site);
    // C keeps no record of what is a pointer.
    if (next.kind === "unknown" && type.decl.unit.language.name !== "cpp") return type;
    type = next;
  }
  return isPointer(type) ? (type.args[0] ?? UNKNOWN) : UNKNOWN;
}

export function elementOfRange(binder: Binder, range: Type, site: Site): Type {
  const type = plain(binder, range, site);
  if (type.kind === "tuple") return type.members[0] ?? UNKNOWN;
  const iterator = isPointer(type) ? type : plain(binder, resultOfMethod(binder, type, "begin", site), site);
  return isPointer(iterator) ? (iterator.args[0] ?? UNKNOWN) : resultOfMethod(binder, iterator, "operator*", site);
}

export function evaluateConstruction(binder: Binder, [target, ...nodes]: readonly NodeId[], site: Site): Type | Found {
  const written = typeOf(binder, site.unit, target);
  const type = plain(binder, written.kind === "static" ? written.of : written, site);
  if (type.kind !== "instance" || type.decl.unit.isLibrary || isReference(binder, site.unit, target)) return type;
  const given = nodes.map((node) => givenAt(binder, site.unit, node));
  const constructors = specializedConstructors(binder, type, site).filter(({ decl }) => decl.owner.kind !== "extension");
  const resolution = resolveOverload(binder, constructors, given, {}, site);
  return resolution && !isImplicitCopy(binder, resolution, given, type, site) ? foundOf(binder, resolution, type) : type;
}

function isReference(binder: Binder, unit: Unit, node: NodeId): boolean {
  const decl = resolve(binder, unit, node).candidates[0]?.decl;
  return decl?.kind === "field" && (binder.touch(decl), detailsOf(decl).reference !== undefined);
}

/** A copy uses the constructor that the compiler writes, unless a written one takes the class just as well. */
export function isImplicitCopy(binder: Binder, { trial }: Resolution, given: readonly Given[], made: Type, site: Site): boolean {
  const type = given.length === 1 ? plain(binder, given[0].type, site) : UNKNOWN;
  return type.kind === "instance" && made.kind === "instance" && type.decl === made.decl && trial.ranks[0] !== Rank.exact;
}

/** Most operators are built in, and they make no reference. Those that run the workspace's own code are calls. */
export function addUnnamedCalls(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (let node = 1; node < unit.nodeCount; node++) {
    if (
      unit.op(node) !== Op.custom ||
      !unit.line(node) ||
      (unit.name(node) !== Custom.operator && unit.name(node) !== Custom.construct)
    )
      continue;
    const decl = resolve(binder, unit, node).candidates[0]?.decl;
    if (!decl || decl.unit.isLibrary) continue;
    const target = mainDeclaration(binder, decl);
    const place = {
      name: unit.string(unit.c(node)),
      line: unit.line(node),
      column: unit.column(node),
      from: unit.owningSymbol(node),
    };
    if (target.symbol >= 0) out.add("call", "inferred", place, target);
  }
}
