// Looks up names and members as C++ does, on top of the shared rules.
import type { Binder } from "../../../bind/binder.js";
import { enclosingType, selfTypeIn } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { standardMember } from "../../../bind/members.js";
import { lookUpLexically, memberOfNamespace, type Query, queryAt, throughAliases } from "../../../bind/names.js";
import {
  type Candidate,
  candidate,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundDecls,
  staticOf,
  type Type,
} from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike, Meaning, NO_SCOPE, Op, Role } from "../../../facts/facts.js";
import { isDeclaredBySystem, isDoubtfulMacro, isShim, yieldsToSystem } from "../bind/doubts.js";
import { ranked } from "../bind/includes.js";
import { fitsQuery, FOUND_SILENT, inIncludedSources, ownDefinition } from "../bind/names.js";
import { isPointer, pointee } from "../bind/pointers.js";
import { activityAt, activityOf, isPossibleAt, linkedDefinition, visibleAt } from "../bind/visibility.js";
import { detailsOf } from "../details.js";
import { FAMILY } from "../marks.js";
import { inSpecializedBase, nestedType, specialize, withConstants } from "./templates.js";
import { isDependent, plain } from "./types.js";

const MAX_ASSOCIATED_DEPTH = 3;

export function lookUpName(binder: Binder, query: Query): Found | undefined {
  const { unit, node, meaning } = query;
  const isCall = unit.role(node) === Role.call;
  let found = meaning === Meaning.macro ? undefined : lookUpLexically(binder, query);
  if (isCall && (!found?.candidates.length || found.candidates[0].decl.isMember))
    found = inheritedAt(binder, found, query) ?? found;
  const first = found?.candidates[0]?.decl;
  if (!first || first.kind === "macro" || !first.is(Flag.local)) {
    const macro = macroFor(binder, query, isCall);
    if (macro) return isCall && isShim(binder, macro, query) ? FOUND_UNKNOWN : foundDecls([macro]);
  }
  if (meaning === Meaning.macro) return FOUND_SILENT;
  if (found && first) found = withOverloads(binder, found, query);
  found ??= throughAliases(binder, inIncludedSources(binder, unit, query.name), meaning);
  const isOpen = !found?.candidates.length || found.candidates.every(({ decl }) => decl.kind === "function");
  const associated = isCall && isOpen ? byArguments(binder, query.name, argumentTypes(binder, query), query) : [];
  if (associated.length) found = { candidates: distinct([...(found?.candidates ?? []), ...associated]) };
  if (!found?.candidates.length && meaning & Meaning.macro) return FOUND_SILENT;
  // With no answer, the shared rules would find what was turned down here.
  return found ? withConstants(binder, found, meaning) : FOUND_EXTERNAL;
}

function inheritedAt(binder: Binder, found: Found | undefined, query: Query): Found | undefined {
  const owner = enclosingType(query);
  const holder = owner && plain(binder, selfTypeIn(binder, owner), query);
  return holder?.kind === "instance" ? inSpecializedBase(binder, holder, found, query) : undefined;
}

/** The preprocessor runs first, so a macro that is in force hides every other meaning. */
function macroFor(binder: Binder, query: Query, isCall: boolean): Decl | undefined {
  const { unit, name, meaning } = query;
  const fits = (decl: Decl): boolean => decl.kind === "macro" && fitsQuery(decl, meaning, isCall);
  const own = unit.named(0, name).filter(fits);
  const others = binder.globals(FAMILY, "", name).filter(fits);
  if (!own.length && !others.length) return undefined;
  const macro = ownDefinition(binder, own, query) ?? visibleAt(binder, others, query)[0];
  if (!macro || meaning === Meaning.macro) return macro;
  if (yieldsToSystem(binder, macro, query)) return undefined;
  const isDoubtful = isDoubtfulMacro(binder, macro, query) || !macro.is(Flag.callable);
  return isDoubtful && isDeclaredOtherwise(binder, query) ? undefined : macro;
}

function isDeclaredOtherwise(binder: Binder, query: Query): boolean {
  const found = lookUpLexically(binder, query);
  return Boolean(found?.candidates.length && withOverloads(binder, found, query));
}

/** What a file keeps to itself is found first, but it overloads what the namespace has from headers. */
function withOverloads(binder: Binder, found: Found, query: Query): Found | undefined {
  let candidates = found.candidates.filter(({ decl }) => decl.kind !== "macro" && !yieldsToSystem(binder, decl, query));
  const first = (candidates[0] ?? found.candidates[0]).decl;
  const { namespace } = first.unit.scopes[first.scope];
  const isShared = !candidates.length || first.kind === "function" || first.is(Flag.prototype);
  if (namespace !== undefined && first.unit === query.unit && isShared)
    candidates = distinct([
      ...candidates,
      ...(memberOfNamespace(binder, namespace, queryAt(query, query.name, query.meaning))?.candidates ?? []),
    ]);
  return candidates.length ? narrowed({ ...found, candidates }, query) : undefined;
}

function distinct(candidates: readonly Candidate[]): Candidate[] {
  const seen = new Set<Decl>();
  return candidates.filter(({ decl }) => !seen.has(decl) && seen.add(decl));
}

/** Leaves out what another of the declarations hides or repeats. */
function narrowed(found: Found, site: Site): Found {
  if (found.candidates.length < 2) return found;
  let candidates = found.candidates;
  const prefer = (test: (decl: Decl) => boolean): void => {
    if (candidates.some(({ decl }) => test(decl))) candidates = candidates.filter(({ decl }) => test(decl));
  };
  const activity = activityAt(site);
  prefer((decl) => isPossibleAt(decl, activity));
  prefer((decl) => decl.symbol >= 0 || decl.unit.isLibrary);
  prefer((decl) => decl.owner.kind !== "extension");
  prefer(isFunctionLike);
  prefer((decl) => !(isTypeLike(decl) && decl.is(Flag.prototype)));
  if (!isFunctionLike(candidates[0].decl)) {
    const [best] = ranked(
      candidates.map(({ decl }) => decl),
      (decl) => Number(activityOf(decl) > activity),
    );
    prefer((decl) => decl === best);
  }
  return { ...found, candidates };
}

export function chooseGlobals(binder: Binder, all: readonly Decl[], site: Site): readonly Decl[] {
  const decls = all.filter(({ kind }) => kind !== "macro");
  if (!decls.length) return decls;
  const visible = visibleAt(binder, decls, site);
  if (
    visible.length
      ? visible.every((decl) => yieldsToSystem(binder, decl, site))
      : isDeclaredBySystem(binder, { ...site, name: decls[0].name })
  )
    return [];
  if (visible.some((decl) => !(isTypeLike(decl) && decl.is(Flag.prototype))) || site.unit.isLibrary) return visible;
  // A class that a header only announces is defined in some source file, and so is a function that a macro declared.
  const isAnnounced = visible.length > 0 || (site.unit.role(site.node) === Role.type && hasAnnouncement(site, decls[0].name));
  const isLinkable = (decl: Decl): boolean =>
    !decl.is(Flag.prototype) &&
    (isTypeLike(decl) ? isAnnounced : decl.unit.language.name !== "cpp" && decl.kind === "function" && !decl.is(Flag.static));
  const linked = linkedDefinition(binder, decls.filter(isLinkable), site, visible[0]?.unit);
  return linked && isPossibleAt(linked, activityAt(site)) ? [linked] : visible;
}

function hasAnnouncement({ unit, scope }: Site, name: string): boolean {
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent) if (unit.named(id, name).some(isTypeLike)) return true;
  return false;
}

function argumentTypes(binder: Binder, { unit, node }: Site): Type[] {
  let call = unit.userOf(node);
  if (typeof call === "number" && unit.op(call) === Op.apply) call = unit.userOf(call);
  if (typeof call !== "number" || unit.op(call) !== Op.call) return [];
  return unit.list(unit.b(call)).map((argument) => typeOf(binder, unit, argument));
}

/** Argument-dependent look-up: the functions of that name in the namespaces of the arguments' types. */
export function byArguments(binder: Binder, name: string, types: readonly Type[], site: Site): Candidate[] {
  const namespaces = new Set<string>();
  const associate = (type: Type, depth: number): void => {
    const inner = plain(binder, pointee(type), site);
    if (inner.kind !== "instance" || depth > MAX_ASSOCIATED_DEPTH) return;
    for (const { decl } of hierarchyOf(binder, inner.decl).ancestors) {
      let scope = decl.scope;
      while (decl.unit.scopes[scope].namespace === undefined) scope = decl.unit.scopes[scope].parent;
      namespaces.add(decl.unit.scopes[scope].namespace!);
    }
    for (const argument of inner.args) associate(argument, depth + 1);
  };
  for (const type of types) associate(type, 0);
  return [...namespaces].flatMap((namespace) => {
    const own = site.unit.scopesOf(namespace).flatMap((scope) => site.unit.named(scope, name));
    const all = [...new Set([...own, ...binder.globals(FAMILY, namespace, name)])];
    const functions = all.filter((decl) => decl.kind === "function" && decl.meaning);
    return functions.length ? visibleAt(binder, functions, site).map((decl) => candidate(decl)) : [];
  });
}

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  if (receiver.kind === "namespace") {
    const { unit, name, meaning } = query;
    const own = unit
      .scopesOf(receiver.name)
      .flatMap((scope) => unit.named(scope, name).filter((decl) => decl.is(Flag.fileLocal) || decl.kind === "alias"));
    const local = throughAliases(binder, own, meaning);
    const shared = standardMember(binder, receiver, query);
    const found = local?.candidates.length
      ? { candidates: distinct([...local.candidates, ...shared.candidates]) }
      : (local ?? shared);
    return withConstants(binder, narrowed(found, query), meaning);
  }
  const isStatic = receiver.kind === "static";
  const holder = isStatic ? receiver.of : receiver;
  const isTemplate = holder.kind === "instance" ? holder.args.length > 0 : isDependent(holder) && holder.kind !== "external";
  if (query.meaning === Meaning.type && isTemplate) return narrowed(nestedType(binder, holder, query), query);
  const type = plain(binder, isPointer(holder) ? pointee(holder) : holder, query);
  if (type.kind === "parameter" || (type.kind === "external" && !type.name)) return FOUND_UNKNOWN;
  const special = type.kind === "instance" && holder.kind !== "self" ? specialize(binder, type, query) : type;
  if (!special) return FOUND_UNKNOWN;
  let found = standardMember(binder, isStatic ? staticOf(special) : special, query);
  if (special.kind === "instance") found = inSpecializedBase(binder, special, found, query) ?? found;
  if (isStatic && type.kind === "instance" && detailsOf(type.decl).isUnscoped)
    return foundOr(binder.declared(type.decl.unit, type.decl.scope, query.name), found);
  return withConstants(binder, narrowed(found, query), query.meaning);
}

function foundOr(decls: readonly Decl[], otherwise: Found): Found {
  return decls.length ? foundDecls(decls) : otherwise;
}
