// Dart's libraries: a file with its parts, found by a relative URI or through the workspace's pubspec.yaml files.
import type { Binder } from "../../bind/binder.js";
import { typeOf } from "../../bind/evaluate.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { type Query, sharedFolders, throughAliases, throughWildcards } from "../../bind/names.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType } from "../../bind/types.js";
import { addTo, type Decl, type Site, type Unit } from "../../bind/unit.js";
import { Flag, WILDCARD } from "../../facts/facts.js";
import { detailsOf } from "./details.js";
import { PARTS } from "./extractor.js";

export function resolveModule(binder: Binder, uri: string, site: Site): Found {
  const [, name, rest] = /^package:([^/]+)\/(.+)/.exec(uri) ?? [];
  const nearness = (folder: string): number => sharedFolders(`${folder}/`, site.unit.path);
  const folder = packagesOf(binder, site)
    .get(name)
    ?.toSorted((a, b) => nearness(b) - nearness(a))[0];
  if (folder === undefined && uri.includes(":")) return FOUND_EXTERNAL;
  const unit = binder.unit(folder === undefined ? joinPath(folderOf(site.unit.path), uri) : joinPath(folder, "lib", rest));
  return unit ? foundType(moduleType(unit)) : FOUND_UNKNOWN;
}

/** The folders of the packages, by name. */
function packagesOf(binder: Binder, site: Site): ReadonlyMap<string, readonly string[]> {
  return binder.memo(site, "dart packages", new Map<string, string[]>(), () => {
    const packages = new Map<string, string[]>();
    for (const path of binder.files.named("pubspec.yaml")) {
      const name = /^name\s*:\s*["']?(\w+)/m.exec(binder.files.read(path) ?? "")?.[1];
      if (name) addTo(packages, name, folderOf(path));
    }
    return packages;
  });
}

/** The file that has this one as a part, or else this one. */
export function libraryOf(binder: Binder, unit: Unit): Unit {
  return binder.globals("dart", PARTS, unit.path)[0]?.unit ?? unit;
}

/** What the files of the query's library declare at their top, private names included. */
export function declaredInLibrary(binder: Binder, query: Query): Found | undefined {
  const library = libraryOf(binder, query.unit);
  const parts = binder
    .declared(library, 0, WILDCARD)
    .filter((wildcard) => (binder.touch(wildcard), detailsOf(wildcard).isPart))
    .map((wildcard) => typeOf(binder, library, wildcard.value))
    .flatMap((type) => (type.kind === "module" ? [type.unit] : []));
  const decls = [library, ...parts].flatMap((unit) => binder.declared(unit, 0, query.name));
  return throughAliases(binder, decls, query.meaning);
}

/** What the query's library imports without a prefix. An export brings nothing into scope. */
export function importedByLibrary(binder: Binder, query: Query): Found | undefined {
  const wildcards = binder.declared(libraryOf(binder, query.unit), 0, WILDCARD);
  const imports = wildcards.filter((wildcard) => !wildcard.is(Flag.exported));
  return throughWildcards(binder, imports, { ...query, seen: undefined });
}

/** Whether a name is the prefix of imports that all lead outside the workspace. */
export function isLibraryPrefix(binder: Binder, { candidates }: Found): boolean {
  const prefix = candidates[0]?.decl;
  if (prefix?.kind !== "namespace") return false;
  return binder
    .declared(prefix.unit, prefix.ownScope, WILDCARD)
    .every((wildcard) => typeOf(binder, wildcard.unit, wildcard.value).kind === "external");
}

export function wildcardTakes(binder: Binder, wildcard: Decl, name: string): boolean {
  binder.touch(wildcard);
  const { shown, hidden } = detailsOf(wildcard);
  return (shown?.includes(name) ?? true) && !hidden?.includes(name);
}
