// Compresses the blocks of very large files, which are mostly generated and shrink to a quarter. The rest stay as they are, and
// cost nothing to read.
import { deflateRawSync, inflateRawSync } from "node:zlib";

const MIN_BYTES = 128 << 10;
/** This mark, and the length. */
const HEADER_BYTES = 8;
const MARK = -1;

/** `bytes` must start with an integer that is not negative. */
export function squeezed(bytes: Uint8Array): Uint8Array {
  if (bytes.length < MIN_BYTES) return bytes;
  const header = new Uint8Array(Int32Array.of(MARK, bytes.length).buffer);
  return Buffer.concat([header, deflateRawSync(bytes, { level: 1 })]);
}

/** What was compressed comes back in a buffer of its own. */
export function unsqueezed(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getInt32(0, true) !== MARK) return bytes;
  return inflateRawSync(bytes.subarray(HEADER_BYTES), { chunkSize: view.getInt32(4, true) + 1 });
}
