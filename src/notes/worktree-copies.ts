// Removing a linked worktree takes its uncommitted notes along, and git does not even warn where they are ignored. So each is
// copied into the git folder that the worktrees share, and once its worktree is gone, the others read that copy.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { fingerprintOf } from "../base/fingerprint.js";
import { diskPathOf } from "../base/paths.js";
import { runGitNow, splitAtNul } from "../git/git.js";
import { readGitFile } from "../ingest/files/ignore-rules.js";
import { namesIn } from "../ingest/files/read.js";
import { type Worktree, worktreeAround, worktreeRecords } from "../ingest/files/worktrees.js";
import { writeWhole } from "./whole-file.js";

/** Names a worktree's folder of copies. Git deletes it with its record, so a new worktree at the same path is another. */
const MARK = "graphrag-notes";

export class WorktreeCopies {
  /** By a note's path below the folder of notes: why it has no copy. */
  private readonly failures = new Map<string, string>();

  private constructor(
    private readonly worktree: Worktree,
    /** Holds a folder for each worktree. */
    private readonly home: string,
    private readonly notes: string,
  ) {}

  /** For the workspace at `root`, whose new notes go to `notes`. Undefined outside a repository. */
  static at(root: string, notes: string): WorktreeCopies | undefined {
    const worktree = worktreeAround(root);
    if (!worktree) return undefined;
    const home = path.join(worktree.shared, "graphrag", `notes-${fingerprintOf(diskPathOf(worktree.top, root)!)}`);
    return new WorktreeCopies(worktree, home, notes);
  }

  get problems(): string[] {
    return [...this.failures].map(
      ([name, cause]) =>
        `The note ${path.join(this.notes, name)} has no copy outside this worktree (${cause}). Commit it, or it goes with the worktree.`,
    );
  }

  /** The folders of copies whose worktrees are gone. */
  abandoned(): string[] {
    if (!fs.existsSync(this.home)) return [];
    const living = worktreeRecords(this.worktree.shared).filter(({ gitFile }) => fs.existsSync(gitFile));
    const marks = new Set(living.map(({ record }) => markIn(record)));
    return namesIn(this.home).flatMap((name) => (marks.has(name) ? [] : path.join(this.home, name)));
  }

  /** Copies a note that has just been written here. */
  keep(file: string, source: string): void {
    const { record } = this.worktree;
    if (!record) return;
    const name = path.relative(this.notes, file);
    try {
      if (!markIn(record))
        fs.writeFileSync(path.join(record, MARK), `${path.basename(record)}-${randomBytes(4).toString("hex")}`);
      if (readGitFile(this.copyOf(file)!) !== source) writeWhole(this.copyOf(file)!, source);
      this.failures.delete(name);
    } catch (error) {
      this.failures.set(name, messageOf(error));
    }
  }

  /** The same for files that were found changed, by path. What git merely checked out needs no copy. */
  keepFound(sources: ReadonlyMap<string, string>): void {
    if (!this.worktree.record || !sources.size) return;
    const tracked = new Set(splitAtNul(runGitNow(this.notes, ["ls-files", "-z", "--cached"]).stdout));
    for (const [file, source] of sources)
      if (!tracked.has(diskPathOf(this.notes, file)!) || fs.existsSync(this.copyOf(file) ?? "")) this.keep(file, source);
  }

  /** Only for a note that was deleted on request. A file that is merely gone may be the start of the worktree's removal. */
  drop(file: string): void {
    const copy = this.copyOf(file);
    this.failures.delete(path.relative(this.notes, file));
    if (copy) fs.rmSync(copy, { force: true });
  }

  private copyOf(file: string): string | undefined {
    const mark = this.worktree.record && markIn(this.worktree.record);
    return mark ? path.join(this.home, mark, path.relative(this.notes, file)) : undefined;
  }
}

function markIn(record: string): string {
  return /^[^.\\/][^\\/]*$/.exec(readGitFile(path.join(record, MARK)))?.[0] ?? "";
}
