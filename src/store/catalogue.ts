// Where each blob lies. A whole catalogue is a packed table that is read in place, since a large workspace has most of a million
// blobs. What has changed since lies in a map over it.
import { packSections, packStrings, unpackSections } from "../graph/packing.js";
import { packStringTable, StringTable } from "../text/string-table.js";
import type { Place } from "./blob-file.js";

const PLACE_SIZE = 3;

export function packCatalogue(names: readonly string[], placeOf: (name: string) => Place): Uint8Array {
  const places = new Float64Array(names.length * PLACE_SIZE);
  names.forEach((name, index) => places.set(placeOf(name), index * PLACE_SIZE));
  return packSections([packStringTable(...packStrings(names)), places]);
}

export class Catalogue {
  private readonly wholeNames: StringTable;
  private readonly wholePlaces: Float64Array;
  /** Null for a blob of the whole catalogue that is gone. */
  private readonly changes = new Map<string, Place | null>();

  constructor(whole: Uint8Array = packCatalogue([], () => [0, 0, 0])) {
    const [names, places] = unpackSections(whole);
    this.wholeNames = new StringTable(names);
    this.wholePlaces = new Float64Array(places.buffer, places.byteOffset, places.length / Float64Array.BYTES_PER_ELEMENT);
  }

  get isEmpty(): boolean {
    return !this.wholeNames.count && !this.changes.size;
  }

  get(name: string): Place | undefined {
    const changed = this.changes.get(name);
    if (changed !== undefined) return changed ?? undefined;
    const index = this.indexOf(name);
    return index < 0 ? undefined : this.placeAt(index);
  }

  set(name: string, place: Place | undefined): void {
    if (place || this.indexOf(name) >= 0) this.changes.set(name, place ?? null);
    else this.changes.delete(name);
  }

  forEach(prefix: string, visit: (name: string, place: Place) => void): void {
    for (const index of this.wholeNames.startingWith(prefix)) {
      const name = this.wholeNames.at(index)!;
      if (!this.changes.has(name)) visit(name, this.placeAt(index));
    }
    this.changes.forEach((place, name) => place && name.startsWith(prefix) && visit(name, place));
  }

  /** The lengths of the whole catalogue's blobs, added up. */
  wholeBytes(prefix: string): number {
    return this.wholeNames.startingWith(prefix).reduce((sum, index) => sum + this.wholePlaces[index * PLACE_SIZE + 1], 0);
  }

  private indexOf(name: string): number {
    return this.wholeNames.count ? this.wholeNames.indexOf(name) : -1;
  }

  private placeAt(index: number): Place {
    const [places, at] = [this.wholePlaces, index * PLACE_SIZE];
    return [places[at], places[at + 1], places[at + 2]];
  }
}
