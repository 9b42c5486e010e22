// Finds the owner of an index, or becomes it. The database's file lock decides, and the system frees it when a process dies.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { foldersOf } from "../base/paths.js";
import type { Settings } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { indexFolder } from "../store/location.js";
import { VERSION } from "../base/version.js";
import { closeFoldersToOthers, dataFoldersOf } from "../config/folders.js";
import { Host, isLockedHere } from "./host.js";
import { PROTOCOL_VERSION, type Link, type LinkListener } from "./protocol.js";
import { connectToOwner, endpointOf, mayHaveOwner } from "./socket.js";

const RETRY_MS = 40;
/** An owner listens right after it takes the lock. Past this, the holder is something else, such as the DuckDB shell. */
const SILENT_HOLDER_MS = 5000;
/** An index that can be neither shared nor locked is left alone, and the next of these is used. */
const MAX_INDEXES = 8;

export async function joinOwner(
  settings: Settings,
  options: { readonly oneShot: boolean; readonly notices: readonly string[]; readonly signal: AbortSignal },
  listener: LinkListener,
): Promise<Link> {
  const { oneShot, signal } = options;
  const gone = foldersOf(settings.root).find((folder) => !fs.existsSync(folder));
  if (gone) throw new RequestError(`The workspace ${gone} is gone. Restore it, or open another.`);
  const folders = dataFoldersOf(settings);
  closeFoldersToOthers(settings.dataDir, folders);
  const identity = JSON.stringify([PROTOCOL_VERSION, VERSION, settings.root, folders.notes[0]]);
  const folderAt = (attempt: number): string => indexFolder(folders.cache, settings.flagsHash + (attempt ? `+${attempt}` : ""));
  let host: Host | undefined;
  const stopHost = (): void => void host?.close();
  signal.addEventListener("abort", stopHost);
  try {
    for (let attempt = 0; attempt < MAX_INDEXES; attempt++) {
      const folder = folderAt(attempt);
      const endpoint = endpointOf(folder, identity);
      const notices = [...options.notices, ...folders.notices];
      if (attempt)
        notices.push(`Another program, or a graphrag that cannot share it, holds ${folderAt(0)}, so the index is in ${folder}.`);
      for (let deadline = Infinity; performance.now() < deadline; await sleep(RETRY_MS, undefined, { signal })) {
        // With no socket there is nothing to await, so the engine starts while this thread is still loading its own code.
        const found = endpoint && mayHaveOwner(endpoint) ? await connectToOwner(endpoint, listener, signal) : "absent";
        if (typeof found !== "string") {
          stopHost();
          return found;
        }
        signal.throwIfAborted();
        if (found === "unusable") break;
        if (!isLockedHere(folder)) {
          host ??= new Host({ settings, folders, oneShot, firstFolder: folder });
          if (await host.tryToOwn(folder, notices)) return await host.serve(endpoint, listener);
        }
        deadline = Math.min(deadline, performance.now() + SILENT_HOLDER_MS);
      }
    }
    throw new RequestError(`Other programs hold every index in ${folders.cache}. Close them, or pass another --data-dir.`);
  } catch (error) {
    await host?.close();
    throw error;
  } finally {
    signal.removeEventListener("abort", stopHost);
  }
}
