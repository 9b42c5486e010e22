// Reads go.mod and go.work files, and makes a project of each module.
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { BuildTool, Project } from "../../bind/project.js";
import { filesNamed, ProjectIndex } from "../manifests.js";

/** The standard library's module, which nobody requires. */
export const STANDARD_MODULE = "std";

export interface ModuleFile {
  readonly path: string | undefined;
  readonly required: readonly string[];
  /** By required module: the `path@version` that stands for it. */
  readonly versions: ReadonlyMap<string, string>;
  /** The modules that it replaces with folders. */
  readonly replaced: readonly { readonly path: string; readonly folder: string }[];
  /** The folders that a go.work file lists. */
  readonly used: readonly string[];
}

export function parseModuleFile(file: string, text: string): ModuleFile {
  const directives: string[][] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words = (line.replace(/\/\/.*/, "").match(/"[^"]*"|[()]|[^\s()]+/g) ?? []).map((word) => word.replaceAll('"', ""));
    if (words.at(-1) === "(") block = words[0];
    else if (words[0] === ")") block = undefined;
    else if (words.length) directives.push(block ? [block, ...words] : words);
  }
  const all = (verb: string): string[][] => directives.filter((words) => words[0] === verb && words.length > 1);
  const folderAt = (written: string): string => joinPath(folderOf(file), written.replaceAll("\\", "/"));
  return {
    path: all("module")[0]?.[1],
    required: all("require").map((words) => words[1]),
    versions: new Map([
      ...all("require").map(([, path, version]) => [path, `${path}@${version}`] as const),
      ...all("replace").flatMap((words) => (words.at(-2) === "=>" ? [] : [[words[1], words.slice(-2).join("@")] as const])),
    ]),
    replaced: all("replace").flatMap((words) =>
      words.at(-1)![0] === "." ? { path: words[1], folder: folderAt(words.at(-1)!) } : [],
    ),
    used: all("use").map((words) => folderAt(words[1])),
  };
}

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
      return { project, ...module };
    });
    for (const { project, required, replaced } of modules) {
      project.dependOn(at(replaced.map(({ folder }) => folder)));
      for (const path of required) {
        project.packages.add(path);
        if (!replaced.some((other) => other.path === path)) project.dependOn(index.nearest(path, project));
      }
    }
    // Git often ignores go.work, so it may not be listed.
    const tops = new Set(modules.flatMap(({ project }) => foldersUpFrom(project.root)));
    for (const { used, replaced } of Array.from(tops, (top) => read(joinPath(top, "go.work"))))
      index.join(at([...used, ...replaced.map(({ folder }) => folder)]));
    return (path) => index.holding(path);
  },
};
