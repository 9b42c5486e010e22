// Reads each file's include paths and macros from a compilation database.
import { messageOf } from "../../../../base/errors.js";
import { folderOf } from "../../../../base/paths.js";
import type { WorkspaceFiles } from "../../../bind/language.js";
import { isOutside, resolveBuildPath } from "../../msbuild/paths.js";

/** How one file is compiled. Paths are the workspace's. */
export interface Compilation {
  readonly includePaths: readonly string[];
  readonly defines: readonly string[];
}

export const DATABASE = "compile_commands.json";
const USUAL_FOLDERS = [
  ...["", "build/", "out/", "builddir/", "_build/", "cmake-build-debug/", "cmake-build-release/"],
  ...["debug", "release", "Debug", "Release", "default"].flatMap((name) => [
    `build/${name}/`,
    `out/${name}/`,
    `out/build/${name}/`,
  ]),
];
const OPTION = /^(?:[-/]([IDU])|-(isystem|iquote|idirafter)|\/external:(I))(.*)$/s;

/** Build folders are usually ignored, and so are not among `paths`. */
export function findDatabase(files: WorkspaceFiles, paths: readonly string[]): string | undefined {
  return (
    USUAL_FOLDERS.map((folder) => folder + DATABASE).find((path) => files.read(path) !== undefined) ??
    paths.find((path) => path.endsWith(`/${DATABASE}`) && path.split("/").length <= 3)
  );
}

export function readDatabase(files: WorkspaceFiles, root: string, path: string): Map<string, Compilation> {
  const compilations = new Map<string, Compilation>();
  let entries: unknown;
  try {
    entries = JSON.parse(files.read(path) ?? "");
    if (!Array.isArray(entries)) throw new Error("it is not a list");
  } catch (error) {
    files.report?.(path, `not a compilation database, so its build settings are not applied (${messageOf(error)})`);
    return compilations;
  }
  for (const entry of entries as (Record<string, unknown> | null)[]) {
    const { directory, file, command, arguments: listed } = entry ?? {};
    if (typeof file !== "string") continue;
    const folder = typeof directory === "string" ? directory.replaceAll("\\", "/") : ".";
    const resolve = (written: string): string =>
      resolveBuildPath(root, folderOf(path), /^(?:[A-Za-z]:)?[\\/]/.test(written) ? written : `${folder}/${written}`);
    const source = resolve(file);
    if (isOutside(source) || compilations.has(source)) continue;
    const words = Array.isArray(listed) ? listed.map(String) : splitCommand(typeof command === "string" ? command : "");
    compilations.set(source, readOptions(words, resolve));
  }
  if (entries.length && !compilations.size)
    files.report?.(path, "none of its files is in the workspace; generate it again here, or give --include-path and --define");
  return compilations;
}

function readOptions(words: readonly string[], resolve: (written: string) => string): Compilation {
  const includePaths: string[] = [];
  let defines: string[] = [];
  const takesSlashes = /(?:^|[\\/-])cl(?:\.exe)?$/i.test(words[0] ?? "");
  for (let at = 1; at < words.length; at++) {
    const match = words[at].startsWith("/") && !takesSlashes ? null : OPTION.exec(words[at]);
    if (!match) continue;
    const value = match[4] || (words[++at] ?? "");
    if (match[1] === "D") defines.push(value);
    else if (match[1] === "U") defines = defines.filter((define) => define.split("=")[0] !== value);
    else includePaths.push(resolve(value));
  }
  return { includePaths: includePaths.filter((folder) => !isOutside(folder)), defines };
}

/** A backslash only escapes a quote or a space, so that Windows paths survive. */
function splitCommand(command: string): string[] {
  const words = command.match(/(?:\\["' ]|"(?:\\"|[^"])*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\(["' ])|["']/g, "$1"));
}
