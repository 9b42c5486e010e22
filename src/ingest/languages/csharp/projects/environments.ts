// Which project each C# file belongs to, and what that means for it: symbols, usings, and the projects that it sees.
import { posix } from "node:path";
import type { Catalog } from "../../../bind/program.js";
import { type BuildTool, Project } from "../../../bind/project.js";
import type { Unit } from "../../../bind/unit.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { isOutside, resolveBuildPath } from "../../msbuild/paths.js";
import { isSolution, projectsOfSolution } from "../../msbuild/solution.js";
import { detailsOf } from "../details.js";
import { libraryOf, libraryWith } from "../libraries/library.js";
import { assembliesFor } from "../libraries/locate.js";
import { ANY_PROJECT, type ProjectEnvironment } from "../vocabulary.js";
import { configurationSymbols, CSharpProject } from "./csharp-project.js";

const isProject = (path: string): boolean => path.toLowerCase().endsWith(".csproj");

/** Whatever is wrong with a project is reported with the environments. */
const quietly = (files: WorkspaceFiles): WorkspaceFiles => ({ paths: () => files.paths(), read: (path) => files.read(path) });

function projectsIn(files: WorkspaceFiles, build: BuildSettings): CSharpProject[] {
  return [...files.paths()]
    .filter(isProject)
    .sort()
    .map((path) => new CSharpProject(files, build, path));
}

/** The assemblies that a file was extracted for. After a restart they have to be found again. */
export function librariesFor(unit: Unit, stubs: Catalog, files: WorkspaceFiles, build: BuildSettings): Catalog {
  const { libraries = "" } = detailsOf(unit.decl(0));
  if (!libraries) return stubs;
  const quiet = quietly(files);
  return (libraryWith(libraries) ?? libraryOf(assembliesFor(quiet, build.root, projectsIn(quiet, build)))).beside(stubs);
}

export function projectEnvironments(files: WorkspaceFiles, build: BuildSettings): (path: string) => ProjectEnvironment {
  const all = projectsIn(files, build);
  const { fingerprint: libraries, faults } = libraryOf(assembliesFor(files, build.root, all));
  for (const [path, fault] of faults) {
    const inside = resolveBuildPath(build.root, "", path);
    files.report?.(isOutside(inside) ? path : inside, fault);
  }
  const { ownerOf, reachedFrom } = relate(files, build, all);
  const given = build.defines.map((define) => define.split("=")[0]);
  const loose: ProjectEnvironment = { defines: [...configurationSymbols(build), ...given], usings: [], projects: [], libraries };
  const environments = new Map<CSharpProject, ProjectEnvironment>();
  return (path) => {
    const project = ownerOf(path);
    if (!project) return loose;
    if (!environments.has(project)) {
      const seen = [...reachedFrom([project])].map((other) => other?.path ?? ANY_PROJECT);
      environments.set(project, { defines: [...project.defines, ...given], usings: project.usings, projects: seen, libraries });
    }
    return environments.get(project)!;
  };
}

export const msbuild: BuildTool = {
  reads: (path) => /\.(?:\w*proj|props|targets|projitems|slnx?)$/i.test(path),
  projects(files, build) {
    const quiet = quietly(files);
    const all = projectsIn(quiet, build);
    const { ownerOf, reachedFrom } = relate(quiet, build, all);
    const projects = new Map<CSharpProject | undefined, Project>(all.map((read) => [read, new Project(read.path, read.folder)]));
    for (const read of all) {
      const project = projects.get(read)!;
      const reached = reachedFrom([read]);
      project.seesAll = reached.has(undefined);
      project.dependOn(
        [...reached].flatMap((other) => projects.get(other) ?? []),
        false,
      );
      project.names.add(read.assemblyNames.at(-1)!);
      for (const { include } of read.itemsOf("PackageReference")) project.packages.add(include);
    }
    return (path) => projects.get(ownerOf(path));
  },
};

interface Relations {
  readonly ownerOf: (path: string) => CSharpProject | undefined;
  readonly reachedFrom: (starts: readonly CSharpProject[]) => Set<CSharpProject | undefined>;
}

function relate(files: WorkspaceFiles, build: BuildSettings, all: readonly CSharpProject[]): Relations {
  const projects = new Map(all.map((project) => [project.path.toLowerCase(), project]));
  const byAssembly = new Map(
    [...projects.values()].flatMap((project) => project.assemblyNames.map((name) => [name, project] as const)),
  );
  const projectAt = (path: string): CSharpProject | undefined => projects.get(path.toLowerCase());
  // A path that starts with a property which the build server sets still ends with the project's name.
  const referenced = (from: CSharpProject, include: string): CSharpProject | undefined =>
    projectAt(from.evaluated.resolve(include)) ?? byAssembly.get(posix.parse(include.replaceAll("\\", "/")).name.toLowerCase());

  /** The projects themselves first. Undefined stands for one that could not be followed. */
  const reachedFrom = (starts: readonly CSharpProject[]): Set<CSharpProject | undefined> => {
    const reached = new Set<CSharpProject | undefined>(starts);
    for (const project of reached) {
      if (!project) continue;
      if (!project.evaluated.isReadable) reached.add(undefined);
      for (const { include } of project.itemsOf("ProjectReference")) {
        const path = project.evaluated.resolve(include);
        const isElsewhere = isOutside(path) || (/\.\w+proj$/i.test(path) && !isProject(path));
        const target = referenced(project, include);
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
  for (const project of projects.values()) {
    for (const { include } of project.itemsOf("ProjectReference")) {
      const path = project.evaluated.resolve(include);
      if (isProject(path) && !isOutside(path) && !referenced(project, include) && files.read(path) === undefined)
        files.report?.(path, `${project.path} refers to this project, but there is no such file`);
    }
  }
  const chosen = reachedFrom(named.flatMap((path) => projectAt(path) ?? []));

  const ownerOf = (file: string): CSharpProject | undefined => {
    // Markup is part of the project that has the code behind it.
    const path = /xaml$/i.test(file) ? `${file}.cs` : file;
    const holds = ({ folder }: CSharpProject): boolean => !folder || path.startsWith(`${folder}/`);
    const isNamedLikeFolder = ({ folder, name }: CSharpProject): boolean => posix.basename(folder || build.name) === name;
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
    return project;
  };
  return { ownerOf, reachedFrom };
}
