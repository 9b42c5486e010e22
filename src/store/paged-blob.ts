// A large blob of which a query needs a few bytes here and there. Each page has a checksum of its own, and is read when first needed.
import { crc32 } from "node:zlib";
import { integersOf } from "../graph/packing.js";
import type { SparseBytes } from "../text/blob.js";
import type { Blobs } from "./blob-pack.js";
import { DamagedIndexError } from "./location.js";

const PAGE_BITS = 12;
const PAGE_BYTES = 1 << PAGE_BITS;
/** The blob's length, then its pages' checksums. */
const PAGES = "pages:";

export function putPaged(blobs: Blobs, name: string, bytes: Uint8Array): void {
  const pages = new Int32Array(1 + Math.ceil(bytes.length / PAGE_BYTES));
  pages[0] = bytes.length;
  for (let page = 1; page < pages.length; page++) pages[page] = crc32(bytes.subarray((page - 1) * PAGE_BYTES, page * PAGE_BYTES));
  blobs.put(name, bytes);
  blobs.put(PAGES + name, new Uint8Array(pages.buffer));
}

export function deletePaged(blobs: Blobs, name: string): void {
  blobs.delete(name);
  blobs.delete(PAGES + name);
}

/** The blob must stay for as long as this is used. Throws DamagedIndexError, as does `fetch`. */
export function openPaged(blobs: Blobs, name: string): SparseBytes {
  const stored = blobs.get(PAGES + name);
  if (!stored) throw new DamagedIndexError(`a part of ${name} is missing`);
  const pages = integersOf(stored);
  // The system gives memory only to the pages that are written to.
  const bytes = Buffer.allocUnsafeSlow(pages[0]);
  const isRead = new Uint8Array(pages.length);
  const fetch = (start: number, end: number): void => {
    for (let page = start >> PAGE_BITS; page << PAGE_BITS < end; page++) {
      if (isRead[page]) continue;
      const offset = page << PAGE_BITS;
      blobs.getPart(name, [offset, Math.min(PAGE_BYTES, bytes.length - offset), pages[page + 1] >>> 0], bytes.subarray(offset));
      isRead[page] = 1;
    }
  };
  return { bytes, fetch };
}
