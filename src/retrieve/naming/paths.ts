// From the way a request names a file to an indexed file. Only the graph is consulted, never the disk.
import path from "node:path";
import { describeRoot, diskPathOf, type Root } from "../../base/paths.js";
import { RequestError } from "../../base/errors.js";
import type { GraphFile } from "../../graph/graph.js";
import type { WorkspaceView } from "../view.js";
import { nearest } from "../../base/nearest.js";

type Scope = Pick<WorkspaceView, "root" | "graph">;
const PATHS_SHOWN = 8;

/** Relative to the workspace, with forward slashes, in NFC. Empty for the root itself. */
export function workspacePath(root: Root, written: string): string {
  const relative = path.isAbsolute(written) ? (diskPathOf(root, written) ?? "..") : written;
  return path.posix
    .normalize(relative.replaceAll("\\", "/"))
    .replace(/^\.$|^\.\/|\/$/g, "")
    .normalize("NFC");
}

/** The file with that path, or else those whose paths end with it. */
export function filesNamed({ root, graph }: Scope, written: string): GraphFile[] {
  const relative = workspacePath(root, written);
  const file = graph.file(written) ?? graph.file(relative);
  if (file) return [file];
  const tail = `/${relative}`;
  return path.isAbsolute(written) ? [] : graph.files().filter((other) => other.path.endsWith(tail));
}

export function filesUnder({ root, graph }: Scope, folder: string): GraphFile[] {
  const relative = workspacePath(root, folder);
  return graph.files().filter((file) => !relative || file.path.startsWith(`${relative}/`));
}

export function requireFile(scope: Scope, written: string): GraphFile {
  const files = filesNamed(scope, written);
  if (files.length === 1) return files[0];
  if (files.length) throw new RequestError(`"${written}" fits ${files.length} files. Give more of the path: ${listed(files)}.`);
  const relative = workspacePath(scope.root, written);
  if (isOutside(relative)) {
    throw new RequestError(
      `That path is outside the workspace. Give a path ${typeof scope.root === "string" ? "relative to" : "in"} ${describeRoot(scope.root)}.`,
    );
  }
  const inside = filesUnder(scope, written);
  if (inside.length)
    throw new RequestError(`"${written}" is a folder. Name one of its ${inside.length} files: ${listed(inside)}.`);
  const all = scope.graph.files();
  const nameOf = (file: GraphFile): string => path.posix.basename(file.path);
  const names = nearest(path.posix.basename(relative), new Set(all.map(nameOf)), 3);
  const near = names.flatMap((name) => all.filter((file) => nameOf(file) === name));
  const hint = near.length ? ` Nearest: ${listed(near)}.` : "";
  throw new RequestError(`No indexed file has the path "${written}".${hint} status lists the files that were skipped.`);
}

function isOutside(relative: string): boolean {
  return relative === ".." || relative.startsWith("../") || path.isAbsolute(relative);
}

function listed(files: readonly GraphFile[]): string {
  return (
    files
      .slice(0, PATHS_SHOWN)
      .map((file) => file.path)
      .join(", ") + (files.length > PATHS_SHOWN ? ", …" : "")
  );
}

/** Like requireFile, and says why when the file was skipped. */
export function requireIndexedFile(view: Scope & Pick<WorkspaceView, "status" | "whyLeftOut">, written: string): GraphFile {
  const relative = workspacePath(view.root, written);
  if (!filesNamed(view, written).length && !isOutside(relative)) {
    const reason = view.status().skipped.find(({ file }) => file === relative)?.reason ?? view.whyLeftOut(relative);
    if (reason)
      throw new RequestError(`${relative} is not indexed (${reason}). Read it directly, or change that in graphrag.json.`);
  }
  return requireFile(view, written);
}
