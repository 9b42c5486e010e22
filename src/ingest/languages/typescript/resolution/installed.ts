// Finds the declaration file that a specifier names in node_modules. A package without typings stays opaque.
import { isBuiltin } from "node:module";
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { type Dependencies, isInstalledPath, placeOf } from "../../../bind/installed.js";
import type { Site } from "../../../bind/unit.js";
import { exportsOf, targetsOf, versionedTypings } from "./entry-maps.js";
import { asObject, asStrings, firstOf, type Json, readJson } from "./files.js";
import { splitSpecifier } from "./workspaces.js";

const STORE = "node_modules";
const MANIFEST = "package.json";
const TYPINGS = [".d.ts", ".d.mts", ".d.cts", ".ts"];
const USUAL_CONDITIONS = ["types", "import", "require", "node"];
/** The package that an installed path lies in. */
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

export const dependencies: Dependencies = {
  installer: "npm install",
  isInstalled: (binder, name, { unit }) => packageAbove(binder, folderOf(unit.path), name) !== undefined,
  packageOf(binder, unit) {
    const { name, version } = manifestOf(binder, unit.decl(0).site, PACKAGE_FOLDER.exec(unit.path)?.[0] ?? "");
    return typeof name === "string" ? { name, version: asStrings(version)[0] } : undefined;
  },
};

/** `folder` is the workspace's or an installed one. */
export function installedTypings(
  binder: Binder,
  site: Site,
  folder: string,
  specifier: string,
  asked: readonly string[],
): string | undefined {
  const own = isInstalledPath(folder) ? PACKAGE_FOLDER.exec(folder)?.[0] : undefined;
  if (specifier.startsWith(".")) {
    const path = joinPath(folder, specifier);
    if (own === undefined || !`${path}/`.startsWith(`${own}/`)) return undefined;
    return /(?:^|\/)\.{0,2}$/.test(specifier) ? typingsIn(binder, site, path) : typingsAt(binder, site, path);
  }
  if (specifier.startsWith("#"))
    return (
      own && firstTypings(binder, site, own, typedTargets(asObject(manifestOf(binder, site, own).imports), specifier, asked))
    );
  const { name, subpath } = splitSpecifier(isBuiltin(specifier) ? `@types/node/${specifier.replace(/^node:/, "")}` : specifier);
  if (!/^(?:@[\w.~-]+\/)?[\w~-][\w.~-]*$/.test(name) || subpath.includes("/../")) return undefined;
  return firstOf([name, `@types/${name.replace(/^@(.*)\//, "$1__")}`], (wanted) => {
    const home = packageAbove(binder, folder, wanted);
    return home && entryOf(binder, site, home, subpath, asked);
  });
}

/** As Node looks for it. Links are followed first, which is what pnpm's layout rests on. */
function packageAbove(binder: Binder, folder: string, name: string): string | undefined {
  const { installed } = binder;
  return firstOf(storesAbove(binder, folder), (store) =>
    installed.namesIn(store).includes(name.split("/")[0])
      ? installed.locate({ place: `${store}/${name}`, mark: MANIFEST, within: STORE })
      : undefined,
  );
}

function storesAbove(binder: Binder, folder: string): string[] {
  if (isInstalledPath(folder)) {
    const own = placeOf(PACKAGE_FOLDER.exec(folder)?.[0] ?? folder);
    return [`${own}/${STORE}`, ...foldersUpFrom(own).filter((above) => above.endsWith(`/${STORE}`))];
  }
  const inside = foldersUpFrom(folder).filter((above) => binder.files.has(joinPath(above, MANIFEST)));
  // The workspace may be one package of several that share an installation above it.
  const outside = inside.includes("") ? binder.installed.above(STORE) : [];
  return [...inside.map((above) => joinPath(above, STORE)), ...outside];
}

function manifestOf(binder: Binder, site: Site, folder: string): Json {
  const path = joinPath(folder, MANIFEST);
  return (binder.files.has(path) && readJson(binder, site, path)) || {};
}

function entryOf(binder: Binder, site: Site, folder: string, subpath: string, asked: readonly string[]): string | undefined {
  const manifest = manifestOf(binder, site, folder);
  const found = firstTypings(binder, site, folder, typedTargets(exportsOf(manifest) ?? {}, subpath, asked));
  if (found || subpath === ".") return found ?? typingsIn(binder, site, folder);
  return firstTypings(binder, site, folder, [...versionedTypings(manifest, subpath), subpath]);
}

/**
 * `asked` are a project's own conditions. Both formats are taken in written order, so that all importers share one set of a package's
 * types. Typings for another platform still describe it better than none.
 */
function typedTargets(map: Json, name: string, asked: readonly string[]): string[] {
  return [
    ...targetsOf(map, name, (condition) => USUAL_CONDITIONS.includes(condition) || asked.includes(condition)),
    ...targetsOf(map, name, () => true),
  ];
}

function firstTypings(binder: Binder, site: Site, folder: string, targets: readonly string[]): string | undefined {
  const paths = targets.map((target) => joinPath(folder, target)).filter((path) => path.startsWith(`${folder}/`));
  return firstOf(paths, (path) => typingsAt(binder, site, path));
}

function typingsAt(binder: Binder, site: Site, path: string): string | undefined {
  return fileFor(binder, path) ?? (binder.files.hasFolder(path) ? typingsIn(binder, site, path) : undefined);
}

function typingsIn(binder: Binder, site: Site, folder: string): string | undefined {
  const manifest = manifestOf(binder, site, folder);
  const targets = [...["types", "typings", "main", "module"].flatMap((key) => asStrings(manifest[key])), "index"];
  return firstOf(
    targets,
    (target) => fileFor(binder, joinPath(folder, target)) ?? fileFor(binder, joinPath(folder, target, "index")),
  );
}

function fileFor(binder: Binder, path: string): string | undefined {
  const [, stem = path, format = ""] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  const own = /\.[cm]?ts$/.test(path) ? path : `${stem}.d.${format}ts`;
  return [own, ...TYPINGS.map((extension) => stem + extension)].find((file) => binder.files.has(file));
}
