// Reads go.mod and go.work files, and makes a project of each module.
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { BuildTool, Project } from "../../bind/project.js";
import { filesNamed, ProjectIndex } from "../manifests.js";

/** The standard library's module, which nobody requires. */
export const STANDARD_MODULE = "std";

const FOREIGN_FOLDER = /\/_?(?:third[_-]?party|vendor|external|deps|forks?|forked|patche[sd]|fakes?|mocks?|stubs?|testdata)\//;

/** Has a folder or a download, which is a `path@version`, or neither if it is an absolute path. */
export interface Replacement {
  readonly path: string;
  /** Set if only that version is replaced. */
  readonly version?: string;
  readonly folder?: string;
  readonly download?: string;
}

export interface ModuleFile {
  readonly path: string | undefined;
  /** By module, its version. */
  readonly required: ReadonlyMap<string, string>;
  readonly replacements: readonly Replacement[];
  /** The folders that a go.work file lists. */
  readonly used: readonly string[];
}

export function parseModuleFile(file: string, text: string): ModuleFile {
  const directives: string[][] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words = (line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? []).map((word) =>
      word.replace(/["`]/g, ""),
    );
    if (words.at(-1) === "(") block = words[0];
    else if (words[0] === ")") block = undefined;
    else if (words.length) directives.push(block ? [block, ...words] : words);
  }
  const all = (verb: string): string[][] => directives.filter((words) => words[0] === verb && words.length > 1);
  const folderAt = (written: string): string => joinPath(folderOf(file), written.replaceAll("\\", "/"));
  return {
    path: all("module")[0]?.[1],
    required: new Map(all("require").map(([, path, version]) => [path, version])),
    replacements: all("replace").flatMap(([, path, ...rest]) => {
      const arrow = rest.indexOf("=>");
      const [target, targetVersion] = arrow < 0 ? [] : rest.slice(arrow + 1);
      if (!target) return [];
      const place = targetVersion
        ? { download: `${target}@${targetVersion}` }
        : target[0] === "."
          ? { folder: folderAt(target) }
          : {};
      return { path, version: arrow ? rest[0] : undefined, ...place };
    }),
    used: all("use").map((words) => folderAt(words[1])),
  };
}

/** One for the version that is required goes before one for all versions. */
export function replacementFor(all: readonly Replacement[], path: string, version: string | undefined): Replacement | undefined {
  const own = all.filter((other) => other.path === path);
  return own.find((other) => other.version === version) ?? own.find((other) => other.version === undefined);
}

export const isUnder = (path: string, outer: string | undefined): boolean => `${path}/`.startsWith(`${outer}/`);

/**
 * The folders of forks and fakes, which serve only the modules that ask for them. A replacement is none of these if it leads to where
 * its path says, as between the modules of one repository.
 */
export function standInsOf(modules: readonly (ModuleFile & { readonly root: string })[]): Set<string> {
  const unversioned = (path: string): string => `/${path.replace(/\/v\d+$/, "")}`;
  return new Set(
    modules.flatMap(({ root, path: own, replacements }) =>
      replacements.flatMap(({ path, folder }) => {
        if (!folder) return [];
        const [name, place] = [path, folder].map(unversioned);
        const isKeptInside = (!root || isUnder(folder, root)) && !isUnder(name, unversioned(own ?? ""));
        const isAtHome = name.endsWith(place) || (nameOf(name) === nameOf(place) && !isKeptInside && !FOREIGN_FOLDER.test(place));
        return isAtHome || isUnder(root, folder) ? [] : folder;
      }),
    ),
  );
}

const foldersOf = (replacements: readonly Replacement[]): string[] => replacements.flatMap(({ folder }) => folder ?? []);

export const goModules: BuildTool = {
  reads: (path) => nameOf(path) === "go.mod" || nameOf(path) === "go.work",
  projects(files) {
    const index = new ProjectIndex();
    const read = (file: string): ModuleFile => parseModuleFile(file, files.read(file) ?? "");
    const at = (folders: readonly string[]): Project[] => folders.flatMap((folder) => index.at(folder) ?? []);
    const modules = filesNamed(files, "go.mod").map((file) => {
      const module = read(file);
      const project = module.path ? index.add(file) : index.addUnreadable(file);
      if (module.path) index.name(project, module.path);
      project.isSeenByAll ||= module.path === STANDARD_MODULE;
      return { project, root: project.root, ...module };
    });
    const standIns = standInsOf(modules);
    for (const { project, required, replacements } of modules) {
      project.dependOn(at(foldersOf(replacements)));
      for (const [path, version] of required) {
        project.packages.add(path);
        if (!replacementFor(replacements, path, version))
          project.dependOn(index.nearest(path, project, ({ root }) => !standIns.has(root)));
      }
    }
    // Git often ignores go.work, so it may not be listed.
    const tops = new Set(modules.flatMap(({ project }) => foldersUpFrom(project.root)));
    for (const { used, replacements } of Array.from(tops, (top) => read(joinPath(top, "go.work"))))
      index.join(at([...used, ...foldersOf(replacements)]));
    return (path) => index.holding(path);
  },
};
