// Tells the types apart that C# has rules for.
import type { Binder } from "../../../bind/binder.js";
import { builtinType } from "../../../bind/declarations.js";
import { type Instance, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { detailsOf } from "../details.js";
import { NULLABLE } from "../vocabulary.js";

/** By each numeric type: the ones that it converts to by itself, the better target first. */
export const WIDENINGS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    SByte: "Int16 Int32 IntPtr Int64",
    Byte: "Int16 UInt16 Int32 UInt32 IntPtr UIntPtr Int64 UInt64",
    Int16: "Int32 IntPtr Int64",
    UInt16: "Int32 UInt32 IntPtr UIntPtr Int64 UInt64",
    Char: "UInt16 Int32 UInt32 IntPtr UIntPtr Int64 UInt64",
    Int32: "IntPtr Int64",
    UInt32: "UIntPtr Int64 UInt64",
    IntPtr: "Int64",
    UIntPtr: "UInt64",
    Int64: "",
    UInt64: "",
  }).map(([name, wider]): [string, string[]] => [name, `${wider} Single Double Decimal`.trim().split(" ")])
    .concat([["Single", ["Double"]], ["Double", []], ["Decimal", []]]),
); // prettier-ignore

/** The name of a type of the base class library, and "" for any other. A package may have an `Object` of its own. */
export function standardNameOf(type: Type): string {
  if (type.kind !== "instance" || !type.decl.unit.isStandard) return "";
  const { unit, scope, name } = type.decl;
  const { namespace = "" } = unit.scopes[scope];
  return namespace === "System" || namespace.startsWith("System.") ? name : "";
}

export function isValueType(type: Type): boolean {
  if (type.kind === "parameter") return detailsOf(type.decl).isValueTypeOnly ?? false;
  return type.kind === "instance" && (type.decl.kind === "struct" || type.decl.kind === "enum" || tupleBehind(type));
}

/** Whether it is the anonymous type of a tuple with named elements. */
export function tupleBehind({ decl }: Instance): boolean {
  return decl.kind === "object" && decl.bases.length > 0;
}

export function isDelegate(type: Type): boolean {
  return type.kind === "instance" && type.decl.kind === "type";
}

export function withoutSelf(type: Type): Type {
  return type.kind === "self" ? type.bound : type;
}

export function isNullable(type: Type): type is Instance & { readonly args: readonly [Type] } {
  return standardNameOf(type) === "Nullable" && (type as Instance).args.length === 1;
}

/** T for `T?`. */
export function present(type: Type): Type {
  return isNullable(type) ? type.args[0] : type;
}

/** `T?`, which is another type only for a value type. */
export function nullable(binder: Binder, type: Type, site: Site): Type {
  return isValueType(withoutSelf(type)) && !isNullable(type) ? builtinType(binder, NULLABLE, [withoutSelf(type)], site) : type;
}

export function firstArgument(type: Type | undefined): Type {
  return ((type?.kind === "instance" || type?.kind === "external") && type.args[0]) || UNKNOWN;
}
