// The parts of tsconfig.json and jsconfig.json that say where modules are, and which of them a file is compiled under.
// All paths are relative to the workspace. https://www.typescriptlang.org/docs/handbook/modules/reference.html
import { globMatcher } from "../../../../base/glob.js";
import { folderOf, nameOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import type { Site } from "../../../bind/unit.js";
import { exportsOf, targetsOf } from "./entry-maps.js";
import { asObject, asStrings, firstOf, type Json, manifestIn, readJson } from "./files.js";
import { packageFolder, splitSpecifier } from "./workspaces.js";

export interface Project {
  /** Of its file, or "" where there is none. */
  readonly path: string;
  readonly holds: (file: string) => boolean;
  readonly references: readonly string[];
  readonly baseUrl?: string;
  readonly paths?: Json;
  readonly outDir?: string;
  readonly declarationDir?: string;
  readonly rootDir?: string;
  readonly rootDirs?: readonly string[];
  /** The folders and files whose declarations it takes besides those that it holds. */
  readonly typings?: readonly string[];
  readonly moduleSuffixes?: readonly string[];
  readonly customConditions?: readonly string[];
  /** These two are in lower case. */
  readonly module?: string;
  readonly moduleResolution?: string;
  readonly checksJavaScript?: boolean;
  /** Whether it is set to a resolution that does not know `exports`. */
  readonly ignoresExports?: boolean;
}

/** The options after `extends`, each with the folder of the file that set it. */
type Options = ReadonlyMap<string, { readonly value: unknown; readonly folder: string }>;

const NO_PROJECT: Project = { path: "", holds: () => false, references: [] };
const NO_OPTIONS: Options = new Map();
const CONFIG_FOLDER = "${configDir}";
const USUAL_NAMES = ["tsconfig.json", "jsconfig.json"];
const FILE_LISTS = ["files", "include", "exclude"];

/**
 * The project that an editor would open a file in. One that no project lists may still be imported into some, so `others` are those
 * near it.
 */
export function projectsOfFile(binder: Binder, site: Site, file: string): { own: Project; others: readonly Project[] } {
  const nearest = nearestProject(binder, site, folderOf(file));
  for (let project = nearest; project.path;) {
    const own = holderOf(binder, site, project, file);
    if (own) return { own, others: project === nearest ? [] : [nearest] };
    const folder = folderOf(project.path);
    project = folder ? nearestProject(binder, site, folderOf(folder)) : NO_PROJECT;
  }
  return { own: nearest, others: partsOf(binder, site, nearest) };
}

/** The projects that may build the package in a folder. */
export function buildsIn(binder: Binder, site: Site, folder: string): readonly Project[] {
  const nearest = nearestProject(binder, site, folder);
  return [projectAt(binder, site, joinPath(folder, "tsconfig.build.json")), nearest, ...partsOf(binder, site, nearest)];
}

function nearestProject(binder: Binder, site: Site, folder: string): Project {
  return binder.memoByName(site, "nearest project", folder, NO_PROJECT, () => {
    const path = USUAL_NAMES.map((name) => joinPath(folder, name)).find((file) => readJson(binder, site, file));
    if (path) return projectAt(binder, site, path);
    return folder ? nearestProject(binder, site, folderOf(folder)) : NO_PROJECT;
  });
}

/** The projects such as `tsconfig.app.json`, to which a solution file leaves the options of its own folder. */
function partsOf(binder: Binder, site: Site, { path, references }: Project): Project[] {
  const isPart = (file: string): boolean => !USUAL_NAMES.includes(nameOf(file)) && foldersUpFrom(file).includes(folderOf(path));
  return references.filter(isPart).map((file) => projectAt(binder, site, file));
}

/** A part goes before a solution that lists the file too. Other references are read last, as most lead to other packages. */
function holderOf(binder: Binder, site: Site, solution: Project, file: string): Project | undefined {
  const own = [...partsOf(binder, site, solution), solution].find(({ holds }) => holds(file));
  if (own) return own;
  const referred = new Set(solution.references);
  for (const path of referred) {
    const project = projectAt(binder, site, path);
    if (project.holds(file)) return project;
    for (const further of project.references) referred.add(further);
  }
  return undefined;
}

export function projectAt(binder: Binder, site: Site, path: string): Project {
  return binder.memoByName<Project>(site, "project", path, NO_PROJECT, () => {
    const json = readJson(binder, site, path);
    if (!json) return NO_PROJECT;
    const home = folderOf(path);
    const options = optionsAt(binder, site, path);
    const texts = (name: string): string[] | undefined => options.get(name) && asStrings(options.get(name)!.value);
    const place = (start: string, written: string): string => {
      const plain = written.replaceAll("\\", "/");
      return plain.startsWith(CONFIG_FOLDER) ? joinPath(home, `.${plain.slice(CONFIG_FOLDER.length)}`) : joinPath(start, plain);
    };
    const places = (name: string): string[] | undefined =>
      texts(name)?.map((written) => place(options.get(name)!.folder, written));
    const [baseUrl, outDir, declarationDir, rootDir] = ["baseUrl", "outDir", "declarationDir", "rootDir"].map(
      (name) => places(name)?.[0],
    );
    const [module, moduleResolution] = ["module", "moduleResolution"].map((name) => texts(name)?.[0]?.toLowerCase());
    const paths = Object.entries(asObject(options.get("paths")?.value)).map(([pattern, targets]) => [
      pattern,
      asStrings(targets).map((target) => place(baseUrl ?? options.get("paths")!.folder, target)),
    ]);
    const files = new Set(places("files"));
    const isIncluded = listMatcher(places("include") ?? (options.has("files") ? [] : [home]));
    const isExcluded = listMatcher(places("exclude") ?? []);
    const references = [json.references].flat().flatMap((entry) => asStrings(asObject(entry).path));
    return {
      path,
      holds: (file) => files.has(file) || (isIncluded(file) && !isExcluded(file)),
      references: references.map((to) => place(home, to.endsWith(".json") ? to : `${to}/tsconfig.json`)),
      paths: Object.fromEntries(paths) as Json,
      baseUrl,
      outDir,
      declarationDir,
      rootDir,
      rootDirs: places("rootDirs"),
      typings: ["typeRoots", "types"].flatMap((name) => places(name) ?? []),
      moduleSuffixes: texts("moduleSuffixes"),
      customConditions: texts("customConditions"),
      module,
      moduleResolution,
      checksJavaScript:
        nameOf(path).startsWith("jsconfig") || ["allowJs", "checkJs"].some((name) => options.get(name)?.value === true),
      ignoresExports:
        options.get("resolvePackageJsonExports")?.value === false ||
        (moduleResolution ? /^(?:node|node10|classic)$/.test(moduleResolution) : module === "commonjs"),
    };
  });
}

/** An entry of `include` or `exclude` takes what it names, and all that lies below. */
function listMatcher(entries: readonly string[]): (file: string) => boolean {
  const matchers = entries.map((entry) => {
    const folder = entry.replace(/(?:^|\/)\*\*(?:\/\*)?$/, "");
    if (!/[*?]/.test(folder)) return (file: string) => !folder || file === folder || file.startsWith(`${folder}/`);
    const matches = globMatcher(folder, { hasWildcardsOnly: true });
    const takesFolders = folder !== entry || !/[*?.]/.test(nameOf(folder));
    return takesFolders ? (file: string) => foldersUpFrom(file).some(matches) : matches;
  });
  return (file) => matchers.some((matches) => matches(file));
}

function optionsAt(binder: Binder, site: Site, path: string): Options {
  const known = new Map<string, Options>();
  const read = (file: string): Options => {
    if (known.has(file)) return known.get(file)!;
    // Files may extend each other.
    known.set(file, NO_OPTIONS);
    const json = readJson(binder, site, file) ?? {};
    const folder = folderOf(file);
    const bases = asStrings(json.extends).flatMap((name) => baseConfig(binder, site, folder, name) ?? []);
    const options = new Map(bases.flatMap((base) => [...read(base)]));
    const own = { ...asObject(json.compilerOptions), ...Object.fromEntries(FILE_LISTS.map((name) => [name, json[name]])) };
    for (const [name, value] of Object.entries(own)) if (value !== undefined) options.set(name, { value, folder });
    known.set(file, options);
    return options;
  };
  // `null` takes back what a base has set.
  return new Map([...read(path)].filter(([, { value }]) => value !== null));
}

function baseConfig(binder: Binder, site: Site, folder: string, written: string): string | undefined {
  const fileAt = (path: string): string | undefined =>
    (path.endsWith(".json") ? [path] : [`${path}.json`, joinPath(path, "tsconfig.json")]).find((file) =>
      readJson(binder, site, file),
    );
  if (/^\.\.?(?:[/\\]|$)/.test(written)) return fileAt(joinPath(folder, written.replaceAll("\\", "/")));
  const { name, subpath } = splitSpecifier(written);
  const own = packageFolder(binder, site, folder, name);
  const homes = own === undefined ? foldersUpFrom(folder).map((above) => joinPath(above, "node_modules", name)) : [own];
  return firstOf(homes, (home) => {
    const manifest = manifestIn(binder, site, home) ?? {};
    const exported = targetsOf(exportsOf(manifest) ?? {}, subpath, (condition) => /^(?:node|require|types)$/.test(condition));
    const targets = subpath === "." ? [...asStrings(manifest.tsconfig), "tsconfig.json"] : [subpath];
    return firstOf([...exported.filter((target) => target.endsWith(".json")), ...targets], (target) =>
      fileAt(joinPath(home, target)),
    );
  });
}
