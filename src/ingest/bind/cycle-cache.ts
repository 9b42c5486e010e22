// Works each result out once, where results may depend on each other in a circle.
import type { LookupLog, Recorded } from "./lookup-log.js";
import type { Unit } from "./unit.js";

/** A result that is being worked out, or that rests on one and so may yet change. */
class Pending<T> {
  constructor(
    /** The number of the oldest unfinished computation that it rests on. */
    public restsOn: number,
    public value: T,
  ) {}
}

export type Table<T> = (T | Pending<T> | undefined)[];

// Each level costs about ten stack frames. Past this depth a result is unknown, because a missing edge misleads a reader
// less than a crash.
const MAX_DEPTH = 250;
const NO_KEYS: readonly number[] = [];
/** What a result rests on when it rests on nothing unfinished. Infinity would make every such number a double. */
const NOTHING = 2 ** 30 - 1;

/** `Owner` is handed to each computation, so that none has to be a closure. */
export class CycleCache<Owner> {
  private depth: number = 0;
  private started: number = 0;
  private restsOn: number = NOTHING;
  /** By depth. Nearly every computation is done with its marker when it ends, and the next one takes it over. */
  private readonly sparePendings: (Pending<unknown> | undefined)[] = [];
  private readonly provisional: [Table<unknown>, number][] = [];

  constructor(
    private readonly owner: Owner,
    private readonly log: LookupLog,
  ) {}

  /**
   * Works out an entry of one of a unit's tables once. While it is under way it reads as `inCycle`, and whatever reads
   * it then is kept only until the cycle closes, so that no result depends on which file was bound first. `compute` gets
   * `subject`: the node or declaration that the entry is for.
   */
  cached<T>(
    unit: Unit,
    table: Table<T>,
    index: number,
    inCycle: T,
    compute: (owner: Owner, unit: Unit, subject: number) => T,
    subject: number,
  ): T {
    const known = table[index];
    if (known !== undefined) {
      if (!(known instanceof Pending)) return known;
      this.restsOn = Math.min(this.restsOn, known.restsOn);
      return known.value;
    }
    if (this.depth >= MAX_DEPTH) return inCycle;
    // Only computations that overlap are ever compared.
    const number = (this.started = this.depth ? this.started + 1 : 1);
    const pending = (table[index] = (this.sparePendings[this.depth] ??= new Pending(number, inCycle)) as Pending<T>);
    pending.restsOn = number;
    pending.value = inCycle;
    const { restsOn: outerRestsOn, log } = this;
    const outerLookups = log.current;
    const firstProvisional = this.provisional.length;
    this.restsOn = NOTHING;
    log.current = unit.lookups;
    this.depth++;
    const value = compute(this.owner, unit, subject);
    this.depth--;
    log.current = outerLookups;
    if (this.restsOn < number) {
      this.sparePendings[this.depth] = undefined;
      pending.restsOn = this.restsOn;
      pending.value = value;
      this.provisional.push([table, index]);
      this.restsOn = Math.min(this.restsOn, outerRestsOn);
      return value;
    }
    while (this.provisional.length > firstProvisional) {
      const [provisionalTable, provisionalIndex] = this.provisional.pop()!;
      provisionalTable[provisionalIndex] = undefined;
    }
    this.restsOn = outerRestsOn;
    return (table[index] = value);
  }

  /** Like `cached`, for a result that is not part of a file's surface: each reader takes over its look-ups. */
  shared<T>(unit: Unit, table: Table<Recorded<T>>, index: number, inCycle: T, compute: () => T): T {
    const known = table[index];
    return this.log.takeOver(
      known !== undefined && !(known instanceof Pending) ? known : this.record(unit, table, index, inCycle, compute),
    );
  }

  /** A shared result if it is settled, for a caller whose `inCycle` or `compute` costs something to make. */
  settled<T>(table: Table<Recorded<T>> | undefined, index: number): T | undefined {
    const known = table?.[index];
    return known === undefined || known instanceof Pending ? undefined : this.log.takeOver(known);
  }

  private record<T>(unit: Unit, table: Table<Recorded<T>>, index: number, inCycle: T, compute: () => T): Recorded<T> {
    const withKeys = (): Recorded<T> => {
      const keys = (this.log.current = new Set());
      const value = compute();
      return { value, keys: [...keys], lastReader: undefined };
    };
    return this.cached(unit, table, index, { value: inCycle, keys: NO_KEYS, lastReader: undefined }, withKeys, 0);
  }
}
