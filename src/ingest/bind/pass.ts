// Binds one file after another while nothing changes. It runs in any thread.
import { messageOf } from "../../base/errors.js";
import type { BoundFile } from "../../graph/bound-file.js";
import type { Binder } from "./binder.js";
import { bindFile, type Wire } from "./references.js";
import { weightOf } from "./symbol-index.js";
import type { Unit } from "./unit.js";

// A binder holds about 100 bytes for each unit of weight. All that it holds can be worked out again, so past this weight
// a new one takes over.
const MAX_BINDER_WEIGHT = 6_000_000;
// In a small workspace the binder is most of the memory. So it gives way sooner, once the files that it has bound outweigh what it
// holds, and opening those again costs little beside.
const MIN_BINDER_WEIGHT = 250_000;
const WEIGHT_PER_FILE = 70;
const BOUND_PER_HELD = 1.5;
const NO_NUMBERS = new Int32Array();

export class Pass {
  private binder: Binder | undefined = undefined;
  private boundWeight: number = 0;

  /** `fileCount` is the workspace's, for a pass over all of it. */
  constructor(
    private readonly newBinder: () => Binder,
    private readonly wire: Wire,
    private readonly fileCount: number = Infinity,
  ) {}

  /** Never throws. A fault in a framework's rule costs this file its links, and any other its references. */
  bind(path: string): BoundFile {
    const bound = this.attempt(path, this.wire);
    if (!bound.failure) return bound;
    const unwired = this.attempt(path, () => undefined);
    return unwired.failure ? bound : { ...unwired, failure: bound.failure, lacksOnlyLinks: true };
  }

  private attempt(path: string, wire: Wire): BoundFile {
    try {
      const bound = this.read(path, (binder, unit) => bindFile(binder, unit, wire));
      if (!bound) throw new Error("it has no facts");
      return bound;
    } catch (error) {
      const failure = process.env.GRAPHRAG_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error);
      return {
        references: NO_NUMBERS,
        names: [],
        targetFiles: [],
        trace: { lookups: NO_NUMBERS, surface: NO_NUMBERS, gives: NO_NUMBERS },
        failure,
      };
    }
  }

  /** Opens a file for some work, whose result must hold nothing of the binder's. Undefined if there is no such file. */
  read<T>(path: string, work: (binder: Binder, unit: Unit) => T): T | undefined {
    if (!this.binder || this.isDue(this.binder)) {
      this.binder?.close();
      this.binder = this.newBinder();
      this.boundWeight = 0;
    }
    try {
      const unit = this.binder.unit(path);
      if (!unit) return undefined;
      const result = work(this.binder, unit);
      this.boundWeight += weightOf(unit);
      this.binder.release(unit);
      return result;
    } catch (error) {
      this.binder = undefined;
      throw error;
    }
  }

  private isDue({ weight }: Binder): boolean {
    const isHeavy = weight > Math.max(MIN_BINDER_WEIGHT, WEIGHT_PER_FILE * this.fileCount);
    return weight > MAX_BINDER_WEIGHT || (isHeavy && this.boundWeight > BOUND_PER_HELD * weight);
  }
}
