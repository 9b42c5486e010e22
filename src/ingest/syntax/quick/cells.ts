// The quick parser's stacks and trees, which are one thing: a cell is a node, and lies on the cell that came before it. A node's
// children are the cells from its last child down, as many as it counts and the extras between. What a cell says as a node
// never changes, so stacks share their cells.

/** A cell is CELL_SIZE integers, and goes by the offset of the first. 0 is no cell. */
export enum Cell {
  /** With the number of its production in the high half. */
  symbol,
  below,
  /** The parser's state with this cell on top, and above that the bits of `Trait`. */
  traits,
  start,
  end,
  /** 0 if it has no children. */
  lastChild,
  /** The sum of the dynamic precedences within the node, and that of the whole stack up to here. */
  precedence,
  stackPrecedence,
}
export const CELL_SIZE = 8;
/** Every stack lies on this one. */
export const BOTTOM = CELL_SIZE;

export enum Trait {
  state = 0xffff,
  /** Such as a comment. */
  isExtra = 1 << 16,
  /** Other cells stand in the same place of the stack. See `Readings`. */
  isJoined = 1 << 17,
  /** From this bit up: the number of its children that are no extras. */
  countShift = 18,
}

const MIN_CELLS = 1 << 16;
const MAX_KEPT_CELLS = 1 << 19;
/** Ordinary code takes less than one cell for each character. */
const MAX_CELLS_PER_CHARACTER = 6;

export const symbolOf = (cells: Int32Array, cell: number): number => cells[cell + Cell.symbol] & 0xffff;
export const stateOf = (cells: Int32Array, cell: number): number => cells[cell + Cell.traits] & Trait.state;
export const isExtra = (cells: Int32Array, cell: number): boolean => (cells[cell + Cell.traits] & Trait.isExtra) !== 0;
export const countOf = (cells: Int32Array, cell: number): number => cells[cell + Cell.traits] >> Trait.countShift;

/** The last comes first. */
export function childrenOf(cells: Int32Array, cell: number): number[] {
  const children: number[] = [];
  for (let child = cells[cell + Cell.lastChild], left = countOf(cells, cell); left > 0; child = cells[child + Cell.below]) {
    children.push(child);
    if (!isExtra(cells, child)) left--;
  }
  return children;
}

/** With the extras. */
export function childCountOf(cells: Int32Array, cell: number): number {
  let count = 0;
  for (let child = cells[cell + Cell.lastChild], left = countOf(cells, cell); left > 0; child = cells[child + Cell.below]) {
    count++;
    if (!isExtra(cells, child)) left--;
  }
  return count;
}

/** The cells of one text. */
export class Arena {
  /** Replaced as it grows, so take it after adding a cell. */
  cells: Int32Array = new Int32Array(MIN_CELLS * CELL_SIZE);
  private end: number = 0;
  private limit: number = 0;

  /** Whether the text has taken far more cells than its length explains. */
  get isOverrun(): boolean {
    return this.end > this.limit;
  }

  begin(firstState: number, textLength: number): void {
    this.cells.fill(0, 0, (this.end = BOTTOM + CELL_SIZE));
    this.cells[BOTTOM + Cell.traits] = firstState;
    this.limit = (MIN_CELLS + MAX_CELLS_PER_CHARACTER * textLength) * CELL_SIZE;
  }

  /** Gives back what a large text took. */
  shrink(): void {
    if (this.cells.length > MAX_KEPT_CELLS * CELL_SIZE) this.cells = new Int32Array(MAX_KEPT_CELLS * CELL_SIZE);
  }

  add(symbol: number, below: number, traits: number, start: number, end: number, lastChild: number, precedence: number): number {
    const cell = this.end;
    if (cell === this.cells.length) this.grow();
    const { cells } = this;
    cells[cell + Cell.symbol] = symbol;
    cells[cell + Cell.below] = below;
    cells[cell + Cell.traits] = traits;
    cells[cell + Cell.start] = start;
    cells[cell + Cell.end] = end;
    cells[cell + Cell.lastChild] = lastChild;
    cells[cell + Cell.precedence] = precedence;
    cells[cell + Cell.stackPrecedence] = cells[below + Cell.stackPrecedence] + precedence;
    this.end = cell + CELL_SIZE;
    return cell;
  }

  /** The same node on another cell. An extra takes that one's state. */
  copyOnto(cell: number, below: number): number {
    const { cells } = this;
    const traits =
      (cells[cell + Cell.traits] & ~(Trait.state | Trait.isJoined)) | stateOf(cells, isExtra(cells, cell) ? below : cell);
    return this.add(
      cells[cell + Cell.symbol],
      below,
      traits,
      cells[cell + Cell.start],
      cells[cell + Cell.end],
      cells[cell + Cell.lastChild],
      cells[cell + Cell.precedence],
    );
  }

  /** Lays copies of cells, which are listed from the top down, on `base`. Returns the uppermost. */
  stack(cells: readonly number[], base: number): number {
    return cells.reduceRight((below, cell) => this.copyOnto(cell, below), base);
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.cells.length);
    larger.set(this.cells);
    this.cells = larger;
  }
}
