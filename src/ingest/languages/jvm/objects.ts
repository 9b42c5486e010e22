// Objects, companions and properties, which Kotlin and Scala write alike, and how Java reaches them.
import type { Binder } from "../../bind/binder.js";
import { denotedType } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { memberOfType } from "../../bind/members.js";
import { type Query, queryAt } from "../../bind/names.js";
import {
  callable,
  type Candidate,
  candidate,
  type Found,
  instance,
  intersection,
  staticOf,
  type Type,
  withType,
} from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike, Meaning } from "../../facts/facts.js";
import { detailsOf } from "./details.js";

/** The name under which a class also declares its companion, whatever that is called. */
export const COMPANION = "<companion>";

export function companionOf(binder: Binder, type: Decl): Decl | undefined {
  const alias = binder.declared(type.unit, type.ownScope, COMPANION)[0];
  return alias && resolve(binder, alias.unit, alias.value).candidates[0]?.decl;
}

/** The `copy` that a compiler writes for a data or case class runs the constructor, and so leads to the class. */
export function asConstruction(found: Found): Found {
  const first = found.candidates[0];
  const isCopy = first?.decl.name === "copy" && first.decl.is(Flag.unlisted);
  return isCopy ? { candidates: [candidate(first.decl.owner)], type: callable([first]) } : found;
}

/** What Java sees that the source does not spell: a property's accessors, and a companion's members as static ones. */
export function compiledMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const companion = receiver.kind === "static" && receiver.of.kind === "instance" && companionOf(binder, receiver.of.decl);
  const holders = companion ? [receiver, instance(companion)] : [receiver];
  const accessed = /^[gs]et([A-Z])(.*)/.exec(query.name);
  const names = accessed ? [accessed[1].toLowerCase() + accessed[2], `is${accessed[1]}${accessed[2]}`] : [];
  for (const holder of holders) {
    for (const name of [query.name, ...names]) {
      const candidates = memberOfType(binder, holder, queryAt(query, name, query.meaning | Meaning.value))?.candidates.filter(
        ({ decl }) => decl.unit.policy !== query.unit.policy && (name === query.name || !isFunctionLike(decl)),
      );
      if (candidates?.length) return { candidates };
    }
  }
  return undefined;
}

export const namesType = ({ decl }: Candidate): boolean => isTypeLike(decl) || decl.kind === "type";

/** An object's name is its instance. A class's name is the class and also its companion. */
export function asValue(binder: Binder, found: Found): Found {
  const [first] = found.candidates;
  const type = first && namesType(first) ? denotedType(binder, first, []) : undefined;
  if (type?.kind !== "instance") return found;
  if (detailsOf(type.decl).isSingleton) return withType(found, type);
  const companion = companionOf(binder, type.decl);
  return companion ? withType(found, intersection([staticOf(type), instance(companion)])) : found;
}
