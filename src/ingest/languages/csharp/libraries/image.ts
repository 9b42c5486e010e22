// Finds the metadata in an assembly's file (ECMA-335, II.25). The code and resources around it are never read.
import fs from "node:fs";

const DOS_SIGNATURE = 0x5a4d;
const PE_SIGNATURE = 0x4550;
const PE_OFFSET_AT = 0x3c;
const FILE_HEADER_SIZE = 24;
const SECTION_SIZE = 40;
const MAGIC_OF_64_BITS = 0x20b;
const CLI_DIRECTORY = 14;
const MAX_METADATA_BYTES = 256 << 20;

/** Undefined for a native library. Throws if the file is damaged or cannot be read. */
export function readMetadataBytes(path: string): Buffer | undefined {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const { size } = fs.fstatSync(descriptor);
    return metadataOf((offset, length) => {
      if (offset + length > size) throw new Error("the file ends early");
      const bytes = Buffer.alloc(length);
      fs.readSync(descriptor, bytes, 0, length, offset);
      return bytes;
    });
  } finally {
    fs.closeSync(descriptor);
  }
}

function metadataOf(read: (offset: number, length: number) => Buffer): Buffer | undefined {
  if (read(0, 2).readUInt16LE() !== DOS_SIGNATURE) throw new Error("it is no executable image");
  const start = read(PE_OFFSET_AT, 4).readUInt32LE();
  const header = read(start, FILE_HEADER_SIZE);
  if (header.readUInt32LE() !== PE_SIGNATURE) throw new Error("it has no PE header");
  const optional = read(start + FILE_HEADER_SIZE, header.readUInt16LE(20));
  const sections = read(start + FILE_HEADER_SIZE + optional.length, header.readUInt16LE(6) * SECTION_SIZE);

  const offsetOf = (address: number): number => {
    for (let at = 0; at < sections.length; at += SECTION_SIZE) {
      const within = address - sections.readUInt32LE(at + 12);
      if (within >= 0 && within < sections.readUInt32LE(at + 16)) return sections.readUInt32LE(at + 20) + within;
    }
    throw new Error("its metadata lies in no section");
  };

  const directories = optional.readUInt16LE() === MAGIC_OF_64_BITS ? 112 : 96;
  const address = optional.readUInt32LE(directories + CLI_DIRECTORY * 8);
  if (!address) return undefined;
  const cli = read(offsetOf(address), 16);
  if (cli.readUInt32LE(12) > MAX_METADATA_BYTES) throw new Error(`its metadata is larger than ${MAX_METADATA_BYTES >> 20} MB`);
  return read(offsetOf(cli.readUInt32LE(8)), cli.readUInt32LE(12));
}
