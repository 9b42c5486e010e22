// The projects that pyproject.toml files make. What a setup.py or a setup.cfg requires is not read, so it sees everything.
import { globMatcher } from "../../../base/glob.js";
import { folderOf, nameOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import type { BuildTool, Project } from "../../bind/project.js";
import { filesNamed, ProjectIndex, readTomlFile, type Table, tableOf, textOf, textsIn } from "../manifests.js";

export const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const REQUIREMENTS = /(?:^|\/)(?:[^/]*requirements[^/]*|requirements\/[^/]+)\.(?:txt|in)$/;
/** Whatever tool's table it stands in: an editable install, a source of uv's, or pytest's `pythonpath`. */
const PATH_UPWARDS = /(?<![\w.])\.\.(?:\/[\w.-]+)+/g;

/** As the package index compares them. */
export const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export const pyproject: BuildTool = {
  reads: (path) => MANIFESTS.includes(nameOf(path)) || REQUIREMENTS.test(path),
  importsByPath: true,
  seesNested: true,
  projects(files) {
    const index = new ProjectIndex();
    const manifests = new Map<Project, Table>();
    for (const path of filesNamed(files, "pyproject.toml")) {
      const manifest = readTomlFile(files, path);
      const { poetry, uv } = tableOf(manifest?.tool);
      // Many hold nothing but the settings of a linter.
      if (!manifest) index.addUnreadable(path);
      else if (manifest.project || poetry || tableOf(uv).workspace) manifests.set(index.add(path), manifest);
    }
    for (const [project, manifest] of manifests) {
      const name = textOf(tableOf(manifest.project).name ?? tableOf(tableOf(manifest.tool).poetry).name);
      if (name) index.name(project, normalized(name));
    }
    for (const path of [...filesNamed(files, "setup.cfg"), ...filesNamed(files, "setup.py")])
      if (!manifests.has(index.at(folderOf(path))!)) addSetup(index, files, path);

    for (const [project, manifest] of manifests) {
      const dynamic = textsIn(tableOf(manifest.project).dynamic);
      project.seesAll = dynamic.some((field) => field.endsWith("dependencies")) && !tableOf(manifest.tool).poetry;
      addRequirements(index, project, requirementsIn(manifest));
      addPaths(index, project, project.root, textsIn(manifest).join("\n"));
      // The members of a workspace share one environment.
      const { workspace } = tableOf(tableOf(manifest.tool).uv);
      if (workspace) index.join([...index.all].filter((other) => isMember(other, project, tableOf(workspace))));
    }
    for (const path of files.paths()) {
      const project = REQUIREMENTS.test(path) ? index.holding(path) : undefined;
      if (!project) continue;
      const text = files.read(path) ?? "";
      addRequirements(index, project, text.split("\n"));
      for (const folder of [project.root, folderOf(path)]) addPaths(index, project, folder, text);
    }
    for (const project of index.all) {
      const outer = index.around(project);
      if (outer) project.dependOn([outer]);
    }
    return (path) => index.holding(path);
  },
};

/** https://docs.astral.sh/uv/concepts/projects/workspaces/ */
function isMember({ root }: Project, workspace: Project, { members, exclude }: Table): boolean {
  const isAmong = (globs: unknown): boolean => textsIn(globs).some((glob) => globMatcher(joinPath(workspace.root, glob))(root));
  return root === workspace.root || (isAmong(members) && !isAmong(exclude));
}

function addSetup(index: ProjectIndex, files: WorkspaceFiles, path: string): void {
  const isCode = path.endsWith(".py");
  const text = files.read(path) ?? "";
  if (!(isCode ? /setuptools|distutils|skbuild/ : /^\[(?:metadata|options)\]/m).test(text)) return;
  const name = (isCode ? /\bsetup\(\s*name\s*=\s*["']([\w.-]+)["']/ : /^name\s*[=:]\s*([\w.-]+)/m).exec(text)?.[1];
  const project = name || index.at(folderOf(path)) ? index.add(path) : index.addUnreadable(path);
  if (name) index.name(project, normalized(name));
  project.seesAll = true;
}

function requirementsIn({ project, tool, "dependency-groups": groups }: Table): string[] {
  const { poetry, pdm, uv, hatch } = tableOf(tool);
  const poetryGroups = [poetry, ...Object.values(tableOf(tableOf(poetry).group))].map(tableOf);
  const environments = Object.values(tableOf(tableOf(hatch).envs));
  const lists = ["dependencies", "optional-dependencies", "dev-dependencies", "extra-dependencies"];
  return [
    ...textsIn([groups, [project, pdm, uv, ...environments].map((table) => lists.map((list) => tableOf(table)[list]))]),
    ...poetryGroups
      .flatMap((group) => lists.flatMap((list) => Object.keys(tableOf(group[list]))))
      .filter((name) => name !== "python"),
  ];
}

function addRequirements(index: ProjectIndex, project: Project, requirements: readonly string[]): void {
  for (const name of requiredNames(requirements)) {
    project.packages.add(name);
    project.dependOn(index.nearest(name, project));
  }
}

export function requiredNames(requirements: readonly string[]): string[] {
  return requirements.flatMap((line) => /^\s*(?:-e\s+)?([a-z\d][\w.-]*)(?![\w.+:/-])/i.exec(line)?.[1] ?? []).map(normalized);
}

function addPaths(index: ProjectIndex, project: Project, folder: string, text: string): void {
  project.dependOn(index.holdingAny((text.match(PATH_UPWARDS) ?? []).map((path) => joinPath(folder, path))));
}
