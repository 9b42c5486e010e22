// Works out the custom nodes.
import type { Binder } from "../../../bind/binder.js";
import { constructorsOf, resultTypeOf, signaturesOf } from "../../../bind/calls.js";
import { builtinType, denotedType, enclosingType, typeOfFound } from "../../../bind/declarations.js";
import { typesOf, unwrap } from "../../../bind/evaluate.js";
import { directBases, mainPart } from "../../../bind/hierarchy.js";
import { memberNamed } from "../../../bind/members.js";
import { bind, substitute } from "../../../bind/substitute.js";
import {
  candidate,
  external,
  type Found,
  foundDecls,
  intersection,
  membersOfUnion,
  type Type,
  union,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Meaning, type NodeId } from "../../../facts/facts.js";
import { Operator } from "../conventions.js";
import { narrowBy } from "./guards.js";
import { assignedExports, wholeModule } from "./modules.js";
import { conditionalType, indexedType, keyOf } from "./type-operators.js";

export function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  const text = unit.string(unit.c(site.node));
  if (text[0] === "+" || text[0] === "-") return narrowBy(binder, operator, operands, text[0] === "+", text.slice(1), site);
  const [first = UNKNOWN, ...rest] = typesOf(binder, unit, operands);
  switch (operator) {
    case Operator.arguments:
      return UNKNOWN;
    case Operator.base:
      return instanceMadeBy(binder, first, rest, site);
    case Operator.conditional:
      return conditionalType(binder, first, text !== "", site);
    case Operator.delegate:
      return iterated(binder, first, "Iterable", 1, site);
    case Operator.element:
      return elementOf(binder, first, site);
    case Operator.index: {
      const named = text ? memberNamed(binder, first, text, site) : undefined;
      return named?.candidates.length ? named : indexedType(binder, first, rest[0], site);
    }
    case Operator.keyOf:
      return keyOf(binder, first, site);
    case Operator.orDefault:
      return first.kind === "null" ? rest[0] : first;
    case Operator.superCall:
      return baseConstructor(binder, site);
    case Operator.assignedExports:
      return assignedExports(binder, unit) ?? UNKNOWN;
    default:
      return wholeModule(binder, unit);
  }
}

export function elementOf(binder: Binder, type: Type, site: Site): Type {
  return iterated(binder, type, "Iterable", 0, site);
}

/** A type argument of what iterating gives, for a standard iterable or one that only has the method. */
function iterated(binder: Binder, type: Type, wrapper: string, index: number, site: Site): Type {
  const direct = unwrap(binder, type, builtinType(binder, wrapper, [], site), index, false, site);
  if (direct.kind !== "unknown" || type.kind === "unknown") return direct;
  const method = typeOfFound(binder, memberNamed(binder, type, "[Symbol.iterator]", site), Meaning.value);
  const [signature] = signaturesOf(binder, method, site);
  const iterator = builtinType(binder, "Iterator", [], site);
  return signature ? unwrap(binder, resultTypeOf(binder, signature), iterator, index, false, site) : UNKNOWN;
}

/** What `new` makes of a class, or of any value with a construct signature. */
function instanceMadeBy(binder: Binder, value: Type, args: readonly Type[], site: Site): Type {
  switch (value.kind) {
    case "static":
      return value.of.kind === "instance" && !value.of.args.length
        ? denotedType(binder, candidate(value.of.decl, value.of.outer), args)
        : value.of;
    case "external":
      return external(value.name, args);
    case "union":
      return union(membersOfUnion(value).map((member) => instanceMadeBy(binder, member, args, site)));
    case "intersection":
      return intersection(value.members.map((member) => instanceMadeBy(binder, member, args, site)));
    default: {
      const [signature] = value.kind === "callable" ? [] : signaturesOf(binder, value, site, true);
      return signature ? substitute(resultTypeOf(binder, signature), bind(signature.decl.typeParameters, args)) : UNKNOWN;
    }
  }
}

/** What `super(…)` runs: the nearest written constructor, or else the base itself. */
function baseConstructor(binder: Binder, site: Site): Type | Found {
  const owner = enclosingType(site);
  const base = (owner && directBases(binder, mainPart(binder, owner))[0]) ?? UNKNOWN;
  if (base.kind !== "instance") return base.kind === "external" ? base : UNKNOWN;
  const constructors = constructorsOf(binder, base, site).filter(({ decl }) => decl.isTarget);
  return constructors.length ? { candidates: constructors } : foundDecls([base.decl]);
}
