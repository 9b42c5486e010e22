// Counts an update's progress, and lets the thread answer others now and then.
import { setImmediate } from "node:timers/promises";

const SLICE_MS = 20;

export interface IndexProgress {
  readonly phase: "loading" | "scanning" | "parsing" | "binding" | "ranking" | "ready";
  readonly done: number;
  /** 0 while it is unknown. */
  readonly total: number;
}

export class Pace {
  private phase: IndexProgress["phase"] = "loading";
  private done = 0;
  private total = 0;
  private sliceStartMs = performance.now();

  constructor(
    readonly signal: AbortSignal,
    private readonly onProgress?: (progress: IndexProgress) => void,
  ) {}

  get progress(): IndexProgress {
    return { phase: this.phase, done: this.done, total: this.total };
  }

  begin(phase: IndexProgress["phase"], total: number = 0): void {
    Object.assign(this, { phase, done: 0, total });
    this.onProgress?.(this.progress);
  }

  /** Counts one piece of work, and returns whether it is time to `pause`. Binding finds more to do as it goes. */
  step(remaining: number = 0): boolean {
    this.total = Math.max(this.total, ++this.done + remaining);
    return performance.now() - this.sliceStartMs >= SLICE_MS;
  }

  /** Throws once the indexer is closed. */
  async pause(): Promise<void> {
    this.onProgress?.(this.progress);
    await setImmediate();
    this.signal.throwIfAborted();
    this.sliceStartMs = performance.now();
  }
}
