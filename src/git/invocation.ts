// How git is started. A repository may come from anyone, and its configuration can name programs for git to run, so every
// call goes through here: read-only commands, no shell, and each way to another program shut.
import os from "node:os";
import path from "node:path";

export type Setting = readonly [key: string, value: string];

export interface Invocation {
  readonly args: string[];
  readonly options: { readonly cwd: string; readonly env: NodeJS.ProcessEnv; readonly windowsHide: true };
}

/** External diffs and text conversions are programs, and to learn whether a submodule is dirty git runs itself in there. */
const COMPARING = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

/** The commands that are known to write nothing, with the flags that they always get. */
const COMMANDS: ReadonlyMap<string, readonly string[]> = new Map([
  ...["cat-file", "check-ignore", "config", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse"].map(
    (name): [string, string[]] => [name, []],
  ),
  ["diff-index", COMPARING],
  ["diff-tree", COMPARING],
  ["hash-object", ["--no-filters"]],
  ["log", [...COMPARING, "--no-show-signature"]],
]);

const SETTINGS: readonly Setting[] = [
  // Before 2.36 git takes "false" for the name of a program.
  ["core.fsmonitor", ""],
  ["core.hooksPath", os.devNull],
  ["core.quotePath", "false"],
  ["diff.submodule", "short"],
  ["submodule.recurse", "false"],
];

const ENVIRONMENT = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  // A partial clone fetches what it lacks, with the programs that it names. Only a newer git knows the first of these.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
};

/** A hook sets these for its own repository, and a server that it started may outlive it. */
const INHERITED = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|CONFIG|\w+_PATHSPECS)$/;

/** The arguments that list a repository's filters, for `settingsAgainstFilters`. */
export const LIST_FILTERS: readonly string[] = ["config", "-z", "--name-only", "--get-regexp", String.raw`^filter\.`];

/** Comparing a freshly written file with the index would run its clean filter, and git has no one switch for all of them. */
export function settingsAgainstFilters(keys: readonly string[]): Setting[] {
  return keys.map((key) => [key, key.endsWith(".required") ? "false" : ""]);
}

/** `args` starts with the command. One that reads files of the working tree needs `settingsAgainstFilters` too. */
export function invocationOf(folder: string, args: readonly string[], settings: readonly Setting[] = []): Invocation {
  const [command, ...rest] = args;
  const flags = COMMANDS.get(command);
  if (!flags) throw new Error(`git ${command} is not among the commands that are known to run no other program.`);
  const inherited = Object.entries(process.env).filter(([name]) => !INHERITED.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...ENVIRONMENT };
  const overrides = [...SETTINGS, ...settings].flatMap(([key, value], index) => {
    if (!key.includes("=")) return ["-c", `${key}=${value}`];
    // `-c` would end the key at its first "=".
    env[`GRAPHRAG_GIT_${index}`] = value;
    return [`--config-env=${key}=GRAPHRAG_GIT_${index}`];
  });
  return {
    args: ["--no-pager", "-C", path.resolve(folder), ...overrides, command, ...flags, ...rest],
    // Away from the workspace, because Windows, or a "." in PATH, looks for the program in the working folder.
    options: { cwd: path.dirname(process.execPath), env, windowsHide: true },
  };
}
