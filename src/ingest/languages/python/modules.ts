// Finds the file that an import names, as Python would with the project's own folders on its path.
// https://docs.python.org/3/reference/import.html
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { isInstalledPath } from "../../bind/installed.js";
import { projectOf } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType, namespaceType, type Type } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { detailsOf } from "./details.js";
import { sitePackages } from "./environment.js";
import type { Placement } from "./packaging.js";
import { normalized } from "./projects.js";
import { dottedNamesOf, pathUnder, projectsWith, roleOf, searchPathOf } from "./search-path.js";
import { isStandardModule, PRELOADED_MODULES } from "./standard-modules.js";

/**
 * Folders without `__init__.py` are a namespace. Its name is the paths of its portions, each after this mark, and before them
 * its dotted name where it was imported by one.
 */
const PORTION = "\0";

export function resolveModule(binder: Binder, specifier: string, site: Site): Found {
  const { unit } = site;
  if (specifier[0] === ".") return relativeModule(binder, specifier, site) ?? (unit.isLibrary ? FOUND_EXTERNAL : FOUND_UNKNOWN);
  if (unit.isLibrary) return outsideModule(binder, specifier, site) ?? FOUND_EXTERNAL;
  const role = roleOf(unit);
  const [top] = specifier.split(".", 1);
  const { first, likely, last, spelling } = searchPathOf(binder, unit, role);
  // `import yaml` in yaml.py is never meant as an import of itself.
  const isOwnName = unit.path.endsWith(`${top}.py`) || unit.path.endsWith(".ipynb");
  const among = (places: readonly Placement[]): Found | undefined =>
    moduleAmong(
      binder,
      specifier,
      places.filter((place) => `${pathUnder(place, top)}.py` !== unit.path),
    );
  // Most imports end here, and most folders of a project have the same path.
  const near = binder.memoByName(site, isOwnName ? `python module of ${unit.path}` : spelling, specifier, FOUND_UNKNOWN, () => {
    if (!isStandardModule(top)) return among(likely) ?? FOUND_UNKNOWN;
    // The standard library's own source is the one place where these are files on the path.
    const isLibrary = ({ folder: root }: Placement): boolean =>
      ["os.py", "site.py"].every((name) => binder.files.has(joinPath(root, name)));
    const own = among([...(PRELOADED_MODULES.has(top) ? [] : first), ...likely.filter(isLibrary)]);
    return (isModule(own) ? own : outsideModule(binder, specifier, site)) ?? FOUND_EXTERNAL;
  });
  if (isModule(near) || isStandardModule(top)) return near;
  return binder.memo(
    site,
    `python module ${role} ${isOwnName ? unit.path : folderOf(unit.path)} ${specifier}`,
    FOUND_UNKNOWN,
    () => {
      const own = among([...likely, ...projectsWith(binder, unit, top)]);
      if (isModule(own)) return own!;
      // A plain folder is a package only if no real one has its name.
      const outside = outsideModule(binder, specifier, site);
      if (isModule(outside)) return outside!;
      const isRequired = last.length > 0 && projectOf(binder, unit)?.packages.has(normalized(top));
      const found = [own, outside].flatMap((one) => one?.type ?? []);
      return found.length
        ? namespaceOf(specifier, found.flatMap(portionsOf))
        : ((isRequired ? undefined : among(last)) ?? FOUND_EXTERNAL);
    },
  );
}

const isModule = (found: Found | undefined): boolean => found?.type!.kind === "module";
const portionsOf = (type: Type): string[] => (type.kind === "namespace" ? type.name.split(PORTION).slice(1) : []);
const namespaceOf = (name: string, portions: Iterable<string>): Found =>
  foundType(namespaceType([name, ...new Set(portions)].join(PORTION)));

/** The first real module of that name, or else a namespace of all the folders that have it. */
function moduleAmong(binder: Binder, name: string, places: readonly Placement[]): Found | undefined {
  const found = firstAt(binder, new Set(places.flatMap((place) => pathUnder(place, name) ?? [])), name);
  return found ?? (places.some((place) => place.name.startsWith(`${name}.`)) ? namespaceOf(name, []) : undefined);
}

function firstAt(binder: Binder, paths: Iterable<string>, name: string = ""): Found | undefined {
  const portions: string[] = [];
  for (const path of paths) {
    const extensions = isInstalledPath(path) ? [".pyi", ".py"] : [".py", ".pyi"];
    for (const file of extensions.flatMap((extension) => [joinPath(path, `__init__${extension}`), path + extension])) {
      const unit = binder.unit(file);
      if (unit) return foundType(moduleType(unit));
    }
    if (binder.files.hasFolder(path)) portions.push(path);
  }
  return portions.length ? namespaceOf(name, portions) : undefined;
}

/** What is not beside the file may lie in another portion of its namespace. */
function relativeModule(binder: Binder, specifier: string, site: Site): Found | undefined {
  const rest = specifier.replace(/^\.+/, "");
  const folder = joinPath(folderOf(site.unit.path), ...Array<string>(specifier.length - rest.length - 1).fill(".."));
  const found = firstAt(binder, [joinPath(folder, ...rest.split("."))]);
  if (isModule(found) || site.unit.isLibrary) return found;
  const [name] = dottedNamesOf(binder, site.unit, folder);
  const spread = name ? resolveModule(binder, rest ? `${name}.${rest}` : name, site) : FOUND_EXTERNAL;
  const portions = portionsOf(spread.type!);
  if (found) return portionsOf(found.type!).some((portion) => portions.includes(portion)) ? spread : found;
  return spread.type!.kind === "external" ? undefined : spread;
}

/** A package's stubs are preferred to its code, wherever they have the module. */
function outsideModule(binder: Binder, specifier: string, site: Site): Found | undefined {
  const stub = binder.libraryUnit("python", `stub:python/${specifier}.pyi`);
  if (stub) return foundType(moduleType(stub));
  const [top, ...rest] = specifier.split(".");
  const store = site.unit.isStandard || isStandardModule(top) ? undefined : sitePackages(binder, site);
  if (store === undefined) return undefined;
  return firstAt(binder, [joinPath(store, `${top}-stubs`, ...rest), joinPath(store, top, ...rest)]);
}

/** A module that is a member of its package without being imported there. */
export function submodule(binder: Binder, holder: Type, name: string, site: Site): Found | undefined {
  const byName = (outer: string | undefined): Found | undefined => {
    const found = outer && !site.unit.isLibrary ? resolveModule(binder, `${outer}.${name}`, site) : undefined;
    return found?.type!.kind === "module" || found?.type!.kind === "namespace" ? found : undefined;
  };
  if (holder.kind === "namespace") {
    const [outer, ...portions] = holder.name.split(PORTION);
    const paths = portions.map((portion) => joinPath(portion, name));
    return firstAt(binder, paths, outer && `${outer}.${name}`) ?? byName(outer);
  }
  if (holder.kind !== "module") return undefined;
  const { path, isStandard } = holder.unit;
  if (isStandard) {
    const stub = binder.libraryUnit("python", path.replace(/\.pyi$/, `.${name}.pyi`));
    return stub ? foundType(moduleType(stub)) : FOUND_EXTERNAL;
  }
  if (!/(^|\/)__init__\.pyi?$/.test(path)) return undefined;
  const found = firstAt(binder, [joinPath(folderOf(path), name)]);
  if (found || holder.unit.isLibrary) return found;
  const file = holder.unit.decl(0);
  binder.touch(file);
  const outer = detailsOf(file).extendsPath ? dottedNamesOf(binder, holder.unit, path)[0] : undefined;
  return byName(outer);
}
