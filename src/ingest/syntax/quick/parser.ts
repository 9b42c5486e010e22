// Parses text that has no syntax error, with a grammar's own tables and lexer, in about half the time of tree-sitter's parser.
// It keeps nothing for recovery or for editing, and gives up on whatever it cannot read, which the library then parses.
import type { WorkLimit } from "../../../base/work-limit.js";
import type { Productions } from "../direct-reader.js";
import type { GrammarTables, SyntaxTree } from "../tree.js";
import { Arena, BOTTOM, Cell, stateOf, Trait } from "./cells.js";
import { flatten } from "./flatten.js";
import { type Lexer, NO_SCANNER_STATE, NO_TOKEN, NOT_READ } from "./lexer.js";
import { isBetter, isSamePlace, Readings } from "./readings.js";
import { ACTION_SIZE, ActionType, type ParseTables, Reduction, Shift, ShiftTrait } from "./tables.js";

const FIRST_STATE = 1;
const END_OF_TEXT = 0;
const MAX_STACKS = 32;
const NO_STACK = -1;
const ROUNDS_PER_CLOCK_READING = 1024;
/** The reader takes one UTF-16 unit for one character, and would not skip a byte order mark. */
const UNREADABLE = /[\ud800-\udfff\ufeff]/;

// All grammars share these, since a text is parsed in one go.
const arena = new Arena();
const readings = new Readings(arena);

export class QuickParser {
  /** By stack: its top cell, or 0 once it has ended, and the state of the grammar's scanner there. */
  private readonly tops = new Int32Array(MAX_STACKS);
  private readonly scannerStates = new Int32Array(MAX_STACKS);
  private stackCount: number = 0;
  private furthest: number = 0;
  /** The cells of the best whole reading, from the top down. */
  private accepted: number[] | undefined = undefined;
  private hasGivenUp: boolean = false;

  constructor(
    private readonly tables: ParseTables,
    private readonly lexer: Lexer,
    private readonly names: GrammarTables,
    private readonly productions: Productions,
  ) {}

  /** Undefined if it gave up, as it also does when the limit is spent. Throws ParseLimitError. */
  parse(source: string, limit?: WorkLimit): SyntaxTree | undefined {
    if (UNREADABLE.test(source)) return undefined;
    this.begin(source);
    try {
      while (this.stackCount > 0) {
        if (limit?.isSpent()) return undefined;
        this.takeTokens();
        if (this.hasGivenUp || arena.isOverrun || readings.isOverrun) return undefined;
      }
      if (!this.accepted) return undefined;
      const top = arena.stack(this.accepted, BOTTOM);
      return flatten(arena.cells, top, {
        source,
        names: this.names,
        productions: this.productions,
        isVisible: this.tables.isVisible,
      });
    } finally {
      arena.shrink();
    }
  }

  private begin(source: string): void {
    this.lexer.open(source);
    arena.begin(FIRST_STATE, source.length);
    readings.clear();
    this.tops[0] = BOTTOM;
    this.scannerStates[0] = NO_SCANNER_STATE;
    this.stackCount = 1;
    this.furthest = 0;
    this.accepted = undefined;
    this.hasGivenUp = false;
  }

  private takeTokens(): void {
    for (let round = 0; round < ROUNDS_PER_CLOCK_READING && this.stackCount > 0; round++) {
      for (let stack = 0; stack < this.stackCount; stack++) this.catchUp(stack);
      if (this.stackCount > 1 || this.tops[0] === 0) this.prune();
    }
  }

  /** The first stack goes further than any has been, and the others at least as far. */
  private catchUp(stack: number): void {
    const wanted = stack === 0 ? this.furthest + 1 : this.furthest;
    while (this.tops[stack] !== 0) {
      const top = (this.tops[stack] = this.advance(stack));
      if (arena.cells[top + Cell.end] < wanted) continue;
      if (top !== 0) this.furthest = arena.cells[top + Cell.end];
      return;
    }
  }

  /** Reduces until it can shift one token. Returns the new top, or 0 if the stack has failed, joined another or is accepted. */
  private advance(stack: number): number {
    const { tables, lexer } = this;
    const { actions } = tables;
    let top = this.tops[stack];
    const position = arena.cells[top + Cell.end];
    let token = lexer.read(stateOf(arena.cells, top), position, this.scannerStates[stack]);
    while (token !== NO_TOKEN && top !== 0 && !arena.isOverrun) {
      const state = stateOf(arena.cells, top);
      const entry = tables.entry(state, token === NOT_READ ? END_OF_TEXT : token) * ACTION_SIZE;
      const count = actions[entry] & 0xff;
      if (count === 0) {
        token = this.asPlainWord(state, token);
        continue;
      }
      let action = entry + count * ACTION_SIZE;
      if (count > 1 && actions[action] === ActionType.shift && actions[action + Shift.traits] & ShiftTrait.isRepetition)
        action -= ACTION_SIZE;
      const branch = action === entry + ACTION_SIZE ? NO_STACK : this.branchOff(stack, top, entry + ACTION_SIZE, action, token);
      if ((actions[action] & 0xff) !== ActionType.reduce) return this.shift(stack, top, action, token);
      const reduced = this.stackCount === 1 ? this.reduce(top, action, token) : 0;
      top = reduced || this.takeOver(this.branchOff(stack, top, action, action + ACTION_SIZE, token), branch);
      if (token === NOT_READ && top !== 0) token = lexer.read(stateOf(arena.cells, top), position, this.scannerStates[stack]);
    }
    return 0;
  }

  private asPlainWord(state: number, token: number): number {
    const { tables } = this;
    const mayBeWord = token > 0 && this.lexer.isKeywordLike && token !== tables.wordToken && !tables.isReserved(state, token);
    return mayBeWord ? tables.wordToken : NO_TOKEN;
  }

  private shift(stack: number, top: number, action: number, token: number): number {
    const { lexer } = this;
    const { actions } = this.tables;
    const type = actions[action] & 0xff;
    const isPlain = type === ActionType.shift && !(actions[action + Shift.traits] & ShiftTrait.isExtra);
    const traits = isPlain ? actions[action + Shift.state] : stateOf(arena.cells, top) | Trait.isExtra;
    const cell = arena.add(token, top, traits, lexer.start, lexer.end, 0, 0);
    this.scannerStates[stack] = lexer.scannerState;
    if (type === ActionType.accept) this.accept(cell);
    return type === ActionType.shift ? cell : 0;
  }

  /** Returns the new top, or 0 if there is more than one way down. */
  private reduce(top: number, action: number, token: number): number {
    const { cells } = arena;
    const { actions } = this.tables;
    const count = actions[action] >> 8;
    let precedence = (actions[action + Reduction.precedence] << 16) >> 16;
    let start = cells[top + Cell.end];
    let below = top;
    // Extras after the last child are not the node's.
    let last = 0;
    for (let left = count; left > 0; below = cells[below + Cell.below]) {
      const traits = cells[below + Cell.traits];
      if (traits & Trait.isJoined) return 0;
      if (!(traits & Trait.isExtra)) left--;
      else if (last === 0) continue;
      last ||= below;
      precedence += cells[below + Cell.precedence];
      start = cells[below + Cell.start];
    }
    const symbol = actions[action + Reduction.symbol];
    const state = this.tables.entry(stateOf(cells, below), symbol);
    const traits =
      state | (count << Trait.countShift) | (token === NOT_READ && state === stateOf(cells, below) ? Trait.isExtra : 0);
    const end = cells[(last || top) + Cell.end];
    const node = arena.add(symbol | (actions[action + Reduction.production] << 16), below, traits, start, end, last, precedence);
    return last === 0 || last === top ? node : moveExtras(top, last, node);
  }

  /** Starts stacks for the reductions from `first` up to `end`. Returns the first stack of the last one that started any. */
  private branchOff(stack: number, top: number, first: number, end: number, token: number): number {
    const { actions } = this.tables;
    let started = NO_STACK;
    for (let action = first; action < end; action += ACTION_SIZE) {
      if ((actions[action] & 0xff) !== ActionType.reduce) this.hasGivenUp = true;
      if (this.hasGivenUp) return NO_STACK;
      const before = this.stackCount;
      const reduced = this.reduce(top, action, token);
      if (reduced) this.addStack(stack, reduced);
      else this.addEachWay(stack, top, action, token);
      if (this.stackCount > before) started = before;
    }
    return started;
  }

  private addEachWay(stack: number, top: number, action: number, token: number): void {
    for (let way = readings.waysDown(top, this.tables.actions[action] >> 8); way; way = readings.after(way))
      this.addStack(stack, this.reduce(readings.straighten(way), action, token));
  }

  private addStack(origin: number, top: number): void {
    const scannerState = this.scannerStates[origin];
    for (let other = 0; other < this.stackCount; other++) {
      if (other !== origin && this.canJoin(other, top, scannerState)) return readings.join(this.tops[other], top);
    }
    if (this.stackCount === MAX_STACKS) return void (this.hasGivenUp = true);
    this.scannerStates[this.stackCount] = scannerState;
    this.tops[this.stackCount++] = top;
  }

  /** Removes one of two stacks, the first if it exists, and returns its top. */
  private takeOver(wanted: number, otherwise: number): number {
    const stack = wanted === NO_STACK ? otherwise : wanted;
    if (stack === NO_STACK) return 0;
    const top = this.tops[stack];
    this.remove(stack);
    return top;
  }

  private accept(top: number): void {
    // There is one root to take, so a count of two leads to the bottom.
    const cells = readings.cellsOf(readings.waysDown(top, 2));
    if (cells.length && (!this.accepted || isBetter(arena.cells, cells, this.accepted))) this.accepted = cells;
  }

  /** Drops the stacks that have ended, joins those that can be, and puts higher precedence first. */
  private prune(): void {
    for (let stack = 0; stack < this.stackCount; stack++) {
      if (this.tops[stack] === 0 || this.joinEarlier(stack)) this.remove(stack--);
    }
  }

  private joinEarlier(stack: number): boolean {
    const { tops, scannerStates } = this;
    for (let other = 0; other < stack; other++) {
      const top = tops[stack];
      const scannerState = scannerStates[stack];
      if (this.canJoin(other, top, scannerState)) {
        readings.join(tops[other], top);
        return true;
      }
      if (arena.cells[top + Cell.stackPrecedence] <= arena.cells[tops[other] + Cell.stackPrecedence]) continue;
      tops[stack] = tops[other];
      scannerStates[stack] = scannerStates[other];
      tops[other] = top;
      scannerStates[other] = scannerState;
    }
    return false;
  }

  private canJoin(stack: number, top: number, scannerState: number): boolean {
    return (
      this.tops[stack] !== 0 && isSamePlace(arena.cells, this.tops[stack], top) && this.scannerStates[stack] === scannerState
    );
  }

  private remove(stack: number): void {
    const { tops, scannerStates } = this;
    for (this.stackCount--; stack < this.stackCount; stack++) {
      tops[stack] = tops[stack + 1];
      scannerStates[stack] = scannerStates[stack + 1];
    }
  }
}

/** Lays copies of the cells above `last` on `node`, and returns the uppermost. */
function moveExtras(top: number, last: number, node: number): number {
  const extras: number[] = [];
  for (let cell = top; cell !== last; cell = arena.cells[cell + Cell.below]) extras.push(cell);
  return arena.stack(extras, node);
}
