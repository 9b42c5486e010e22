// Walks the whole workspace in a thread of its own, which a restart lets run while it loads what is stored.
import { once } from "node:events";
import type { Settings } from "../../config/settings.js";
import { startThread } from "../../base/threads.js";
import type { Discovery } from "../files/discover.js";

/** Undefined if the thread failed, which leaves the walk to the caller. `workerUrl` is for tests. */
export async function walkInThread(settings: Settings, workerUrl?: URL): Promise<Discovery | undefined> {
  const worker = startThread("walk-worker", { workerData: settings }, workerUrl);
  const [json] = await Promise.race([once(worker, "message"), once(worker, "exit")]).catch(() => []);
  return typeof json === "string" ? (JSON.parse(json) as Discovery) : undefined;
}
