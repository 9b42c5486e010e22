// The traits' methods that Rust runs for operators, indexes, loops and formats. A method of the same name in another trait,
// or in none, is not one of them.
import type { Binder } from "../../../bind/binder.js";
import { typeOf } from "../../../bind/evaluate.js";
import type { Query } from "../../../bind/names.js";
import { type Protocol, type ProtocolRules, runs } from "../../../bind/protocol-rules.js";
import { type Found, FOUND_NOTHING, type Type } from "../../../bind/types.js";
import { OPERATOR_TRAITS } from "../vocabulary.js";
import { isDeclaredReference, itemOfTrait } from "./members.js";
import { standardType } from "./traits.js";

const row = (owner: string, first: string, then?: string): [string, Protocol] => [
  owner,
  { ...runs(first, { then }), owner, hasArguments: true },
];

export const protocols: ProtocolRules = {
  protocols: Object.fromEntries([
    ...[...OPERATOR_TRAITS.values()].flatMap((trait) => [
      row(trait, trait.toLowerCase()),
      row(`${trait}Assign`, `${trait.toLowerCase()}_assign`),
    ]),
    row("Neg", "neg"),
    row("Not", "not"),
    row("PartialEq", "eq"),
    row("PartialOrd", "partial_cmp"),
    row("Index", "index"),
    row("IndexMut", "index_mut"),
    row("Deref", "deref"),
    row("IntoIterator", "into_iter", "Iterator"),
    row("Iterator", "next"),
    row("Display", "fmt"),
    row("Debug", "fmt"),
  ]),
  lookUp,
};

function lookUp(binder: Binder, type: Type, owner: string, query: Query): Found {
  const { unit, node } = query;
  if (owner === "Deref" && isDeclaredReference(binder, unit, unit.b(node))) return FOUND_NOTHING;

  const trait = standardType(binder, owner, query, ...(unit.c(node) ? [typeOf(binder, unit, unit.c(node))] : []));
  return itemOfTrait(binder, type, trait, query) ?? FOUND_NOTHING;
}
