// Finds packages in a module's vendor folder and in the module cache, and the few files of one that declare a name.
import os from "node:os";
import { delimiter } from "node:path";
import { folderOf, nameOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { type Dependencies, isInstalled, isInstalledPath } from "../../bind/installed.js";
import { addTo, type Site, type Unit } from "../../bind/unit.js";
import { type BuildList, buildListAt, downloadsOf, moduleFile } from "./build-list.js";
import { isUnder } from "./modules.js";

const VENDOR = "vendor";
const VENDOR_LIST = "modules.txt";
/** As gofmt lays them out: a method with its receiver's type, a function, a group in brackets, or the names of one declaration. */
const DECLARATION =
  /^func ?\((?:\w+ )?\*?(\w+)|^func (\w+)|^(?:type|var|const) ?\(([^]*?)^\)|^(?:type|var|const) (\w+(?:, \w+)*)/gm;
const IN_GROUP = /^\t(\w+(?:, \w+)*)/gm;
/** Marks a name as that of a receiver's type. */
const RECEIVER = ".";
/** Among a package's names, the files that belong to it. */
const ALL_FILES = "";

export const dependencies: Dependencies = {
  installer: "go mod download",
  isInstalled: (binder, name, site) => {
    const folder = installedFolder(binder, name, site);
    return folder !== undefined && binder.installed.entries(folder).size > 0;
  },
  packageOf(binder, { path }) {
    const cached = /\/mod\/(.+?)@([^/]+)\//.exec(path);
    if (cached) return { name: cached[1].replace(/!(\w)/g, (_, letter: string) => letter.toUpperCase()), version: cached[2] };
    const [, vendor, inner] = /^(.*\/vendor)\/(.*)/.exec(path) ?? [];
    const listed = (binder.files.read(`${vendor}/${VENDOR_LIST}`) ?? "").matchAll(/^# (\S+) (v\S+)/gm);
    return Array.from(listed, ([, name, version]) => ({ name, version })).findLast(({ name }) => inner.startsWith(`${name}/`));
  },
  declaring(binder, namespace, name) {
    const folder = namespace.slice(1, namespace.lastIndexOf(":"));
    return isInstalledPath(folder) ? filesWith(binder, folder, name) : [];
  },
  extending: (binder, { unit, name }) => filesWith(binder, folderOf(unit.path), RECEIVER + name),
};

/** The file that stands for an installed package. It is the shortest, since it is opened only for the package's name. */
export function installedPackage(binder: Binder, importPath: string, site: Site): Unit | undefined {
  const folder = installedFolder(binder, importPath, site);
  const path = folder && namesOf(binder, folder).get(ALL_FILES)?.[0];
  return path ? binder.unit(path) : undefined;
}

function installedFolder(binder: Binder, importPath: string, site: Site): string | undefined {
  const { installed, files } = binder;
  const { path } = site.unit;
  if (!/^[\w-]+\.[\w.-]+(?:\/[\w~+-][\w.~+-]*)*$/.test(importPath)) return undefined;
  if (isInstalled(site.unit)) {
    const vendor = /^.*\/vendor(?=\/)/.exec(path)?.[0];
    if (vendor && files.has(`${vendor}/${VENDOR_LIST}`)) return `${vendor}/${importPath}`;
    const root = /^.*@[^/]+/.exec(path)![0];
    const module = moduleFile(binder, site, `${root}/go.mod`);
    const own = module.path ?? dependencies.packageOf(binder, site.unit)?.name;
    return (
      inCache(binder, downloadsOf(module.required), importPath, true) ??
      (isUnder(importPath, own) ? root + importPath.slice(own!.length) : undefined)
    );
  }
  const roots = foldersUpFrom(folderOf(path)).filter((folder) =>
    ["go.mod", "go.work"].some((name) => files.has(joinPath(folder, name))),
  );
  for (const root of roots) {
    const vendor = installed.locate({ place: joinPath(root, VENDOR), mark: VENDOR_LIST, within: VENDOR });
    if (vendor && files.hasFolder(`${vendor}/${importPath}`)) return `${vendor}/${importPath}`;
  }
  return inCache(binder, buildListAt(binder, site).versions, importPath, false);
}

function inCache(binder: Binder, versions: BuildList["versions"], importPath: string, isLeast: boolean): string | undefined {
  const module = foldersUpFrom(importPath).find((above) => versions.has(above));
  if (module === undefined) return undefined;
  const { installed } = binder;
  const goPath = installed.variable("GOPATH")?.split(delimiter)[0] ?? `${os.homedir()}/go`;
  const cache = installed.variable("GOMODCACHE") ?? `${goPath}/pkg/mod`;
  const escaped = versions.get(module)!.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
  const locate = (inner: string): string | undefined => installed.locate({ place: `${cache}/${inner}`, within: nameOf(cache) });
  if (escaped.includes("..")) return undefined;
  // A dependency's own go.mod gives the least version, and only the one that the whole build chose is downloaded.
  const stem = escaped.slice(0, escaped.lastIndexOf("@") + 1);
  const others = (): string[] => installed.namesIn(`${cache}/${folderOf(stem)}`).filter((name) => name.startsWith(nameOf(stem)));
  const root =
    locate(escaped) ??
    (isLeast
      ? others()
          .map((name) => locate(joinPath(folderOf(stem), name)))
          .at(-1)
      : undefined);
  return root && root + importPath.slice(module.length);
}

function filesWith(binder: Binder, folder: string, name: string): Unit[] {
  return (namesOf(binder, folder).get(name) ?? []).flatMap((path) => binder.unit(path) ?? []);
}

/** A package may have hundreds of files, and searching their text takes a fraction of parsing them. */
function namesOf(binder: Binder, folder: string): ReadonlyMap<string, readonly string[]> {
  return binder.installed.memo(`go names ${folder}`, () => {
    const byName = new Map<string, string[]>();
    const lengths = new Map<string, number>();
    for (const path of binder.files.inFolder(folder)) {
      const text = /(?<!_test)\.go$/.test(path) ? binder.files.read(path) : undefined;
      if (!text || /^package main\b|^\/\/go:build ignore\b/m.test(text)) continue;
      lengths.set(path, text.length);
      const names = Array.from(text.matchAll(DECLARATION), ([, receiver, single, group, several]) => {
        if (receiver) return RECEIVER + receiver;
        return group === undefined ? (single ?? several) : Array.from(group.matchAll(IN_GROUP), ([, line]) => line).join(", ");
      });
      for (const name of new Set(names.join(", ").split(", "))) addTo(byName, name, path);
    }
    return byName.set(
      ALL_FILES,
      [...lengths.keys()].sort((a, b) => lengths.get(a)! - lengths.get(b)!),
    );
  });
}
