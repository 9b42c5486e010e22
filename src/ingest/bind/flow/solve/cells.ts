// Sets of values that only grow, and the work list that carries values between them. A cell is filled only once something
// reads it, so the many variables that lead to no link cost nothing.
import { MAX_FUNCTIONS, MAX_OBJECTS } from "../caps.js";
import type { Value } from "./values.js";

/** Up to this many values, looking through them is quicker than a set. */
const FEW_VALUES = 12;
const NO_VALUES: Value[] = [];

export type Reader = Cell | ((value: Value) => void);

export class Cell {
  values: Value[] = NO_VALUES;
  /** Whether it has turned an object away. */
  isFull: boolean = false;
  isRead: boolean = false;
  isQueued: boolean = false;
  objectCount: number = 0;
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
  private starting: Cell[] = [];
  private changed: Cell[] = [];

  constructor(private stepsLeft: number) {}

  add(cell: Cell, value: Value): void {
    this.stepsLeft--;
    if (cell.set ? cell.set.has(value) : cell.values.includes(value)) return;
    if (value.isFunction ? cell.values.length >= MAX_FUNCTIONS : cell.objectCount === MAX_OBJECTS) {
      cell.isFull = true;
      return;
    }
    if (!value.isFunction) cell.objectCount++;
    if (cell.values === NO_VALUES) cell.values = [value];
    else if (cell.values.push(value) === FEW_VALUES) cell.set = new Set(cell.values);
    cell.set?.add(value);
    if (!cell.isQueued) this.changed.push(cell);
    cell.isQueued = true;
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
    for (let index = 0, { sent } = cell; index < sent; index++) this.send(reader, cell.values[index]);
  }

  /** False if it ran out of steps. What the cells hold by then is still true. */
  settle(): boolean {
    while (this.starting.length || this.changed.length) {
      for (let cell; (cell = this.starting.pop());) {
        cell.define?.(cell);
        for (const source of cell.sources ?? []) this.read(source, cell);
        cell.sources = undefined;
      }
      const { changed } = this;
      this.changed = [];
      for (const cell of changed) {
        if (this.stepsLeft < 0) return false;
        this.pass(cell);
      }
    }
    return true;
  }

  private pass(cell: Cell): void {
    const { readers, sent, values } = cell;
    const end = (cell.sent = values.length);
    cell.isQueued = false;
    // A reader that joins meanwhile is sent these as it joins.
    for (let reader = 0, count = readers?.length ?? 0; reader < count; reader++)
      for (let index = sent; index < end; index++) this.send(readers![reader], values[index]);
  }

  private send(reader: Reader, value: Value): void {
    if (typeof reader !== "function") return this.add(reader, value);
    this.stepsLeft--;
    reader(value);
  }
}
