// Starts the product's threads, each from its bundle.
import { Worker, type WorkerOptions } from "node:worker_threads";
import { withUsualCompiler } from "./compiler-tuning.js";

export type ThreadName = "engine-thread" | "watcher-thread" | "extraction-worker" | "words-worker";

/** `script` takes the bundle's place, for tests. */
export function startThread(name: ThreadName, options: WorkerOptions, script?: URL): Worker {
  // Threads inherit Node's flags, and this one, of `node -e`, makes them refuse a file.
  const execArgv = process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined;
  const hasLoaded = withUsualCompiler();
  return new Worker(script ?? new URL("./bundles/start.cjs", import.meta.url), { argv: [name], execArgv, ...options })
    .once("message", hasLoaded)
    .once("exit", hasLoaded);
}
