// Has the system fetch the files that a thread will soon read, so that it does not wait for the disk.
import fs from "node:fs";
import type { FoundFile } from "../files/discover.js";
import { openInside, type ReadSettings } from "../files/read.js";

/** Less than this is mostly in the page cache, where reading twice only costs. */
const MIN_BYTES = 256 << 20;
const MAX_READS_AT_ONCE = 200;

type File = Pick<FoundFile, "diskPath" | "size">;
export type ReadAhead = (files: readonly File[]) => void;

/** Undefined if it would not pay for a job of these files. */
export function readAheadFor(all: readonly File[], { root }: ReadSettings, minBytes: number = MIN_BYTES): ReadAhead | undefined {
  if (all.reduce((bytes, { size }) => bytes + size, 0) < minBytes) return undefined;
  const plainFolders = new Set<string>();
  // All reads land here, and nobody looks.
  const sink = Buffer.allocUnsafeSlow(all.reduce((most, { size }) => Math.max(most, size), 0));
  let reading = 0;
  const fetch = ({ diskPath, size }: File): void => {
    const descriptor = openInside(root, diskPath, plainFolders);
    if (descriptor === undefined) return;
    reading++;
    fs.read(descriptor, sink, 0, size, 0, () => fs.close(descriptor, () => reading--));
  };
  return (files) => {
    for (const file of files) {
      try {
        if (reading < MAX_READS_AT_ONCE) fetch(file);
      } catch {
        // The thread meets the same error, and reports it.
      }
    }
  };
}
