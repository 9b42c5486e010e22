// The projects that package.json files make.
import { folderOf, nameOf } from "../../../../base/paths.js";
import { joinPath } from "../../../bind/file-tree.js";
import type { BuildTool, Project } from "../../../bind/project.js";
import { filesNamed, ProjectIndex, readJsonFile, type Table, tableOf, textOf, textsIn } from "../../manifests.js";
import { wantedBy } from "./versions.js";

export const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const COMPILER_CONFIGURATION = /(?:^|\/)[tj]sconfig[^/]*\.json$/;

export const npm: BuildTool = {
  reads: (path) => path.endsWith(".json") && (nameOf(path) === "package.json" || COMPILER_CONFIGURATION.test(path)),
  importsByPath: true,
  seesNested: true,
  projects(files) {
    const index = new ProjectIndex();
    const manifests = new Map<Project, Table>();
    for (const path of filesNamed(files, "package.json")) {
      const { value = {}, isWhole = false } = readJsonFile(files, path) ?? {};
      // One that only says which kind of module its folder holds is no project.
      if (isWhole && !["name", "private", "workspaces", ...DEPENDENCY_LISTS].some((key) => key in value)) continue;
      const project = isWhole ? index.add(path) : index.addUnreadable(path);
      const name = textOf(value.name) ?? "";
      index.name(project, name, isPublished(value) ? name : "");
      manifests.set(project, value);
    }
    for (const [project, manifest] of manifests) {
      // Node looks for packages in every folder above.
      const outer = index.around(project);
      if (outer) project.dependOn([outer]);
      for (const [name, version] of DEPENDENCY_LISTS.flatMap((list) => Object.entries(tableOf(manifest[list])))) {
        project.packages.add(name);
        project.dependOn(installedAs(index, project, name, textOf(version) ?? ""));
      }
    }
    const quiet = { read: (path: string) => files.read(path) };
    for (const path of manifests.size > 1 ? files.paths() : []) {
      const project = COMPILER_CONFIGURATION.test(path) ? index.holding(path) : undefined;
      project?.dependOn(index.holdingAny(compiledWith(project, folderOf(path), readJsonFile(quiet, path)?.value ?? {})));
    }
    return (path) => index.holding(path);
  },
};

/** Applications are private, and have names such as `web`, which the registry has too. */
export function isPublished({ name, private: isPrivate }: Table): boolean {
  return isPrivate !== true || String(name).startsWith("@");
}

function installedAs(index: ProjectIndex, from: Project, name: string, version: string): Project[] {
  const wanted = wantedBy(name, version);
  const linked = wanted.folder === undefined ? undefined : index.at(joinPath(from.root, wanted.folder));
  return linked ? [linked] : index.nearest(wanted.name, from);
}

/** The places from which a tsconfig.json takes code. Listing the packages below it does not make them one program. */
function compiledWith(project: Project, folder: string, { compilerOptions, files, include, references }: Table): string[] {
  const { paths, baseUrl, typeRoots, rootDirs } = tableOf(compilerOptions);
  const listed = textsIn([files, include, references, typeRoots, rootDirs]).map((path) => joinPath(folder, path));
  const mapped = textsIn(paths).map((path) => joinPath(folder, textOf(baseUrl) ?? "", path));
  return [...listed.filter((path) => !project.holds(path)), ...mapped];
}
