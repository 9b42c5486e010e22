// Looks up names in blocks and modules: Rust's three namespaces, globs, the prelude, and the choice among `cfg` twins.
import type { Binder } from "../../../bind/binder.js";
import { resolve } from "../../../bind/evaluate.js";
import { isInstalled } from "../../../bind/installed.js";
import { enterWildcards, type Query, queryAt, sharedFolders } from "../../../bind/names.js";
import { external, type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundDecls, foundType, isSettled } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, Meaning, NO_SCOPE, Op, type ScopeId, WILDCARD } from "../../../facts/facts.js";
import { installedCrate } from "../crates/installed.js";
import { detailsOf } from "../details.js";
import {
  FAMILY,
  isCapitalized,
  LIBRARY_PREFIX,
  MACRO_IMPORT,
  MACROS,
  PRIMITIVES,
  STANDARD,
  STANDARD_CRATES,
} from "../vocabulary.js";

/** A module of the standard library is an external type whose name starts with this. */
const STANDARD_MODULE = "std::";
export const PRELUDE: ReadonlySet<string> = new Set(
  `Option Result Some None Ok Err Box Vec String ToString ToOwned Clone Copy Send Sync Sized Unpin Drop Default Fn FnMut FnOnce
  AsRef AsMut From Into TryFrom TryInto Iterator IntoIterator FromIterator DoubleEndedIterator ExactSizeIterator Extend
  PartialEq Eq PartialOrd Ord Future IntoFuture drop size_of size_of_val align_of align_of_val`.split(/\s+/),
);
const MEANINGS = [Meaning.type, Meaning.value, Meaning.macro];

/** A module node's mode lists the files that it may be. */
export function resolveModule(binder: Binder, name: string, site: Site, mode: string): Found {
  if (!mode)
    return STANDARD_CRATES.has(name) ? foundType(external(STANDARD_MODULE)) : (crateNamed(binder, name, site) ?? FOUND_EXTERNAL);
  for (const path of mode.split("\n")) {
    const unit = binder.unit(path);
    if (unit) return foundDecls([unit.decl(0)]);
  }
  return isInstalled(site.unit) ? FOUND_EXTERNAL : FOUND_UNKNOWN;
}

function crateNamed(binder: Binder, name: string, site: Site): Found | undefined {
  const root = installedCrate(binder, name, site);
  return root && foundDecls([root.decl(0)]);
}

export function lookUpName(binder: Binder, query: Query): Found {
  if (query.meaning === Meaning.any) return inEveryNamespace(query, (one) => lookUpName(binder, one)) ?? FOUND_UNKNOWN;
  const { unit, name, meaning } = query;
  let fallback: Found | undefined;
  for (let id = query.scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    const { kind } = unit.scopes[id];
    const own = unit.named(id, name);
    if (kind === "type") {
      const parameter = own.find((decl) => decl.kind === "type_parameter" && decl.meaning & meaning);
      if (parameter) return foundDecls([parameter]);
      continue;
    }
    const variable = meaning === Meaning.value && own.length ? nearestVariable(own, query) : undefined;
    const found = variable ? foundDecls([variable]) : amongDeclarations(binder, own, query);
    // `use std::str;` does not hide the type `str`, and `use other::write;` need not be the macro.
    if (isSettled(found) || (found && meaning !== Meaning.macro && !PRIMITIVES.has(name))) return found;
    const imported = throughGlobs(binder, unit.named(id, WILDCARD), query);
    if (isSettled(imported)) return imported;
    fallback ??= found ?? imported;
    // A module sees nothing around it, except the macros that were defined there.
    if (kind === "module" && meaning !== Meaning.macro) break;
  }
  if (meaning === Meaning.macro) return macroInSight(binder, query) ?? FOUND_EXTERNAL;
  if (meaning === Meaning.type && STANDARD_CRATES.has(name)) return foundType(external(STANDARD_MODULE));
  const library = meaning === Meaning.type ? unit.named(0, LIBRARY_PREFIX + name)[0] : undefined;
  if (library) return resolve(binder, unit, library.value);
  if (unit.isStandard && meaning === Meaning.type && !isCapitalized(name) && !PRIMITIVES.has(name))
    return foundType(external(STANDARD_MODULE + name));
  if (PRELUDE.has(name) || (PRIMITIVES.has(name) && meaning === Meaning.type) || unit.isStandard)
    return inStubs(binder, STANDARD, query) ?? FOUND_EXTERNAL;
  // What is left of lower-case types are crates.
  if (meaning === Meaning.type && !isCapitalized(name)) return crateNamed(binder, name, query) ?? fallback ?? FOUND_EXTERNAL;
  return fallback ?? FOUND_UNKNOWN;
}

function nearestVariable(decls: readonly Decl[], query: Query): Decl | undefined {
  const isVisible = (decl: Decl): boolean =>
    decl.kind === "parameter" || (decl.is(Flag.sequential) && decl.visibleFrom <= query.node);
  return decls.findLast((decl) => isVisible(decl) && !decl.is(Flag.inactive)) ?? decls.findLast(isVisible);
}

/** A `use` imports whatever has the name: a module and a function, say. */
export function inEveryNamespace(query: Query, lookUp: (query: Query) => Found | undefined): Found | undefined {
  const all = MEANINGS.filter((meaning) => meaning & query.meaning).map((meaning) => lookUp(queryAt(query, query.name, meaning)));
  const decls = [...new Set(all.flatMap((found) => found?.candidates.map(({ decl }) => decl) ?? []))];
  // The import's reference leads to the first, and a module says less than what it holds.
  if (decls.length) return foundDecls(decls.sort((a, b) => Number(a.kind === "file") - Number(b.kind === "file")));
  return all.find((found) => found?.type?.kind === "external") ?? all.find(Boolean);
}

/** A member of a module in one namespace. `importer` is the module that takes it through a glob, and may not see it. */
export function inModule(binder: Binder, unit: Unit, scope: ScopeId, query: Query, importer?: string): Found | undefined {
  const module = unit.ownerOf(scope);
  binder.touch(module);
  const seesAll = importer === undefined || importer.startsWith(pathOfModule(module));
  const visible = (name: string): readonly Decl[] => {
    const decls = binder.declared(unit, scope, name);
    return seesAll ? decls : decls.filter((decl) => decl.is(Flag.exported));
  };
  const found = amongDeclarations(binder, visible(query.name), query) ?? throughGlobs(binder, visible(WILDCARD), query);
  // A crate's macros make items that are not seen here.
  if (isInstalled(unit)) return isSettled(found) || found?.type!.kind === "external" ? found : FOUND_EXTERNAL;
  if (isSettled(found) || query.meaning !== Meaning.macro || pathOfModule(module) !== `${unit.path}::`) return found;
  // `#[macro_export]` puts a macro in the crate's root.
  const exported = macrosNamed(binder, query).filter(
    (macro) => macro.is(Flag.exported) && crateOf(binder, macro.unit) === unit.path,
  );
  return exported.length ? foundDecls([bestFirst(binder, exported, query)[0]]) : found;
}

function amongDeclarations(binder: Binder, all: readonly Decl[], query: Query): Found | undefined {
  if (!all.length) return undefined;
  const decls = all.filter((decl) => decl.meaning & query.meaning && !decl.is(Flag.sequential) && !isImportAt(decl, query));
  let unsettled: { readonly found: Found; readonly rank: number } | undefined;
  for (const decl of bestFirst(binder, decls, query)) {
    if (unsettled?.found.type!.kind === "external" && rankAt(binder, decl, query) > unsettled.rank) break;
    const found = decl.kind === "alias" ? throughImport(binder, decl, query.meaning) : foundDecls([decl]);
    if (isSettled(found)) return found;
    if (found && unsettled?.found.type!.kind !== "external") unsettled = { found, rank: rankAt(binder, decl, query) };
  }
  return unsettled?.found;
}

/** The first `spawn` of `use spawn::spawn` is not the one that this line imports. */
function isImportAt(decl: Decl, { unit, node }: Site): boolean {
  if (decl.unit !== unit || (decl.kind !== "alias" && decl.kind !== "wildcard")) return false;
  let part = decl.value;
  while (part !== node && unit.op(part) === Op.member) part = unit.b(part);
  return part === node && node !== 0;
}

export function throughImport(binder: Binder, alias: Decl, meaning: number): Found | undefined {
  binder.touch(alias);
  const found = resolve(binder, alias.unit, alias.value);
  if (!found.candidates.length) {
    const name = found.type!.kind === "external" ? found.type!.name : "";
    return name.startsWith(STANDARD_MODULE) && meaning !== Meaning.type ? FOUND_EXTERNAL : found;
  }
  const fitting = found.candidates.find(({ decl }) => decl.meaning & meaning);
  return fitting && foundDecls([fitting.decl]);
}

function throughGlobs(binder: Binder, globs: readonly Decl[], query: Query): Found | undefined {
  if (!enterWildcards(binder, globs, query)) return undefined;
  const found = inFirstGlob(binder, globs, query);
  query.entered!.pop();
  return found;
}

function inFirstGlob(binder: Binder, globs: readonly Decl[], query: Query): Found | undefined {
  let fallback: Found | undefined;
  let ofCrate: Found | undefined;
  for (const glob of bestFirst(binder, globs, query)) {
    if (query.seen?.has(glob) || isImportAt(glob, query) || query.name === "super") continue;
    (query.seen ??= new Set()).add(glob);
    binder.touch(glob);
    const { candidates, type } = resolve(binder, glob.unit, glob.value);
    const from = candidates[0]?.decl;
    let found: Found | undefined;
    if (from?.kind === "enum") found = variantOf(binder, from, query);
    else if (from) found = inModule(binder, from.unit, from.ownScope, query, pathOfModule(moduleAround(glob.site)));
    else if (type!.kind === "external") found = inStandardModule(binder, type!.name, query);
    // An installed crate's item may be public only within that crate, so the workspace's namesake goes first.
    if (isSettled(found) && from && isInstalled(from.unit) && !glob.unit.isLibrary) ofCrate ??= found;
    else if (isSettled(found)) return found;
    else
      fallback ??=
        found?.type!.kind === "external" && !found.type!.name.startsWith(STANDARD_MODULE) ? found : found && FOUND_EXTERNAL;
  }
  return ofCrate ?? fallback;
}

export function variantOf(binder: Binder, type: Decl, query: Query): Found | undefined {
  const variants = binder.declared(type.unit, type.ownScope, query.name).filter((decl) => decl.kind === "enum_member");
  return variants.length && query.meaning !== Meaning.macro ? foundDecls([bestFirst(binder, variants, query)[0]]) : undefined;
}

export function moduleAround({ unit, scope }: Site): Decl {
  let id = scope;
  while (unit.scopes[id].kind !== "module") id = unit.scopes[id].parent;
  return unit.ownerOf(id);
}

export function isStandardModule(name: string): boolean {
  return name.startsWith(STANDARD_MODULE);
}

/**
 * The stubs do not repeat the library's tree. A name is in the stub module that is named like the path's last module, or,
 * if it is a type's, at the top.
 */
export function inStandardModule(binder: Binder, module: string, query: Query): Found {
  if (!isStandardModule(module) || query.meaning === Meaning.macro) return FOUND_EXTERNAL;
  const { name } = query;
  const last = module.slice(STANDARD_MODULE.length);
  const found =
    inStubs(binder, `${STANDARD}.${last}`, query) ?? (isCapitalized(name) ? inStubs(binder, STANDARD, query) : undefined);
  if (found) return found;
  const isModule = query.meaning === Meaning.type && !isCapitalized(name);
  return foundType(external(!isModule ? name : name === "prelude" ? module : STANDARD_MODULE + name));
}

function inStubs(binder: Binder, namespace: string, query: Query): Found | undefined {
  const decl = binder
    .globals(FAMILY, namespace, query.name)
    .find(({ meaning, kind }) => meaning & query.meaning && kind !== "namespace");
  return decl && (decl.kind === "alias" ? throughImport(binder, decl, query.meaning) : foundDecls([decl]));
}

function macrosNamed(binder: Binder, { name }: Query): Decl[] {
  return binder
    .globals(FAMILY, MACROS, name)
    .flatMap((alias) => throughImport(binder, alias, Meaning.macro)?.candidates[0]?.decl ?? []);
}

/** `#[macro_use]` carries a macro to the rest of its crate, and an exported one to the crates that depend on it. */
function macroInSight(binder: Binder, query: Query): Found | undefined {
  const macros = macrosNamed(binder, query);
  if (!macros.length) return undefined;
  const crate = crateOf(binder, query.unit);
  const own = macros.filter(({ unit }) => crateOf(binder, unit) === crate);
  own.sort((a, b) => sharedFolders(b.unit.path, query.unit.path) - sharedFolders(a.unit.path, query.unit.path));
  if (own.length) return foundDecls([bestFirst(binder, own, query)[0]]);
  const root = binder.unit(crate);
  for (const alias of root ? binder.declared(root, 0, MACRO_IMPORT) : []) {
    const library = throughImport(binder, alias, Meaning.type)?.candidates[0]?.decl;
    const found = library && inModule(binder, library.unit, 0, query);
    if (isSettled(found)) return found;
  }
  return undefined;
}

function pathOfModule(module: Decl): string {
  return detailsOf(module).modulePath ?? "";
}

/** The path of the crate's root file. */
function crateOf(binder: Binder, unit: Unit): string {
  binder.touch(unit.decl(0));
  return pathOfModule(unit.decl(0)).split("::")[0];
}

/** Of declarations under different conditions, those that are built together with the site come first. */
export function bestFirst(binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  if (decls.length < 2) return decls;
  const order = (decl: Decl): number =>
    rankAt(binder, decl, site) * 2 + Number(decl.kind === "alias" && decl.meaning === Meaning.any);
  return [...decls].sort((a, b) => order(a) - order(b));
}

export function rankAt(binder: Binder, decl: Decl, site: Site): number {
  binder.touch(decl);
  const { flags } = site.unit.ownerOf(site.scope);
  const differences = decl.flags ^ flags;
  const isTestFirst = (flags & Flag.test) !== 0 && crateOf(binder, decl.unit) === crateOf(binder, site.unit);
  // Conditional code more likely means its conditional neighbour than the usual twin, but not every such namesake.
  const isNear = decl.unit === site.unit;
  const isOut = (flag: number, isRelative: boolean): number => Number(((isRelative ? differences : decl.flags) & flag) !== 0);
  return 4 * isOut(Flag.inactive, isNear) + 2 * isOut(Flag.conditional, isNear) + isOut(Flag.test, isTestFirst);
}
