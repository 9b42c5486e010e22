// The parts of tsconfig.json and jsconfig.json that say where modules are. All paths are relative to the workspace.
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import type { Site } from "../../../bind/unit.js";
import { FAMILY } from "../conventions.js";
import { asObject, asStrings, firstOf, type Json, readJson } from "./files.js";
import { packageFolder, splitSpecifier } from "./packages.js";

export interface Project {
  readonly baseUrl?: string;
  readonly paths?: Json;
  /** The folder of the file that set `paths`, which they start from if there is no `baseUrl`. */
  readonly pathsFolder?: string;
  readonly outDir?: string;
  readonly declarationDir?: string;
  readonly rootDir?: string;
  readonly rootDirs?: readonly string[];
}

const FOLDER_OPTIONS = ["baseUrl", "outDir", "declarationDir", "rootDir"] as const;
const CONFIG_FOLDER = "${configDir}";

/** The projects that may hold a folder's files: the nearest configuration, then the ones that it refers to. */
export function projectsOf(binder: Binder, site: Site, folder: string): readonly Project[] {
  return binder.memo(site, `${FAMILY} projects ${folder}`, [], () => {
    const path = ["tsconfig.json", "jsconfig.json"]
      .map((name) => joinPath(folder, name))
      .find((file) => readJson(binder, site, file));
    if (!path) return folder ? projectsOf(binder, site, folderOf(folder)) : [];
    const references = [readJson(binder, site, path)!.references].flat().flatMap((entry) => asStrings(asObject(entry).path));
    const referred = references.flatMap((reference) => configAt(binder, site, joinPath(folder, reference)) ?? []);
    // A solution file often leaves the options to `tsconfig.app.json` beside it. Other folders have their own nearest.
    const beside = referred.filter((file) => folderOf(file) === folder);
    return [path, ...beside].map((file) => readProject(binder, site, file, folder, new Set()));
  });
}

function configAt(binder: Binder, site: Site, path: string): string | undefined {
  const files = path.endsWith(".json") ? [path] : [`${path}.json`, joinPath(path, "tsconfig.json")];
  return files.find((file) => readJson(binder, site, file));
}

/** `seen` holds the files that were read already, since they may extend each other. */
function readProject(binder: Binder, site: Site, path: string, projectFolder: string, seen: Set<string>): Project {
  seen.add(path);
  const json = readJson(binder, site, path) ?? {};
  const folder = folderOf(path);
  const inherited = asStrings(json.extends).map((name) => {
    const base = baseConfig(binder, site, folder, name);
    return base && !seen.has(base) ? readProject(binder, site, base, projectFolder, seen) : {};
  });
  const options = asObject(json.compilerOptions);
  const resolve = (written: string): string =>
    written.startsWith(CONFIG_FOLDER) ? joinPath(projectFolder, written.slice(CONFIG_FOLDER.length)) : joinPath(folder, written);
  const folders = FOLDER_OPTIONS.flatMap((name) => asStrings(options[name]).map((value) => ({ [name]: resolve(value) })));
  const usesConfigFolder = JSON.stringify(options.paths ?? "").includes(CONFIG_FOLDER);
  const paths = options.paths ? { paths: asObject(options.paths), pathsFolder: usesConfigFolder ? projectFolder : folder } : {};
  const rootDirs = options.rootDirs ? { rootDirs: asStrings(options.rootDirs).map(resolve) } : {};
  return Object.assign({}, ...inherited, ...folders, paths, rootDirs) as Project;
}

function baseConfig(binder: Binder, site: Site, folder: string, name: string): string | undefined {
  if (name.startsWith(".")) return configAt(binder, site, joinPath(folder, name));
  const { name: packageName, subpath } = splitSpecifier(name);
  const workspace = packageFolder(binder, site, folder, packageName);
  if (workspace !== undefined) return configAt(binder, site, joinPath(workspace, subpath));
  return firstOf(foldersUpFrom(folder), (above) => configAt(binder, site, joinPath(above, "node_modules", name)));
}

/** Where a target of `paths` points. */
export function mappedPath({ baseUrl, pathsFolder }: Project, target: string): string {
  return target.startsWith(CONFIG_FOLDER)
    ? joinPath(pathsFolder!, target.slice(CONFIG_FOLDER.length))
    : joinPath(baseUrl ?? pathsFolder!, target);
}
