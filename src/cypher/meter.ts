// Decides when a running query must stop. Its SQL asks before it builds large values (compile/charges.ts), and a timer asks
// in between.
import { BOOLEAN, DOUBLE, type DuckDBConnection, DuckDBScalarFunction, INTEGER } from "@duckdb/node-api";
import { type Charge, METER_FUNCTION } from "./compile/charges.js";
import { MAX_MEMORY_GROWTH_BYTES, MAX_VALUE_BYTES } from "./limits.js";

const BATCH_ROWS = 2048;
const NARROW = "Anchor the pattern on a name, lower its hops, or return DISTINCT ends instead of every path.";
export const OUT_OF_MEMORY = `The query ran out of memory. ${NARROW}`;
const TOO_LARGE =
  "The query would run out of memory for its lists and strings. Collect fewer values, use rows instead of lists, or test with EXISTS { } instead of IN a collected list.";

/** The statement that runs on each connection. */
const running = new WeakMap<DuckDBConnection, { meter?: Meter }>();

export interface Allowance {
  readonly timeoutMs: number;
  /** From `performance.now()`. */
  readonly until: number;
  /** The size of the process when the query began. */
  readonly startBytes: number;
  readonly signal?: AbortSignal;
}

/** For one statement. */
export class Meter {
  /** Why it must stop. */
  stopped?: string;
  /** By charge. DuckDB keeps each operation's buffers for the next batch, so the largest batch counts. */
  private readonly held: number[];
  private total = 0;

  constructor(
    private readonly charges: readonly Charge[],
    private readonly allowance: Allowance,
  ) {
    this.held = charges.map(() => 0);
  }

  /** Returns whether the statement may go on. */
  check(growthBytes = MAX_MEMORY_GROWTH_BYTES, tooLarge = OUT_OF_MEMORY): boolean {
    const { signal, until, timeoutMs, startBytes } = this.allowance;
    if (signal?.aborted) this.stopped ??= "The query was cancelled.";
    else if (performance.now() > until) this.stopped ??= `The query was stopped after ${timeoutMs} ms. ${NARROW}`;
    else if (process.memoryUsage.rss() > startBytes + growthBytes) this.stopped ??= tooLarge;
    return !this.stopped;
  }

  /** Takes the reports of the next statement on `connection`. */
  listenTo(connection: DuckDBConnection): void {
    if (this.charges.length > 0) (running.get(connection) ?? register(connection)).meter = this;
  }

  admit(site: number, sizes: readonly number[]): boolean {
    const { holds, copies } = this.charges[site];
    const bytes = copies * (holds === "repeated" ? Math.max(...sizes) * BATCH_ROWS : sizes.reduce((sum, size) => sum + size, 0));
    const more = holds === "all" ? bytes : Math.max(0, bytes - this.held[site]);
    this.held[site] += more;
    this.total += more;
    if (this.total > MAX_VALUE_BYTES) this.stopped ??= TOO_LARGE;
    // A list that grows in a loop moves to twice the room, and for a moment has both.
    return copies ? this.check() : this.check(MAX_MEMORY_GROWTH_BYTES / 2, TOO_LARGE);
  }
}

function register(connection: DuckDBConnection): { meter?: Meter } {
  const slot: { meter?: Meter } = {};
  const meterFunction = DuckDBScalarFunction.create({
    name: METER_FUNCTION,
    parameterTypes: [INTEGER, DOUBLE],
    returnType: BOOLEAN,
    // Otherwise DuckDB would work out constants while it plans, where no condition protects them.
    volatile: true,
    mainFunction(info, input, output) {
      if (input.rowCount === 0) return;
      const site = input.getColumnVector(0).getItem(0) as number;
      if (!slot.meter!.admit(site, input.getColumnValues(1) as number[])) return info.setError("stopped");
      for (let row = 0; row < input.rowCount; row++) output.setItem(row, true);
      output.flush();
    },
  });
  connection.registerScalarFunction(meterFunction);
  running.set(connection, slot);
  return slot;
}
