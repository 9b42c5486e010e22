// A first edit would pay for loading a grammar and the stubs, and for running cold code. An idle server pays that beforehand,
// by extracting and binding a few files and throwing the results away.
import type { FoundFile } from "../files/discover.js";
import { languageNamed } from "../languages/registry.js";
import type { FileRecord } from "./archive.js";

const FILES = 6;
const MIN_BYTES = 8 << 10;
/** A request may have to wait for one file. */
const MAX_BYTES = 48 << 10;

/** Source files of some size that were changed last, as the next edit is likeliest to be in their languages. */
export function filesToRehearse(found: Iterable<FoundFile>, records: ReadonlyMap<string, FileRecord>): FoundFile[] {
  const fits = ({ path, size }: FoundFile): boolean => {
    const language = size >= MIN_BYTES && size <= MAX_BYTES && records.get(path)?.description?.language;
    return Boolean(language && !languageNamed(language)!.hasNoCode);
  };
  const fitting = [...found].filter(fits).sort((a, b) => b.mtimeMs - a.mtimeMs);
  return fitting.slice(0, FILES);
}
