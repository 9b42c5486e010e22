// Starts the threads of a large job. One that has extracted goes on to bind, or to find words: its code is loaded, and the
// C library would give the memory that it has used to no other thread.
import type { Worker } from "node:worker_threads";
import { JOB_LIMITS, LARGE_JOB_LIMITS, startThread } from "../../base/threads.js";
import type { ExtractionSettings } from "./extraction.js";

export type Task = { readonly task: "extract" | "findWords"; readonly settings?: ExtractionSettings } | { readonly task: "bind" };

export interface ThreadOptions {
  /** One of these is taken, if there is one. */
  readonly idle?: Worker[];
  /** Of the whole job. */
  readonly sourceBytes?: number;
  /** For tests. */
  readonly script?: URL;
}

/** From here on, the collector's time matters more than the threads' own memory, which is small beside the graph's. */
const LARGE_JOB_BYTES = 48 << 20;

export function threadFor(task: Task, { idle = [], sourceBytes = 0, script }: ThreadOptions = {}): Worker {
  const worker = idle.pop();
  const resourceLimits = sourceBytes < LARGE_JOB_BYTES ? JOB_LIMITS : LARGE_JOB_LIMITS;
  if (!worker) return startThread("job-worker", { workerData: task, resourceLimits }, script);
  for (const event of ["message", "error", "exit"]) worker.removeAllListeners(event);
  worker.postMessage(task);
  return worker;
}

/** No more than can cross to a thread, and than it needs. */
export function readingSettings({ root, maxFileBytes, extensions }: ExtractionSettings): ExtractionSettings {
  return { root, maxFileBytes, extensions };
}
