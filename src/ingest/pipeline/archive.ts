// How the index is laid out in blobs: a record for every file that was found, and five more blobs for one that is indexed.
// A restart reads the records and the heads. All else stays on disk until it is asked for.
import { squeezed, unsqueezed } from "../../base/squeeze.js";
import { packSections, SectionReader } from "../../graph/packing.js";
import type { BlockSource, FileDescription } from "../../graph/file-entry.js";
import type { FileHead } from "../../graph/memory-graph.js";
import type { Place } from "../../store/blob-file.js";
import type { Blobs } from "../../store/blob-pack.js";
import { DamagedIndexError } from "../../store/location.js";
import type { BindTrace } from "../../graph/bound-file.js";
import type { Wiring } from "../../graph/wiring.js";
import type { Joined } from "./link-places.js";
import type { Stamp } from "./stamp.js";

const RECORD = "record:";
const WIRING = "wiring:";
const JOINED = "joined:";
const FLOW = "flow:";
const REACHED = "reached:";
const HEAD = "head:";
const PARTS = ["outline", "facts", "references", "head", "trace"] as const;

/** What came of a file when it was last read. With neither a description nor a reason, it is binary data. */
export interface FileRecord {
  readonly stamp: Stamp;
  /** The keys of the environments that it was read with, joined. */
  readonly environment: string;
  readonly description?: FileDescription;
  /** Why it is skipped, or has no references. */
  readonly reason?: string;
}

export interface StoredFile extends FileHead {
  readonly published: Int32Array;
  readonly trace: BindTrace;
}

export class Archive implements BlockSource {
  constructor(private readonly blobs: Blobs) {}

  async load(): Promise<Stored> {
    const records = await this.blobs.getAll(RECORD);
    return new Stored(this, records, await this.blobs.getAll(HEAD));
  }

  outline(path: string): Uint8Array {
    return unsqueezed(this.part("outline", path));
  }

  references(path: string): Uint8Array {
    return this.part("references", path);
  }

  /** Where other threads find the facts, if they are on disk. */
  shareFacts(): { readonly descriptor: number; placeOf(path: string): Place } | undefined {
    const shared = this.blobs.share();
    return shared && { descriptor: shared.descriptor, placeOf: (path) => whole(shared.placeOf(`facts:${path}`), path) };
  }

  putRecord(path: string, record: FileRecord): void {
    this.putValue(RECORD + path, record);
  }

  deleteRecord(path: string): void {
    this.blobs.delete(RECORD + path);
  }

  putOutline(path: string, outline: Uint8Array): void {
    this.blobs.put(`outline:${path}`, squeezed(outline));
  }

  putFacts(path: string, facts: Uint8Array): void {
    this.blobs.put(`facts:${path}`, facts);
  }

  putTrace(path: string, { lookups, surface }: BindTrace): void {
    this.blobs.put(`trace:${path}`, packSections([lookups, surface]));
  }

  putReferences(path: string, references: Uint8Array, head: FileHead, published: Int32Array, gives: Int32Array): void {
    this.blobs.put(`references:${path}`, references);
    this.blobs.put(HEAD + path, packSections([head.symbols, head.outlineDigest, head.referenceDigest!, published, gives]));
  }

  putWiring(path: string, wiring: Wiring<string> | undefined): void {
    if (wiring) this.putValue(WIRING + path, wiring);
    else this.blobs.delete(WIRING + path);
  }

  wiring(path: string): Wiring<string> | undefined {
    return this.value(WIRING + path);
  }

  putJoined(path: string, joined: Joined | undefined): void {
    if (joined) this.putValue(JOINED + path, joined);
    else this.blobs.delete(JOINED + path);
  }

  joined(path: string): Joined | undefined {
    return this.value(JOINED + path);
  }

  wirings(): Map<string, Wiring<string>> {
    return new Map(
      [...this.blobs.names(WIRING)].map((name) => [name.slice(WIRING.length), whole(this.value<Wiring<string>>(name), name)]),
    );
  }

  putFlow(path: string, terms: Uint8Array | undefined): void {
    if (terms) this.blobs.put(FLOW + path, terms);
    else this.blobs.delete(FLOW + path);
  }

  flow(path: string): Uint8Array | undefined {
    return this.blobs.get(FLOW + path);
  }

  /** What a file's flow leads to, as text that is empty for nothing. */
  putReached(path: string, text: string): void {
    if (text) this.blobs.put(REACHED + path, Buffer.from(text));
    else this.blobs.delete(REACHED + path);
  }

  reached(path: string): string {
    return Buffer.from(this.blobs.get(REACHED + path) ?? []).toString();
  }

  deleteParts(path: string): void {
    for (const part of PARTS) this.blobs.delete(`${part}:${path}`);
  }

  facts(path: string): Uint8Array {
    return this.part("facts", path);
  }

  part(part: (typeof PARTS)[number], path: string): Uint8Array {
    return whole(this.blobs.get(`${part}:${path}`), path);
  }

  value<T>(name: string): T | undefined {
    const bytes = this.blobs.get(name);
    return bytes && parsed<T>(bytes);
  }

  putValue(name: string, value: unknown): void {
    this.blobs.put(name, Buffer.from(JSON.stringify(value)));
  }
}

/** What a restart has read. */
export class Stored {
  constructor(
    private readonly archive: Archive,
    private readonly recordBlobs: ReadonlyMap<string, Uint8Array>,
    private readonly heads: ReadonlyMap<string, Uint8Array>,
  ) {}

  *records(): Generator<[path: string, record: FileRecord]> {
    for (const [name, bytes] of this.recordBlobs) {
      const record = parsed<FileRecord>(bytes);
      // A slice of the name would be a second copy of the path.
      yield [record.description?.path ?? name.slice(RECORD.length), record];
    }
  }

  file(path: string): StoredFile {
    const head = new SectionReader(whole(this.heads.get(HEAD + path), path));
    return {
      symbols: head.integers(),
      outlineDigest: head.integers(),
      referenceDigest: head.integers(),
      published: head.integers(),
      trace: new StoredTrace(this.archive, path, head.integers()),
    };
  }
}

/** Only an edit reads the most of a trace, and it does so before it stores another. */
class StoredTrace implements BindTrace {
  private loaded: Omit<BindTrace, "gives"> | undefined = undefined;

  constructor(
    private readonly archive: Archive,
    private readonly path: string,
    readonly gives: Int32Array,
  ) {}

  get lookups(): Int32Array {
    return this.load().lookups;
  }

  get surface(): Int32Array {
    return this.load().surface;
  }

  private load(): Omit<BindTrace, "gives"> {
    if (this.loaded) return this.loaded;
    const sections = new SectionReader(this.archive.part("trace", this.path));
    return (this.loaded = { lookups: sections.integers(), surface: sections.integers() });
  }
}

function parsed<T>(bytes: Uint8Array): T {
  return JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()) as T;
}

function whole<T>(part: T | undefined, path: string): T {
  if (!part) throw new DamagedIndexError(`a part of ${path} is missing`);
  return part;
}
