// Starts the threads of a large job. One that has extracted goes on to bind, or to find words: its code is loaded, and the
// C library would give the memory that it has used to no other thread.
import type { Worker } from "node:worker_threads";
import { JOB_LIMITS, startThread } from "../../base/threads.js";
import type { ExtractionSettings } from "./extraction.js";

export type Task = { readonly task: "extract" | "findWords"; readonly settings?: ExtractionSettings } | { readonly task: "bind" };

/** Takes one of the `idle` threads, if there is one. `script` is for tests. */
export function threadFor(task: Task, idle: Worker[] = [], script?: URL): Worker {
  const worker = idle.pop();
  if (!worker) return startThread("job-worker", { workerData: task, resourceLimits: JOB_LIMITS }, script);
  for (const event of ["message", "error", "exit"]) worker.removeAllListeners(event);
  worker.postMessage(task);
  return worker;
}

/** No more than can cross to a thread, and than it needs. */
export function readingSettings({ root, maxFileBytes, extensions }: ExtractionSettings): ExtractionSettings {
  return { root, maxFileBytes, extensions };
}
