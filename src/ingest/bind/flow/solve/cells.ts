// Sets of values that only grow, and the work list that carries values between them. A cell is filled only once something
// reads it, so the many variables that lead to no link cost nothing. Cells and their readers are rows of integers: as objects
// they take twice the memory, and the collector as long as the solving.
import { withRoom } from "../../../../base/arrays.js";
import { CROWD, MAX_ANONYMOUS_FUNCTIONS, MAX_COLLECTIONS, MAX_LITERALS, MAX_OBJECTS, MAX_CROWDED, MAX_TARGETS } from "../caps.js";
import { Group, type Value } from "./values.js";

/** Counted from 1. */
export type Cell = number;
export type Visitor = (value: Value) => void;
/** Says what flows into a cell, when it is first read. */
export type Definition = (cell: Cell, subject: number) => void;

/** A cell is CELL_SIZE integers. */
enum Field {
  state,
  subject,
  /** How many of the values its readers have had. */
  sent,
  /** A chain of edges: to its readers, or until it is read, to what flows into it. */
  firstEdge,
  lastEdge,
}
const CELL_SIZE = 5;
/** The other cell, or a visitor's number with its bits flipped; and the next edge, or 0. */
const EDGE_SIZE = 2;
const GROUP_COUNT = 5;

enum State {
  isRead = 1,
  isQueued = 2,
  /** It was given too many objects. It then passes none on, and what it flows into is full too. */
  isFull = 4,
  /** It has a crowd, or one flows into it. It passes nothing on until it is known how far crowds go. */
  isHeldBack = 8,
}

/** Up to this many values, looking through them is quicker than a set. */
const FEW_VALUES = 160;
const CELLS_PER_PAUSE = 500;
/** By group. One function more than a site may have shows that there are too many. */
const CAPS = [MAX_OBJECTS, MAX_COLLECTIONS, MAX_LITERALS, MAX_TARGETS + 1, MAX_ANONYMOUS_FUNCTIONS];
const NO_VALUES: Value[] = [];

export class Network {
  private cells: Int32Array = new Int32Array(CELL_SIZE << 8);
  /** By cell and group. */
  private counts: Uint16Array = new Uint16Array(GROUP_COUNT << 8);
  private readonly values: Value[][] = [NO_VALUES];
  private readonly definitions: (Definition | undefined)[] = [undefined];
  private readonly sets = new Map<Cell, Set<Value>>();
  private edges: Int32Array = new Int32Array(EDGE_SIZE << 8);
  private edgesEnd: number = EDGE_SIZE;
  private readonly visitors: Visitor[] = [];

  /** Undefined once they are let go. */
  private heldBack: Cell[] | undefined = [];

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

  newCell(definition?: Definition, subject: number = 0): Cell {
    const cell = this.values.push(NO_VALUES) - 1;
    this.definitions.push(definition);
    this.cells = withRoom(this.cells, (cell + 1) * CELL_SIZE);
    this.counts = withRoom(this.counts, (cell + 1) * GROUP_COUNT);
    this.cells[cell * CELL_SIZE + Field.subject] = subject;
    return cell;
  }

  isRead(cell: Cell): boolean {
    return this.is(cell, State.isRead);
  }

  /** Whether its objects say nothing. */
  isFull(cell: Cell): boolean {
    return this.is(cell, State.isFull | State.isHeldBack);
  }

  count(cell: Cell, group: Group): number {
    return this.counts[cell * GROUP_COUNT + group];
  }

  /** With the objects that it had when it became full. */
  valuesIn(cell: Cell | undefined): readonly Value[] {
    return !cell || this.is(cell, State.isHeldBack) ? NO_VALUES : this.values[cell];
  }

  add(cell: Cell, value: Value): void {
    const { group } = value;
    if (group === Group.objects && this.is(cell, State.isFull)) return;
    const values = this.values[cell];
    const set = values.length < FEW_VALUES ? undefined : this.sets.get(cell)!;
    if (set ? set.has(value) : values.includes(value)) return;
    const count = this.count(cell, group);
    if (count === this.caps[group]) return group === Group.objects ? this.mark(cell, State.isFull) : undefined;
    if (count === CROWD && group === Group.anonymousFunctions) this.holdBack(cell);
    this.counts[cell * GROUP_COUNT + group]++;
    set?.add(value);
    if (values === NO_VALUES) this.values[cell] = [value];
    else if (values.push(value) === FEW_VALUES) this.sets.set(cell, new Set(values));
    this.queue(cell);
  }

  /** Has all that `source` ever holds flow into `target`. */
  feed(target: Cell, source: Cell | undefined): void {
    if (!source || source === target) return;
    if (this.isRead(target)) this.addReader(source, target);
    else this.addEdge(target, source);
  }

  /** The visitor gets each value once: those that the cell has, and those that it will get. */
  read(cell: Cell | undefined, visitor?: Visitor): void {
    if (cell && visitor) this.addReader(cell, ~(this.visitors.push(visitor) - 1));
    else if (cell) this.start(cell);
  }

  /** False if it ran out of steps. What the cells hold by then is still true. */
  *settle(): Generator<void, boolean> {
    while (this.work()) {
      if (this.stepsLeft < 0) return false;
      yield;
    }
    const { heldBack } = this;
    if (!heldBack?.length || heldBack.length > MAX_CROWDED) return true;
    this.heldBack = undefined;
    for (const cell of heldBack) {
      this.cells[cell * CELL_SIZE + Field.state] &= ~State.isHeldBack;
      this.queue(cell);
    }
    return yield* this.settle();
  }

  /** Returns whether more is left. Values wait until all that is read is defined, so that they travel together. */
  private work(): boolean {
    for (let done = 0; done < CELLS_PER_PAUSE; done++) {
      if (this.passing.length) this.pass(this.passing.pop()!);
      else if (this.starting.length) this.begin(this.starting.pop()!, this.starting.pop()!);
      else if (this.changed.length) [this.passing, this.changed] = [this.changed.reverse(), this.passing];
      else return false;
    }
    return true;
  }

  private start(cell: Cell): void {
    if (this.isRead(cell)) return;
    const { cells } = this;
    const at = cell * CELL_SIZE;
    this.starting.push(cells[at + Field.firstEdge], cell);
    cells[at + Field.state] |= State.isRead;
    cells[at + Field.firstEdge] = cells[at + Field.lastEdge] = 0;
  }

  private begin(cell: Cell, firstSource: number): void {
    const definition = this.definitions[cell];
    this.definitions[cell] = undefined;
    definition?.(cell, this.cells[cell * CELL_SIZE + Field.subject]);
    for (let edge = firstSource; edge; edge = this.edges[edge + 1]) this.addReader(this.edges[edge], cell);
  }

  private addReader(cell: Cell, reader: number): void {
    this.start(cell);
    this.stepsLeft--;
    this.addEdge(cell, reader);
    this.send(cell, reader, 0, this.cells[cell * CELL_SIZE + Field.sent]);
  }

  private addEdge(cell: Cell, other: number): void {
    const { cells, edgesEnd: edge } = this;
    const at = cell * CELL_SIZE;
    const edges = (this.edges = withRoom(this.edges, (this.edgesEnd += EDGE_SIZE)));
    edges[edge] = other;
    if (cells[at + Field.lastEdge]) edges[cells[at + Field.lastEdge] + 1] = edge;
    else cells[at + Field.firstEdge] = edge;
    cells[at + Field.lastEdge] = edge;
  }

  private pass(cell: Cell): void {
    const { cells } = this;
    const at = cell * CELL_SIZE;
    const sent = cells[at + Field.sent];
    const end = (cells[at + Field.sent] = this.is(cell, State.isHeldBack) ? sent : this.values[cell].length);
    cells[at + Field.state] &= ~State.isQueued;
    // A reader that joins meanwhile is sent these as it joins.
    const last = cells[at + Field.lastEdge];
    for (let edge = cells[at + Field.firstEdge]; edge; edge = edge === last ? 0 : this.edges[edge + 1])
      this.send(cell, this.edges[edge], sent, end);
  }

  private send(cell: Cell, reader: number, start: number, end: number): void {
    const values = this.values[cell];
    const isFull = this.is(cell, State.isFull);
    if (isFull && reader > 0) this.mark(reader, State.isFull);
    if (this.is(cell, State.isHeldBack) && reader > 0) this.holdBack(reader);
    this.stepsLeft -= end - start;
    for (let index = start; index < end; index++) {
      const value = values[index];
      if (isFull && value.group === Group.objects) continue;
      if (reader > 0) this.add(reader, value);
      else this.visitors[~reader](value);
    }
  }

  private holdBack(cell: Cell): void {
    if (!this.heldBack || this.is(cell, State.isHeldBack)) return;
    this.heldBack.push(cell);
    this.mark(cell, State.isHeldBack);
  }

  private is(cell: Cell, states: number): boolean {
    return (this.cells[cell * CELL_SIZE + Field.state] & states) !== 0;
  }

  /** Its readers learn of it when it is next passed on. */
  private mark(cell: Cell, state: State): void {
    if (!this.is(cell, state)) this.queue(cell);
    this.cells[cell * CELL_SIZE + Field.state] |= state;
  }

  private queue(cell: Cell): void {
    if (!this.is(cell, State.isQueued)) this.changed.push(cell);
    this.cells[cell * CELL_SIZE + Field.state] |= State.isQueued;
  }
}
