// Finds impls in installed crates, which publish nothing. An impl lies in the crate of its type or in that of its trait.
import type { Binder } from "../../../bind/binder.js";
import { resolve } from "../../../bind/evaluate.js";
import { type InstalledFiles, isInstalled } from "../../../bind/installed.js";
import { instance, type Type } from "../../../bind/types.js";
import { addTo, type Decl, type Site, type Unit } from "../../../bind/unit.js";
import { NO_SCOPE, type ScopeId } from "../../../facts/facts.js";
import { type Crate, crateHolding, sourcesOf } from "../crates/installed.js";

const HEADER = /^[ \t]*(?:unsafe\s+)?impl\b([^{;]{1,2000})\{/gm;
const NO_DECLS: readonly Decl[] = [];
/** In place of a type whose name the header does not tell: a parameter, a slice, a tuple, or what a macro fills in. */
const UNTOLD = "?";

export function isInstalledType(type: Type | undefined): type is Type & { readonly decl: Decl } {
  return type?.kind === "instance" && isInstalled(type.decl.unit);
}

/** The impls that an installed type's own crate has for it. */
export function implsOfInstalledType(binder: Binder, type: Type): readonly Decl[] {
  const own = type.kind === "intersection" ? type.members[0] : type;
  return isInstalledType(own) ? blocksIn(binder, own.decl, own.decl.name, [own.decl.name]) : NO_DECLS;
}

/** The impls filed under a name, among which are those that an installed trait's own crate has for it. */
export function implsBesideTrait(binder: Binder, trait: Type, filed: string): readonly Decl[] {
  if (!filed || !isInstalledType(trait)) return NO_DECLS;
  const keys = [filed, UNTOLD].map((name) => `${trait.decl.name} for ${name}`);
  return blocksIn(binder, trait.decl, filed, keys);
}

/** The installed traits that a site's modules import, which may give methods to any type. */
export function importedTraits(binder: Binder, { unit, scope }: Site): readonly Type[] {
  if (unit.isLibrary) return [];
  const traits: Type[] = [];
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    const { kind } = unit.scopes[id];
    if (kind !== "module") continue;
    const find = (): Type[] => [...new Set(traitsIn(binder, unit, id, new Set()))].map((decl) => instance(decl));
    return binder.memo({ unit }, `rust traits ${id} ${unit.path}`, traits, find);
  }
  return traits;
}

function traitsIn(binder: Binder, unit: Unit, scope: ScopeId, seen: Set<Decl>): Decl[] {
  return binder.contents(unit.ownerOf(scope)).flatMap((decl) => {
    const isImport = decl.kind === "wildcard" || (decl.kind === "alias" && /^[A-Z_]/.test(decl.name));
    if (isImport) binder.touch(decl);
    const meant = isImport ? resolve(binder, unit, decl.value).candidates[0]?.decl : decl;
    if (decl.kind !== "wildcard") return meant?.kind === "interface" && isInstalled(meant.unit) ? meant : [];
    // Following every glob of a library would read all of it.
    if (!meant || seen.has(meant) || (meant.unit.isLibrary && unit.name(decl.value) !== "prelude")) return [];
    return traitsIn(binder, meant.unit, meant.ownScope, seen.add(meant));
  });
}

function blocksIn(binder: Binder, { unit, site }: Decl, filed: string, keys: readonly string[]): readonly Decl[] {
  const crate = crateHolding(binder.installed, unit.path);
  if (!crate) return NO_DECLS;
  return binder.memo(site, `rust impls ${keys[0]} in ${crate.folder}`, NO_DECLS, () => {
    const index = headersOf(binder.installed, crate);
    return [...new Set(keys.flatMap((key) => index.get(key) ?? []))].flatMap(
      (path) =>
        binder
          .unit(path)
          ?.declsWithName(filed)
          .filter(({ kind }) => kind === "extension") ?? [],
    );
  });
}

/** From `Type` and `Trait for Type` to files. Searching a crate's text takes a fraction of parsing it. */
function headersOf(installed: InstalledFiles, crate: Crate): ReadonlyMap<string, readonly string[]> {
  return installed.memo(`rust headers ${crate.folder}`, () => {
    const index = new Map<string, string[]>();
    for (const path of sourcesOf(installed, crate)) {
      const keys = Array.from((installed.read(path) ?? "").matchAll(HEADER), ([, header]) => keysOf(header));
      for (const key of new Set(keys.flat())) addTo(index, key, path);
    }
    return index;
  });
}

function keysOf(header: string): string[] {
  let depth = 0;
  let generics = "";
  let plain = "";
  for (const part of header.replaceAll("->", "").split(/([<>])/)) {
    if (part === "<" || part === ">") depth += part === "<" ? 1 : -1;
    else if (!depth) plain += `${part} `;
    else if (depth === 1 && !plain.trim()) generics += `${part} `;
  }
  const [type, trait] = plain
    .split(/\bwhere\b/)[0]
    .split(/\bfor\b/)
    .map((part) => /(?<![$\w])(\w+)\s*$/.exec(part.split("+")[0])?.[1] ?? UNTOLD)
    .reverse();
  const isParameter = generics.split(",").some((parameter) => parameter.split(":")[0].trim() === type);
  const name = isParameter ? UNTOLD : type;
  return trait ? [name, `${trait} for ${name}`] : [name];
}
