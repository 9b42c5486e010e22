// Works out each file's environment: the platform, its include paths and macros, and the survey of the headers.
import { foldersUpFrom } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { resolveBuildPath } from "../../msbuild/paths.js";
import { isSolution } from "../../msbuild/solution.js";
import { type Compilation, findDatabase, readDatabase } from "./compile-commands.js";
import { isSource } from "./file-names.js";
import { surveyHeaders } from "./header-survey.js";
import { platformFor } from "./platform.js";
import type { Configuration } from "./surroundings.js";
import { readProjects } from "./visual-studio.js";

const NO_OPTIONS: Compilation = { includePaths: [], defines: [] };

export function environments(files: WorkspaceFiles, build: BuildSettings): (path: string) => Configuration {
  const paths = [...files.paths()];
  const { compilations, isExact, defines: implied } = readBuild(files, build, paths);
  // A header, or a file that the build leaves out, is read like a compiled file near it.
  const byFolder = new Map<string, Compilation>();
  for (const [path, compilation] of compilations) if (!byFolder.has(folderOf(path))) byFolder.set(folderOf(path), compilation);
  for (const [path, compilation] of compilations)
    for (const folder of foldersUpFrom(folderOf(path))) if (!byFolder.has(folder)) byFolder.set(folder, compilation);
  const given = build.includePaths.map((folder) => resolveBuildPath(build.root, "", folder));
  const platform = platformFor(
    build.platform || build.defines.some((define) => define.startsWith("_")) ? build.defines : [...implied, ...build.defines],
    build.platform,
  );
  const configure = ({ includePaths, defines }: Compilation): Configuration => ({
    platform,
    includePaths: [...new Set([...given, ...includePaths])],
    defines: [...defines.map(withoutPlainValue), ...build.defines],
  });
  const survey = surveyHeaders(files, paths, configure(byFolder.get("") ?? NO_OPTIONS));
  const isBuilt = isExact && compilations.size > 0;
  const byContent = new Map<string, Configuration>();
  const byCompilation = [new Map<Compilation, Configuration>(), new Map<Compilation, Configuration>()];
  return (path) => {
    const own = compilations.get(path);
    const near = own || !byFolder.size ? undefined : foldersUpFrom(folderOf(path)).find((folder) => byFolder.has(folder));
    const compilation = own ?? byFolder.get(near ?? "") ?? NO_OPTIONS;
    const isLeftOut = isBuilt && !own && isSource(path);
    let configuration = byCompilation[Number(isLeftOut)].get(compilation);
    if (!configuration) {
      const fresh = { ...configure(compilation), isLeftOut, isBuilt };
      const key = JSON.stringify(fresh);
      if (!byContent.has(key)) byContent.set(key, { ...fresh, survey });
      byCompilation[Number(isLeftOut)].set(compilation, (configuration = byContent.get(key)!));
    }
    return configuration;
  };
}

interface Build {
  readonly compilations: ReadonlyMap<string, Compilation>;
  /** Whether it is the build that the workspace is read for, and not just one that happens to lie there. */
  readonly isExact: boolean;
  /** The macros that tell its platform. */
  readonly defines: readonly string[];
}

function readBuild(files: WorkspaceFiles, build: BuildSettings, paths: readonly string[]): Build {
  const named = build.projectFile;
  if (named && !named.endsWith(".json"))
    return { compilations: readProjects(files, build, [named]), isExact: true, defines: ["_WIN32"] };
  const database = named ?? findDatabase(files, paths);
  if (database) {
    const compilations = readDatabase(files, build.root, database);
    return { compilations, isExact: true, defines: compilations.values().next().value?.defines ?? [] };
  }
  const projects = paths.filter((path) => /\.vcxproj$/i.test(path));
  const compilations = readProjects(files, build, projects.length ? [...paths.filter(isSolution), ...projects] : []);
  // A portable project keeps Visual Studio files beside its others. Their include paths hold anywhere; their macros do not.
  if (platformFor(build.defines, build.platform).system !== "win32")
    for (const [path, { includePaths }] of compilations) compilations.set(path, { includePaths, defines: [] });
  return { compilations, isExact: false, defines: [] };
}

/** A value that is a name or a string often differs for every file, and matters to no condition. */
function withoutPlainValue(define: string): string {
  return define.replace(/=(?:".*"|[a-z]\w*_\w+)$/, "=value");
}
