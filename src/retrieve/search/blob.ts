// Packs several arrays into one blob, and reads them back as views of it.

const ALIGNMENT = 4;

function aligned(size: number): number {
  return Math.ceil(size / ALIGNMENT) * ALIGNMENT;
}

export function packArrays(arrays: readonly ArrayBufferView[]): Uint8Array {
  const header = new Uint32Array([arrays.length, ...arrays.map((array) => array.byteLength)]);
  const all = [header, ...arrays];
  const blob = new Uint8Array(all.reduce((size, array) => size + aligned(array.byteLength), 0));
  let at = 0;
  for (const array of all) {
    blob.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += aligned(array.byteLength);
  }
  return blob;
}

/** Throws if the blob was cut short. */
export function unpackArrays(packed: Uint8Array): Uint8Array[] {
  const blob = packed.byteOffset % ALIGNMENT === 0 ? packed : new Uint8Array(packed);
  const count = new Uint32Array(blob.buffer, blob.byteOffset, 1)[0];
  let at = (count + 1) * ALIGNMENT;
  return Array.from(new Uint32Array(blob.buffer, blob.byteOffset + ALIGNMENT, count), (size) => {
    if (at + size > blob.length) throw new Error("A stored array is cut short.");
    const array = blob.subarray(at, at + size);
    at += aligned(size);
    return array;
  });
}

export function asInt32(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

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
