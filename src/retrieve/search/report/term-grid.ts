// How much each candidate has of each term that was read, and how much its file has.
import type { SymbolRef } from "../../../graph/graph.js";
import { PLAIN_COUNTS, type ReadTerm, type TextScores } from "./text-scores.js";

export interface GridLine {
  readonly term: ReadTerm;
  /** The fields that have the term: by candidate, and by file for the file's own symbol. */
  readonly own: Uint8Array;
  readonly inPath: Uint8Array;
  /** Up to 1, by file. */
  readonly inFile: Float32Array;
}

/** `files` are files' own symbols. */
export function gridOf(text: TextScores, candidates: readonly SymbolRef[], files: readonly SymbolRef[]): GridLine[] {
  const { marks, symbols, fields, places, terms } = text;
  files.forEach((file, row) => (marks[file] = row + 1));
  const fileRows = new Int32Array(text.files.length);
  const norms = new Float32Array(files.length).fill(1);
  text.files.forEach(({ file, norm }, place) => {
    if ((fileRows[place] = marks[file] - 1) >= 0) norms[marks[file] - 1] = norm;
  });
  for (const file of files) marks[file] = 0;
  candidates.forEach((symbol, row) => (marks[symbol] = row + 1));

  const bytes = new Uint8Array(terms.length * (candidates.length + files.length));
  const shares = new Float32Array(terms.length * files.length);
  let [byte, share] = [0, 0];
  const grid = terms.map((term) => {
    const own = bytes.subarray(byte, (byte += candidates.length));
    const inPath = bytes.subarray(byte, (byte += files.length));
    const inFile = shares.subarray(share, (share += files.length));
    for (let at = term.start, end = at + term.count; at < end; at++) {
      const file = fileRows[places[at]];
      if (file < 0) continue;
      inFile[file] += PLAIN_COUNTS[fields[at]];
      if (symbols[at] === files[file]) inPath[file] = fields[at];
      if (marks[symbols[at]] !== 0) own[marks[symbols[at]] - 1] = fields[at];
    }
    for (let row = 0; row < files.length; row++) inFile[row] /= inFile[row] + norms[row];
    return { term, own, inPath, inFile };
  });
  for (const symbol of candidates) marks[symbol] = 0;
  return grid;
}
