// Which project each C# file belongs to, and what that means for it: symbols, usings, and the projects that it sees.
import { posix } from "node:path";
import type { BuildSettings, WorkspaceFiles } from "../../../language.js";
import { isOutside } from "../../msbuild/paths.js";
import { isSolution, projectsOfSolution } from "../../msbuild/solution.js";
import { ANY_PROJECT, type ProjectEnvironment } from "../vocabulary.js";
import { configurationSymbols, CSharpProject } from "./csharp-project.js";

export const PROJECT_SUFFIX = ".csproj";

const isProject = (path: string): boolean => path.toLowerCase().endsWith(PROJECT_SUFFIX);

export function projectEnvironments(files: WorkspaceFiles, build: BuildSettings): (path: string) => ProjectEnvironment {
  const all = [...files.paths()].filter(isProject).sort();
  const projects = new Map(all.map((path) => [path.toLowerCase(), new CSharpProject(files, build, path)]));
  const byAssembly = new Map(
    [...projects.values()].flatMap((project) => project.assemblyNames.map((name) => [name, project] as const)),
  );
  const projectAt = (path: string): CSharpProject | undefined => projects.get(path.toLowerCase());

  /** The projects themselves first. Undefined stands for one that could not be followed. */
  const reachedFrom = (starts: readonly CSharpProject[]): Set<CSharpProject | undefined> => {
    const reached = new Set<CSharpProject | undefined>(starts);
    for (const project of reached) {
      if (!project) continue;
      if (!project.evaluated.isReadable) reached.add(undefined);
      for (const { include } of project.itemsOf("ProjectReference")) {
        const path = project.evaluated.resolve(include);
        const isElsewhere = isOutside(path) || (/\.\w+proj$/i.test(path) && !isProject(path));
        // A path that starts with a property which the build server sets still ends with the project's name.
        const target = projectAt(path) ?? byAssembly.get(posix.parse(include.replaceAll("\\", "/")).name.toLowerCase());
        if (target || !isElsewhere) reached.add(target);
      }
      for (const { include } of [...project.itemsOf("Reference"), ...project.itemsOf("PackageReference")]) {
        const built = byAssembly.get(include.split(",")[0].trim().toLowerCase());
        if (built) reached.add(built);
      }
    }
    return reached;
  };

  const { projectFile } = build;
  const named = !projectFile ? [] : isSolution(projectFile) ? projectsOfSolution(files, build.root, projectFile) : [projectFile];
  for (const path of named.filter((path) => isProject(path) && !projectAt(path) && files.read(path) === undefined))
    files.report?.(path, `${projectFile} lists this project, but there is no such file`);
  const chosen = reachedFrom(named.flatMap((path) => projectAt(path) ?? []));
  const given = build.defines.map((define) => define.split("=")[0]);
  const loose: ProjectEnvironment = { defines: [...configurationSymbols(build), ...given], usings: [], projects: [] };
  const environments = new Map<CSharpProject, ProjectEnvironment>();

  return (path) => {
    const holds = ({ folder }: CSharpProject): boolean => !folder || path.startsWith(`${folder}/`);
    const isNamedLikeFolder = ({ folder, name }: CSharpProject): boolean =>
      posix.basename(folder || build.root.replaceAll("\\", "/")) === name;
    const [project] = [...projects.values()]
      .filter((candidate) => candidate.compiles(path))
      .sort(
        (a, b) =>
          Number(chosen.has(b)) - Number(chosen.has(a)) ||
          Number(holds(b)) - Number(holds(a)) ||
          (holds(a) ? b.folder.length - a.folder.length : 0) ||
          Number(isNamedLikeFolder(b)) - Number(isNamedLikeFolder(a)) ||
          a.name.length - b.name.length,
      );
    if (!project) return loose;
    if (!environments.has(project)) {
      const seen = [...reachedFrom([project])].map((other) => other?.path ?? ANY_PROJECT);
      environments.set(project, { defines: [...project.defines, ...given], usings: project.usings, projects: seen });
    }
    return environments.get(project)!;
  };
}
