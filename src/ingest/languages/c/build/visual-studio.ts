// Reads each file's include paths and macros from Visual Studio projects.
import { posix } from "node:path";
import { folderOf } from "../../../../base/paths.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { isOutside } from "../../msbuild/paths.js";
import { listOf, Project } from "../../msbuild/project.js";
import { isSolution, projectsOfSolution } from "../../msbuild/solution.js";
import type { Compilation } from "./compile-commands.js";

/** `entries` are solutions and projects. The projects that they reference are read too. */
export function readProjects(files: WorkspaceFiles, build: BuildSettings, entries: readonly string[]): Map<string, Compilation> {
  const compilations = new Map<string, Compilation>();
  const solution = entries.find(isSolution);
  const paths = new Set(entries.flatMap((path) => (isSolution(path) ? projectsOfSolution(files, build.root, path) : [path])));
  for (const path of paths) {
    if (!/\.vcxproj$/i.test(path)) continue;
    const project = evaluate(files, build, path, solution);
    for (const { type, include, metadata } of project.items) {
      if (type === "ProjectReference") paths.add(project.resolve(include));
      if (type !== "ClCompile" && type !== "ClInclude") continue;
      const settings = type === "ClCompile" ? metadata : project.defaultsOf("ClCompile");
      const source = project.resolve(include);
      if (compilations.has(source) || settings.get("excludedfrombuild") === "true") continue;
      const folders = [...listOf(settings.get("additionalincludedirectories")), ...listOf(project.property("IncludePath"))];
      compilations.set(source, {
        includePaths: folders.map((folder) => project.resolve(folder)).filter((folder) => !isOutside(folder)),
        defines: [
          ...listOf(settings.get("preprocessordefinitions")),
          ...(project.property("CharacterSet") === "Unicode" ? ["UNICODE", "_UNICODE"] : []),
        ],
      });
    }
  }
  return compilations;
}

/** For the configuration that was asked for, on a 64-bit platform if there is one; else for the project's first. */
function evaluate(files: WorkspaceFiles, build: BuildSettings, path: string, solution: string | undefined): Project {
  const SolutionDir = `${posix.join(build.root.replaceAll("\\", "/"), folderOf(solution ?? path))}/`;
  const [wanted, wantedPlatform = "x64"] = (build.configuration ?? "Debug").split("|");
  const project = new Project(files, build.root, path, { SolutionDir, Configuration: wanted, Platform: wantedPlatform });
  const offered = project.items.filter(({ type }) => type === "ProjectConfiguration").map(({ include }) => include.split("|"));
  const named = offered.filter(([name]) => name.toLowerCase() === wanted.toLowerCase());
  if (!offered.length || named.some(([, platform]) => platform === wantedPlatform)) return project;
  const [Configuration, Platform = ""] = named[0] ?? offered[0];
  return new Project(files, build.root, path, { SolutionDir, Configuration, Platform });
}
