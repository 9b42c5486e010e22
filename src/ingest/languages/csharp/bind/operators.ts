// The types of unary and binary operations, and the user-defined operators that they run.
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { builtinType } from "../../../bind/declarations.js";
import { memberOfType } from "../../../bind/members.js";
import { queryAt } from "../../../bind/names.js";
import { type Candidate, instance, type Type, UNKNOWN, widen } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { BOOL, Literal } from "../vocabulary.js";
import { bestFor } from "./delegates.js";
import { isNullable, nullable, present, standardNameOf, WIDENINGS } from "./standard-types.js";

const COMPARISONS: ReadonlySet<string> = new Set(["==", "!=", "<", ">", "<=", ">=", "!"]);
const PROMOTIONS = ["Decimal", "Double", "Single", "UInt64", "Int64", "IntPtr", "UIntPtr", "UInt32"];

export function userOperator(binder: Binder, operator: string, operands: readonly Type[], site: Site): Candidate | undefined {
  const given = operands.map(present);
  const all: Candidate[] = [];
  for (const type of given) {
    if (WIDENINGS.has(standardNameOf(type)) || (standardNameOf(type) && COMPARISONS.has(operator))) continue;
    for (const found of memberOfType(binder, type, queryAt(site, `operator${operator}`))?.candidates ?? [])
      if (!all.some(({ decl }) => decl === found.decl)) all.push(found);
  }
  return all.length ? bestFor(binder, all, given, site) : undefined;
}

export function operatorResult(binder: Binder, operator: string, operands: readonly Type[], site: Site): Type {
  if (COMPARISONS.has(operator)) return builtinType(binder, BOOL, [], site);
  const chosen = userOperator(binder, operator, operands, site);
  const result = chosen ? resultTypeOf(binder, chosen) : builtInResult(binder, operator, operands.map(present), site);
  return operands.some(isNullable) ? nullable(binder, result, site) : result;
}

function builtInResult(binder: Binder, operator: string, all: readonly Type[], site: Site): Type {
  const operands = operator.startsWith("<<") || operator.startsWith(">>") ? all.slice(0, 1) : all;
  const names = operands.map(standardNameOf);
  if (operator === "+" && names.includes("String")) return widen(operands[names.indexOf("String")]);
  if (!names.every((name) => WIDENINGS.has(name))) {
    // Enums, flags, delegates and pointers keep their type, but the difference of two is a number.
    const kept = operands.find((_, i) => !WIDENINGS.has(names[i]))!;
    const isDifference =
      operator === "-" &&
      kept.kind === "instance" &&
      operands.every((type) => type.kind === "instance" && type.decl === kept.decl);
    return isDifference && kept.decl.kind !== "type" ? UNKNOWN : kept;
  }
  const literals = operands.map((type) => (type.kind === "instance" ? type.literal : ""));
  const isSigned =
    names.some((name, i) => /^(?:SByte|Int16|Int32)$/.test(name) && !literals[i]) || (operator === "-" && all.length === 1);
  const promoted = PROMOTIONS.find((name) => names.includes(name)) ?? "Int32";
  const type = builtinType(binder, `System.${promoted === "UInt32" && isSigned ? "Int64" : promoted}`, [], site);
  if (type.kind !== "instance" || !literals.every(Boolean)) return type;
  const isNegated = all.length === 1 && operator !== "+";
  return instance(type.decl, [], undefined, isNegated ? String(-Number(literals[0]) || -1) : Literal.someConstant);
}
