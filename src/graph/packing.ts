// Lays typed arrays and strings out in one buffer, which can cross threads and be stored, and is read in place.

const ALIGNMENT = 8;
const NO_INTEGERS = new Int32Array();
const MIN_LASTING_INTEGERS = 1 << 20;

export const aligned = (byteCount: number): number => Math.ceil(byteCount / ALIGNMENT) * ALIGNMENT;

/**
 * For what a large job keeps. V8 collects the whole heap after every 64 MB of ordinary buffers, and does not count shared ones.
 * They also cross threads with no copy.
 */
export function lastingBytes(length: number): Uint8Array {
  return new Uint8Array(new SharedArrayBuffer(length));
}

/** For an array with an entry for each symbol. */
export function lastingIntegers(length: number): Int32Array {
  return new Int32Array(length < MIN_LASTING_INTEGERS ? new ArrayBuffer(4 * length) : new SharedArrayBuffer(4 * length));
}

export type Allocator = (length: number) => Uint8Array;

/** Joins arrays into a buffer of their own. */
export function packSections(sections: readonly ArrayBufferView[], allocate?: Allocator): Uint8Array {
  const headerSize = aligned(4 * (sections.length + 1));
  const length = sections.reduce((size, section) => size + aligned(section.byteLength), headerSize);
  const bytes = allocate?.(length) ?? new Uint8Array(new ArrayBuffer(length));
  const integers = new Int32Array(bytes.buffer);
  integers[0] = sections.length;
  let position = headerSize;
  sections.forEach((section, index) => {
    integers[index + 1] = section.byteLength;
    // Asking a small array for its buffer moves it out of the heap, which costs more than the copy.
    if (section instanceof Int32Array) integers.set(section, position / 4);
    else if (section instanceof Uint8Array) bytes.set(section, position);
    else bytes.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), position);
    position += aligned(section.byteLength);
  });
  return bytes;
}

/** Views of the sections, with no copy. `bytes` must start on an aligned address. */
export function unpackSections(bytes: Uint8Array): Buffer[] {
  const header = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength >> 2);
  const sections: Buffer[] = [];
  let position = bytes.byteOffset + aligned(4 * (header[0] + 1));
  for (let i = 1; i <= header[0]; i++) {
    sections.push(Buffer.from(bytes.buffer, position, header[i]));
    position += aligned(header[i]);
  }
  return sections;
}

/** The same for the blocks of which there is one for each file. Each section is taken in turn, as one view of its own sort. */
export class SectionReader {
  private readonly buffer: ArrayBufferLike;
  private header: number = 4;
  private position: number;

  constructor(private readonly packed: Uint8Array) {
    this.buffer = packed.buffer;
    this.position = packed.byteOffset + aligned(4 * (integerAt(packed, 0) + 1));
  }

  integers(): Int32Array {
    const { position } = this;
    const length = this.advance() >> 2;
    // A view takes a hundred bytes, and many sections are empty.
    return length ? new Int32Array(this.buffer, position, length) : NO_INTEGERS;
  }

  bytes(): Buffer {
    const { position } = this;
    return Buffer.from(this.buffer, position, this.advance());
  }

  skip(count: number): this {
    for (let section = 0; section < count; section++) this.advance();
    return this;
  }

  private advance(): number {
    const length = integerAt(this.packed, this.header);
    this.header += 4;
    this.position += aligned(length);
    return length;
  }
}

/** Little-endian, like every system that DuckDB is built for. */
function integerAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

export function integersOf(section: Uint8Array): Int32Array {
  return new Int32Array(section.buffer, section.byteOffset, section.byteLength >> 2);
}

/** Two sections: the UTF-8 of all the strings, and where each starts, with the end as a last entry. */
export function packStrings(strings: readonly string[]): [text: Uint8Array, starts: Int32Array] {
  const joined = strings.join("");
  const starts = new Int32Array(strings.length + 1);
  if (Buffer.byteLength(joined) === joined.length) {
    for (let i = 0; i < strings.length; i++) starts[i + 1] = starts[i] + strings[i].length;
    return [Buffer.from(joined, "latin1"), starts];
  }
  const text = Buffer.allocUnsafe(3 * joined.length);
  for (let i = 0; i < strings.length; i++) starts[i + 1] = starts[i] + text.write(strings[i], starts[i]);
  return [text.subarray(0, starts[strings.length]), starts];
}

/** The array itself if it has room for `length` entries, or else a longer copy whose new entries are `filler`. */
export function withRoomFor(array: Int32Array, length: number, filler: number = -1): Int32Array {
  if (length <= array.length) return array;
  const longer = lastingIntegers(Math.max(length, Math.ceil(array.length * 1.5)));
  if (filler) longer.fill(filler, array.length);
  longer.set(array);
  return longer;
}

/** A mask for hash buckets: one less than the power of two that holds `count`. */
export function bucketMask(count: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(count, 256))) - 1;
}
