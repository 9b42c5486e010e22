// A thread of the extraction pool. It answers each batch in turn, after a first empty answer that says it has started.
// A binder takes one over, or starts one for itself, to extract installed files.
import { parentPort, workerData } from "node:worker_threads";
import { reuseScratch } from "../../base/scratch.js";
import type { Environment } from "../bind/language.js";
import type { Request } from "./extraction-pool.js";
import { extract, type ExtractionSettings, type Outcome } from "./extraction.js";
import type { Line } from "./installed/extractor.js";
import { serveOrders } from "./installed/serve.js";

const port = parentPort!;
const settings: ExtractionSettings = { ...workerData, plainFolders: new Set() };
const environments = new Map<string, Environment>();
let queue = Promise.resolve();

async function answer(request: Request): Promise<void> {
  for (const [key, environment] of request.environments) environments.set(key, environment);
  const outcomes: Outcome[] = [];
  for (const job of request.jobs) {
    reuseScratch();
    outcomes.push(await extract(job, settings, environments));
  }
  port.postMessage(outcomes);
}

port.on("message", (request: Request | Line) => {
  if ("port" in request) serveOrders(request);
  else queue = queue.then(() => answer(request));
});
port.postMessage([]);
