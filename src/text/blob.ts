// Typed arrays and strings as the sections of a stored blob.

export function asFloat32(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** For strings without NUL, such as paths and words. */
export function joinWithNul(strings: readonly string[]): Uint8Array {
  return Buffer.from(strings.join("\0"));
}

export function splitAtNul(bytes: Uint8Array): string[] {
  return bytes.length === 0 ? [] : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString().split("\0");
}

/** Bytes of which only those that have been fetched may be read. */
export interface SparseBytes {
  readonly bytes: Uint8Array;
  fetch(start: number, end: number): void;
}
