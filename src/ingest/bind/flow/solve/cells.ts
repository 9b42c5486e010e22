// Sets of values that only grow, and the work list that carries values between them. A cell is filled only once something
// reads it, so the many variables that lead to no link cost nothing.
import { MAX_ANONYMOUS_FUNCTIONS, MAX_COLLECTIONS, MAX_LITERALS, MAX_OBJECTS, MAX_TARGETS } from "../caps.js";
import { Group, type Value } from "./values.js";

/** Up to this many values, looking through them is quicker than a set, and no cap is reached. */
const FEW_VALUES = MAX_COLLECTIONS;
const CELLS_PER_PAUSE = 500;
/** By group. One function more than a site may have shows that there are too many. */
const CAPS = [MAX_OBJECTS, MAX_COLLECTIONS, MAX_LITERALS, MAX_TARGETS + 1, MAX_ANONYMOUS_FUNCTIONS];
const NO_VALUES: Value[] = [];

export type Reader = Cell | ((value: Value) => void);

export class Cell {
  values: Value[] = NO_VALUES;
  /** Whether it was given too many objects. It then passes none on, and what it flows into is full too. */
  isFull: boolean = false;
  isRead: boolean = false;
  isQueued: boolean = false;
  /** By group, once there are enough values for a cap to matter. */
  counts: number[] | undefined = undefined;
  /** How many of the values its readers have had. */
  sent: number = 0;
  set: Set<Value> | undefined = undefined;
  readers: Reader[] | undefined = undefined;
  /** What flows into it, until it is read. */
  sources: Cell[] | undefined = undefined;

  /** `define` runs when it is first read. */
  constructor(readonly define?: (cell: Cell) => void) {}
}

export class Network {
  private readonly starting: Cell[] = [];
  private passing: Cell[] = [];
  private changed: Cell[] = [];

  private readonly caps: readonly number[];

  constructor(
    private stepsLeft: number,
    maxObjects: number = MAX_OBJECTS,
  ) {
    this.caps = CAPS.with(Group.objects, maxObjects);
  }

  add(cell: Cell, value: Value): void {
    if (cell.isFull && value.group === Group.objects) return;
    if (cell.set ? cell.set.has(value) : cell.values.includes(value)) return;
    if (cell.counts) {
      if (cell.counts[value.group] === this.caps[value.group]) return value.group === Group.objects ? this.fill(cell) : undefined;
      cell.counts[value.group]++;
      cell.set!.add(value);
    }
    if (cell.values === NO_VALUES) cell.values = [value];
    else if (cell.values.push(value) === FEW_VALUES) {
      cell.set = new Set(cell.values);
      cell.counts = CAPS.map(() => 0);
      for (const { group } of cell.values) cell.counts[group]++;
    }
    this.queue(cell);
  }

  /** Has all that `source` ever holds flow into `target`. */
  feed(target: Cell, source: Cell | undefined): void {
    if (!source || source === target) return;
    if (target.isRead) this.read(source, target);
    else if (target.sources) target.sources.push(source);
    else target.sources = [source];
  }

  /** The reader gets each value once: those that the cell has, and those that it will get. */
  read(cell: Cell | undefined, reader?: Reader): void {
    if (!cell) return;
    if (!cell.isRead) this.starting.push(cell);
    cell.isRead = true;
    if (!reader) return;
    this.stepsLeft--;
    if (cell.readers) cell.readers.push(reader);
    else cell.readers = [reader];
    this.send(cell, reader, 0, cell.sent);
  }

  /** False if it ran out of steps. What the cells hold by then is still true. */
  *settle(): Generator<void, boolean> {
    while (this.work()) {
      if (this.stepsLeft < 0) return false;
      yield;
    }
    return true;
  }

  /** Returns whether more is left. Values wait until all that is read is defined, so that they travel together. */
  private work(): boolean {
    for (let done = 0; done < CELLS_PER_PAUSE; done++) {
      if (this.passing.length) this.pass(this.passing.pop()!);
      else if (this.starting.length) this.begin(this.starting.pop()!);
      else if (this.changed.length) [this.passing, this.changed] = [this.changed.reverse(), this.passing];
      else return false;
    }
    return true;
  }

  private begin(cell: Cell): void {
    cell.define?.(cell);
    if (cell.sources) for (const source of cell.sources) this.read(source, cell);
    cell.sources = undefined;
  }

  private pass(cell: Cell): void {
    const { readers, sent, values } = cell;
    const end = (cell.sent = values.length);
    cell.isQueued = false;
    // A reader that joins meanwhile is sent these as it joins.
    for (let reader = 0, count = readers?.length ?? 0; reader < count; reader++) this.send(cell, readers![reader], sent, end);
  }

  private send({ values, isFull }: Cell, reader: Reader, start: number, end: number): void {
    if (isFull && typeof reader !== "function") this.fill(reader);
    this.stepsLeft -= end - start;
    for (let index = start; index < end; index++) {
      const value = values[index];
      if (isFull && value.group === Group.objects) continue;
      if (typeof reader === "function") reader(value);
      else this.add(reader, value);
    }
  }

  private fill(cell: Cell): void {
    if (!cell.isFull) this.queue(cell);
    cell.isFull = true;
  }

  private queue(cell: Cell): void {
    if (!cell.isQueued) this.changed.push(cell);
    cell.isQueued = true;
  }
}
