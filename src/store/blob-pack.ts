// Named blobs in one append-only file beside the database. They are not in DuckDB because the binder needs a file's facts in
// the middle of a synchronous walk, and DuckDB reads only asynchronously. The database says which catalogues are committed,
// and a catalogue says where each blob lies, so whatever was appended after the last commit does not exist.
import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE } from "../base/private-files.js";
import { endOf, type Place, readBlob, readBlobs, writeBlobs } from "./blob-file.js";
import { DamagedIndexError } from "./location.js";

const WRITE_BUFFER_BYTES = 4 << 20;
/** The file is rewritten once its garbage outweighs its live blobs, and this much. */
const MIN_GARBAGE_BYTES = 2 << 20;
/** A restart reads every catalogue since the last whole one. */
const MAX_CATALOGUES = 200;
const PACK_NAME = /^blobs-(\d+)\.pack$/;

export interface Commit {
  readonly generation: number;
  readonly catalogue: Place;
  /** Its catalogue lists every blob, so earlier commits are of no more use. */
  readonly isWhole: boolean;
}

export interface Blobs {
  /** The bytes have a buffer of their own. Throws DamagedIndexError if they are not those that were put. */
  get(name: string): Uint8Array | undefined;
  /** Quicker than `get` for many, whose bytes then share buffers. Nothing may be put meanwhile. */
  getAll(isWanted: (name: string) => boolean): Promise<Map<string, Uint8Array>>;
  /** For other threads, which may read until the next commit. Undefined if blobs cannot be written. */
  share(): { readonly descriptor: number; placeOf(name: string): Place | undefined } | undefined;
  /** The caller must not change the bytes afterwards. */
  put(name: string, bytes: Uint8Array): void;
  delete(name: string): void;
  names(prefix: string): string[];
}

export class BlobPack implements Blobs {
  /** Why nothing more can be written. Blobs then stay in memory. */
  failure: unknown;
  private places = new Map<string, Place>();
  /** Not yet written. */
  private readonly held = new Map<string, Uint8Array>();
  private heldBytes = 0;
  private readonly changed = new Set<string>();
  private descriptor: number | undefined;
  private generation = 0;
  private size = 0;
  private liveBytes = 0;
  private catalogueCount = 0;

  constructor(private readonly folder: string) {}

  /** Takes the commits in order. Throws DamagedIndexError. */
  load(commits: readonly Omit<Commit, "isWhole">[]): void {
    if (!commits.length) return;
    this.generation = commits[0].generation;
    try {
      this.descriptor = fs.openSync(this.fileOf(this.generation), "r+");
    } catch {
      throw new DamagedIndexError("its blob file is missing");
    }
    for (const { catalogue } of commits) {
      const entries = JSON.parse(this.read(catalogue).toString()) as [string, Place | null][];
      // The first is whole.
      if (!this.size) this.places = new Map(entries as [string, Place][]);
      else for (const [name, place] of entries) this.setPlace(name, place ?? undefined);
      this.size = endOf(catalogue);
    }
    this.liveBytes = 0;
    this.places.forEach((place) => (this.liveBytes += place[1]));
    this.catalogueCount = commits.length;
    fs.ftruncateSync(this.descriptor, this.size);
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

  async getAll(isWanted: (name: string) => boolean): Promise<Map<string, Uint8Array>> {
    const names: string[] = [];
    const places: Place[] = [];
    this.places.forEach((place, name) => isWanted(name) && names.push(name) && places.push(place));
    const stored = await readBlobs(this.descriptor!, places);
    const blobs = new Map([...this.held].filter(([name]) => isWanted(name)));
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
    this.held.set(name, bytes);
    this.changed.add(name);
    if ((this.heldBytes += bytes.length) > WRITE_BUFFER_BYTES) this.flush();
  }

  delete(name: string): void {
    if (this.held.delete(name) || this.places.has(name)) this.changed.add(name);
    this.setPlace(name, undefined);
  }

  names(prefix: string): string[] {
    return [...this.places.keys(), ...this.held.keys()].filter((name) => name.startsWith(prefix));
  }

  /** Forgets every blob, and starts a new file. */
  clear(): void {
    this.close();
    this.places.clear();
    this.held.clear();
    this.changed.clear();
    this.generation++;
    this.size = this.liveBytes = this.heldBytes = this.catalogueCount = 0;
  }

  /** Writes all that has changed. It counts once the database holds the result. Throws if the file cannot be written. */
  seal(mustCompact: boolean): Commit {
    this.flush();
    if (this.failure) throw this.failure;
    if (mustCompact) this.compact();
    const isWhole = this.catalogueCount === 0 || this.catalogueCount >= MAX_CATALOGUES;
    const entries = isWhole ? [...this.places] : [...this.changed].map((name) => [name, this.places.get(name) ?? null]);
    const [catalogue] = this.append([Buffer.from(JSON.stringify(entries))]);
    this.changed.clear();
    this.catalogueCount = isWhole ? 1 : this.catalogueCount + 1;
    return { generation: this.generation, catalogue, isWhole };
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
    }
  }

  private append(blobs: readonly Uint8Array[]): Place[] {
    this.descriptor ??= fs.openSync(this.fileOf(this.generation), "w+", PRIVATE_FILE);
    const places = writeBlobs(this.descriptor, blobs, this.size);
    this.size = endOf(places[places.length - 1]);
    return places;
  }

  private read(place: Place): Buffer {
    return readBlob(this.descriptor!, place);
  }

  private compact(): void {
    const descriptor = fs.openSync(this.fileOf(this.generation + 1), "w+", PRIVATE_FILE);
    const places = new Map<string, Place>();
    let size = 0;
    try {
      for (const name of [...this.places.keys()].sort()) {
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
    Object.assign(this, { descriptor, places, size, generation: this.generation + 1, catalogueCount: 0 });
  }

  private setPlace(name: string, place: Place | undefined): void {
    this.liveBytes += (place?.[1] ?? 0) - (this.places.get(name)?.[1] ?? 0);
    if (place) this.places.set(name, place);
    else this.places.delete(name);
  }

  private fileOf(generation: number): string {
    return path.join(this.folder, `blobs-${generation}.pack`);
  }
}
