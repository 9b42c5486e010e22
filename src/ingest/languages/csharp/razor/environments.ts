// What a Razor file takes from around it: the usings of the import files above it, and its namespace.
import { folderOf, nameOf } from "../../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { projectEnvironments } from "../projects/environments.js";
import type { ProjectEnvironment } from "../vocabulary.js";

export type RazorEnvironment = ProjectEnvironment & { readonly namespace: string };

const USING = /^\W?@using[ \t]+((?:static )?[\w.]+(?: *= *[\w.]+)?)/gm;
const NAMESPACE = /^\W?@?namespace[ \t]+([\w.]+)/m;

export const isComponent = (path: string): boolean => path.endsWith(".razor");

export function razorEnvironments(files: WorkspaceFiles, build: BuildSettings): (path: string) => RazorEnvironment {
  const environmentOf = projectEnvironments(files, build);
  return (path) => {
    const environment = environmentOf(path);
    const [project] = environment.projects;
    const root = project ? folderOf(project) : "";
    const imports = foldersUpFrom(folderOf(path))
      .filter((folder) => folder.length >= root.length)
      .map((folder) => ({
        folder,
        text: files.read(joinPath(folder, isComponent(path) ? "_Imports.razor" : "_ViewImports.cshtml")) ?? "",
      }));
    const usings = imports.flatMap(({ text }) => [...text.matchAll(USING)].map(([, using]) => using.replace(/ *= */, "=")));
    const named = imports.find(({ text }) => NAMESPACE.test(text));
    const start = named ? NAMESPACE.exec(named.text)![1] : project ? rootNamespaceOf(project, files) : "";
    const below = folderOf(path)
      .slice((named?.folder ?? root).length)
      .split("/");
    const namespace = NAMESPACE.exec(files.read(`${path}.cs`) ?? "")?.[1] ?? [start, ...below].filter(Boolean).join(".");
    return { ...environment, usings: [...new Set([...environment.usings, ...usings])], namespace };
  };
}

function rootNamespaceOf(project: string, files: WorkspaceFiles): string {
  return (
    /<RootNamespace>([\w.]+)</.exec(files.read(project) ?? "")?.[1] ??
    nameOf(project)
      .replace(/\.\w+$/, "")
      .replaceAll("-", "_")
  );
}
