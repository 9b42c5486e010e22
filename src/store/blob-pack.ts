// Named blobs in one append-only file beside the database. They are not in DuckDB because the binder needs a file's facts in
// the middle of a synchronous walk, and DuckDB reads only asynchronously. The ledger says which catalogues are committed,
// and a catalogue says where each blob lies, so whatever was appended after the last commit does not exist.
import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE } from "../base/private-files.js";
import { endOf, type Place, readBlob, readBlobs, writeBlobs } from "./blob-file.js";
import { Catalogue, packCatalogue } from "./catalogue.js";
import type { Ledger } from "./ledger.js";
import { DamagedIndexError } from "./location.js";

const WRITE_BUFFER_BYTES = 4 << 20;
/** The file is rewritten once its garbage outweighs its live blobs, and this much. */
const MIN_GARBAGE_BYTES = 2 << 20;
/** A restart reads every catalogue since the last whole one. */
const MAX_CATALOGUES = 200;
const PACK_NAME = /^blobs-(\d+)\.pack$/;

/** A blob whose name starts so counts as garbage. It can be read until the next compaction, and costs nothing to keep. */
export const SHELF = "shelf:";

const nameOf = (generation: number): string => `blobs-${generation}.pack`;
const weightOf = (name: string, place: Place | undefined): number => (place && !name.startsWith(SHELF) ? place[1] : 0);

export interface Blobs {
  /** The bytes have a buffer of their own. Throws DamagedIndexError if they are not those that were put. */
  get(name: string): Uint8Array | undefined;
  /** Quicker than `get` for many, whose bytes then share buffers. Nothing may be put meanwhile. */
  getAll(prefix: string): Promise<Map<string, Uint8Array>>;
  /** Fills the start of `room` with a part of a blob. The part's position counts from the blob's. */
  getPart(name: string, part: Place, room: Buffer): void;
  /** For other threads, which may read until the next commit. Undefined if blobs cannot be written. */
  share(): { readonly descriptor: number; placeOf(name: string): Place | undefined } | undefined;
  /** The caller must not change the bytes afterwards. */
  put(name: string, bytes: Uint8Array): void;
  delete(name: string): void;
  /** Gives a blob another name, and writes nothing. */
  rename(name: string, newName: string): void;
  names(prefix: string): string[];
}

export class BlobPack implements Blobs {
  /** Why nothing more can be written. Blobs then stay in memory. */
  failure: unknown;
  /** What a read has found wrong. Blobs are read when asked for, so that may be any reader, and it may not pass the error on. */
  damage: DamagedIndexError | undefined;
  private places = new Catalogue();
  /** Not yet written. */
  private readonly held = new Map<string, Uint8Array>();
  private heldBytes = 0;
  private stage: Uint8Array | undefined = undefined;
  private readonly changed = new Set<string>();
  private descriptor: number | undefined;
  private generation = 1;
  private size = 0;
  private liveBytes = 0;
  private catalogues: readonly Place[] = [];

  constructor(private readonly folder: string) {}

  /** Throws DamagedIndexError. */
  load({ generation, catalogues }: Ledger): void {
    this.generation = generation;
    try {
      this.descriptor = fs.openSync(this.fileOf(this.generation), "r+");
    } catch {
      throw new DamagedIndexError("its blob file is missing");
    }
    const [whole, ...later] = catalogues;
    this.places = new Catalogue(this.read(whole));
    this.liveBytes = this.places.wholeBytes("") - this.places.wholeBytes(SHELF);
    for (const catalogue of later) {
      const entries = JSON.parse(this.read(catalogue).toString()) as [string, Place | null][];
      for (const [name, place] of entries) this.setPlace(name, place ?? undefined);
    }
    this.size = endOf(catalogues.at(-1)!);
    this.catalogues = catalogues;
    fs.ftruncateSync(this.descriptor, this.size);
  }

  /** Takes over what another pack has committed. That part of its file never changes, and the rest is cut off. */
  copyFrom(folder: string, ledger: Ledger): void {
    const file = this.fileOf(this.generation);
    fs.copyFileSync(path.join(folder, nameOf(ledger.generation)), file, fs.constants.COPYFILE_FICLONE);
    this.load({ ...ledger, generation: this.generation });
  }

  get isEmpty(): boolean {
    return this.places.isEmpty && !this.held.size;
  }

  get hasChanges(): boolean {
    return this.changed.size > 0;
  }

  get isMostlyGarbage(): boolean {
    return this.size - this.liveBytes > Math.max(this.liveBytes + this.heldBytes, MIN_GARBAGE_BYTES);
  }

  get(name: string): Uint8Array | undefined {
    const held = this.held.get(name);
    if (held) return new Uint8Array(held);
    const place = this.places.get(name);
    return place && this.read(place);
  }

  getPart(name: string, [offset, length, checksum]: Place, room: Buffer): void {
    const held = this.held.get(name);
    if (held) room.set(held.subarray(offset, offset + length));
    else this.read([this.places.get(name)![0] + offset, length, checksum], room);
  }

  async getAll(prefix: string): Promise<Map<string, Uint8Array>> {
    const names: string[] = [];
    const places: Place[] = [];
    this.places.forEach(prefix, (name, place) => names.push(name) && places.push(place));
    const stored = await readBlobs(this.descriptor!, places);
    const blobs = new Map<string, Uint8Array>();
    for (const name of this.held.keys()) if (name.startsWith(prefix)) blobs.set(name, this.get(name)!);
    names.forEach((name, index) => blobs.set(name, stored[index]));
    return blobs;
  }

  share(): ReturnType<Blobs["share"]> {
    this.flush();
    const { descriptor, places } = this;
    return this.failure || descriptor === undefined ? undefined : { descriptor, placeOf: (name) => places.get(name) };
  }

  put(name: string, bytes: Uint8Array): void {
    this.setPlace(name, undefined);
    this.held.set(name, this.staged(bytes));
    this.changed.add(name);
    if ((this.heldBytes += bytes.length) <= WRITE_BUFFER_BYTES) return;
    this.flush();
    if (!this.failure) this.stage ??= new Uint8Array(WRITE_BUFFER_BYTES);
  }

  delete(name: string): void {
    if (this.held.delete(name) || this.places.get(name)) this.changed.add(name);
    this.setPlace(name, undefined);
  }

  rename(name: string, newName: string): void {
    const [held, place] = [this.held.get(name), this.places.get(name)];
    this.delete(name);
    if (held) return this.put(newName, held);
    this.delete(newName);
    this.setPlace(newName, place);
    this.changed.add(newName);
  }

  names(prefix: string): string[] {
    const names = [...this.held.keys()].filter((name) => name.startsWith(prefix));
    this.places.forEach(prefix, (name) => names.push(name));
    return names;
  }

  /** Forgets every blob, and starts a new file. */
  clear(): void {
    this.close();
    this.places = new Catalogue();
    this.damage = undefined;
    this.held.clear();
    this.changed.clear();
    this.generation++;
    this.catalogues = [];
    this.size = this.liveBytes = this.heldBytes = 0;
  }

  /** Writes all that has changed. It counts once the ledger holds the result. Throws if the file cannot be written. */
  seal(mustCompact: boolean): Ledger {
    this.flush();
    this.stage = undefined;
    if (this.failure) throw this.failure;
    if (mustCompact) this.compact();
    const isWhole = !this.catalogues.length || this.catalogues.length >= MAX_CATALOGUES;
    const bytes = isWhole
      ? packCatalogue(this.names(""), (name) => this.places.get(name)!)
      : Buffer.from(JSON.stringify([...this.changed].map((name) => [name, this.places.get(name) ?? null])));
    const [catalogue] = this.append([bytes]);
    if (isWhole) this.places = new Catalogue(bytes);
    this.changed.clear();
    this.catalogues = [...(isWhole ? [] : this.catalogues), catalogue];
    return { generation: this.generation, catalogues: this.catalogues };
  }

  /** Deletes the files of all generations but the present one, or of all, so that the next start builds the index anew. */
  removeFiles(which: "unused" | "all"): void {
    for (const name of fs.readdirSync(this.folder)) {
      const generation = PACK_NAME.exec(name)?.[1];
      const isInUse = which === "unused" && Number(generation) === this.generation;
      if (generation && !isInUse) fs.rmSync(path.join(this.folder, name), { force: true });
    }
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /**
   * In a large job, a copy in one buffer that is used again and again. The caller's own would outlive a collection while it waits
   * here, and then stay until the whole heap is collected.
   */
  private staged(bytes: Uint8Array): Uint8Array {
    const start = this.heldBytes;
    if (!this.stage || start + bytes.length > this.stage.length) return bytes;
    this.stage.set(bytes, start);
    return this.stage.subarray(start, start + bytes.length);
  }

  private flush(): void {
    this.heldBytes = 0;
    if (this.failure || !this.held.size) return;
    try {
      // Names start with their sort, and a restart reads some sorts and not others.
      const names = [...this.held.keys()].sort();
      const places = this.append(names.map((name) => this.held.get(name)!));
      names.forEach((name, index) => this.setPlace(name, places[index]));
      this.held.clear();
    } catch (error) {
      this.failure = error;
      // What could not be written stays in it.
      this.stage = undefined;
    }
  }

  private append(blobs: readonly Uint8Array[]): Place[] {
    this.descriptor ??= fs.openSync(this.fileOf(this.generation), "w+", PRIVATE_FILE);
    const places = writeBlobs(this.descriptor, blobs, this.size);
    this.size = endOf(places[places.length - 1]);
    return places;
  }

  private read(place: Place, room?: Buffer): Buffer {
    try {
      return readBlob(this.descriptor!, place, room);
    } catch (error) {
      if (error instanceof DamagedIndexError) this.damage ??= error;
      throw error;
    }
  }

  private compact(): void {
    const descriptor = fs.openSync(this.fileOf(this.generation + 1), "w+", PRIVATE_FILE);
    const places = new Catalogue();
    let size = 0;
    try {
      for (const name of this.names("")
        .filter((name) => !name.startsWith(SHELF))
        .sort()) {
        const [place] = writeBlobs(descriptor, [this.read(this.places.get(name)!)], size);
        places.set(name, place);
        size = endOf(place);
      }
    } catch (error) {
      fs.closeSync(descriptor);
      fs.rmSync(this.fileOf(this.generation + 1), { force: true });
      throw error;
    }
    this.close();
    Object.assign(this, { descriptor, places, size, generation: this.generation + 1, catalogues: [] });
  }

  private setPlace(name: string, place: Place | undefined): void {
    this.liveBytes += weightOf(name, place) - weightOf(name, this.places.get(name));
    this.places.set(name, place);
  }

  private fileOf(generation: number): string {
    return path.join(this.folder, nameOf(generation));
  }
}
