// How the index is laid out in blobs: a record for every file that was found, and four more blobs for one that is indexed.
import { packSections, SectionReader } from "../../graph/packing.js";
import type { FileDescription } from "../../graph/symbol-table.js";
import type { Place } from "../../store/blob-file.js";
import { type Blobs, SHELF } from "../../store/blob-pack.js";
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
/** The blobs that stay on disk until an edit needs them. */
const LEFT_ON_DISK = ["facts:", SHELF, WIRING, JOINED, FLOW, REACHED];
const PARTS = ["outline", "facts", "references", "keys"] as const;
type Part = (typeof PARTS)[number];

/** What came of a file when it was last read. With neither a description nor a reason, it is binary data. */
export interface FileRecord {
  readonly stamp: Stamp;
  /** The keys of the environments that it was read with, joined. */
  readonly environment: string;
  readonly description?: FileDescription;
  /** Why it is skipped, or has no references. */
  readonly reason?: string;
}

export interface StoredFile {
  readonly outline: Uint8Array;
  readonly symbols: Int32Array;
  readonly published: Int32Array;
  readonly references: Uint8Array;
  readonly trace: BindTrace;
}

export class Archive {
  constructor(private readonly blobs: Blobs) {}

  async load(): Promise<Stored> {
    return new Stored(await this.blobs.getAll((name) => !LEFT_ON_DISK.some((prefix) => name.startsWith(prefix))));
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
    this.blobs.put(`outline:${path}`, outline);
  }

  putFacts(path: string, facts: Uint8Array): void {
    this.blobs.put(`facts:${path}`, facts);
  }

  putBinding(path: string, { references, symbols, published, trace }: Omit<StoredFile, "outline">): void {
    this.blobs.put(`references:${path}`, references);
    this.blobs.put(`keys:${path}`, packSections([symbols, published, trace.lookups, trace.surface, trace.gives]));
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
    return whole(this.blobs.get(`facts:${path}`), path);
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
  constructor(readonly blobs: ReadonlyMap<string, Uint8Array>) {}

  *records(): Generator<[path: string, record: FileRecord]> {
    for (const [name, bytes] of this.blobs) if (name.startsWith(RECORD)) yield [name.slice(RECORD.length), parsed(bytes)];
  }

  file(path: string): StoredFile {
    const keys = new SectionReader(this.part("keys", path));
    return {
      outline: this.part("outline", path),
      references: this.part("references", path),
      symbols: keys.integers(),
      published: keys.integers(),
      trace: { lookups: keys.integers(), surface: keys.integers(), gives: keys.integers() },
    };
  }

  private part(part: Part, path: string): Uint8Array {
    return whole(this.blobs.get(`${part}:${path}`), path);
  }
}

function parsed<T>(bytes: Uint8Array): T {
  return JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()) as T;
}

function whole<T>(part: T | undefined, path: string): T {
  if (!part) throw new DamagedIndexError(`a part of ${path} is missing`);
  return part;
}
