/** The array itself if it has room for `length` elements, or else a larger copy. */
export function withRoom<T extends Int32Array | Float32Array | Uint8Array | Uint16Array>(array: T, length: number): T {
  return length <= array.length ? array : grown(array, length);
}

function grown<T extends Int32Array | Float32Array | Uint8Array | Uint16Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, Math.ceil(array.length * 1.5)));
  larger.set(array);
  return larger;
}

/** For hot code. The built-in method takes ten times as long, as it leaves V8's compiled code for each item. */
export function flatMap<Item, Part>(items: readonly Item[], partsOf: (item: Item) => readonly Part[]): Part[] {
  const all: Part[] = [];
  for (let index = 0; index < items.length; index++) {
    const parts = partsOf(items[index]);
    for (let at = 0; at < parts.length; at++) all.push(parts[at]);
  }
  return all;
}
