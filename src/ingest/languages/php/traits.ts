// A trait's code runs as part of each class that uses it, so what the trait lacks is looked for there.
import type { Binder } from "../../bind/binder.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { lookUpMember } from "../../bind/members.js";
import type { Query } from "../../bind/names.js";
import { meet } from "../../bind/sight.js";
import { type Found, isSettled } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { isTestPath } from "../../files/conventions.js";
import { keyOf } from "./laravel/container.js";

/** The namespace in which each class that uses a trait is declared under that trait's full name. */
export const TRAIT_USERS = "<trait users>";

/** More members than this of one name say little about which code runs. */
const MAX_MEMBERS = 8;
const searching = new Set<Decl>();

export function memberOfUsers(binder: Binder, trait: Decl, query: Query): Found | undefined {
  // Traits may use each other while someone is mid-edit.
  if (searching.has(trait)) return undefined;
  const users = binder
    .globals(query.unit.language.family, TRAIT_USERS, keyOf(trait))
    .filter(({ unit }) => (isTestPath(trait.unit.path) || !isTestPath(unit.path)) && meet(binder, trait.unit, unit));
  searching.add(trait);
  let all: Found[];
  try {
    all = users.map((user) => lookUpMember(binder, typeOfDecl(binder, user), query));
  } finally {
    searching.delete(trait);
  }
  const [first, ...others] = new Map(all.filter(isSettled).map((found) => [found.candidates[0]?.decl, found])).values();
  if (!first) return all.length && all.every(({ type }) => type?.kind === "external") ? all[0] : undefined;
  const rest = [...(first.others ?? []), ...others];
  return others.length < MAX_MEMBERS ? { ...first, others: rest.length ? rest : undefined, isInferred: true } : undefined;
}
