// Where a grammar allows several readings, each has a stack. Stacks that come to one state at one position are joined, and the
// choice between them waits for the reduction that spans both. Ties go as in tree-sitter, so that both give the same tree.
import { withRoom } from "../../../base/arrays.js";
import { type Arena, BOTTOM, Cell, CELL_SIZE, childCountOf, childrenOf, isExtra, stateOf, symbolOf, Trait } from "./cells.js";

const MAX_WAYS = 64;
const MAX_KEPT_INTEGERS = 1 << 19;

/** Cells from the top of a stack down, and the one that they lie on. It is the offset of WAY_SIZE integers, and 0 is none. */
export type Way = number;
enum Step {
  /** The lowest cell, or 0 if it has none yet. */
  cell,
  /** The same way without that cell. */
  above,
  base,
  /** How many more it takes that are no extras. */
  left,
  precedence,
  /** In the list that it is on. */
  next,
}
const WAY_SIZE = 6;

/** One of the cells that stand in a joined cell's place, which need not include that one. */
enum Rival {
  cell,
  next,
}
const RIVAL_SIZE = 2;

export class Readings {
  /** Set once there were more ways than are followed. */
  isOverrun: boolean = false;
  /** By the number of a joined cell. */
  private firstRivals: Int32Array = new Int32Array(1 << 16);
  private rivals: Int32Array = new Int32Array(1 << 12);
  private rivalsEnd: number = RIVAL_SIZE;
  private ways: Int32Array = new Int32Array(1 << 12);
  private waysEnd: number = WAY_SIZE;

  constructor(private readonly arena: Arena) {}

  clear(): void {
    if (this.firstRivals.length > MAX_KEPT_INTEGERS) this.firstRivals = new Int32Array(MAX_KEPT_INTEGERS);
    this.rivalsEnd = RIVAL_SIZE;
    this.isOverrun = false;
  }

  /** From now on `top` also stands for the stack under `other`. */
  join(top: number, other: number): void {
    if (!isJoined(this.arena.cells, other)) return this.addRival(top, other);
    for (let rival = this.firstRivals[other / CELL_SIZE]; rival; rival = this.rivals[rival + Rival.next])
      this.addRival(top, this.rivals[rival + Rival.cell]);
  }

  /**
   * The ways down over `count` cells and the extras among them, or down to the bottom: for each base, the best. It returns the
   * first, and `after` gives the others. They hold until the next call.
   */
  waysDown(top: number, count: number): Way {
    const { cells } = this.arena;
    this.waysEnd = WAY_SIZE;
    // Each list starts with a way that is none of its own.
    const best = this.newWay(0, 0, 0, 0, 0);
    const going = this.newWay(0, 0, 0, 0, 0);
    const branches = this.newWay(0, 0, 0, 0, 0);
    for (let open = this.newWay(0, 0, top, count, 0); open;) {
      let lastGoing = going;
      let lastBranch = branches;
      let openCount = 0;
      for (let way = open, next; way; way = next) {
        next = this.after(way);
        const base = this.ways[way + Step.base];
        if (this.ways[way + Step.left] === 0 || base === BOTTOM) {
          this.keepIfBest(best, way);
          continue;
        }
        let rival = isJoined(cells, base) ? this.firstRivals[base / CELL_SIZE] : 0;
        lastGoing = this.link(lastGoing, this.extended(way, rival ? this.rivals[rival + Rival.cell] : base));
        for (openCount++; (rival = this.rivals[rival + Rival.next]); openCount++)
          lastBranch = this.link(lastBranch, this.extended(way, this.rivals[rival + Rival.cell]));
      }
      this.link(lastBranch, 0);
      this.link(lastGoing, this.after(branches));
      open = this.after(going);
      if ((this.isOverrun ||= openCount > MAX_WAYS)) break;
    }
    return this.after(best);
  }

  after(way: Way): Way {
    return this.ways[way + Step.next];
  }

  /** Lays the way's cells on each other anew, as a stack with no rivals above its base. Returns its top. */
  straighten(way: Way): number {
    const { ways } = this;
    let top = ways[way + Step.base];
    for (; ways[way + Step.cell]; way = ways[way + Step.above]) top = this.arena.copyOnto(ways[way + Step.cell], top);
    return top;
  }

  /** From the top down. */
  cellsOf(way: Way): number[] {
    const cells: number[] = [];
    for (; this.ways[way + Step.cell]; way = this.ways[way + Step.above]) cells.push(this.ways[way + Step.cell]);
    return cells.reverse();
  }

  private keepIfBest(list: Way, way: Way): void {
    const { ways } = this;
    let before = list;
    let known = this.after(list);
    for (; known && ways[known + Step.base] !== ways[way + Step.base]; known = this.after(known)) before = known;
    if (known) {
      const lead = ways[way + Step.precedence] - ways[known + Step.precedence];
      if (lead === 0 ? !isBetter(this.arena.cells, this.cellsOf(way), this.cellsOf(known)) : lead < 0) return;
    }
    this.link(this.link(before, way), known && this.after(known));
  }

  private link(way: Way, next: Way): Way {
    return (this.ways[way + Step.next] = next);
  }

  private extended(way: Way, cell: number): Way {
    const { cells } = this.arena;
    const left = this.ways[way + Step.left] - (isExtra(cells, cell) ? 0 : 1);
    return this.newWay(
      cell,
      way,
      cells[cell + Cell.below],
      left,
      this.ways[way + Step.precedence] + cells[cell + Cell.precedence],
    );
  }

  private newWay(cell: number, above: Way, base: number, left: number, precedence: number): Way {
    const way = this.waysEnd;
    const ways = (this.ways = withRoom(this.ways, (this.waysEnd += WAY_SIZE)));
    ways[way + Step.cell] = cell;
    ways[way + Step.above] = above;
    ways[way + Step.base] = base;
    ways[way + Step.left] = left;
    ways[way + Step.precedence] = precedence;
    ways[way + Step.next] = 0;
    return way;
  }

  private addRival(place: number, cell: number): void {
    const { cells } = this.arena;
    const below = cells[cell + Cell.below];
    if (below === place) return;
    const first = isJoined(cells, place) ? this.firstRivals[place / CELL_SIZE] : this.newRival(place);
    let last = first;
    let twin = 0;
    for (let rival = first; rival && !twin; rival = this.rivals[rival + Rival.next]) {
      const other = this.rivals[(last = rival) + Rival.cell];
      if (looksSame(cells, other, cell) && isSamePlace(cells, cells[other + Cell.below], below)) twin = other;
    }
    let stackPrecedence = cells[below + Cell.stackPrecedence] + cells[cell + Cell.precedence];
    const isElsewhere = twin !== 0 && cells[twin + Cell.below] !== below;
    if (isElsewhere) this.join(cells[twin + Cell.below], below);
    else if (twin && cells[cell + Cell.precedence] <= cells[twin + Cell.precedence]) return;
    else {
      const added = twin ? 0 : this.newRival(cell);
      if (twin) this.rivals[last + Rival.cell] = cell;
      else this.rivals[last + Rival.next] = added;
      (this.firstRivals = withRoom(this.firstRivals, place / CELL_SIZE + 1))[place / CELL_SIZE] = first;
      cells[place + Cell.traits] |= Trait.isJoined;
    }
    if (!twin || isElsewhere) stackPrecedence = Math.max(stackPrecedence, cells[place + Cell.stackPrecedence]);
    cells[place + Cell.stackPrecedence] = stackPrecedence;
  }

  private newRival(cell: number): number {
    const rival = this.rivalsEnd;
    const rivals = (this.rivals = withRoom(this.rivals, (this.rivalsEnd += RIVAL_SIZE)));
    rivals[rival + Rival.cell] = cell;
    rivals[rival + Rival.next] = 0;
    return rival;
  }
}

export function isSamePlace(cells: Int32Array, a: number, b: number): boolean {
  return stateOf(cells, a) === stateOf(cells, b) && cells[a + Cell.end] === cells[b + Cell.end];
}

/** Of two ways' cells: higher precedence wins, and then the one whose counts and symbols come first in order. */
export function isBetter(cells: Int32Array, later: readonly number[], earlier: readonly number[]): boolean {
  const [a, b] = [withoutTopExtras(cells, later), withoutTopExtras(cells, earlier)];
  const lead = precedenceOf(cells, a) - precedenceOf(cells, b);
  return lead === 0 ? compare(cells, a, b) < 0 : lead > 0;
}

function isJoined(cells: Int32Array, cell: number): boolean {
  return (cells[cell + Cell.traits] & Trait.isJoined) !== 0;
}

/** Of two such nodes on one cell, only the first is kept, unless the second has a higher precedence. */
function looksSame(cells: Int32Array, a: number, b: number): boolean {
  return (
    symbolOf(cells, a) === symbolOf(cells, b) &&
    cells[a + Cell.start] === cells[b + Cell.start] &&
    isExtra(cells, a) === isExtra(cells, b) &&
    childCountOf(cells, a) === childCountOf(cells, b)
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
