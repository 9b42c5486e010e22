// Which assemblies a workspace is bound against: its frameworks' packs, its restored packages, and those that it names.
import fs from "node:fs";
import path from "node:path";
import { joinPath } from "../../../bind/file-tree.js";
import type { WorkspaceFiles } from "../../../bind/language.js";
import { newestFramework, parseFramework } from "../../msbuild/frameworks.js";
import { isOutside } from "../../msbuild/paths.js";
import { type CSharpProject, settingOf } from "../projects/csharp-project.js";
import { BASE_PACK, packAssemblies } from "./packs.js";

type Files = Pick<WorkspaceFiles, "read" | "report">;

/** What is needed of the file that a restore writes. */
interface Assets {
  readonly targets: Record<string, Record<string, { readonly compile?: object }>>;
  readonly libraries: Record<string, { readonly type: string; readonly path: string }>;
  readonly packageFolders?: object;
}

/** One of each name, and none that the workspace itself builds. */
export function assembliesFor(files: Files, root: string, projects: readonly CSharpProject[]): string[] {
  const framework = parseFramework(newestFramework(projects.map((project) => project.framework)) ?? "");
  const packs = packAssemblies(framework, [...new Set([BASE_PACK, ...projects.flatMap((project) => project.packs)])]);
  const others = new Set(projects.flatMap((project) => [...restoredFor(files, project), ...namedBy(project, root)]));
  const taken = new Set(projects.flatMap((project) => project.assemblyNames));
  // A package's folder is named after its version, so this puts the newest first.
  const newestFirst = [...others].sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return [...packs, ...newestFirst].filter((file) => {
    const name = path.parse(file).name.toLowerCase();
    return !taken.has(name) && isLocal(file) && fs.existsSync(file) && taken.add(name);
  });
}

/** Looking at a share that a workspace's file names would reach out over the network. */
function isLocal(file: string): boolean {
  return path.isAbsolute(file) && !/^[\\/]{2}|^\\\?/.test(file);
}

function namedBy(project: CSharpProject, root: string): string[] {
  return project
    .itemsOf("Reference")
    .map((item) => settingOf(item, "HintPath") || item.include)
    .filter((written) => /\.(?:dll|exe)$/i.test(written.trim()))
    .map((written) => path.resolve(root, project.folder, written.trim().replaceAll("\\", "/")));
}

function restoredFor(files: Files, project: CSharpProject): string[] {
  const { evaluated } = project;
  const folder = evaluated.property("MSBuildProjectExtensionsPath") || evaluated.property("BaseIntermediateOutputPath") || "obj";
  const file = joinPath(evaluated.resolve(folder), "project.assets.json");
  const text = isOutside(file) ? undefined : files.read(file);
  if (text === undefined) return [];
  try {
    return compiledAgainst(JSON.parse(text) as Assets, project.framework);
  } catch {
    files.report?.(file, "not as a restore writes it, so the types of the project's packages are unknown");
    return [];
  }
}

function compiledAgainst({ targets, libraries, packageFolders = {} }: Assets, framework: string): string[] {
  const target = targets[framework] ?? targets[newestFramework(Object.keys(targets)) ?? ""] ?? {};
  return Object.entries(target).flatMap(([name, { compile = {} }]) => {
    const assemblies = libraries[name].type === "package" ? Object.keys(compile).filter((entry) => /\.dll$/i.test(entry)) : [];
    return Object.keys(packageFolders).flatMap((cache) =>
      assemblies.map((entry) => path.join(cache, libraries[name].path, entry)),
    );
  });
}
