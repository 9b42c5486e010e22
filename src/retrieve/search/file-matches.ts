// BM25 for whole files, gathered while the postings of their symbols go by.
import type { SymbolRef } from "../../graph/graph.js";
import { withRoomFor } from "../../graph/packing.js";
import { withRoom } from "../../base/arrays.js";
import type { SearchIndex } from "../../text/search-index.js";
import type { Weights } from "./weights.js";

/** In a name, an abbreviation is as good as the word, and a synonym half as good. */
export const NEAR_WORD_BONUS = 1.4;
const SATURATION = 3;

/** The numbers of a row. The last three are about the concept that is being matched. */
enum Cell {
  text,
  name,
  folder,
  nameWords,
  size,
  count,
  inName,
  inFolder,
}
const ROW_SIZE = 8;

export interface FileMatch {
  readonly text: number;
  /** Sums of the worths of the words in the file's name, and in its folders' names. */
  readonly name: number;
  readonly folder: number;
  /** How many words of the question are in the file's name. */
  readonly nameWords: number;
}

interface MatchedConcept {
  readonly weight: number;
  /** Among symbols. */
  readonly rarity: number;
  readonly isWord: boolean;
  /** Not every file that has it was noted. */
  readonly isCut: boolean;
}

export function rarityOf(having: number, all: number): number {
  return Math.log(1 + (all - having + 0.5) / (having + 0.5));
}

export class FileMatches {
  bestText = 0;
  /** By the file's symbol: where its row ends, or 0. */
  private ends: Int32Array = new Int32Array(0);
  private cells = new Float32Array(1024);
  private files: SymbolRef[] = [];
  /** The rows that have the current concept. */
  private touched: number[] = [];

  constructor(private readonly index: SearchIndex) {}

  clear(): void {
    for (const file of this.files) this.ends[file] = 0;
    this.cells.fill(0, 0, this.files.length * ROW_SIZE);
    this.ends = withRoomFor(this.ends, this.index.sizes.length, 0);
    this.files = [];
    this.bestText = 0;
  }

  /** Notes occurrences of the current concept, and the worth of its spellings in the file's name and folder. */
  add(file: SymbolRef, count: number, inName: number, inFolder: number): void {
    const row = (this.ends[file] || this.addRow(file)) - ROW_SIZE;
    const { cells } = this;
    if (cells[row + Cell.count] === 0) this.touched.push(row);
    cells[row + Cell.count] += Math.max(count, 1e-6);
    if (inName > cells[row + Cell.inName]) cells[row + Cell.inName] = inName;
    if (inFolder > cells[row + Cell.inFolder]) cells[row + Cell.inFolder] = inFolder;
  }

  /** Turns what was noted into scores. */
  endConcept({ weight, rarity, isWord, isCut }: MatchedConcept, { fileLengthPenalty }: Weights): void {
    const { cells, touched } = this;
    const fileCount = this.index.fileSizes.size;
    const textWorth = weight * (isCut ? rarity : (rarityOf(touched.length, fileCount) + rarity) / 2);
    const slope = (fileLengthPenalty * fileCount) / (this.index.wordCount || 1);
    for (const row of touched) {
      const count = cells[row + Cell.count];
      const inName = cells[row + Cell.inName];
      cells[row + Cell.text] +=
        (textWorth * count) / (count + SATURATION * (1 - fileLengthPenalty + slope * cells[row + Cell.size]));
      this.bestText = Math.max(this.bestText, cells[row + Cell.text]);
      if (inName === 0) cells[row + Cell.folder] += cells[row + Cell.inFolder] * weight * rarity;
      else if (isWord) {
        cells[row + Cell.name] += inName * weight * rarity;
        cells[row + Cell.nameWords] += Math.min(1, inName * NEAR_WORD_BONUS);
      }
      cells[row + Cell.count] = cells[row + Cell.inName] = cells[row + Cell.inFolder] = 0;
    }
    this.touched = [];
  }

  has(file: SymbolRef): boolean {
    return this.ends[file] > 0;
  }

  of(file: SymbolRef): FileMatch {
    const row = this.ends[file] - ROW_SIZE;
    if (!(row >= 0)) return { text: 0, name: 0, folder: 0, nameWords: 0 };
    const { cells } = this;
    return {
      text: cells[row + Cell.text],
      name: cells[row + Cell.name],
      folder: cells[row + Cell.folder],
      nameWords: cells[row + Cell.nameWords],
    };
  }

  private addRow(file: SymbolRef): number {
    const end = this.files.push(file) * ROW_SIZE;
    this.cells = withRoom(this.cells, end);
    this.cells[end - ROW_SIZE + Cell.size] = this.index.fileSizes.get(file)!;
    return (this.ends[file] = end);
  }
}
