// Small questions about C++ types.
import type { Binder } from "../../../bind/binder.js";
import { apparentType } from "../../../bind/hierarchy.js";
import { mentions } from "../../../bind/substitute.js";
import { external, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { CONSTANT, POINTER } from "../marks.js";

/** What a substitution that C++ rejects comes to, such as `enable_if<false>::type`. */
export const FAILED: Type = external("<failed>");
export const BOOL: Type = external("bool");
export const VOID: Type = external("void");
export const INT: Type = external("int");

/** In the order in which arithmetic widens them. */
export const INTEGERS: readonly string[] = [
  ...["bool", "char", "signed char", "unsigned char", "char8_t", "short", "unsigned short", "char16_t", "wchar_t", "char32_t"],
  ...["int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long"],
];
export const FLOATS: readonly string[] = ["float", "double", "long double"];
const ARITHMETIC = new Map([...INTEGERS, ...FLOATS].map((name, rank) => [name, rank]));
export const INT_RANK = INTEGERS.indexOf("int");

/** Its place among the arithmetic types, or -1. */
export function arithmeticRank(type: Type): number {
  return (type.kind === "external" ? ARITHMETIC.get(type.name) : undefined) ?? -1;
}

export function isEnum(type: Type): boolean {
  return type.kind === "instance" && type.decl.kind === "enum";
}

export function isNamed(type: Type, name: string): boolean {
  return type.kind === "external" && type.name === name;
}

export function isVoid(type: Type): boolean {
  return isNamed(type, "void");
}

export function pointerTo(type: Type): Type {
  return external(POINTER, [type]);
}

export function constant(value: number | boolean): Type {
  return external(CONSTANT + Number(value));
}

export function valueOf(type: Type): number | undefined {
  return type.kind === "external" && type.name.startsWith(CONSTANT) ? Number(type.name.slice(1)) : undefined;
}

/** Whether it is only known once a template is instantiated. */
export function isDependent(type: Type): boolean {
  return mentions(type, () => true);
}

/** The type behind `this` or a waiting operation. A template's parameter stays what it is. */
export function plain(binder: Binder, type: Type, site: Site): Type {
  if (type.kind === "deferred") return plain(binder, type.apparent, site);
  if (type.kind === "union") return plain(binder, type.members[0], site);
  return type.kind === "self" ? apparentType(binder, type, site) : type.kind === "static" ? UNKNOWN : type;
}

/** Whether nothing can be said of how it converts: it is unknown, a template's parameter, or a library's with no stub. */
export function isOpaque(type: Type): boolean {
  if (type.kind !== "external") return type.kind === "unknown" || type.kind === "parameter" || type.kind === "deferred";
  return /^\w*$/.test(type.name) && arithmeticRank(type) < 0 && !isVoid(type);
}
