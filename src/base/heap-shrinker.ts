// Gives a server's memory back. V8 shrinks a heap of its own accord only after a long while, and never for the buffers that dead
// objects hold, so what an index, an edit or a burst of calls needed would otherwise stay for as long as the server.

/** Calls that follow a collection are slower, so it waits until none has come for this long. */
const IDLE_MS = 2000;
/** A collection holds up the thread, so it must be able to free this much, and this share of what the last one left. */
const MIN_GROWTH_BYTES = 8 << 20;
const MIN_GROWTH_SHARE = 0.2;

export interface ShrinkerOptions {
  /** Whether work that began earlier is still going on. */
  readonly isBusy?: () => boolean;
  /** Lets go of what can be had again. */
  readonly before?: () => void;
  readonly after?: () => void;
}

/** Serves the thread that made it. */
export class HeapShrinker {
  private timer: NodeJS.Timeout | undefined;
  private bytesLeft = 0;
  private isClosed = false;

  constructor(private readonly options: ShrinkerOptions = {}) {}

  /** Call it after any work. */
  shrinkSoon(): void {
    if (!this.timer) this.timer = setTimeout(() => this.shrink(), IDLE_MS).unref();
    else this.timer.refresh();
  }

  close(): void {
    this.isClosed = true;
  }

  private shrink(): void {
    const { isBusy, before, after } = this.options;
    this.timer = undefined;
    if (this.isClosed || !process.features.inspector) return;
    if (isBusy?.()) return this.shrinkSoon();
    if (bytesHeld() - this.bytesLeft < Math.max(MIN_GROWTH_BYTES, this.bytesLeft * MIN_GROWTH_SHARE)) return;
    before?.();
    // The one collection that can be asked for with no flag, and that also compacts. The session opens no port.
    const session = new (process.getBuiltinModule("node:inspector").Session)();
    session.connect();
    session.post("HeapProfiler.collectGarbage", () =>
      setImmediate(() => {
        session.disconnect();
        this.bytesLeft = bytesHeld();
        if (!this.isClosed) after?.();
      }),
    );
  }
}

function bytesHeld(): number {
  const { heapTotal, arrayBuffers } = process.memoryUsage();
  return heapTotal + arrayBuffers;
}
