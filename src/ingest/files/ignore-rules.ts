// Patterns in .gitignore syntax. Nested files are rewritten to start at the root and appended to their parents'
// patterns, so that the last match wins across files, as in git.
import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "../../base/decode.js";

/** Git follows the file system, which on these two usually ignores case. */
const IGNORE_CASE = process.platform === "win32" || process.platform === "darwin";

/** Null stands for no patterns. */
export type Rules = Ignore | null;

export function extendRules(parent: Rules, folder: string, lines: readonly string[]): Rules {
  const patterns = lines
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => fromRoot(folder, line).normalize("NFC"));
  if (!patterns.length) return parent;
  return ignore({ ignoreCase: IGNORE_CASE, allowRelativePaths: true })
    .add(parent ?? [])
    .add(patterns);
}

export function matches(rules: Rules, file: string, isFolder: boolean): boolean {
  return rules !== null && rules.ignores(isFolder ? `${file}/` : file);
}

function fromRoot(folder: string, line: string): string {
  if (!folder) return line;
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${folder.replace(/[\\*?[\]]/g, "\\$&")}/${isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
}

/** The repository's own exclude file, which a worktree shares with its main checkout. */
export function excludeFileOf(top: string): string {
  const gitFolder = linkedGitFolder(top) ?? path.join(top, ".git");
  return path.resolve(gitFolder, readGitFile(path.join(gitFolder, "commondir")).trim(), "info", "exclude");
}

/** Empty for a file that cannot be read. */
export function linesOf(ignoreFile: string): string[] {
  return readGitFile(ignoreFile).split("\n");
}

/** For a linked worktree, the git folder that it shares. A submodule also has a .git file, but shares none. */
export function sharedGitFolderOf(folder: string): string | undefined {
  return /^(.*)[\\/]worktrees[\\/][^\\/]+$/.exec(linkedGitFolder(folder) ?? "")?.[1];
}

export function linkedGitFolder(folder: string): string | undefined {
  const target = /^gitdir: (.+)$/m.exec(readGitFile(path.join(folder, ".git")))?.[1];
  return target && path.resolve(folder, target);
}

export function readGitFile(file: string): string {
  try {
    return fs.statSync(file).isFile() ? decodeText(fs.readFileSync(file)) : "";
  } catch {
    return "";
  }
}
