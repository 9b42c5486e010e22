// The workspace's git history, for ranking. It is read beside the answers and never waited for, and what was read is stored.
import fs from "node:fs";
import path from "node:path";
import type { Root } from "../base/paths.js";
import { PRIVATE_FILE } from "../base/private-files.js";
import { replaceFile } from "../base/replace-file.js";
import { Git } from "../git/git.js";
import { type Change, readChanges } from "../retrieve/search/history/change-log.js";
import { History } from "../retrieve/search/history/history.js";

const FILE = "history.json";
/** Git is asked for new commits no oftener than this. */
const RECHECK_MS = 30_000;

export class KeptHistory {
  private history: History | undefined;
  /** The newest first. Undefined until what is stored has been read. */
  private changes: readonly Change[] | undefined;
  private reading: Promise<void> | undefined;
  private checkedAt = -Infinity;
  private readonly closing = new AbortController();

  /** `folder` is that of the stored index, and so belongs to this build. */
  constructor(
    private readonly root: Root,
    private readonly folder: string | undefined,
  ) {}

  /** What was read last, by this process or an earlier one. */
  current(): History | undefined {
    if (!this.changes) this.adopt(this.stored());
    return this.history;
  }

  /** Reads the commits that are new, unless git was asked lately. It never rejects. */
  refresh(): Promise<void> {
    if (this.reading || this.closing.signal.aborted || performance.now() - this.checkedAt < RECHECK_MS)
      return this.reading ?? Promise.resolve();
    this.current();
    return (this.reading = this.read().finally(() => ([this.reading, this.checkedAt] = [undefined, performance.now()])));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.reading;
  }

  private async read(): Promise<void> {
    // Commits are weighed by their place in one line of history, which several folders do not have.
    if (typeof this.root !== "string") return;
    const before = this.changes!;
    const known = new Map(before.map((change) => [change.commit, change]));
    let changes: Change[];
    try {
      changes = await readChanges(await Git.open(this.root, this.closing.signal), "HEAD", known);
    } catch {
      // There is no git, no repository or no commit, and ranking does without.
      if (this.closing.signal.aborted) return;
      changes = [];
    }
    if (changes.length === before.length && changes.every((change, age) => change === before[age])) return;
    this.adopt(changes);
    this.store(changes);
  }

  private adopt(changes: readonly Change[]): void {
    this.changes = changes;
    this.history = changes.length > 0 ? new History(changes) : undefined;
  }

  private stored(): Change[] {
    if (!this.folder) return [];
    try {
      const changes = JSON.parse(fs.readFileSync(path.join(this.folder, FILE), "utf8")) as Change[];
      return changes.every(({ terms, files }) => Array.isArray(terms) && files.every(Array.isArray)) ? changes : [];
    } catch {
      return [];
    }
  }

  private store(changes: readonly Change[]): void {
    if (!this.folder) return;
    const file = path.join(this.folder, FILE);
    try {
      fs.rmSync(`${file}.draft`, { force: true });
      fs.writeFileSync(`${file}.draft`, JSON.stringify(changes), { mode: PRIVATE_FILE, flag: "wx" });
      replaceFile(`${file}.draft`, file);
    } catch {
      // The index was deleted or cannot be written, which the store reports. The next start reads git again.
    }
  }
}
