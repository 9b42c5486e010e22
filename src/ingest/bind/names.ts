// Looks up plain names, and the members of modules and namespaces.
import { Flag, Meaning, NO_SCOPE, Op, type ScopeId, WILDCARD } from "../facts/facts.js";
import { isPublic, namespaceKey } from "../facts/keys.js";
import { type Barrel, barrelOf, isExported } from "./barrels.js";
import type { Binder } from "./binder.js";
import { selfTypeIn } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { MAX_WILDCARD_DEPTH, noteGap } from "./gaps.js";
import { lookUpMember, memberOfType } from "./members.js";
import { seenFrom } from "./sight.js";
import {
  type Candidate,
  candidate,
  external,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundType,
  isSettled,
  namespaceType,
  type Type,
} from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

/** A name that is wanted at a site. */
export interface Query extends Site {
  readonly name: string;
  /** Bits of Meaning. */
  readonly meaning: number;
  /** The wildcards that this look-up has gone through, which may form a loop. */
  seen?: Set<Decl>;
  /** The first wildcard of each module that this look-up is now going through. */
  entered?: Decl[];
}

const NO_DECLS: readonly Decl[] = [];
const SLASH = 47;

export function queryAt(site: Site, name: string, meaning: number = Meaning.value): Query {
  return { unit: site.unit, scope: site.scope, node: site.node, name, meaning, seen: undefined, entered: undefined };
}

export function lookUpName(binder: Binder, query: Query): Found {
  const { policy } = query.unit;
  const found = policy.lookUpName?.(binder, query) ?? lookUpLexically(binder, query);
  if (found) return found.type?.kind === "external" && !found.type.name ? foundType(external(query.name)) : found;
  return policy.unknownNamesAreExternal ? foundType(external(query.name)) : FOUND_UNKNOWN;
}

/** From the query's scope outwards, and last in the root namespace. */
export function lookUpLexically(binder: Binder, query: Query): Found | undefined {
  const { unit } = query;
  /** An external base or wildcard may have the name, but a declaration further out is the likelier meaning. */
  let fallback: Found | undefined;
  let hasSeenRoot = false;
  for (let id = query.scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    const { kind, namespace } = unit.scopes[id];
    const own = visibleIn(unit, id, query);
    if (kind === "type") {
      const found = inTypeScope(binder, id, own, query);
      if (isSettled(found)) return found;
      fallback ??= found?.type?.kind === "external" ? found : undefined;
      continue;
    }
    if (own.length && (namespace === undefined || own.some((decl) => !isPublic(decl.kind, decl.flags)))) {
      const found = throughAliases(binder, own, query.meaning);
      if (found) return found;
    }
    hasSeenRoot ||= namespace === "";
    const found = namespace === undefined ? undefined : memberOfNamespace(binder, namespace, query);
    if (found) return found;
    const imported = unit.hasWildcards ? throughWildcards(binder, unit.named(id, WILDCARD), query) : undefined;
    if (isSettled(imported)) return imported;
    fallback ??= imported;
    if (kind === "module" && unit.ownerOf(id).is(Flag.closed)) break;
  }
  return (hasSeenRoot ? undefined : memberOfNamespace(binder, "", query)) ?? fallback;
}

function visibleIn(unit: Unit, scope: ScopeId, query: Query): readonly Decl[] {
  const all = unit.named(scope, query.name);
  if (!all.length) return all;
  const at = query.node || Infinity;
  if (all.length === 1)
    return all[0].meaning & query.meaning && !all[0].is(Flag.exportOnly) && all[0].visibleFrom <= at ? all : NO_DECLS;
  return visibleAmong(all, query, at);
}

function visibleAmong(all: readonly Decl[], query: Query, at: number): readonly Decl[] {
  const visible = all.filter((decl) => decl.meaning & query.meaning && !decl.is(Flag.exportOnly) && decl.visibleFrom <= at);
  const last = visible.at(-1);
  return visible.length > 1 && last!.is(Flag.sequential) ? [last!] : visible;
}

function inTypeScope(binder: Binder, scope: ScopeId, own: readonly Decl[], query: Query): Found | undefined {
  const { unit } = query;
  const parameters = !own.length ? own : own.filter((decl) => decl.kind === "type_parameter" || decl.kind === "parameter");
  if (parameters.length) return throughAliases(binder, parameters, query.meaning);
  if (unit.isInHeader(query.node) && scope === query.scope) return undefined;
  if (unit.policy.membersInScope === "everywhere") return memberOfType(binder, selfTypeIn(binder, unit.ownerOf(scope)), query);
  if (unit.policy.membersInScope !== "body" || scope !== query.scope) return undefined;
  // A body runs from top to bottom, so `name = name` there means the name outside.
  const earlier = own.filter((decl) => !query.node || !decl.value || decl.value < query.node);
  return throughAliases(binder, earlier, query.meaning);
}

/** The declarations with that meaning, with each alias replaced by what it names. Undefined if there are none. */
export function throughAliases(binder: Binder, decls: readonly Decl[], meaning: number): Found | undefined {
  if (!decls.length) return undefined;
  if (decls.length === 1 && decls[0].kind === "alias") return throughAlias(binder, decls[0], meaning);
  if (decls.length === 1) return decls[0].meaning & meaning ? decls[0].found : undefined;
  const candidates: Candidate[] = [];
  let other: Found | undefined;
  for (const decl of decls) {
    if (!(decl.meaning & meaning)) continue;
    const found = decl.kind === "alias" ? throughAlias(binder, decl, meaning) : { candidates: [candidate(decl)] };
    if (found?.candidates.length) candidates.push(...found.candidates);
    else if (found && !isSettled(other) && (!other || found.type!.kind !== "unknown")) other = found;
  }
  // `try: import x` with `except: x = None` beside it means the import.
  const isPlaceholder = ({ decl }: Candidate): boolean =>
    decl.kind === "variable" && !decl.type && decl.unit.op(decl.value) === Op.null;
  if (other && candidates.every(isPlaceholder)) return other;
  return candidates.length ? { candidates } : undefined;
}

function throughAlias(binder: Binder, alias: Decl, meaning: number): Found | undefined {
  if (!(alias.meaning & meaning)) return undefined;
  binder.touch(alias);
  const found = resolve(binder, alias.unit, alias.value);
  const isPlain = found.candidates.length === 1 && found.candidates[0].decl.meaning & meaning;
  return isPlain ? found : withMeaning(found, meaning);
}

function withMeaning(found: Found, meaning: number): Found | undefined {
  if (found.candidates.every(({ decl }) => decl.meaning & meaning || !decl.meaning)) return found;
  const candidates = found.candidates.filter(({ decl }) => decl.meaning & meaning);
  return candidates.length ? { candidates } : undefined;
}

export function throughWildcards(binder: Binder, wildcards: readonly Decl[], query: Query): Found | undefined {
  let result: Found | undefined;
  const isReversed = wildcards.length > 1 && wildcards[0].unit.policy.lastWildcardWins;
  for (const wildcard of isReversed ? wildcards.toReversed() : wildcards) {
    if (query.seen?.has(wildcard) || wildcard.unit.policy.wildcardTakes?.(binder, wildcard, query.name) === false) continue;
    (query.seen ??= new Set()).add(wildcard);
    binder.touch(wildcard);
    const source = typeOf(binder, wildcard.unit, wildcard.value);
    const found = source.kind === "unknown" ? undefined : memberOfType(binder, source, query);
    if (!isSettled(found)) result ??= found?.type?.kind === "external" ? found : undefined;
    else if (!isSettled(result)) result = found;
    else if (result.candidates.length) result = { candidates: [...result.candidates, ...found.candidates] };
    // Only overloads add up. Otherwise the first that is tried and has the name wins.
    if (isSettled(result) && query.unit.policy.overloads !== "best") break;
  }
  return result;
}

export function memberOfModule(binder: Binder, unit: Unit, scope: ScopeId, query: Query): Found | undefined {
  const found = throughAliases(binder, binder.declared(unit, scope, query.name).filter(isExported), query.meaning);
  if (found && found.type?.kind !== "unknown") return found;
  const wildcards = binder.declared(unit, scope, WILDCARD);
  if (!enterWildcards(binder, wildcards, query)) return found;
  const barrel = barrelOf(binder, unit, scope, wildcards);
  const imported = barrel ? throughBarrel(binder, barrel, query) : throughWildcards(binder, wildcards.filter(isExported), query);
  query.entered!.pop();
  return imported ?? found;
}

function throughBarrel(binder: Binder, barrel: Barrel, query: Query): Found | undefined {
  let found = throughWildcards(binder, barrel.wildcardsFor(query.name), query);
  const others = barrel.externalWildcards;
  for (let i = 0; !found && i < others.length; i++) found = throughWildcards(binder, [others[i]], query);
  return found;
}

/**
 * Whether to go through a module's wildcards; if so, pop `query.entered` afterwards. Not if that is under way already, as in
 * a package whose modules all import its index, nor at the end of a chain that is too long.
 */
export function enterWildcards(binder: Binder, wildcards: readonly Decl[], query: Query): boolean {
  if (!wildcards.length) return false;
  const first = wildcards[0];
  const entered = (query.entered ??= []);
  if (entered.includes(first)) return false;
  if (entered.length < MAX_WILDCARD_DEPTH) return entered.push(first) > 0;
  noteGap(binder, "wildcards");
  return false;
}

export function memberOfNamespace(binder: Binder, namespace: string, query: Query): Found | undefined {
  const decls = chosenGlobals(binder, namespace, query.name, query.meaning, query).filter((decl) => decl.kind !== "namespace");
  const found = throughAliases(binder, decls, query.meaning);
  if (found) return found;
  const inner = namespace ? `${namespace}.${query.name}` : query.name;
  if (query.meaning & ~Meaning.macro && isNamespace(binder, inner, query)) return foundType(namespaceType(inner));
  const wildcards = chosenGlobals(binder, namespace, WILDCARD, Meaning.any, query);
  if (!enterWildcards(binder, wildcards, query)) return undefined;
  const imported = throughWildcards(binder, wildcards, query);
  query.entered!.pop();
  return isSettled(imported) ? imported : undefined;
}

function chosenGlobals(binder: Binder, namespace: string, name: string, meaning: number, site: Site): readonly Decl[] {
  const { family, dependencies } = site.unit.language;
  let all = seenFrom(binder, site.unit, binder.globals(family, namespace, name));
  if (!all.length && dependencies?.declaring && name !== WILDCARD)
    all = dependencies.declaring(binder, namespace, name, site).flatMap((unit) => publicIn(binder, unit, namespace, name));
  if (!all.length) return all;
  const decls = all.filter((decl) => decl.meaning & meaning);
  return site.unit.policy.chooseGlobals?.(binder, decls, site) ?? nearestFirst(decls, site);
}

function publicIn(binder: Binder, unit: Unit, namespace: string, name: string): Decl[] {
  const decls = unit.scopesOf(namespace).flatMap((scope) => binder.declared(unit, scope, name));
  return decls.filter(({ kind, flags }) => isPublic(kind, flags));
}

/** Orders declarations from several files: the workspace's before stubs, active ones first, then by nearness of path. */
export function nearestFirst(decls: readonly Decl[], site: Site): readonly Decl[] {
  if (decls.length < 2) return decls;
  const isSiteInactive = site.unit.decl(0).is(Flag.inactive) || site.unit.ownerOf(site.scope).is(Flag.inactive);
  const distance = (decl: Decl): number =>
    (decl.unit.isLibrary ? 2000 : 0) +
    (decl.is(Flag.inactive) && !isSiteInactive ? 1000 : 0) -
    sharedFolders(decl.unit.path, site.unit.path);
  return decls
    .map((decl) => ({ decl, distance: distance(decl) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ decl }) => decl);
}

/** How many leading parts two paths share. The same file shares one more than its neighbours do. */
export function sharedFolders(a: string, b: string): number {
  let shared = Number(a === b);
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length && a.charCodeAt(i) === b.charCodeAt(i); i++) if (a.charCodeAt(i) === SLASH) shared++;
  return shared;
}

/** The namespace with that whole name, as a type. */
export function namespaceNamed(binder: Binder, name: string, site: Site): Found {
  return !name || isNamespace(binder, name, site) ? foundType(namespaceType(name)) : FOUND_EXTERNAL;
}

function isNamespace(binder: Binder, name: string, site: Site): boolean {
  const { family, dependencies } = site.unit.language;
  return binder.isPublished(namespaceKey(family, name), family) || (dependencies?.hasNamespace?.(binder, name, site) ?? false);
}

/** What a dotted name means from the root namespace. The stubs' declaration wins, so that no workspace can shadow it. */
export function standardName(binder: Binder, dottedName: string, site: Site): Found {
  const { family } = site.unit.language;
  return binder.memoByName(site, "standard name", dottedName, FOUND_UNKNOWN, () => {
    const dot = dottedName.lastIndexOf(".");
    const name = dottedName.slice(dot + 1);
    const decls = binder.globals(family, dottedName.slice(0, Math.max(dot, 0)), name);
    const stubs = decls.filter((decl) => decl.unit.isStandard);
    const found = throughAliases(binder, stubs.length ? stubs : decls, Meaning.type);
    if (found || dot < 0) return found ?? foundType(external(name));
    const outer: Type | undefined = standardName(binder, dottedName.slice(0, dot), site).type;
    return outer?.kind === "module" ? lookUpMember(binder, outer, queryAt(site, name, Meaning.type)) : foundType(external(name));
  });
}
