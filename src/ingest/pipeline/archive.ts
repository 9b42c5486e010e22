// How the index is laid out in blobs: a record for every file that was found, and four more blobs for one that is indexed.
import { integersOf, packSections, unpackSections } from "../../graph/packing.js";
import type { FileDescription } from "../../graph/symbol-table.js";
import type { Blobs } from "../../store/blob-pack.js";
import { DamagedIndexError } from "../../store/location.js";
import type { BindTrace } from "../bound-file.js";
import type { Stamp } from "./stamp.js";

const RECORD = "record:";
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

  *records(): Generator<[path: string, record: FileRecord]> {
    for (const name of this.blobs.names(RECORD)) yield [name.slice(RECORD.length), this.value<FileRecord>(name)!];
  }

  putRecord(path: string, record: FileRecord): void {
    this.putValue(RECORD + path, record);
  }

  deleteRecord(path: string): void {
    this.blobs.delete(RECORD + path);
  }

  putExtraction(path: string, outline: Uint8Array, symbols: Int32Array, published: Int32Array, facts: Uint8Array): void {
    this.blobs.put(`outline:${path}`, packSections([outline, symbols, published]));
    this.blobs.put(`facts:${path}`, facts);
  }

  putBinding(path: string, references: Uint8Array, { lookups, surface }: BindTrace): void {
    this.blobs.put(`references:${path}`, references);
    this.blobs.put(`keys:${path}`, packSections([lookups, surface]));
  }

  deleteParts(path: string): void {
    for (const part of PARTS) this.blobs.delete(`${part}:${path}`);
  }

  /** All but the facts, which stay on disk until the binder asks. */
  file(path: string): StoredFile {
    const [outline, symbols, published] = unpackSections(this.part("outline", path));
    const [lookups, surface] = unpackSections(this.part("keys", path)).map(integersOf);
    const references = this.part("references", path);
    return { outline, symbols: integersOf(symbols), published: integersOf(published), references, trace: { lookups, surface } };
  }

  facts(path: string): Uint8Array {
    return this.part("facts", path);
  }

  value<T>(name: string): T | undefined {
    const bytes = this.blobs.get(name);
    return bytes && (JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()) as T);
  }

  putValue(name: string, value: unknown): void {
    this.blobs.put(name, Buffer.from(JSON.stringify(value)));
  }

  private part(part: Part, path: string): Uint8Array {
    const bytes = this.blobs.get(`${part}:${path}`);
    if (!bytes) throw new DamagedIndexError(`a part of ${path} is missing`);
    return bytes;
  }
}
