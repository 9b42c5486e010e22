// Finds the file that an import names, as Python would with the project's own folders on its path.
import { posix } from "node:path";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { isInstalledPath } from "../../bind/installed.js";
import { sharedFolders } from "../../bind/names.js";
import { seesPath } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType, namespaceType, type Type } from "../../bind/types.js";
import { addTo, type Site } from "../../bind/unit.js";
import { sitePackages } from "./environment.js";
import { MANIFESTS } from "./projects.js";

const SOURCE_FOLDERS = ["src", "lib"];
/** A folder without `__init__.py` is a namespace whose name is its path after this. */
const FOLDER_MARK = "/";
const NO_FOLDERS: readonly string[] = [];

export function resolveModule(binder: Binder, specifier: string, site: Site): Found {
  const dots = specifier.length - specifier.replace(/^\.+/, "").length;
  const parts = specifier.slice(dots).split(".").filter(Boolean);
  const folder = folderOf(site.unit.path);
  const missing = site.unit.isLibrary ? FOUND_EXTERNAL : FOUND_UNKNOWN;
  if (dots) return moduleAt(binder, joinPath(folder, ...Array<string>(dots - 1).fill(".."), ...parts)) ?? missing;
  const stub = binder.libraryUnit("python", `stub:python/${specifier}.pyi`);
  const outside = (): Found => (stub ? foundType(moduleType(stub)) : (installedModule(binder, parts, site) ?? FOUND_EXTERNAL));
  if (site.unit.isLibrary) return outside();
  return binder.memo(site, `python module ${folder} ${specifier}`, FOUND_UNKNOWN, () => {
    const tops = [
      ...importRoots(binder, folder).map((root) => joinPath(root, parts[0])),
      ...projectPackages(binder, parts[0], site).filter((top) => seesPath(binder, site.unit, top)),
    ];
    const found = tops.flatMap((top) => moduleAt(binder, joinPath(top, ...parts.slice(1))) ?? []);
    // A plain folder is a package only if no real one has its name, the standard library's included.
    return found.find(({ type }) => type!.kind === "module") ?? (stub ? outside() : (found[0] ?? outside()));
  });
}

/** A package's stubs are preferred to its code, wherever they have the module. */
function installedModule(binder: Binder, [top, ...rest]: readonly string[], site: Site): Found | undefined {
  const store = site.unit.isStandard ? undefined : sitePackages(binder, site);
  if (store === undefined) return undefined;
  return moduleAt(binder, joinPath(store, `${top}-stubs`, ...rest)) ?? moduleAt(binder, joinPath(store, top, ...rest));
}

/** A module that is a member of its package without being imported there. */
export function submodule(binder: Binder, holder: Type, name: string): Found | undefined {
  if (holder.kind === "namespace") return moduleAt(binder, joinPath(holder.name.slice(FOLDER_MARK.length), name));
  if (holder.kind !== "module") return undefined;
  const { path, isStandard } = holder.unit;
  if (!isStandard) return /(^|\/)__init__\.pyi?$/.test(path) ? moduleAt(binder, joinPath(folderOf(path), name)) : undefined;
  const stub = binder.libraryUnit("python", path.replace(/\.pyi$/, `.${name}.pyi`));
  return stub ? foundType(moduleType(stub)) : FOUND_EXTERNAL;
}

function moduleAt(binder: Binder, path: string): Found | undefined {
  const extensions = isInstalledPath(path) ? [".pyi", ".py"] : [".py", ".pyi"];
  for (const file of extensions.flatMap((extension) => [joinPath(path, `__init__${extension}`), path + extension])) {
    const unit = binder.unit(file);
    if (unit) return foundType(moduleType(unit));
  }
  return binder.files.hasFolder(path) ? foundType(namespaceType(FOLDER_MARK + path)) : undefined;
}

/** The folders above a file that are not packages themselves, nearest first, each with its `src` and `lib`. */
function importRoots(binder: Binder, folder: string): string[] {
  const isPackage = (path: string): boolean => binder.files.has(joinPath(path, "__init__.py"));
  const roots = foldersUpFrom(folder).filter((path) => !isPackage(path));
  const sources = roots.flatMap((root) => SOURCE_FOLDERS.map((name) => joinPath(root, name)));
  return [...roots, ...sources.filter((path) => binder.files.hasFolder(path) && !isPackage(path))];
}

/** The packages of that name that the workspace's projects would install, nearest first. */
function projectPackages(binder: Binder, name: string, site: Site): readonly string[] {
  const packages = binder.memo(site, "python packages", new Map<string, string[]>(), () => {
    const byName = new Map<string, string[]>();
    const folders = new Set(binder.files.named("__init__.py").map(folderOf));
    const projects = new Set(MANIFESTS.flatMap((manifest) => binder.files.named(manifest).map(folderOf)));
    for (const folder of folders) {
      const root = folderOf(folder);
      const isInstalled = projects.has(root) || (SOURCE_FOLDERS.includes(posix.basename(root)) && projects.has(folderOf(root)));
      // The workspace may itself be a package.
      if (!folder) addTo(byName, binder.build.name, folder);
      else if (!folders.has(root) && isInstalled) addTo(byName, posix.basename(folder), folder);
    }
    return byName;
  });
  const here = `${folderOf(site.unit.path)}/`;
  return packages.get(name)?.toSorted((a, b) => sharedFolders(`${b}/`, here) - sharedFolders(`${a}/`, here)) ?? NO_FOLDERS;
}
