// Plain names, and which scripts' globals a file sees.
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import { lookUpLexically, nearestFirst, type Query } from "../../../bind/names.js";
import { type Found, FOUND_UNKNOWN, foundDecls, foundType, namespaceType } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, Meaning, WILDCARD } from "../../../facts/facts.js";
import { GLOBAL_OBJECTS, NAMESPACE_MEANING } from "../conventions.js";
import { isCompiled, isLeftOut } from "../resolution/left-out.js";
import { asSeenBy } from "./members.js";
import { wholeModule } from "./modules.js";

export function lookUpName(binder: Binder, query: Query): Found | undefined {
  const { unit, name, meaning } = query;
  // `export *` passes names on without bringing them into scope.
  if (unit.hasWildcards) query.seen = new Set(unit.named(0, WILDCARD));
  const found = lookUpLexically(binder, query);
  if (found) return asSeenBy(binder, withNamespace(binder, found, query), query);
  if (meaning === NAMESPACE_MEANING) return lookUpName(binder, { ...query, meaning: Meaning.any });
  if (name === "exports") return wholeModule(binder, unit);
  if (GLOBAL_OBJECTS.has(name)) return foundType(namespaceType(""));
  // Doc comments often name the workspace's own types without importing them.
  return meaning === Meaning.type && unit.language.name === "javascript" ? FOUND_UNKNOWN : undefined;
}

/** A global function or class comes without the namespace that merges with it. */
function withNamespace(binder: Binder, found: Found, { name, meaning }: Query): Found {
  const decl = found.candidates[0]?.decl;
  if (!decl || decl.unit.isLibrary || decl.unit.scopes[decl.scope].namespace === undefined) return found;
  const merged = binder
    .declared(decl.unit, decl.scope, name)
    .filter((other) => other.kind === "namespace" && other.meaning & meaning);
  return merged.length ? { candidates: [...found.candidates, ...foundDecls(merged).candidates] } : found;
}

/** Interfaces add up. Of anything else, a site means its own file's, the standard one, or the nearest in its package. */
export function chooseGlobals(binder: Binder, all: readonly Decl[], site: Site): readonly Decl[] {
  const decls = all.every(({ unit }) => unit.isLibrary) ? all : inProgram(binder, all, site);
  if (decls.every((decl) => decl.unit.isLibrary || decl.unit === site.unit)) {
    const own = decls.filter((decl) => decl.unit === site.unit);
    return own.length && !own.some((decl) => decl.is(Flag.partial)) ? own : decls;
  }
  const seen = decls.filter((decl) => decl.unit.isLibrary || decl.is(Flag.partial) || isInSight(binder, decl, site));
  const first =
    seen.find(({ unit }) => unit === site.unit) ?? seen.find(({ unit }) => unit.isLibrary) ?? nearestFirst(seen, site)[0];
  const others = seen.filter(
    (decl) => decl !== first && (decl.unit === first.unit || (decl.is(Flag.partial) && first.is(Flag.partial))),
  );
  return first ? [first, ...others] : seen;
}

/** The scripts that are left out see and merge with each other. A file that no project holds falls back on them. */
function inProgram(binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  const left = decls.filter(({ unit }) => isLeftOut(binder, unit));
  if (!left.length) return decls;
  const others = decls.filter((decl) => !left.includes(decl));
  return isLeftOut(binder, site.unit) || (!others.length && !isCompiled(binder, site.unit)) ? left : others;
}

function isInSight(binder: Binder, { unit }: Decl, site: Site): boolean {
  if (unit.path.endsWith(".d.ts") || unit.scopes[0].namespace === undefined) return true;
  const root = foldersUpFrom(folderOf(unit.path)).find((folder) => binder.files.has(joinPath(folder, "package.json")));
  return !root || site.unit.path.startsWith(`${root}/`);
}
