// The engine thread imports this before its other modules, so that DuckDB opens the index while they load.
import { workerData } from "node:worker_threads";
import { Store } from "../store/store.js";
import type { EngineStart } from "./protocol.js";

let first: Promise<Store> | undefined = Store.open((workerData as EngineStart).firstFolder);
first.catch(() => {});

/** The first call must be for the folder that the thread was started with. */
export function openStore(folder: string): Promise<Store> {
  const opening = first ?? Store.open(folder);
  first = undefined;
  return opening;
}
