// The modules that a file is built with: https://go.dev/ref/mod#workspaces and #go-mod-file-replace
import { folderOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Site } from "../../bind/unit.js";
import { type ModuleFile, parseModuleFile, type Replacement, replacementFor } from "./modules.js";

export interface BuildList {
  /** The folders of the main modules: the file's own first, then the others that its go.work file uses. */
  readonly mains: readonly string[];
  /** By module: what stands in for it. Only the main modules and go.work have a say. */
  readonly replaced: ReadonlyMap<string, Replacement>;
  /** By module: the `path@version` that is downloaded for it. */
  readonly versions: ReadonlyMap<string, string>;
}

const NO_BUILD: BuildList = { mains: [], replaced: new Map(), versions: new Map() };

export function moduleFile(binder: Binder, site: Site, path: string): ModuleFile {
  return binder.memo(site, `go ${path}`, parseModuleFile(path, ""), () => parseModuleFile(path, binder.files.read(path) ?? ""));
}

/** The folder of the go.mod file that a folder belongs to. */
export function moduleRoot(binder: Binder, folder: string): string | undefined {
  return foldersUpFrom(folder).find((above) => binder.files.has(joinPath(above, "go.mod")));
}

export function buildListAt(binder: Binder, site: Site): BuildList {
  const root = moduleRoot(binder, folderOf(site.unit.path));
  if (root === undefined) return NO_BUILD;
  return binder.memoByName(site, "build list", root, NO_BUILD, () => {
    // Git often ignores go.work, so it may not be listed.
    const path = foldersUpFrom(root)
      .map((above) => joinPath(above, "go.work"))
      .find((file) => binder.files.read(file) !== undefined);
    const nearest = path === undefined ? undefined : moduleFile(binder, site, path);
    // A module that it leaves out can only be built on its own.
    const work = nearest?.used.includes(root) ? nearest : undefined;
    const mains = [...new Set([root, ...(work?.used ?? [])])];
    const files = mains.map((folder) => moduleFile(binder, site, joinPath(folder, "go.mod")));
    const required = new Map(files.toReversed().flatMap((file) => [...file.required]));
    const replaced = new Map<string, Replacement>();
    for (const { replacements } of [...(work ? [work] : []), ...files]) {
      for (const { path } of replacements) {
        const chosen = replaced.get(path) ?? replacementFor(replacements, path, required.get(path));
        if (chosen) replaced.set(path, chosen);
      }
    }
    return { mains, replaced, versions: downloadsOf(required, replaced) };
  });
}

export function downloadsOf(required: ModuleFile["required"], replaced: BuildList["replaced"] = new Map()): Map<string, string> {
  const versions = new Map(Array.from(required, ([path, version]) => [path, `${path}@${version}`]));
  for (const [path, { download }] of replaced) {
    if (download) versions.set(path, download);
    else versions.delete(path);
  }
  return versions;
}
