// Finds the package that an import path names, through the workspace's go.mod files.
import { posix } from "node:path";
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { isInstalled } from "../../bind/installed.js";
import { sharedFolders } from "../../bind/names.js";
import { seesPath } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, foundType, moduleType, namespaceType } from "../../bind/types.js";
import type { Site, Unit } from "../../bind/unit.js";
import { Flag } from "../../facts/facts.js";
import { installedPackage } from "./installed.js";
import { parseModuleFile, STANDARD_MODULE } from "./modules.js";

export const BUILTIN_STUB = "stub:go/builtin.go";
/** The mode of the module node that is the import's reference. It leads to one file, which stands for the package. */
export const FILE_MODE = "file";

interface Module {
  readonly path: string;
  readonly folder: string;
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
  const folders = isInstalled(site.unit) ? [] : foldersOf(binder, importPath, site);
  const unit =
    folders.map((folder) => leadingFile(binder, folder, site)).find(Boolean) ??
    binder.libraryUnit("go", `stub:go/${importPath}.go`) ??
    installedPackage(binder, importPath, site);
  if (!unit) return FOUND_EXTERNAL;
  return foundType(mode === FILE_MODE ? moduleType(unit) : namespaceType(unit.scopes[0].namespace!));
}

/** Whether the workspace holds the source of Go's own library. */
export function isStandardLibrary(binder: Binder): boolean {
  return binder.files.named("go.mod").some((file) => modulesIn(binder, file).some(({ path }) => !path));
}

function foldersOf(binder: Binder, importPath: string, site: Site): string[] {
  const modules = binder.memo<readonly Module[]>(site, "go modules", [], () =>
    binder.files.named("go.mod").flatMap((file) => modulesIn(binder, file)),
  );
  if (importPath.startsWith(".")) return [joinPath(folderOf(site.unit.path), importPath)];
  if (!modules.length) {
    // Without go.mod, the workspace lies somewhere along the import path.
    const parts = importPath.split("/");
    return parts
      .flatMap((part, i) => (part === binder.build.name && i ? [parts.slice(i + 1).join("/")] : []))
      .concat(parts[0].includes(".") ? [importPath, `src/${importPath}`] : []);
  }
  const nearness = ({ folder }: Module): number => sharedFolders(`${folder}/`, site.unit.path);
  return modules
    .filter(({ path }) => !path || importPath === path || importPath.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length || nearness(b) - nearness(a))
    .map(({ path, folder }) => joinPath(folder, importPath.slice(path.length)))
    .filter((folder) => seesPath(binder, site.unit, folder));
}

/** The module itself, and those that it replaces with folders. A go.work file only lists modules that are found anyway. */
function modulesIn(binder: Binder, file: string): readonly Module[] {
  const folder = folderOf(file);
  const { path, replaced } = parseModuleFile(file, binder.files.read(file) ?? "");
  if (path === undefined) return replaced;
  // The standard library's packages have no prefix.
  return path === STANDARD_MODULE
    ? [
        { path: "", folder },
        { path: "", folder: joinPath(folder, "vendor") },
      ]
    : [{ path, folder }, ...replaced];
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
