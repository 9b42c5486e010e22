// The source text that answers quote, with a small cache of the files that were read last.
import type { Root } from "../base/paths.js";
import { RequestError } from "../base/errors.js";
import type { Graph } from "../graph/graph.js";
import { fingerprintOf } from "../base/fingerprint.js";
import { readWorkspaceText } from "../ingest/files/read.js";

/** As lines, a character takes about two bytes. Reading a file again takes a fraction of a millisecond. */
const MAX_CACHED_CHARACTERS = 2 * 2 ** 20;

interface Entry {
  readonly fingerprint: string;
  readonly lines: readonly string[];
  readonly characters: number;
}

export class SourceLines {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry>();
  private characters = 0;

  constructor(
    private readonly root: Root,
    private readonly graph: Graph,
    /** Told of a file whose text is not the one that was indexed. */
    private readonly onMismatch: (path: string) => void,
  ) {}

  of(path: string): readonly string[] {
    const file = this.graph.file(path);
    if (!file) throw new RequestError(`${path} is not an indexed file. status lists the files that were skipped.`);
    let entry = this.take(path);
    if (entry?.fingerprint !== file.fingerprint) {
      const text = readWorkspaceText(this.root, path) ?? "";
      entry = { fingerprint: fingerprintOf(text), lines: text.split("\n"), characters: text.length };
      if (entry.fingerprint !== file.fingerprint) {
        this.onMismatch(path);
        return entry.lines;
      }
    }
    for (const oldest of this.entries.keys()) {
      if (this.characters + entry.characters <= MAX_CACHED_CHARACTERS) break;
      this.take(oldest);
    }
    this.entries.set(path, entry);
    this.characters += entry.characters;
    return entry.lines;
  }

  private take(path: string): Entry | undefined {
    const entry = this.entries.get(path);
    this.entries.delete(path);
    this.characters -= entry?.characters ?? 0;
    return entry;
  }
}
