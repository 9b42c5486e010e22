// Tells from a file's size and time that it has not changed, where that can be told.

/** The coarsest file clock in use, FAT's, ticks every two seconds. */
const CLOCK_TICK_MS = 2000;

export interface FileStats {
  readonly size: number;
  readonly mtimeMs: number;
}

export interface Stamp extends FileStats {
  /** False when the file was read so soon after a write that another write could leave the same time. */
  readonly isTrusted: boolean;
}

/** `readMs` is a time from before the stats were taken and the content was read. */
export function stampOf({ size, mtimeMs }: FileStats, readMs: number): Stamp {
  return { size, mtimeMs, isTrusted: Math.abs(readMs - mtimeMs) > CLOCK_TICK_MS };
}

export function isUnchanged(stamp: Stamp, stats: FileStats): boolean {
  return stamp.isTrusted && stamp.size === stats.size && stamp.mtimeMs === stats.mtimeMs;
}

export function isSameStamp(a: Stamp, b: Stamp): boolean {
  return a.size === b.size && a.mtimeMs === b.mtimeMs && a.isTrusted === b.isTrusted;
}
