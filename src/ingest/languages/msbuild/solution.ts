// Reads which projects a Visual Studio solution holds.
import { folderOf } from "../../../base/paths.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import { isOutside, resolveBuildPath } from "./paths.js";
import { type Element, readElement } from "./xml.js";

const PROJECT_LINE = /^\s*Project\("[^"]*"\)\s*=\s*"[^"]*"\s*,\s*"([^"]+)"/gm;

export function isSolution(path: string): boolean {
  return /\.slnx?$/i.test(path);
}

/** The paths of the project files in a `.sln` or `.slnx`, without solution folders. */
export function projectsOfSolution(files: Pick<WorkspaceFiles, "read" | "report">, root: string, path: string): string[] {
  const written = /x$/i.test(path)
    ? projectsUnder(readElement(files, path))
    : [...(files.read(path) ?? "").matchAll(PROJECT_LINE)].map((match) => match[1]);
  return written
    .map((project) => resolveBuildPath(root, folderOf(path), project))
    .filter((project) => /\.\w*proj$/i.test(project) && !isOutside(project));
}

function projectsUnder(element: Element | undefined): string[] {
  if (element?.name === "Project") return element.attributes.Path ? [element.attributes.Path] : [];
  return element?.children.flatMap(projectsUnder) ?? [];
}
