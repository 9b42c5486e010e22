// What a thread of the extraction pool does: it answers each batch in turn, after an empty answer that says it has started. A
// binder takes one over, or starts one for itself, to extract installed files.
import type { MessagePort } from "node:worker_threads";
import { reuseScratch } from "../../base/scratch.js";
import type { Environment } from "../bind/language.js";
import type { Request } from "./extraction-pool.js";
import { extract, type ExtractionSettings, type Outcome } from "./extraction.js";
import type { Line } from "./installed/extractor.js";
import { serveOrders } from "./installed/serve.js";

/** Without `given`, it extracts installed files alone. */
export function serveExtraction(port: MessagePort, given: ExtractionSettings | undefined): (request: Request | Line) => void {
  const settings: ExtractionSettings = { ...given!, plainFolders: new Set() };
  const environments = new Map<string, Environment>();
  const answer = async (request: Request): Promise<void> => {
    for (const [key, environment] of request.environments) environments.set(key, environment);
    const outcomes: Outcome[] = [];
    for (const job of request.jobs) {
      reuseScratch();
      outcomes.push(await extract(job, settings, environments));
    }
    port.postMessage(outcomes);
  };
  let queue = Promise.resolve();
  port.postMessage([]);
  return (request) => {
    if ("port" in request) serveOrders(request);
    else queue = queue.then(() => answer(request));
  };
}
