// Extracts many files, in worker threads when there is enough work to pay for them. Outcomes come in the order of the jobs,
// so that symbols get the same numbers however the threads raced. The threads end with the work, unless they are kept.
import { posix } from "node:path";
import type { Worker } from "node:worker_threads";
import { usableCores } from "../../base/cores.js";
import { messageOf } from "../../base/errors.js";
import { extractTerms } from "../../text/terms.js";
import { WorkLimit } from "../../base/work-limit.js";
import type { Environment } from "../bind/language.js";
import { extract, type ExtractionJob, type ExtractionSettings, type Outcome } from "./extraction.js";
import { type Batch, JobQueue } from "./job-queue.js";
import { readingSettings, threadFor } from "./job-threads.js";
import { type ReadAhead, readAheadFor } from "./read-ahead.js";

/** Starting a thread and warming up its code costs about as much as extracting this much source. */
const BYTES_PER_WORKER = 1 << 20;
/** One edited file is extracted in place up to this size. A larger one could exhaust the thread that holds the graph. */
const MAX_SINGLE_FILE_BYTES = 4 << 20;
/** Beyond this many, the thread that collects the outcomes cannot keep up. */
const MAX_WORKERS = 12;
const BYTES_PER_FILE = 2 << 10;
/** The parser has its own limit. This one is for a thread that hangs elsewhere. */
const HANG_MS = 120_000;
const HANG_MS_PER_BYTE = 60_000 / 2 ** 20;
/** The watchdog counts its own ticks and not the clock, so that a pause of any length costs one tick. */
const MS_PER_TICK = 1000;

export interface Request {
  readonly jobs: readonly ExtractionJob[];
  /** Those that this worker has not been sent yet. */
  readonly environments: readonly (readonly [string, Environment])[];
}

export interface ExtractionRun {
  readonly jobs: readonly ExtractionJob[];
  readonly settings: ExtractionSettings;
  readonly environments: ReadonlyMap<string, Environment>;
  /** The next outcome waits for this. If it throws, the run ends. */
  readonly onOutcome: (job: ExtractionJob, outcome: Outcome) => Promise<void> | void;
  /** Is offered each thread when all is done, and says whether it keeps it. */
  readonly keepsThread?: (worker: Worker) => boolean;
}

/** For tests. */
export interface PoolOptions {
  readonly workerCount?: number;
  readonly workerUrl?: URL;
}

export async function extractAll(run: ExtractionRun, options: PoolOptions = {}): Promise<void> {
  const { jobs, settings } = run;
  const weights = jobs.map((job) => BYTES_PER_FILE + job.size);
  const workerCount = options.workerCount ?? workersFor(weights);
  if (workerCount === 0) {
    for (const job of jobs) await run.onOutcome(job, await extract(job, settings, run.environments, { findTerms: extractTerms }));
    return;
  }
  const sorts = jobs.map((job) => posix.extname(job.path));
  const pool = new Pool(run, new JobQueue(weights, sorts, workerCount), options.workerUrl);
  try {
    for (let count = 0; count < workerCount; count++) pool.startWorker();
    for (const [index, job] of jobs.entries()) {
      const outcome = await pool.outcomeOf(index);
      // Processor time is told for all threads together, so a file that waited for a core was charged for the others' work.
      const isDoubtful = workerCount > 1 && outcome.kind === "skipped" && outcome.isTimeout;
      await run.onOutcome(job, isDoubtful ? { ...outcome, mayPass: true } : outcome);
    }
    pool.handOver();
  } finally {
    await pool.close();
  }
}

/** 0 means the calling thread. */
export function workersFor(weights: readonly number[], cores: () => number = usableCores): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total < (weights.length === 1 ? MAX_SINGLE_FILE_BYTES : BYTES_PER_WORKER)) return 0;
  return Math.min(cores(), MAX_WORKERS, weights.length, Math.ceil(total / BYTES_PER_WORKER));
}

interface Member {
  readonly worker: Worker;
  readonly batches: Batch[];
  readonly sentEnvironments: Set<string>;
  hasStarted: boolean;
  watchdog?: NodeJS.Timeout;
  causeOfDeath?: string;
  /** It used up its memory or its processor time, as it would again on the same work. */
  hasMetLimit?: boolean;
}

class Pool {
  private readonly members = new Set<Member>();
  private readonly outcomes = new Map<number, Outcome>();
  private readonly readAhead: ReadAhead | undefined;
  private failure: Error | undefined = undefined;
  private wake: () => void = () => {};

  constructor(
    private readonly run: ExtractionRun,
    private readonly queue: JobQueue,
    private readonly workerUrl: URL | undefined,
  ) {
    this.readAhead = readAheadFor(run.jobs, run.settings);
  }

  async outcomeOf(index: number): Promise<Outcome> {
    while (!this.outcomes.has(index)) {
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    const outcome = this.outcomes.get(index)!;
    this.outcomes.delete(index);
    return outcome;
  }

  startWorker(): void {
    const sourceBytes = this.run.jobs.reduce((sum, { size }) => sum + size, 0);
    const worker = threadFor(
      { task: "extract", settings: readingSettings(this.run.settings) },
      { sourceBytes, script: this.workerUrl },
    );
    const member: Member = { worker, batches: [], sentEnvironments: new Set(), hasStarted: false };
    this.members.add(member);
    worker.on("message", (outcomes: Outcome[]) => this.receive(member, outcomes));
    worker.on("error", (error: NodeJS.ErrnoException) => {
      member.causeOfDeath ??= messageOf(error);
      member.hasMetLimit ||= error.code === "ERR_WORKER_OUT_OF_MEMORY";
    });
    worker.on("exit", () => this.bury(member));
    this.feed(member);
  }

  handOver(): void {
    for (const member of this.members)
      if (member.hasStarted && this.run.keepsThread?.(member.worker)) this.members.delete(member);
  }

  async close(): Promise<void> {
    const members = [...this.members];
    this.members.clear();
    for (const member of members) clearInterval(member.watchdog);
    await Promise.all(members.map((member) => member.worker.terminate()));
  }

  private receive(member: Member, outcomes: readonly Outcome[]): void {
    if (!this.members.has(member)) return;
    if (member.hasStarted) member.batches.shift()!.forEach((job, index) => this.outcomes.set(job, outcomes[index]));
    member.hasStarted = true;
    this.feed(member);
    this.wake();
  }

  private feed(member: Member): void {
    while (this.queue.mayGiveTo(member.batches)) {
      const batch = this.queue.take();
      const jobs = batch.map((index) => this.run.jobs[index]);
      this.readAhead?.(jobs);
      const keys = new Set(
        jobs.flatMap((job) => Object.values(job.environmentKeys ?? {})).filter((key) => !member.sentEnvironments.has(key)),
      );
      for (const key of keys) member.sentEnvironments.add(key);
      member.batches.push(batch);
      member.worker.postMessage({
        jobs,
        environments: [...keys].map((key) => [key, this.run.environments.get(key)]),
      } satisfies Request);
    }
    clearInterval(member.watchdog);
    if (member.batches.length) this.watch(member, HANG_MS + HANG_MS_PER_BYTE * this.queue.weightOf(member.batches[0]));
  }

  private watch(member: Member, patienceMs: number): void {
    // A thread that waits for a disk or for a core does far less work than one that is caught in a loop.
    const work = new WorkLimit(patienceMs / 2);
    let waitedMs = 0;
    member.watchdog = setInterval(() => {
      const wasBusy = work.isSpent();
      if ((waitedMs += MS_PER_TICK) < patienceMs) return;
      clearInterval(member.watchdog);
      member.causeOfDeath = "it took too long";
      member.hasMetLimit = wasBusy && this.members.size === 1;
      void member.worker.terminate();
    }, MS_PER_TICK);
  }

  /** A file is blamed only when it killed a worker on its own. */
  private bury(member: Member): void {
    if (!this.members.delete(member)) return;
    clearInterval(member.watchdog);
    const cause = member.causeOfDeath ?? "it exited";
    if (!member.hasStarted) {
      this.failure = new Error(`A thread for parsing could not start: ${cause}`);
    } else {
      if (member.batches[0]?.length === 1) {
        const reason = `the thread that parsed it died (${cause})`;
        this.outcomes.set(member.batches.shift()![0], { kind: "skipped", reason, mayPass: !member.hasMetLimit });
      }
      this.queue.retry(member.batches.flat());
      this.startWorker();
    }
    this.wake();
  }
}
