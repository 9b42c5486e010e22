// The words with which a client starts graphrag. None fetches it: the registry's `graphrag` is another program.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { RequestError } from "../../base/errors.js";
import { isInside } from "../../base/paths.js";
import type { SettingsFlags } from "../../config/settings.js";

const SCRIPT = fileURLToPath(new URL("../main.js", import.meta.url));
/** Links that a version manager makes for one shell. */
const PASSING_FOLDER = /fnm_multishells/;

/** With absolute paths, because desktop clients start without the shell's PATH. */
export function ownProgram(): string[] {
  return [lastingNode(), SCRIPT];
}

/** For every member of a team: the project's own installation, or else the one on PATH. `folder` stands for the project's. */
export function portableProgram(root: string, folder: string | undefined): string[] {
  const installed = path.join(root, "node_modules", "graphrag");
  const isOwn = fs.existsSync(installed) && isInside(fs.realpathSync(installed), SCRIPT);
  return isOwn ? ["node", `${folder ?? "."}/node_modules/graphrag/dist/cli/main.js`] : ["graphrag"];
}

/** Package managers keep Node in a folder named for its version, and a link to it on PATH, which outlives an upgrade. */
function lastingNode(): string {
  const folders = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((one) => path.isAbsolute(one) && !PASSING_FOLDER.test(one));
  const links = folders.map((folder) => path.join(folder, path.basename(process.execPath)));
  return links.find((link) => fs.existsSync(link) && fs.realpathSync(link) === process.execPath) ?? process.execPath;
}

/** `placed` spells each path. */
export function argumentsOf(flags: SettingsFlags, placed: (file: string) => string = (file) => file): string[] {
  const valued = (flag: string, values: readonly (string | undefined)[] = []): string[] =>
    values.flatMap((value) => (value ? [flag, value] : []));
  const paths = (flag: string, files: readonly (string | undefined)[] = []): string[] =>
    valued(
      flag,
      files.map((file) => file && placed(file)),
    );
  return [
    ...paths("--workspace", [flags.workspace].flat()),
    ...paths("--data-dir", [flags.dataDir]),
    ...paths("--include-path", flags.includePaths),
    ...valued("--define", flags.defines),
    ...valued("--configuration", [flags.configuration]),
    ...valued("--platform", [flags.platform]),
    ...(flags.watch === false ? ["--no-watch"] : []),
    ...(flags.gitignore === false ? ["--no-gitignore"] : []),
  ];
}

export function portablePath(root: string, folder: string | undefined, file: string): string {
  const absolute = path.resolve(root, file);
  if (!isInside(root, absolute)) throw new RequestError(`${file} lies outside the project, so --portable cannot name it.`);
  return [folder ?? ".", ...path.relative(root, absolute).split(path.sep)].filter(Boolean).join("/");
}

/** Each word stays one, whatever it holds. Only `variable` at a word's start is left for the shell to fill in. */
export function shellLine(words: readonly string[], variable?: string): string {
  const quoted = (word: string): string =>
    /^[\w./:=@-]*$/.test(word) ? word : process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return words
    .map((word) => (variable && word.startsWith(variable) ? `"${variable}"${quoted(word.slice(variable.length))}` : quoted(word)))
    .join(" ");
}
