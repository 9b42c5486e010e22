// Indexes the words of extracted files. Binding uses one core, so after a large extraction this runs beside it on another.
import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import type { ExtractionSettings } from "./extraction.js";
import { readingSettings, threadFor } from "./job-threads.js";
import { readAheadFor } from "./read-ahead.js";
import { type WordBatch, WordGatherer, type WordJob, type Words } from "./word-gatherer.js";

const JOBS_PER_BATCH = 32;
/** Enough to keep the thread busy while the one that feeds it binds a large file. */
const BATCHES_IN_FLIGHT = 8;

export interface WordRun {
  readonly jobs: readonly WordJob[];
  /** Asked when a file's turn comes, since all outlines together are as large as the source. */
  readonly outlineOf: (path: string) => Uint8Array;
  readonly settings: ExtractionSettings;
  /** Threads to take first. */
  readonly idle?: Worker[];
  readonly onWords: (words: Words) => void;
  /** Ends the run early, and it then resolves. */
  readonly signal: AbortSignal;
}

/** If the thread dies, the files that it has not delivered are done in the calling one. `workerUrl` is for tests. */
export async function gatherWords(run: WordRun, workerUrl?: URL): Promise<void> {
  const batches = batchesOf(run.jobs);
  if (!batches.length) return;
  const readAhead = readAheadFor(run.jobs, run.settings);
  const worker = threadFor({ task: "findWords", settings: readingSettings(run.settings) }, { idle: run.idle, script: workerUrl });
  const withOutlines = (jobs: readonly WordJob[]): WordBatch => ({
    jobs: jobs.map(({ path, diskPath, size, fingerprint }) => ({
      path,
      diskPath,
      size,
      fingerprint,
      outline: run.outlineOf(path),
    })),
    isLast: jobs === batches.at(-1),
  });
  const send = (jobs: readonly WordJob[]): void => {
    readAhead?.(jobs);
    worker.postMessage(withOutlines(jobs));
  };
  let delivered = 0;
  try {
    let answered = 0;
    batches.slice(0, BATCHES_IN_FLIGHT).forEach(send);
    for await (const [words] of on(worker, "message", { signal: run.signal }) as AsyncIterable<[Words]>) {
      if (answered + BATCHES_IN_FLIGHT < batches.length) send(batches[answered + BATCHES_IN_FLIGHT]);
      // A segment may end in the middle of a batch, whose other files are then still with the thread.
      if (words.segments.length) delivered = answered;
      run.onWords(words);
      if (++answered === batches.length) return;
    }
  } catch {
    if (run.signal.aborted) return;
    const gatherer = new WordGatherer(run.settings);
    for (const batch of batches.slice(delivered)) run.onWords(gatherer.take(withOutlines(batch)));
  } finally {
    await worker.terminate();
  }
}

function batchesOf(jobs: readonly WordJob[]): WordJob[][] {
  return Array.from({ length: Math.ceil(jobs.length / JOBS_PER_BATCH) }, (_, index) =>
    jobs.slice(index * JOBS_PER_BATCH, (index + 1) * JOBS_PER_BATCH),
  );
}
