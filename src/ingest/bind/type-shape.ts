// Makes every type with every field. V8 then sees one shape of object, and need not compile the binder anew for each kind.
import type { Type } from "./types.js";

type FieldOf<T> = T extends unknown ? keyof T : never;
type Fields = Record<FieldOf<Type>, unknown>;

/** The caller fills in the fields of its kind. */
export function blankType<Kind extends Type["kind"]>(kind: Kind): Unfinished<Type & { kind: Kind }> {
  const fields: Fields = {
    kind,
    decl: undefined,
    args: undefined,
    outer: undefined,
    literal: undefined,
    name: undefined,
    members: undefined,
    signatures: undefined,
    of: undefined,
    bound: undefined,
    self: undefined,
    isStatic: undefined,
    unit: undefined,
    scope: undefined,
    operands: undefined,
    reduce: undefined,
    apparent: undefined,
  };
  return fields as Unfinished<Type & { kind: Kind }>;
}

type Unfinished<T> = { -readonly [Field in keyof T]: T[Field] };
