// Where Scala looks for a plain name: each scope from the innermost out, with its imports, and last the standard library.
import type { Binder } from "../../bind/binder.js";
import { selfTypeIn, typeOfDecl } from "../../bind/declarations.js";
import { typeOf } from "../../bind/evaluate.js";
import { apparentType } from "../../bind/hierarchy.js";
import { memberOfType } from "../../bind/members.js";
import { memberOfNamespace, type Query, throughAliases } from "../../bind/names.js";
import {
  type Candidate,
  external,
  type Found,
  FOUND_UNKNOWN,
  foundDecls,
  isSettled,
  staticOf,
  type Type,
  withType,
} from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { Flag, isTypeLike, Meaning, NO_SCOPE, type ScopeId, WILDCARD } from "../../facts/facts.js";
import { companionOf } from "../jvm/objects.js";
import { detailsOf } from "./details.js";
import { SELF_TYPE, TERM } from "./marks.js";

const DEFAULT_PACKAGES = ["scala", "java.lang"];

/** A class also stands for its constructors and static members, and so a search for a term asks for types as well. */
export function widened(query: Query): Query {
  return { ...query, meaning: query.meaning === Meaning.type ? Meaning.type : Meaning.any, seen: undefined };
}

/** What is left of a result once those declarations are dropped that a name with this meaning cannot stand for. */
export function withMeaning(found: Found | undefined, meaning: number): Found | undefined {
  if (!found?.candidates.length || meaning === Meaning.any) return found;
  const isTerm = ({ decl }: Candidate): boolean => (decl.meaning & TERM) !== 0 || (isTypeLike(decl) && !detailsOf(decl).isTrait);
  const candidates = found.candidates.filter(meaning === Meaning.type ? ({ decl }) => decl.meaning & Meaning.type : isTerm);
  return candidates.length ? { ...found, candidates } : undefined;
}

/** A member of a type. Within a class, `this` also has the members of its self-type. */
export function memberOf(binder: Binder, type: Type, query: Query): Found | undefined {
  const own = withMeaning(memberOfType(binder, type, widened(query)), query.meaning);
  const self = !isSettled(own) && type.kind === "self" ? apparentType(binder, type, query) : undefined;
  const [required] = self?.kind === "instance" ? binder.declared(self.decl.unit, self.decl.ownScope, SELF_TYPE) : [];
  return (required && withMeaning(memberOfType(binder, typeOfDecl(binder, required), widened(query)), query.meaning)) ?? own;
}

/** Unknown if something that could not be read might have the name, and undefined if only a library can. */
export function findName(binder: Binder, query: Query): Found | undefined {
  const { unit, meaning } = query;
  let isOpen = false;
  for (let id = query.scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    for (const level of levelsOf(binder, id, query)) {
      const found = withMeaning(level, meaning);
      // Only an import by name gives a library's name.
      if (isSettled(found) || (found?.type?.kind === "external" && found.type.name)) return found;
      isOpen ||= found?.type?.kind === "unknown";
    }
  }
  for (const namespace of DEFAULT_PACKAGES) {
    const found = withMeaning(memberOfNamespace(binder, namespace, widened(query)), meaning);
    if (found) return found;
  }
  return isOpen ? FOUND_UNKNOWN : undefined;
}

/** Definitions hide imports by name, which hide wildcards, which hide the package's members in other files. */
function* levelsOf(binder: Binder, id: ScopeId, query: Query): Iterable<Found | undefined> {
  const { unit, name, node } = query;
  const { kind, namespace } = unit.scopes[id];
  const isVisible = (decl: Decl): boolean => decl.visibleFrom <= (node || Infinity);
  const visible = unit.named(id, name).filter(isVisible);
  const defined = visible.filter((decl) => (kind === "type" ? decl.kind.endsWith("parameter") : decl.kind !== "alias"));
  if (defined.length) yield foundDecls(defined.at(-1)!.is(Flag.sequential) ? defined.slice(-1) : defined);
  if (kind === "type") {
    if (id === query.scope && unit.isInHeader(node)) return;
    const owner = unit.ownerOf(id);
    yield memberOf(binder, selfTypeIn(binder, owner), query);
    // The cases of an enum are members of its companion.
    const companion = detailsOf(owner).isSingleton ? companionOf(binder, owner) : undefined;
    if (companion?.kind === "enum") yield staticMember(binder, staticOf(selfTypeIn(binder, companion)), query);
  }
  const imported = throughAliases(
    binder,
    visible.filter((decl) => decl.kind === "alias"),
    Meaning.any,
  );
  if (imported) yield imported.type?.kind === "external" ? withType(imported, external(name, imported.type.args)) : imported;
  for (const wildcard of unit.hasWildcards ? unit.named(id, WILDCARD).toReversed() : []) {
    if (!isVisible(wildcard) || wildcard.is(Flag.exported) || detailsOf(wildcard).hidden?.includes(name)) continue;
    const found = staticMember(binder, typeOf(binder, unit, wildcard.value), query);
    if (found?.type?.kind !== "external") yield found;
  }
  if (namespace !== undefined) yield memberOfNamespace(binder, namespace, widened(query));
}

/** Like `memberOf`, but a class that is named has only its static members, and then those of its companion. */
export function staticMember(binder: Binder, type: Type, query: Query): Found | undefined {
  const [named, companion] = type.kind === "intersection" ? type.members : [type];
  if (named.kind !== "static") return memberOf(binder, type, query);
  const found = memberOf(binder, named, query);
  const candidates = found?.candidates.filter(({ decl }) => decl.is(Flag.static) || decl.meaning & Meaning.type);
  if (candidates?.length) return { candidates };
  return companion ? memberOf(binder, companion, query) : isSettled(found) ? undefined : found;
}
