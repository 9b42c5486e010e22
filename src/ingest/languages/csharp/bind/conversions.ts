// C#'s implicit conversions, as costs. Reference conversions all cost the same, so the narrower target decides among them.
import type { Argument } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { Cost } from "../../../bind/conversions.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { resolve } from "../../../bind/evaluate.js";
import { directBases, hierarchyOf, partsOf, writtenBases } from "../../../bind/hierarchy.js";
import { bindingsOf, substitute } from "../../../bind/substitute.js";
import {
  type Bindings,
  type Candidate,
  candidate,
  EXTERNAL,
  type External,
  type Instance,
  type Type,
  writtenNameOf,
} from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { isTypeLike, NO_SCOPE, Op } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { Literal } from "../vocabulary.js";
import { ownTypeOf } from "./arguments.js";
import { delegateCost } from "./delegates.js";
import { methodsNamedAt } from "./lookup.js";
import { elementOf } from "./sequences.js";
import { isNullable, isValueType, standardNameOf, tupleBehind, WIDENINGS, withoutSelf } from "./standard-types.js";

/** A type parameter that is inferred becomes the argument's own type, and loses only to that type itself. */
const INFERRED = 0.25;
/** The name of a wrapper around an unseen type, which counts each possible conversion to a library's type as certain. */
export const LIKELY = "<likely>";
const WRAPPED = 0.7;
/** Below this, two types are the same. */
const DIFFERENT = 0.6;
const REFERENCE = 15;
const USER_DEFINED = 16;
// Bounds such as `T : IComparable<T>` lead back to themselves.
const MAX_DEPTH = 6;
/** The types that an `int` constant converts to if it lies in their range, the better target first. */
const CONSTANT_RANGES: readonly (readonly [name: string, least: number, most: number])[] = [
  ["SByte", -128, 127],
  ["Byte", 0, 255],
  ["Int16", -32768, 32767],
  ["UInt16", 0, 65535],
  ["UInt32", 0, Infinity],
];

export function csharpConversionCost(
  binder: Binder,
  from: Type,
  to: Type,
  site: Site,
  argument?: Argument,
  parameter?: Decl,
): number {
  const conversions = new Conversions(binder, site, parameter?.owner);
  if (from.kind === "external" && from.name === LIKELY) {
    const isOwn = to.kind === "instance" && !to.decl.unit.isLibrary;
    return isOwn || conversions.cost(from.args[0], to) === Infinity ? Infinity : Cost.possible - 1;
  }
  if (!argument || !parameter) {
    // Of two extension methods, the one for the nearer base comes first.
    return conversions.cost(from, to, false) + conversions.distance / 1000;
  }
  const { mode = "" } = detailsOf(parameter);
  if (mode === "in" ? argument.mode === "out" : mode !== argument.mode) return Infinity;
  const { unit } = site;
  if (from.kind === "external" && unit.op(argument.node) === Op.name && !resolve(binder, unit, argument.node).candidates.length)
    return conversions.cost(EXTERNAL, to);
  // `Color.Red` of a library is very likely a Color.
  if (from.kind === "external" && to.kind === "external" && !from.name && unit.op(argument.node) === Op.member) {
    const qualifier = unit.b(argument.node);
    if ((unit.op(qualifier) === Op.name || unit.op(qualifier) === Op.member) && unit.name(qualifier) === to.name)
      return Cost.exact;
  }
  const own = ownTypeOf(binder, unit, argument.node);
  // Which overload a method's name means waits for this very choice, so any of them will do.
  const cost = conversions.cost(own.kind === "unknown" ? (methodsNamedAt(binder, unit, argument.node) ?? from) : own, to);
  if (argument.mode) return cost < DIFFERENT || cost >= Cost.possible ? cost : Infinity;
  return mode ? cost + INFERRED / 10 : cost;
}

export class Conversions {
  /** How many steps up the last base was that a type converted to. */
  distance: number = 0;
  private depth: number = 0;

  /** `callee` is the method whose type parameters are being inferred, where that is known. */
  constructor(
    readonly binder: Binder,
    readonly site: Site,
    private readonly callee?: Decl,
  ) {}

  cost(from: Type, to: Type, takesOperators: boolean = true): number {
    if (from.kind === "unknown" || to.kind === "unknown" || this.depth > MAX_DEPTH) return Cost.unknown;
    this.depth++;
    const [source, target] = [this.plain(from), this.plain(to)];
    let cost = this.builtInCost(source, target);
    // A library's own operators, such as those of spans, also count where the workspace's do not.
    if (cost === Infinity && this.depth < 3 && (takesOperators || standardNameOf(target).endsWith("Span")))
      cost = this.operatorFor(source, target, false) ? USER_DEFINED : Infinity;
    this.depth--;
    return cost;
  }

  /** Like `cost`, where only the same type will do. */
  identityCost(from: Type, to: Type): number {
    const cost = this.cost(from, to, false);
    return cost < DIFFERENT || cost === Cost.unknown ? cost : Infinity;
  }

  /** The user-defined operator that converts between two types. A cast may also run explicit ones. */
  operatorFor(from: Type, to: Type, isCast: boolean): Candidate | undefined {
    let best: Candidate | undefined;
    let least: number = Cost.possible;
    const step = (a: Type, b: Type): number => {
      const cost = this.builtInCost(this.plain(a), this.plain(b));
      return isCast && cost === Infinity && WIDENINGS.has(standardNameOf(a)) && WIDENINGS.has(standardNameOf(b))
        ? REFERENCE
        : cost;
    };
    for (const operator of [from, to].flatMap((type) => this.operatorsOf(isNullable(type) ? type.args[0] : type))) {
      const [parameter] = operator.decl.parameters;
      if (!parameter || (!isCast && detailsOf(operator.decl).conversion !== "implicit")) continue;
      const cost = step(from, parameterTypeIn(this.binder, operator, parameter)) + step(resultTypeOf(this.binder, operator), to);
      if (cost < least) [best, least] = [operator, cost];
    }
    return best;
  }

  private operatorsOf(type: Type): Candidate[] {
    const { binder } = this;
    if (type.kind !== "instance" || WIDENINGS.has(standardNameOf(type)) || type.decl.kind === "interface") return [];
    const { decl } = type;
    const operators = binder.memo(this.site, `csharp conversions ${decl.index} ${decl.unit.path}`, [], () =>
      hierarchyOf(binder, decl).ancestors.flatMap((holder) =>
        partsOf(binder, holder.decl)
          .flatMap((part) => binder.contents(part))
          .filter((member) => member.name.startsWith("operator ") && (binder.touch(member), detailsOf(member).conversion))
          .map((member) => ({ holder, member })),
      ),
    );
    return operators.map(({ holder, member }) =>
      candidate(member, bindingsOf(substitute(holder, bindingsOf(type)) as Instance, member.owner)),
    );
  }

  /** Without `this`, and without the names of a tuple's elements. */
  private plain(type: Type): Type {
    if (type.kind === "instance" && tupleBehind(type)) return substitute(writtenBases(this.binder, type.decl)[0], type.outer);
    return type.kind === "union" ? this.plain(type.members[0]) : withoutSelf(type);
  }

  private builtInCost(from: Type, to: Type): number {
    if (from.kind === "unknown" || to.kind === "unknown") return Cost.unknown;
    if (from === to) return Cost.exact;
    if (to.kind === "parameter" && this.isInferred(to.decl)) return this.inferredCost(from, to.decl);
    if (from.kind === "callable") return delegateCost(this, from, to);
    if (from.kind === "null")
      return isValueType(to) && !isNullable(to) ? Infinity : to.kind === "external" ? Cost.null + 1 : Cost.null;
    if (from.kind === "instance" && from.literal === Literal.collection) return this.collectionCost(from, to);
    if (standardNameOf(to) === "Object")
      return standardNameOf(from) === "Object" ? Cost.exact : from === EXTERNAL ? Cost.unknown : Cost.root;
    if (isNullable(to))
      return isNullable(from) ? this.cost(from.args[0], to.args[0], false) : this.cost(from, to.args[0], false) + WRAPPED;
    if (isNullable(from))
      return isValueType(to) || to.kind === "parameter" ? Infinity : Math.max(this.cost(from.args[0], to, false), REFERENCE);
    if (from.kind === "parameter") {
      const bound = typeOfDecl(this.binder, from.decl);
      const bounds = bound.kind === "intersection" ? bound.members : bound.kind === "unknown" ? [] : [bound];
      return Math.max(REFERENCE, Math.min(...bounds.map((type) => this.cost(type, to, false))));
    }
    if (from.kind === "external") return this.externalCost(from, to);
    return from.kind === "instance" ? this.instanceCost(from, to) : Cost.unknown;
  }

  /** A method's type parameter is fixed inside that method, unless it is calling itself. */
  private isInferred({ owner }: Decl): boolean {
    if (owner === this.callee || isTypeLike(owner)) return owner === this.callee;
    const { unit, scope } = this.site;
    for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent) if (unit.ownerOf(id) === owner) return false;
    return true;
  }

  /** Of making a type the argument for a type parameter: Infinity if it breaks a constraint. */
  inferredCost(from: Type, parameter: Decl, bindings?: Bindings): number {
    if (from.kind === "callable" && from.signatures[0].decl.parameters.some(({ type }) => !type)) return Infinity;
    // These have no type to infer from, though another argument may have.
    if (from.kind === "null" || from.kind === "callable") return Cost.root + 1;
    const isValue = isValueType(from);
    const { isReferenceTypeOnly, isValueTypeOnly } = detailsOf(parameter);
    if (from.kind === "instance" && (isValue ? isReferenceTypeOnly : isValueTypeOnly)) return Infinity;
    if (isNullable(from) && isValueTypeOnly) return Infinity;
    const bound = substitute(typeOfDecl(this.binder, parameter), bindings);
    const bounds = bound.kind === "intersection" ? bound.members : bound.kind === "unknown" || this.depth > 2 ? [] : [bound];
    const worst = Math.max(0, ...bounds.map((type) => this.cost(from, type, false)));
    return worst < Cost.possible ? INFERRED : worst;
  }

  private collectionCost(from: Instance, to: Type): number {
    const element = elementOf(this.binder, to, this.site);
    if (element.kind === "unknown" || to.kind !== "instance") return to.kind === "external" ? Cost.possible : Infinity;
    if (/^(?:String|I(?:ReadOnly)?(?:Dictionary|Set))$/.test(standardNameOf(to))) return Infinity;
    const cost = from.args[0].kind === "unknown" ? Cost.exact : this.cost(from.args[0], element);
    return cost + (standardNameOf(to) === "ReadOnlySpan" ? 0 : standardNameOf(to) === "Span" ? 0.1 : 0.2);
  }

  private externalCost(from: External, to: Type): number {
    if (!from.name) return Cost.unknown;
    if (to.kind === "external") {
      if (from.name !== to.name) return Cost.possible;
      const costs = to.args.map((wanted, i) => (from.args[i] ? this.cost(from.args[i], wanted, false) : Infinity));
      return costs.some((cost) => cost >= Cost.possible && cost !== Cost.unknown)
        ? Cost.possible
        : Math.max(0, ...costs.map((cost) => (cost < DIFFERENT ? cost : 1)));
    }
    return mayHaveUnseenSubtypes(to) ? Cost.possible : Infinity;
  }

  private instanceCost(from: Instance, to: Type): number {
    const { binder } = this;
    const { ancestors, distances, open, externalBases } = hierarchyOf(binder, from.decl);
    const source = standardNameOf(from);
    if (from.literal === Literal.interpolated && /^(?:FormattableString|IFormattable)$/.test(writtenNameOf(to) ?? ""))
      return REFERENCE;
    if (to.kind === "external") {
      if (externalBases.some(({ name }) => name === to.name)) return REFERENCE;
      const hasUnlistedBases = from.decl.unit.isAbridged && !detailsOf(from.decl).isComplete && source !== "Object";
      return open || hasUnlistedBases ? Cost.possible : Infinity;
    }
    if (to.kind !== "instance") return Infinity;
    const target = standardNameOf(to);
    if (from.decl !== to.decl && WIDENINGS.has(source) && WIDENINGS.has(target)) return numericCost(source, target, from.literal);
    if (from.literal === "0" && to.decl.kind === "enum") return REFERENCE - 1;
    const index = ancestors.findIndex(({ decl }) => decl === to.decl);
    if (index < 0) return open === "unknown" || (open && mayHaveUnseenSubtypes(to)) ? Cost.possible : Infinity;
    let cost = this.argumentsCost(index ? (substitute(ancestors[index], bindingsOf(from)) as Instance) : from, to);
    // A class may implement one generic interface several times.
    for (const base of cost === Infinity && index ? directBases(binder, from.decl) : []) {
      if (base.kind === "instance" && base.decl === to.decl)
        cost = Math.min(cost, this.argumentsCost(substitute(base, bindingsOf(from)) as Instance, to));
    }
    this.distance = distances[index];
    return index ? Math.max(cost, REFERENCE + Math.min(cost, 1)) : cost;
  }

  /** Between two instances of one generic type. */
  private argumentsCost(from: Instance, to: Instance): number {
    const name = standardNameOf(to);
    let worst: number = Cost.exact;
    to.args.forEach((wanted, i) => {
      const given = from.args[i];
      if (!given) return;
      let cost = this.cost(given, wanted, false);
      if (cost >= DIFFERENT && cost !== Cost.unknown && name !== "ValueTuple") {
        const variance = to.decl.typeParameters[i] && detailsOf(to.decl.typeParameters[i]).variance;
        const varies = !isValueType(given) && (name === "__Array" || variance);
        const isInput = variance === "in";
        cost = !varies ? Infinity : isInput ? this.cost(wanted, given, false) : cost;
        if (cost < Cost.possible) cost = REFERENCE + 1;
      }
      worst = Math.max(worst, cost);
    });
    return worst;
  }
}

/** Whether a type of a library that we cannot see may derive from it. */
function mayHaveUnseenSubtypes(type: Type): boolean {
  return type.kind === "instance" && type.decl.unit.isLibrary && !isValueType(type) && !detailsOf(type.decl).isSealed;
}

function numericCost(source: string, target: string, literal: string): number {
  if (literal && source === "Int32") {
    const value = Number(literal);
    const rank = CONSTANT_RANGES.findIndex(([name, least, most]) => name === target && least <= value && value <= most);
    if (rank >= 0) return 1 + rank / 10;
  }
  const wider = WIDENINGS.get(source)!;
  if (literal && target === "UInt64" && /^Int(?:32|64)$/.test(source) && Number(literal) >= 0)
    return 2.5 + wider.indexOf("Int64");
  return wider.includes(target) ? 2 + wider.indexOf(target) : Infinity;
}
