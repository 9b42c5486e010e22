// Finds the package that an import path names, through the workspace's go.mod files.
import { posix } from "node:path";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { isInstalled } from "../../bind/installed.js";
import { sharedFolders } from "../../bind/names.js";
import { seesPath } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, foundType, moduleType, namespaceType } from "../../bind/types.js";
import type { Site, Unit } from "../../bind/unit.js";
import { Flag } from "../../facts/facts.js";
import { buildListAt, moduleFile, moduleRoot } from "./build-list.js";
import { installedPackage } from "./installed.js";
import { isUnder, type ModuleFile, parseModuleFile, STANDARD_MODULE, standInsOf } from "./modules.js";

export const BUILTIN_STUB = "stub:go/builtin.go";
/** The mode of the module node that is the import's reference. It leads to one file, which stands for the package. */
export const FILE_MODE = "file";

/** The first steps of the standard library's import paths. */
const STANDARD_ROOTS: ReadonlySet<string> = new Set(
  `archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go hash html image
  index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings structs sync syscall testing
  text time unicode unique unsafe weak`.split(/\s+/),
);

interface Module {
  readonly path: string;
  readonly folder: string;
  readonly isStandIn?: boolean;
}

/** A folder may hold two packages, its own and that of its external tests. No identifier can spell this name. */
export function packageNamespace(folder: string, name: string): string {
  return `/${folder}:${name}`;
}

/** The name that a package has by convention: `yaml` for `gopkg.in/yaml.v3`, `redis` for `…/go-redis/v9`. */
export function usualPackageName(importPath: string): string {
  return posix
    .basename(importPath.replace(/[/.]v\d+$/, ""))
    .replace(/^go-|[-.]go$/g, "")
    .replace(/\W/g, "");
}

export function resolvePackage(binder: Binder, importPath: string, site: Site, mode: string): Found {
  const folders = isInstalled(site.unit)
    ? []
    : binder.memoByName(site, `folders from ${folderOf(site.unit.path)}`, importPath, [], () =>
        foldersOf(binder, importPath, site),
      );
  const unit =
    folders.map((folder) => leadingFile(binder, folder, site)).find(Boolean) ??
    binder.libraryUnit("go", `stub:go/${importPath}.go`) ??
    installedPackage(binder, importPath, site);
  if (!unit) return FOUND_EXTERNAL;
  return foundType(mode === FILE_MODE ? moduleType(unit) : namespaceType(unit.scopes[0].namespace!));
}

/** Whether the workspace holds the source of Go's own library. */
export function isStandardLibrary(binder: Binder): boolean {
  return binder.files
    .named("go.mod")
    .some((file) => parseModuleFile(file, binder.files.read(file) ?? "").path === STANDARD_MODULE);
}

function foldersOf(binder: Binder, importPath: string, site: Site): string[] {
  const modules = binder.memo<readonly Module[]>(site, "go modules", [], () => {
    const files = binder.files.named("go.mod").map((file) => ({ root: folderOf(file), ...moduleFile(binder, site, file) }));
    const standIns = standInsOf(files);
    return files.flatMap((file) =>
      modulesAt(file.root, file).map((module) => ({ ...module, isStandIn: standIns.has(file.root) })),
    );
  });
  if (importPath.startsWith(".")) return [joinPath(folderOf(site.unit.path), importPath)];
  const parts = importPath.split("/");
  const isStandard = STANDARD_ROOTS.has(parts[0]);
  if (!modules.length) {
    // Without go.mod, the workspace lies somewhere along the import path.
    return parts
      .flatMap((part, i) => (part === binder.build.name && i && !isStandard ? [parts.slice(i + 1).join("/")] : []))
      .concat(parts[0].includes(".") ? [importPath, `src/${importPath}`] : []);
  }
  const { mains, replaced } = buildListAt(binder, site);
  const fitting = modules.filter(({ path }) => !path || (isUnder(importPath, path) && !(isStandard && parts.length === 1)));
  const isMain = ({ folder }: Module): boolean => mains.includes(folder);
  const nearness = ({ folder }: Module): number => sharedFolders(`${folder}/`, site.unit.path);
  const replacing = foldersUpFrom(importPath).flatMap((path) => {
    const folder = replaced.get(path)?.folder;
    return folder === undefined ? [] : { path, folder };
  });
  const others = fitting
    .filter((module) => !isMain(module) && !module.isStandIn && !replaced.has(module.path))
    .sort((a, b) => nearness(b) - nearness(a));
  return [...fitting.filter(isMain), ...replacing, ...others]
    .sort((a, b) => b.path.length - a.path.length)
    .flatMap(({ path, folder }) => {
      const inner = joinPath(folder, importPath.slice(path.length));
      // A folder with a go.mod of its own is no part of the module around it.
      const isOwn = !path || moduleRoot(binder, inner) === moduleRoot(binder, folder);
      return isOwn && seesPath(binder, site.unit, inner) ? inner : [];
    });
}

function modulesAt(folder: string, { path }: ModuleFile): readonly Module[] {
  if (path === undefined) return [];
  // The standard library's packages have no prefix.
  return path === STANDARD_MODULE
    ? [
        { path: "", folder },
        { path: "", folder: joinPath(folder, "vendor") },
      ]
    : [{ path, folder }];
}

/** The file that stands for a folder's package: the one named after it, if there is one. */
function leadingFile(binder: Binder, folder: string, site: Site): Unit | undefined {
  return binder.memoByName<Unit | undefined>(site, "package", folder, undefined, () => {
    const paths = binder.files.inFolder(folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
    const preferred = joinPath(folder, `${posix.basename(folder)}.go`);
    let inactive: Unit | undefined;
    for (const path of paths.includes(preferred) ? [preferred, ...paths] : paths) {
      const unit = binder.unit(path);
      if (!unit) continue;
      binder.touch(unit.decl(0));
      if (unit.scopes[0].namespace!.endsWith(":main")) continue;
      if (!unit.decl(0).is(Flag.inactive)) return unit;
      inactive ??= unit;
    }
    return inactive;
  });
}
