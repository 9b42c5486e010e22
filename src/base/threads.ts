// Starts the product's threads, each from its bundle.
import os from "node:os";
import { type ResourceLimits, Worker, type WorkerOptions } from "node:worker_threads";

export type ThreadName = "engine-thread" | "job-worker" | "walk-worker";

const SHARE_OF_MEMORY = 0.75;

/** For the engine, which binds after an edit. */
export const BINDER_LIMITS: ResourceLimits = {
  maxOldGenerationSizeMb: Math.max(
    1024,
    Math.floor((Math.min(os.totalmem(), process.constrainedMemory() || Infinity) * SHARE_OF_MEMORY) / 2 ** 20),
  ),
  // Half the usual: what binding makes either dies at once or lasts, and a small space stays in the processor's cache.
  maxYoungGenerationSizeMb: 24,
  // The binder recurses along chains of types and calls.
  stackSizeMb: 64,
};

/** For the threads of a large job. One that meets the limit costs one file's extraction, or leaves the binding to the engine. */
export const JOB_LIMITS: ResourceLimits = { ...BINDER_LIMITS, maxOldGenerationSizeMb: 3072 };
/** Large files outlive a small young generation, and copying them again and again takes a seventh of such a job. */
export const LARGE_JOB_LIMITS: ResourceLimits = { ...JOB_LIMITS, maxYoungGenerationSizeMb: 192 };

/** `script` takes the bundle's place, for tests. */
export function startThread(name: ThreadName, options: WorkerOptions, script?: URL): Worker {
  // Threads inherit Node's flags, and this one, of `node -e`, makes them refuse a file.
  const execArgv = process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined;
  return new Worker(script ?? new URL("../bundles/start.cjs", import.meta.url), { argv: [name], execArgv, ...options });
}
