// Asks git which paths of a working tree count: all that it tracks, and whatever no ignore file hides.
// https://git-scm.com/docs/gitignore
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { folderOf, nameOf } from "../base/paths.js";
import { runGitNow, splitAtNul } from "./git.js";
import { globalIgnoreFile, listTracked, stampsOf, type Steering } from "./steering.js";

/** No pattern singles out this name, so one that matches it matches anything. */
const ANY_NAME = "\x01";

/** Git is missing, or will not read a repository that is there. */
export class GitRefusal extends Error {
  override readonly name: string = "GitRefusal";

  constructor(complaint: string) {
    super(complaint.split("\n")[0]);
  }
}

/** The part of a working tree at and below one folder, as of one moment. Paths are relative to that folder, in NFC. */
export class Checkout {
  /** The tracked files and submodules, and the folders that hold one. */
  private readonly tracked = new Set<string>();

  private constructor(
    private readonly folder: string,
    /** From the top of the working tree to the folder. */
    private readonly prefix: string,
    listing: Buffer,
    readonly steering: Steering,
  ) {
    for (const file of listing.toString().normalize("NFC").split("\0"))
      for (let at = file; at && !this.tracked.has(at); at = folderOf(at)) this.tracked.add(at);
  }

  /** Undefined outside a working tree. Throws GitRefusal. */
  static open(folder: string): Checkout | undefined {
    const places = ["index", "config", "config.worktree", "info/exclude"].flatMap((name) => ["--git-path", name]);
    const where = runGitNow(folder, ["rev-parse", "--is-inside-work-tree", "--show-prefix", ...places]);
    if (!where.ok && !/not a git repository|invalid gitfile/i.test(where.stderr)) throw new GitRefusal(where.stderr);
    const [isInside, prefix, ...files] = where.stdout.toString().split("\n").slice(0, -1);
    if (isInside !== "true") return undefined;
    const [index, ...others] = files.map((file) => path.resolve(folder, file));
    const above = prefix.split("/").map((_, depth) => path.join(folder, "../".repeat(depth), ".gitignore"));
    const stamps = stampsOf([...others, ...above, ...configuredFiles(path.resolve(folder, above.at(-1)!, ".."))]);
    const { listing, tracked } = listTracked(folder, index);
    if (!listing.ok) throw new GitRefusal(listing.stderr);
    return new Checkout(folder, prefix, listing.stdout, { stamps, tracked });
  }

  get isWholeTree(): boolean {
    return !this.prefix;
  }

  isTracked(file: string): boolean {
    return this.tracked.has(file);
  }

  /** Whether the patterns above the folder hide all of it, so that git has nothing to say about one file or another. */
  isHiddenWhole(): boolean {
    if (this.isWholeTree) return false;
    const [itself, anything] = this.hiddenBy([`../${nameOf(this.prefix.slice(0, -1))}`, ANY_NAME]);
    return itself !== "" || (anything !== "" && !anything.startsWith(this.prefix) && !this.tracked.size);
  }

  /** For each path, spelled as on disk: the file whose pattern hides it if it is untracked, or "". Throws GitRefusal. */
  hiddenBy(files: readonly string[]): string[] {
    // "./" keeps a leading colon from being read as magic. With the index, git would search it anew for every path.
    const input = files.map((file) => `./${file}\0`).join("");
    const flags = ["--no-index", "--stdin", "-z", "--verbose", "--non-matching"];
    const { code, stdout, stderr } = runGitNow(this.folder, ["check-ignore", ...flags], input);
    if (code !== 0 && code !== 1) throw new GitRefusal(stderr);
    // Four fields for each path: the file, the line and the pattern that match last, and the path.
    const fields = stdout.toString().split("\0");
    return files.map((_, index) => (fields[4 * index + 2].startsWith("!") ? "" : fields[4 * index]));
  }
}

/** Whether a repository may lie at or above a folder. It spares other workspaces a run of git. */
export function mayBeInRepository(folder: string): boolean {
  return foldersAround(folder).some((above) => fs.existsSync(path.join(above, ".git")));
}

/** An absolute folder, and each above it. */
export function foldersAround(folder: string): string[] {
  return folder === path.dirname(folder) ? [folder] : [folder, ...foldersAround(path.dirname(folder))];
}

/** The global ignore file, and the files of configuration that could name another. */
function configuredFiles(top: string): string[] {
  const fields = splitAtNul(runGitNow(top, ["config", "-z", "--list", "--show-origin"]).stdout);
  const origins = fields.flatMap((field) => /^file:(.*)/s.exec(field)?.[1] ?? []);
  const named = fields.flatMap((field) => /^core\.excludesfile\n(.+)/s.exec(field)?.[1] ?? []);
  const usual = [globalIgnoreFile(), path.join(globalIgnoreFile(), "../config"), process.env.GIT_CONFIG_GLOBAL || "~/.gitconfig"];
  return [...origins, ...named, ...usual].map((file) => path.resolve(top, file.replace(/^~(?=\/)/, os.homedir)));
}
