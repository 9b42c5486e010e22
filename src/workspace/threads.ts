import { Worker, type WorkerOptions } from "node:worker_threads";

/** Starts one of this folder's `*-thread` modules. */
export function startThread(name: string, options: WorkerOptions): Worker {
  // Threads inherit Node's flags, and this one, of `node -e`, makes them refuse a file.
  const execArgv = process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined;
  return new Worker(new URL(`./${name}-thread.js`, import.meta.url), { execArgv, ...options });
}
