// Deals jobs out to workers in batches, nearly in their order, and so that the workers finish together.
const BATCH_WEIGHT = 96 << 10;
/** Each worker has work queued for the moments when the collecting thread is busy. */
const MAX_HELD_WEIGHT = 4 * BATCH_WEIGHT;
/** Within this much of the end, for each worker, the jobs that fill a batch alone go first. */
const LAST_WEIGHT = 1 << 20;
/** A worker has to warm up its code for each sort of file, which takes as long as this much of a sort that it knows. */
const MAX_RARE_WEIGHT = 2 << 20;
/** Of one worker's part of all the work. */
const MAX_RARE_SHARE = 0.25;

/** The indexes of jobs. */
export type Batch = readonly number[];

export class JobQueue {
  /** The next batch is last. */
  private readonly waiting: Batch[];
  private weightLeft: number;

  /** `sorts` tells which jobs run the same code. All those of a rare sort go to one worker, at the start. */
  constructor(
    private readonly weights: readonly number[],
    sorts: readonly string[],
    private readonly workerCount: number,
  ) {
    const jobs = [...weights.keys()];
    this.weightLeft = this.weightOf(jobs);
    const bySort = new Map(sorts.map((sort) => [sort, [] as number[]]));
    for (const job of jobs) bySort.get(sorts[job])!.push(job);
    const rareWeight = Math.min(MAX_RARE_WEIGHT, (this.weightLeft / workerCount) * MAX_RARE_SHARE);
    const rare = new Set([...bySort.values()].filter((batch) => this.weightOf(batch) < rareWeight));
    const common = this.withHeavyEndFirst(jobs.filter((job) => !rare.has(bySort.get(sorts[job])!)));
    this.waiting = [...rare, ...this.inBatches(common)].reverse();
  }

  /** Whether there is more for a worker that holds these. It may hold less and less towards the end. */
  mayGiveTo(held: readonly Batch[]): boolean {
    return this.weightOf(held.flat()) < Math.min(MAX_HELD_WEIGHT, this.weightLeft / (2 * this.workerCount));
  }

  take(): Batch {
    const batch = this.waiting.pop()!;
    this.weightLeft -= this.weightOf(batch);
    return batch;
  }

  /** The jobs of a worker that died come next, one at a time. */
  retry(jobs: Batch): void {
    this.weightLeft += this.weightOf(jobs);
    for (const job of jobs.toReversed()) this.waiting.push([job]);
  }

  weightOf(batch: Batch): number {
    return batch.reduce((sum, job) => sum + this.weights[job], 0);
  }

  private withHeavyEndFirst(jobs: Batch): Batch {
    let weight = 0;
    const start = jobs.findLastIndex((job) => (weight += this.weights[job]) > LAST_WEIGHT * this.workerCount) + 1;
    const isHeavy = (job: number): number => Number(this.weights[job] >= BATCH_WEIGHT);
    return [...jobs.slice(0, start), ...jobs.slice(start).sort((a, b) => isHeavy(b) - isHeavy(a))];
  }

  private inBatches(jobs: Batch): Batch[] {
    const batches: number[][] = [];
    let weight = Infinity;
    for (const job of jobs) {
      if (weight >= BATCH_WEIGHT) {
        batches.push([]);
        weight = 0;
      }
      batches.at(-1)!.push(job);
      weight += this.weights[job];
    }
    return batches;
  }
}
