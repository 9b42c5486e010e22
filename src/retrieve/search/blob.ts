// Typed arrays and strings as the sections of a stored blob.

export function asFloat32(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** For strings without NUL, such as paths and words. */
export function packStrings(strings: readonly string[]): Uint8Array {
  return Buffer.from(strings.join("\0"));
}

export function unpackStrings(bytes: Uint8Array): string[] {
  return bytes.length === 0 ? [] : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString().split("\0");
}

/** The array itself if it has room for `length` elements, or else a larger copy. */
export function withRoom<T extends Int32Array | Float32Array | Uint8Array | Uint16Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, Math.ceil(array.length * 1.5)));
  larger.set(array);
  return larger;
}
