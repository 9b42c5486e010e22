// Where a grammar allows several readings, each has a stack. Stacks that come to one state at one position are joined, and the
// choice between them waits for the reduction that spans both. Ties go as in tree-sitter, so that both give the same tree.
import { type Arena, BOTTOM, Cell, childrenOf, isExtra, stateOf, symbolOf, Trait } from "./cells.js";

const MAX_WAYS = 64;

/** Cells from the top of a stack down, and the one that they lie on. */
export interface Way {
  readonly cells: number[];
  base: number;
  /** How many more it takes that are no extras. */
  left: number;
}

export class Readings {
  /** Set once there were more ways than are followed. */
  isOverrun: boolean = false;
  /** By a joined cell: those that stand in its place, which need not include itself. */
  private readonly rivals = new Map<number, number[]>();

  constructor(private readonly arena: Arena) {}

  clear(): void {
    if (this.rivals.size) this.rivals.clear();
    this.isOverrun = false;
  }

  /** From now on `top` also stands for the stack under `other`. */
  join(top: number, other: number): void {
    for (const cell of this.standingFor(other)) this.addRival(top, cell);
  }

  /** The ways down over `count` cells and the extras among them, or down to the bottom: for each base, the best. */
  waysDown(top: number, count: number): Way[] {
    const { cells } = this.arena;
    const best: Way[] = [];
    for (let open: Way[] = [{ cells: [], base: top, left: count }]; open.length;) {
      const going: Way[] = [];
      const branches: Way[] = [];
      for (const way of open) {
        if (way.left === 0 || way.base === BOTTOM) {
          const known = best.findIndex(({ base }) => base === way.base);
          if (known < 0) best.push(way);
          else if (this.isBetter(way, best[known])) best[known] = way;
          continue;
        }
        const choices = this.standingFor(way.base);
        for (let index = 1; index < choices.length; index++)
          branches.push(extended(cells, { cells: [...way.cells], base: 0, left: way.left }, choices[index]));
        going.push(extended(cells, way, choices[0]));
      }
      open = branches.length ? going.concat(branches) : going;
      if ((this.isOverrun ||= open.length > MAX_WAYS)) break;
    }
    return best;
  }

  /** Higher precedence wins, and then the way whose counts and symbols come first in order. */
  isBetter(later: Way, earlier: Way): boolean {
    const { cells } = this.arena;
    const [a, b] = [withoutTopExtras(cells, later.cells), withoutTopExtras(cells, earlier.cells)];
    const lead = precedenceOf(cells, a) - precedenceOf(cells, b);
    return lead === 0 ? compare(cells, a, b) < 0 : lead > 0;
  }

  /** Lays the way's cells on each other anew, as a stack with no rivals above its base. Returns its top. */
  straighten({ cells, base }: Way): number {
    let top = base;
    for (let index = cells.length - 1; index >= 0; index--) top = this.arena.copyOnto(cells[index], top);
    return top;
  }

  private standingFor(cell: number): number[] {
    return this.arena.cells[cell + Cell.traits] & Trait.isJoined ? this.rivals.get(cell)! : [cell];
  }

  private addRival(place: number, cell: number): void {
    const { cells } = this.arena;
    const below = cells[cell + Cell.below];
    if (below === place) return;
    const rivals = this.standingFor(place);
    const twin = rivals.findIndex(
      (rival) => looksSame(cells, rival, cell) && isSamePlace(cells, cells[rival + Cell.below], below),
    );
    let stackPrecedence = cells[below + Cell.stackPrecedence] + cells[cell + Cell.precedence];
    if (twin >= 0 && cells[rivals[twin] + Cell.below] !== below) {
      this.join(cells[rivals[twin] + Cell.below], below);
    } else if (twin < 0 || cells[cell + Cell.precedence] > cells[rivals[twin] + Cell.precedence]) {
      rivals[twin < 0 ? rivals.length : twin] = cell;
      this.rivals.set(place, rivals);
      cells[place + Cell.traits] |= Trait.isJoined;
    } else return;
    if (twin < 0 || cells[rivals[twin] + Cell.below] !== below)
      stackPrecedence = Math.max(stackPrecedence, cells[place + Cell.stackPrecedence]);
    cells[place + Cell.stackPrecedence] = stackPrecedence;
  }
}

export function isSamePlace(cells: Int32Array, a: number, b: number): boolean {
  return stateOf(cells, a) === stateOf(cells, b) && cells[a + Cell.end] === cells[b + Cell.end];
}

function extended(cells: Int32Array, way: Way, cell: number): Way {
  way.cells.push(cell);
  way.base = cells[cell + Cell.below];
  if (!isExtra(cells, cell)) way.left--;
  return way;
}

/** Of two such nodes on one cell, only the first is kept, unless the second has a higher precedence. */
function looksSame(cells: Int32Array, a: number, b: number): boolean {
  return (
    symbolOf(cells, a) === symbolOf(cells, b) &&
    cells[a + Cell.start] === cells[b + Cell.start] &&
    isExtra(cells, a) === isExtra(cells, b) &&
    childrenOf(cells, a).length === childrenOf(cells, b).length
  );
}

function withoutTopExtras(cells: Int32Array, way: readonly number[]): readonly number[] {
  let first = 0;
  while (first < way.length && isExtra(cells, way[first])) first++;
  return first ? way.slice(first) : way;
}

function precedenceOf(cells: Int32Array, nodes: readonly number[]): number {
  return nodes.reduce((sum, node) => sum + cells[node + Cell.precedence], 0);
}

/** Takes two lists of children, last first, and goes through their trees in the order of the text. */
function compare(cells: Int32Array, first: readonly number[], second: readonly number[]): number {
  const pairs: number[] = [];
  for (let [left, right] = [first, second]; left.length === right.length;) {
    for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) pairs.push(right[index], left[index]);
    if (!pairs.length) return 0;
    const [a, b] = [pairs.pop()!, pairs.pop()!];
    if (symbolOf(cells, a) !== symbolOf(cells, b)) return symbolOf(cells, a) - symbolOf(cells, b);
    [left, right] = [childrenOf(cells, a), childrenOf(cells, b)];
    if (left.length !== right.length) return left.length - right.length;
  }
  return first.length - second.length;
}
