// What Java adds to the standard conversions: widening, boxing, and whether a lambda gives a value.
import type { Binder } from "../../bind/binder.js";
import { resultTypeOf, signatureWantedBy } from "../../bind/calls.js";
import { Cost, conversionCost, standardCost } from "../../bind/conversions.js";
import { builtinType } from "../../bind/declarations.js";
import { apparentType } from "../../bind/hierarchy.js";
import { type Type, UNKNOWN } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { primitive, primitiveBehind, PRIMITIVES, STRING } from "../jvm/primitives.js";
import { detailsOf } from "./details.js";

/** Boxing is tried only when nothing fits without it, so it costs more than any base class. */
const BOXING = Cost.root + 1;
const MAX_BOXING = Cost.possible - 1;
const UNBOXED: ReadonlyMap<string, string> = new Map([...PRIMITIVES].map(([name, [box]]) => [box, name]));
const PROMOTIONS = ["double", "float", "long"];

export function javaConversionCost(binder: Binder, from: Type, to: Type, site: Site): number | undefined {
  if (from.kind === "union" || from.kind === "unknown" || to.kind === "unknown") return undefined;
  const source = primitiveOf(from);
  const target = primitiveOf(to);
  if (source && target) return widening(source, target);
  if (source) {
    const cost = conversionCost(binder, builtinType(binder, `java.lang.${PRIMITIVES.get(source)![0]}`, [], site), to, site);
    return cost >= Cost.possible ? Infinity : Math.min(BOXING + cost / 4, MAX_BOXING);
  }
  if (target) {
    const unboxed = unboxedOf(apparentType(binder, from, site));
    return unboxed ? BOXING + widening(unboxed, target) : from.kind === "external" && !from.name ? Cost.unknown : Infinity;
  }
  if (
    isArray(to) &&
    !isArray(from) &&
    from.kind !== "null" &&
    !(from.kind === "external" && !from.name) &&
    apparentType(binder, from, site).kind !== "unknown"
  )
    return Infinity;
  if (
    isArray(from) &&
    (isArray(to)
      ? primitiveOf(elementOf(from)) !== primitiveOf(elementOf(to)) && elementOf(from).kind !== "unknown"
      : isIterable(to))
  )
    return Infinity;
  // Nothing extends a final class, and the stubs list all the bases that matter of one.
  if (from.kind === "external" && from.name && isFinal(to)) return Infinity;
  if (isFinal(from) && to.kind === "external") return Infinity;
  const gives = from.kind === "callable" && from.signatures[0] && detailsOf(from.signatures[0].decl).gives;
  return gives ? lambdaCost(binder, gives, from, to, site) : undefined;
}

function lambdaCost(binder: Binder, gives: string, from: Type, to: Type, site: Site): number {
  const wanted = signatureWantedBy(binder, to, site);
  const isMismatch = wanted && (primitiveOf(resultTypeOf(binder, wanted)) === "void") !== (gives === "void");
  return isMismatch ? Infinity : standardCost(binder, from, to, site);
}

function widening(source: string, target: string): number {
  const steps = source === target ? 0 : PRIMITIVES.get(source)!.indexOf(target);
  return steps < 0 ? Infinity : steps;
}

function primitiveOf(type: Type): string | undefined {
  return type.kind === "instance" && type.decl.unit.isStandard ? primitiveBehind(type.decl.name) : undefined;
}

function unboxedOf(type: Type): string | undefined {
  return type.kind === "instance" && type.decl.unit.isStandard ? UNBOXED.get(type.decl.name) : undefined;
}

const isStandardNamed = (type: Type, name: string): boolean =>
  type.kind === "instance" && type.decl.unit.isStandard && type.decl.name === name;
const isArray = (type: Type): boolean => isStandardNamed(type, "$Array");
/** The stub of arrays is iterable for the sake of loops. Real arrays are not. */
const isIterable = (type: Type): boolean => isStandardNamed(type, "Iterable");
const isFinal = (type: Type): boolean =>
  isStandardNamed(type, "String") || isStandardNamed(type, "Class") || unboxedOf(type) !== undefined;
const elementOf = (array: Type): Type => (array.kind === "instance" && array.args[0]) || UNKNOWN;

/** The type of an arithmetic expression or a concatenation. */
export function arithmeticResult(binder: Binder, operands: readonly Type[], site: Site): Type {
  if (operands.some((type) => isStandardNamed(type, "String"))) return builtinType(binder, STRING, [], site);
  const names = operands.map((type) => {
    const first = type.kind === "union" ? type.members[0] : type;
    return primitiveOf(first) ?? unboxedOf(first);
  });
  if (names.includes(undefined)) return UNKNOWN;
  const result = names[0] === "boolean" ? "boolean" : (PROMOTIONS.find((name) => names.includes(name)) ?? "int");
  return builtinType(binder, primitive(result), [], site);
}
