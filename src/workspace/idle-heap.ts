// Gives memory back when a server has nothing to do. V8 shrinks a heap of its own accord only after a long while, and never
// for the buffers that dead objects hold, so what an index or an edit needed would otherwise stay for as long as the server.

const IDLE_MS = 2000;
/** A collection holds up the thread, so it must be able to free this much, and this share of what the last one left. */
const MIN_GROWTH_BYTES = 16 << 20;
const MIN_GROWTH_SHARE = 0.2;

export class IdleHeap {
  private timer: NodeJS.Timeout | undefined;
  private bytesLeft = 0;

  constructor(private readonly isBusy: () => boolean) {}

  /** Call it after any work. */
  shrinkSoon(): void {
    if (this.timer) this.timer.refresh();
    else this.timer = setTimeout(() => this.shrink(), IDLE_MS).unref();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private shrink(): void {
    if (this.isBusy()) return this.shrinkSoon();
    const growth = bytesHeld() - this.bytesLeft;
    if (growth < Math.max(MIN_GROWTH_BYTES, this.bytesLeft * MIN_GROWTH_SHARE) || !process.features.inspector) return;
    // The one collection that can be asked for with no flag, and that also compacts. The session opens no port.
    const session = new (process.getBuiltinModule("node:inspector").Session)();
    session.connect();
    session.post("HeapProfiler.collectGarbage", () => {
      setImmediate(() => session.disconnect());
      this.bytesLeft = bytesHeld();
    });
  }
}

function bytesHeld(): number {
  const { heapTotal, arrayBuffers } = process.memoryUsage();
  return heapTotal + arrayBuffers;
}
