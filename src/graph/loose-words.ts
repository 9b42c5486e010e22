// Reads a file's loose words and its hints.
import { hasHintsIn } from "./digests.js";
import type { FileEntry } from "./file-entry.js";
import type { GraphFile, LooseWord } from "./graph.js";
import { type ComputedName, type Hints, SETTING_BITS, SETTINGS } from "./loose-names.js";

const NONE: readonly never[] = [];
/** All files are asked after every edit. */
const computedNames = new WeakMap<GraphFile, readonly ComputedName[]>();

export function computedNamesIn(file: GraphFile): readonly ComputedName[] {
  if (!hasHintsIn((file as FileEntry).outlineDigest, file.symbols.length)) return NONE;
  if (!computedNames.has(file)) computedNames.set(file, hintsOf(file).computed ?? NONE);
  return computedNames.get(file)!;
}

export function hintsOf(file: GraphFile): Hints {
  const entry = file as FileEntry;
  return hasHintsIn(entry.outlineDigest, entry.symbols.length) ? entry.outline.hints() : {};
}

/** In order of position. */
export function looseWordsIn(file: FileEntry, hash: number): LooseWord[] {
  return file.outline
    .placesOfWord(hash)
    .map((place) => ({ file, line: place >>> SETTING_BITS, setting: SETTINGS[place & ((1 << SETTING_BITS) - 1)] }));
}
