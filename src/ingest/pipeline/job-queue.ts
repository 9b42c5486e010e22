// Deals jobs out to workers in batches, nearly in their order, and so that the workers finish together.
const BATCH_WEIGHT = 96 << 10;
/** Each worker has work queued for the moments when the collecting thread is busy. */
const MAX_HELD_BATCHES = 4;
/** Within this much of the end, for each worker, the jobs that fill a batch alone go first. */
const LAST_WEIGHT = 1 << 20;

/** The indexes of jobs. */
export type Batch = readonly number[];

export class JobQueue {
  /** The next job is last. */
  private readonly waiting: number[] = [];
  /** The jobs of workers that died, to be tried one at a time. */
  private readonly retries: number[] = [];
  private weightLeft = 0;

  constructor(
    private readonly weights: readonly number[],
    private readonly workerCount: number,
  ) {
    const heavy: number[] = [];
    let job = weights.length - 1;
    for (; job >= 0 && this.weightLeft < LAST_WEIGHT * workerCount; this.weightLeft += weights[job--])
      (weights[job] < BATCH_WEIGHT ? this.waiting : heavy).push(job);
    this.waiting.push(...heavy);
    for (; job >= 0; this.weightLeft += weights[job--]) this.waiting.push(job);
  }

  /** Whether there is more for a worker that holds these. It may hold less and less towards the end. */
  mayGiveTo(held: readonly Batch[]): boolean {
    if (held.length >= MAX_HELD_BATCHES) return false;
    return this.retries.length > 0 || 2 * this.workerCount * this.weightOf(held.flat()) < this.weightLeft;
  }

  take(): Batch {
    if (this.retries.length) return [this.retries.shift()!];
    const batch: number[] = [];
    for (let weight = 0; weight < BATCH_WEIGHT && this.waiting.length; weight += this.weights[batch.at(-1)!])
      batch.push(this.waiting.pop()!);
    this.weightLeft -= this.weightOf(batch);
    return batch;
  }

  retry(jobs: readonly number[]): void {
    this.retries.push(...jobs);
  }

  weightOf(batch: Batch): number {
    return batch.reduce((sum, job) => sum + this.weights[job], 0);
  }
}
