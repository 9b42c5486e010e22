// Reads single entries of a zip file. The libraries for this are asynchronous or load the whole file, and the binder can
// afford neither.
import fs from "node:fs";
import { inflateRawSync } from "node:zlib";

const END_SIGNATURE = Buffer.from("PK\x05\x06");
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
const ENTRY_SIGNATURE = 0x02014b50;
const ENTRY_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const STORED = 0;
/** For the list of entries, and for each entry before and after it is inflated. */
const MAX_BYTES = 64 << 20;

/** One that is damaged has no entries, or none that can be read. */
export class Zip {
  /** By folder, with "" for the top: which of its names are folders. */
  readonly folders = new Map<string, Map<string, boolean>>();
  /** Where in the directory each entry is described. */
  private readonly offsets = new Map<string, number>();
  private readonly directory: Buffer;

  constructor(private readonly open: () => number | undefined) {
    const directory = (this.directory = this.reading(directoryOf) ?? Buffer.alloc(0));
    for (let at = 0; at + ENTRY_BYTES <= directory.length && directory.readUInt32LE(at) === ENTRY_SIGNATURE;) {
      const nameEnd = at + ENTRY_BYTES + directory.readUInt16LE(at + 28);
      const name = directory.toString("utf8", at + ENTRY_BYTES, nameEnd);
      if (!name.endsWith("/")) this.add(name, at);
      at = nameEnd + directory.readUInt16LE(at + 30) + directory.readUInt16LE(at + 32);
    }
  }

  read(name: string): Buffer | undefined {
    const { directory } = this;
    const at = this.offsets.get(name);
    if (at === undefined) return undefined;
    return this.reading((descriptor) => {
      const start = directory.readUInt32LE(at + 42);
      const header = bytesAt(descriptor, start, LOCAL_HEADER_BYTES);
      const dataStart = start + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
      const data = bytesAt(descriptor, dataStart, directory.readUInt32LE(at + 20));
      return directory.readUInt16LE(at + 10) === STORED ? data : inflateRawSync(data, { maxOutputLength: MAX_BYTES });
    });
  }

  private add(name: string, offset: number): void {
    this.offsets.set(name, offset);
    for (let path = name, isNew = true; isNew && path;) {
      const slash = path.lastIndexOf("/");
      const folder = path.slice(0, Math.max(slash, 0));
      isNew = !this.folders.has(folder);
      if (isNew) this.folders.set(folder, new Map());
      this.folders.get(folder)!.set(path.slice(slash + 1), path !== name);
      path = folder;
    }
  }

  private reading(read: (descriptor: number) => Buffer): Buffer | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = this.open();
      return descriptor === undefined ? undefined : read(descriptor);
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }
}

function directoryOf(descriptor: number): Buffer {
  const { size } = fs.fstatSync(descriptor);
  const length = Math.min(size, END_BYTES + MAX_COMMENT_BYTES);
  const tail = bytesAt(descriptor, size - length, length);
  const end = tail.subarray(tail.lastIndexOf(END_SIGNATURE));
  return bytesAt(descriptor, end.readUInt32LE(16), end.readUInt32LE(12));
}

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  if (length > MAX_BYTES) throw new RangeError("The zip file has a part that is too large.");
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
}
