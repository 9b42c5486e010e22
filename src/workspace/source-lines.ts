// The source text that answers quote, with a small cache of the files that were read last.
import type { Root } from "../base/paths.js";
import { RequestError } from "../base/errors.js";
import type { Graph } from "../graph/graph.js";
import { fingerprintOf } from "../base/fingerprint.js";
import { readWorkspaceText } from "../ingest/files/read.js";

/** Lines take as much memory again as their text, and splitting it takes an eighth of the time of reading it. So fewer are kept. */
const MAX_TEXT_CHARACTERS = 6 << 20;
const MAX_SPLIT_CHARACTERS = 1 << 20;

export class SourceLines {
  private readonly texts = new Recent<string>(MAX_TEXT_CHARACTERS);
  private readonly lines = new Recent<readonly string[]>(MAX_SPLIT_CHARACTERS);

  constructor(
    private readonly root: Root,
    private readonly graph: Graph,
    /** Told of a file whose text is not the one that was indexed. */
    private readonly onMismatch: (path: string) => void,
  ) {}

  of(path: string): readonly string[] {
    const file = this.graph.file(path);
    if (!file) throw new RequestError(`${path} is not an indexed file. status lists the files that were skipped.`);
    const known = this.lines.get(path, file.fingerprint);
    if (known) return known;
    let text = this.texts.get(path, file.fingerprint);
    if (text === undefined) {
      text = readWorkspaceText(this.root, path) ?? "";
      if (fingerprintOf(text) !== file.fingerprint) {
        this.onMismatch(path);
        return text.split("\n");
      }
      this.texts.set(path, file.fingerprint, text, text.length);
    }
    return this.lines.set(path, file.fingerprint, text.split("\n"), text.length);
  }

  clear(): void {
    this.texts.clear();
    this.lines.clear();
  }
}

interface Entry<Value> {
  readonly fingerprint: string;
  readonly value: Value;
  readonly size: number;
}

class Recent<Value> {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry<Value>>();
  /** A weak reference holds until its task ends. So a walk that returns to thousands of files reads each once, and keeps none. */
  private readonly evicted = new Map<string, WeakRef<Entry<Value>>>();
  private size = 0;

  constructor(private readonly maxSize: number) {}

  get(path: string, fingerprint: string): Value | undefined {
    const entry = this.entries.get(path);
    if (entry?.fingerprint !== fingerprint) {
      const former = this.evicted.get(path)?.deref();
      return former?.fingerprint === fingerprint ? former.value : undefined;
    }
    this.entries.delete(path);
    this.entries.set(path, entry);
    return entry.value;
  }

  set(path: string, fingerprint: string, value: Value, size: number): Value {
    this.delete(path);
    for (const [oldest, entry] of this.entries) {
      if (this.size + size <= this.maxSize) break;
      this.evicted.set(oldest, new WeakRef(entry));
      this.delete(oldest);
    }
    this.entries.set(path, { fingerprint, value, size });
    this.size += size;
    return value;
  }

  clear(): void {
    this.entries.clear();
    this.evicted.clear();
    this.size = 0;
  }

  private delete(path: string): void {
    this.size -= this.entries.get(path)?.size ?? 0;
    this.entries.delete(path);
  }
}
