// A grammar's parse tables, copied out of WebAssembly memory. This depends on the private layout of TSLanguage.
import type { Language } from "web-tree-sitter";

/** Words of TSLanguage. */
export enum Word {
  version = 0,
  symbolCount = 1,
  externalTokenCount = 4,
  stateCount = 5,
  /** The states below this number have whole rows, and the others have lists. */
  largeStateCount = 6,
  rows = 10,
  lists = 11,
  listStarts = 12,
  actions = 13,
  symbolTraits = 18,
  lexModes = 22,
  lex = 23,
  lexKeyword = 24,
  wordToken = 25,
  validExternalTokens = 26,
  externalSymbols = 27,
  createScanner = 28,
  destroyScanner = 29,
  scan = 30,
  serialize = 31,
  deserialize = 32,
  reservedWords = 35,
  reservedWordsPerSet = 36,
}

/**
 * An action is ACTION_SIZE halves. The first has its type in the low byte. An entry of the table points at a header of the same
 * size, whose low byte counts the actions that follow. Where there are several, only the last can be other than a reduction.
 */
export const ACTION_SIZE = 4;
export enum ActionType {
  shift,
  reduce,
  accept,
}
/** The halves of a shift. */
export enum Shift {
  state = 1,
  traits = 2,
}
/** The bits of its `traits`. A repetition is a shift that only incremental parsing takes. */
export enum ShiftTrait {
  isExtra = 0x1,
  isRepetition = 0x100,
}
/** The halves of a reduction. The high byte of the first is its number of children. */
export enum Reduction {
  symbol = 1,
  precedence = 2,
  production = 3,
}

/** The lex state at the end of an extra that has children, where no token is read. */
export const NO_LEXING = 0xffff;
/** Lex modes have a set of reserved words from this version on. */
const VERSION_WITH_RESERVED_WORDS = 15;
const MAX_ACTIONS = 0x10000 + 0x100;
const SYMBOL_TRAIT_BYTES = 3;

export class ParseTables {
  /** By `Word`. */
  readonly header: Uint32Array;
  readonly actions: Uint16Array;
  readonly isVisible: Uint8Array;
  /** The token that keywords are first read as, or 0. */
  readonly wordToken: number;
  private readonly symbolCount: number;
  private readonly lexModes: Uint16Array;
  private readonly lexModeSize: number;
  /** Most states are stored as lists to search. Each gets a whole row when it is first entered. */
  private readonly rows: Uint16Array;
  /** By state, or 0. */
  private readonly rowStarts: Int32Array;
  private rowsEnd: number = 1;

  constructor(
    private readonly memory: { readonly buffer: ArrayBuffer },
    language: Language,
  ) {
    const header = (this.header = new Uint32Array(memory.buffer, (language as unknown as [address: number])[0], 37).slice());
    const bytes = new Uint8Array(memory.buffer);
    this.symbolCount = header[Word.symbolCount];
    this.wordToken = header[Word.wordToken] & 0xffff;
    this.actions = this.halvesAt(header[Word.actions], MAX_ACTIONS * ACTION_SIZE).slice();
    this.isVisible = new Uint8Array(this.symbolCount).map(
      (_, symbol) => bytes[header[Word.symbolTraits] + symbol * SYMBOL_TRAIT_BYTES],
    );
    this.lexModeSize = header[Word.version] >= VERSION_WITH_RESERVED_WORDS ? 3 : 2;
    this.lexModes = this.halvesAt(header[Word.lexModes], header[Word.stateCount] * this.lexModeSize).slice();
    this.rows = new Uint16Array(1 + header[Word.stateCount] * this.symbolCount);
    this.rowStarts = new Int32Array(header[Word.stateCount]);
  }

  /** For a token the number of an entry in `actions`, and for any other symbol the next state. 0 means none. */
  entry(state: number, symbol: number): number {
    return this.rows[(this.rowStarts[state] || this.addRow(state)) + symbol];
  }

  lexState(state: number): number {
    return this.lexModes[state * this.lexModeSize];
  }

  /** 0 where the grammar's own scanner has nothing to read. */
  scanState(state: number): number {
    return this.lexModes[state * this.lexModeSize + 1];
  }

  /** Whether a keyword may not stand for a plain word here. */
  isReserved(state: number, keyword: number): boolean {
    const set = this.lexModeSize > 2 ? this.lexModes[state * this.lexModeSize + 2] : 0;
    const size = this.header[Word.reservedWordsPerSet] & 0xffff;
    return set !== 0 && this.halvesAt(this.header[Word.reservedWords] + 2 * set * size, size).includes(keyword);
  }

  /** Whether taking the token leaves the parser in the same state, as a comment does. */
  staysAfter(state: number, token: number): boolean {
    const { actions } = this;
    const entry = this.entry(state, token) * ACTION_SIZE;
    const last = entry + (actions[entry] & 0xff) * ACTION_SIZE;
    if (last === entry || (actions[last] & 0xff) !== ActionType.shift) return false;
    return (actions[last + Shift.traits] & ShiftTrait.isExtra) !== 0 || actions[last + Shift.state] === state;
  }

  /** A view, which is cut short at the end of the memory. */
  halvesAt(address: number, count: number): Uint16Array {
    return new Uint16Array(this.memory.buffer, address).subarray(0, count);
  }

  private addRow(state: number): number {
    const { header, rows, symbolCount } = this;
    const start = (this.rowStarts[state] = this.rowsEnd);
    this.rowsEnd += symbolCount;
    const listNumber = state - header[Word.largeStateCount];
    if (listNumber < 0) {
      rows.set(this.halvesAt(header[Word.rows] + 2 * state * symbolCount, symbolCount), start);
      return start;
    }
    // A list is a count of groups, and a group is an entry, a count and the symbols that have that entry.
    const lists = this.halvesAt(header[Word.lists], Infinity);
    let at = new Uint32Array(this.memory.buffer, header[Word.listStarts])[listNumber];
    for (let groups = lists[at++]; groups > 0; groups--) {
      const entry = lists[at++];
      for (let symbols = lists[at++]; symbols > 0; symbols--) rows[start + lists[at++]] = entry;
    }
    return start;
  }
}
