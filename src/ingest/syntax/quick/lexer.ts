// Reads one token at a time with a grammar's own code: its scanner, if it has one, then its lexer, then its keywords.
import { NO_LEXING, type ParseTables, Word } from "./tables.js";
import { allocate, Field, type Machine, type TextReader } from "./text-reader.js";

export const NO_TOKEN = -1;
/** At the end of an extra that has children. */
export const NOT_READ = -2;
/** A scanner's state is the address of its saved bytes, which their count precedes. Equal states have one address. */
export const NO_SCANNER_STATE = 0;

const MAX_STATE_BYTES = 1024;
const MAX_KEPT_STATES = 2000;

type Native = (...args: number[]) => number;

export class Lexer {
  // Of the token that was read last.
  start: number = 0;
  end: number = 0;
  scannerState: number = NO_SCANNER_STATE;
  /** Whether it starts as a keyword does, and so may be taken for a plain word where the keyword has no place. */
  isKeywordLike: boolean = false;

  private readonly lex: Native;
  private readonly lexKeyword: Native | undefined;
  private readonly scanner: Scanner | undefined;
  private fields: Int32Array;
  private text: Uint16Array = new Uint16Array(0);
  private textAddress: number = 0;
  private textLength: number = 0;

  constructor(
    private readonly machine: Machine,
    private readonly reader: TextReader,
    private readonly tables: ParseTables,
  ) {
    const { header } = tables;
    this.lex = machine.functions.get(header[Word.lex]);
    this.lexKeyword = tables.wordToken ? machine.functions.get(header[Word.lexKeyword]) : undefined;
    this.scanner = header[Word.scan] ? new Scanner(machine, tables) : undefined;
    this.fields = reader.fields();
  }

  open(text: string): void {
    this.textAddress = this.reader.load(text);
    this.textLength = text.length;
    this.scanner?.restart();
    this.takeViews();
  }

  /** The token that starts at or after `position`, as the parser's state would have it. */
  read(state: number, position: number, scannerState: number): number {
    const { tables } = this;
    const lexState = tables.lexState(state);
    if (lexState === NO_LEXING) return NOT_READ;
    this.isKeywordLike = false;
    if (tables.scanState(state) !== 0) {
      const scanned = this.scan(state, position, scannerState);
      if (scanned !== NO_TOKEN) return scanned;
    }
    this.scannerState = scannerState;
    this.seek(position);
    if (!this.lex(this.reader.address, lexState)) return NO_TOKEN;
    const symbol = this.takeToken();
    return symbol === tables.wordToken && symbol !== 0 ? this.wordOrKeyword(state) : symbol;
  }

  private scan(state: number, position: number, before: number): number {
    const scanner = this.scanner!;
    this.seek(position);
    const isFound = scanner.scan(this.reader.address, this.tables.scanState(state), before);
    if (isFound) this.scannerState = scanner.save(before);
    if (this.fields.length === 0) this.takeViews();
    if (!isFound) return NO_TOKEN;
    const symbol = scanner.symbols[this.takeToken()];
    // An empty token that changes nothing would be read for ever.
    return this.end <= position && this.scannerState === before && this.tables.staysAfter(state, symbol) ? NO_TOKEN : symbol;
  }

  private wordOrKeyword(state: number): number {
    const { tables, fields } = this;
    this.seek(this.start);
    if (!this.lexKeyword!(this.reader.address, 0)) return tables.wordToken;
    this.isKeywordLike = true;
    const keyword = fields[Field.symbol] & 0xffff;
    const isWhole = this.offsetOf(fields[Field.tokenEnd]) === this.end;
    return isWhole && (tables.entry(state, keyword) !== 0 || tables.isReserved(state, keyword)) ? keyword : tables.wordToken;
  }

  private seek(position: number): void {
    const { fields } = this;
    fields[Field.position] = fields[Field.tokenStart] = this.textAddress + 2 * position;
    fields[Field.tokenEnd] = fields[Field.symbol] = 0;
    fields[Field.character] = this.text[position];
  }

  private takeToken(): number {
    const { fields } = this;
    this.end = this.offsetOf(fields[Field.tokenEnd] || fields[Field.position]);
    this.start = Math.min(this.offsetOf(fields[Field.tokenStart]), this.end);
    return fields[Field.symbol] & 0xffff;
  }

  private offsetOf(address: number): number {
    return (address - this.textAddress) >> 1;
  }

  private takeViews(): void {
    this.fields = this.reader.fields();
    this.text = new Uint16Array(this.machine.memory.buffer, this.textAddress, this.textLength + 1);
  }
}

/** A grammar's hand-written part, which keeps a state between tokens: the open indents or strings, say. */
class Scanner {
  /** By the number that the scanner gives a token. */
  readonly symbols: Uint16Array;
  private readonly scanToken: Native;
  private readonly serialize: Native;
  private readonly deserialize: Native;
  private readonly validTokens: number;
  private readonly room: number;
  private readonly states = new Map<string, number>();
  private self: number | undefined = undefined;
  private heap: Buffer;

  constructor(
    private readonly machine: Machine,
    private readonly tables: ParseTables,
  ) {
    const { header } = tables;
    this.symbols = tables.halvesAt(header[Word.externalSymbols], header[Word.externalTokenCount]).slice();
    this.scanToken = machine.functions.get(header[Word.scan]);
    this.serialize = machine.functions.get(header[Word.serialize]);
    this.deserialize = machine.functions.get(header[Word.deserialize]);
    this.validTokens = header[Word.validExternalTokens];
    this.room = allocate(machine, MAX_STATE_BYTES);
    this.heap = Buffer.from(machine.memory.buffer);
  }

  /** Each text gets a new scanner, as not every one forgets all when it is given the empty state. */
  restart(): void {
    const { machine } = this;
    const { header } = this.tables;
    if (this.self !== undefined) machine.functions.get(header[Word.destroyScanner])(this.self);
    this.self = machine.functions.get(header[Word.createScanner])();
    if (this.states.size <= MAX_KEPT_STATES) return;
    for (const state of this.states.values()) machine.free(state - 2);
    this.states.clear();
  }

  scan(reader: number, scanState: number, state: number): boolean {
    this.deserialize(this.self!, state, this.lengthOf(state));
    return this.scanToken(this.self!, reader, this.validTokens + scanState * this.symbols.length) !== 0;
  }

  /** Its state now, which is most often the one `before`. */
  save(before: number): number {
    const { room } = this;
    const length = this.serialize(this.self!, room);
    if (length === 0) return NO_SCANNER_STATE;
    const heap = this.bytes();
    let same = length === this.lengthOf(before) ? 0 : -1;
    while (same >= 0 && same < length) same = heap[room + same] === heap[before + same] ? same + 1 : -1;
    if (same === length) return before;
    const key = heap.toString("latin1", room, room + length);
    let state = this.states.get(key);
    if (state === undefined) {
      this.states.set(key, (state = allocate(this.machine, 2 + length) + 2));
      this.bytes().write(key, this.bytes().writeUInt16LE(length, state - 2), length, "latin1");
    }
    return state;
  }

  private lengthOf(state: number): number {
    return state && this.bytes()[state - 2] | (this.heap[state - 1] << 8);
  }

  private bytes(): Buffer {
    // A memory that grows empties its old buffer.
    return this.heap.length === 0 ? (this.heap = Buffer.from(this.machine.memory.buffer)) : this.heap;
  }
}
