// Small questions about what is written, which the rules for schemas share.
import { resolve } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, isFunctionLike, type NodeId, Op } from "../../facts/facts.js";

export const CODE_FAMILIES = ["python", "typescript", "jvm", "dotnet", "go", "rust", "ruby", "php"];

/** The dotted path that a node spells, without type arguments, and without whatever is no name before it. */
export function writtenPath(unit: Unit, node: NodeId): string {
  const op = unit.op(node);
  if (op === Op.apply || op === Op.staticOf || op === Op.instanceOf) return writtenPath(unit, unit.a(node));
  if (op === Op.member) return [writtenPath(unit, unit.b(node)), unit.name(node)].filter(Boolean).join(".");
  return op === Op.name ? unit.name(node) : "";
}

/** The workspace's declaration that a name or member is bound to. */
export function declAt({ binder }: Values, unit: Unit, node: NodeId): Decl | undefined {
  const op = unit.op(node);
  const decl = op === Op.name || op === Op.member ? resolve(binder, unit, node).candidates[0]?.decl : undefined;
  return decl?.unit.isLibrary ? undefined : decl;
}

export const firstText = (value: Value | undefined): string | undefined => constantsOf(value)[0];

export function entriesOf(value: Value | undefined): [string, Value][] {
  return flatten(value).flatMap((fields) =>
    fields.kind === "fields"
      ? fields.keys().flatMap((key): [string, Value][] => flatten(fields.get(key)).map((entry) => [key, entry]))
      : [],
  );
}

/** What a function returns. Any other value is itself. */
export function returned(values: Values, value: Value | undefined): Value | undefined {
  return value?.kind === "declared" && isFunctionLike(value.decl)
    ? values.at(value.decl.unit, value.decl.value, value.frame)
    : value;
}

export const isMethod = (decl: Decl): boolean =>
  isFunctionLike(decl) && decl.symbol >= 0 && decl.isMember && !decl.is(Flag.abstract | Flag.prototype);

export const lowerFirst = (name: string): string => name.slice(0, 1).toLowerCase() + name.slice(1);
export const camelCase = (name: string): string =>
  name.replace(/(?<=[^_])_([a-z\d])/gi, (_, letter: string) => letter.toUpperCase());
