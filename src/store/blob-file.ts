// Reads and writes checksummed runs of bytes in one file. Each starts on an aligned position, so it can be read in place.
import fs from "node:fs";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { aligned, lastingBytes } from "../graph/packing.js";
import { DamagedIndexError } from "./location.js";

export type Place = readonly [position: number, length: number, checksum: number];

/** Neighbouring blobs are read as one stretch up to this size, which also bounds what one live blob keeps in memory. */
const MAX_STRETCH_BYTES = 4 << 20;
const PADDING = new Uint8Array(aligned(1));

const readAsync = promisify(fs.read);

/** Writes the blobs one after the other, from the first aligned position at or after `position`. */
export function writeBlobs(descriptor: number, blobs: readonly Uint8Array[], position: number): Place[] {
  const pieces: Uint8Array[] = [];
  let end = position;
  const places = blobs.map((bytes): Place => {
    const start = aligned(end);
    if (start > end) pieces.push(PADDING.subarray(0, start - end));
    pieces.push(bytes);
    end = start + bytes.length;
    return [start, bytes.length, crc32(bytes)];
  });
  let done = fs.writevSync(descriptor, pieces, position);
  // A write that stops short is continued, which then fails with the reason.
  const all = position + done < end ? Buffer.concat(pieces) : undefined;
  while (all && done < all.length) done += fs.writeSync(descriptor, all, done, all.length - done, position + done);
  return places;
}

/** Throws DamagedIndexError. `room` is used if the blob fits. */
export function readBlob(descriptor: number, [position, length, checksum]: Place, room?: Buffer): Buffer {
  const bytes = room && length <= room.length ? room.subarray(0, length) : Buffer.allocUnsafeSlow(length);
  for (let done = 0, count = 1; done < length && count > 0; done += count) {
    count = fs.readSync(descriptor, bytes, done, length - done, position + done);
  }
  return checked(bytes, checksum);
}

/** Reads on other threads, starting at once, and settles only when none is reading any more. Rejects with DamagedIndexError. */
export async function readBlobs(descriptor: number, places: readonly Place[]): Promise<Uint8Array[]> {
  const blobs = new Array<Uint8Array>(places.length);
  const readStretch = async (indexes: readonly number[]): Promise<void> => {
    const start = places[indexes[0]][0];
    const bytes = lastingBytes(endOf(places[indexes.at(-1)!]) - start);
    for (let done = 0, count = 1; done < bytes.length && count > 0; done += count) {
      count = (await readAsync(descriptor, bytes, done, bytes.length - done, start + done)).bytesRead;
    }
    const { buffer } = bytes;
    // Code that runs once is quicker without iterators.
    indexes.forEach((index) => {
      const place = places[index];
      blobs[index] = checked(new Uint8Array(buffer, place[0] - start, place[1]), place[2]);
    });
  };
  for (const result of await Promise.allSettled(stretchesOf(places).map(readStretch))) {
    if (result.status === "rejected") throw result.reason;
  }
  return blobs;
}

export const endOf = (place: Place): number => place[0] + place[1];

function stretchesOf(places: readonly Place[]): number[][] {
  const stretches: number[][] = [];
  let start = 0;
  let end = -1;
  for (const index of [...places.keys()].sort((a, b) => places[a][0] - places[b][0] || places[a][1] - places[b][1])) {
    const place = places[index];
    if (place[0] !== end || endOf(place) - start > MAX_STRETCH_BYTES) {
      stretches.push([]);
      start = place[0];
    }
    stretches[stretches.length - 1].push(index);
    end = aligned(endOf(place));
  }
  return stretches;
}

function checked<Bytes extends Uint8Array>(bytes: Bytes, checksum: number): Bytes {
  if (crc32(bytes) !== checksum) throw new DamagedIndexError("a checksum in its blob file is wrong");
  return bytes;
}
