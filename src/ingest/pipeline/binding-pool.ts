// Binds many files in threads of their own, while the engine stores what they deliver. The threads read the facts from the blob
// file, and end with the work, which gives their memory back.
import type { Worker } from "node:worker_threads";
import { usableCores } from "../../base/cores.js";
import type { Place } from "../../store/blob-file.js";
import type { BoundFile } from "../../graph/bound-file.js";
import type { BuildSettings } from "../bind/language.js";
import type { GiversByKey } from "../bind/templates/givers.js";
import type { SavedInputs } from "./inputs.js";
import { threadFor } from "./job-threads.js";

/** Of facts. Below this, starting a thread takes longer than the storing that it lets the engine do meanwhile. */
const MIN_BYTES = 1 << 20;
/** Each thread warms up its own code and opens the files that all use, which pays only over this many bytes of facts. */
const BYTES_PER_THREAD = 12 << 20;
const MAX_THREADS = 4;
const MIN_FILES_FOR_LATE_THREAD = 5000;

/** All that a thread needs to make a binder of its own. */
export interface Snapshot {
  readonly build: BuildSettings;
  /** Every file of the workspace, extracted or not. */
  readonly listed: readonly string[];
  readonly links?: ReadonlyMap<string, string | null>;
  /** The extracted files. The next three lists are in the same order. */
  readonly paths: readonly string[];
  readonly languages: readonly string[];
  /** Three numbers a file: the Place of its facts. */
  readonly places: Float64Array;
  /** Where each file's keys end in `published`. */
  readonly publishedEnds: Int32Array;
  readonly published: Int32Array;
  readonly givers?: GiversByKey;
  /** Of the blob file. */
  readonly descriptor: number;
}

export interface Assignment extends Snapshot {
  readonly wanted: readonly string[];
  /** Shared between the threads: how many of `wanted` have been taken. */
  readonly taken: Int32Array;
}

export interface Delivery {
  readonly files: readonly (readonly [path: string, bound: BoundFile])[];
  /** All that the thread has read so far, if that has grown. */
  readonly inputs?: SavedInputs;
}

/** What the rest of a job leaves to binding. */
export interface Spare {
  /** Threads to take first. */
  readonly idle?: Worker[];
  /** One more thread starts then, if enough is left for it. */
  readonly coreFreed?: Promise<unknown>;
}

export interface BindingRun {
  readonly snapshot: Snapshot;
  readonly wanted: readonly string[];
  readonly threadCount: number;
  readonly spare?: Spare;
  /** The next delivery waits for this. If it throws, the run ends. */
  readonly onDelivery: (delivery: Delivery) => Promise<void> | void;
  /** Ends the run early, and it then resolves. */
  readonly signal: AbortSignal;
}

/** 0 means the calling thread. One core is left to it and to the search index. */
export function bindingThreadsFor(factBytes: number, cores: () => number = usableCores): number {
  return factBytes < MIN_BYTES ? 0 : Math.min(cores() - 1, MAX_THREADS, Math.ceil(factBytes / BYTES_PER_THREAD));
}

export function snapshotOf(
  files: readonly { readonly path: string; readonly language: string; readonly published: Int32Array; readonly place: Place }[],
  rest: Pick<Snapshot, "build" | "listed" | "links" | "givers" | "descriptor">,
): Snapshot {
  let end = 0;
  const publishedEnds = Int32Array.from(files, ({ published }) => (end += published.length));
  const published = new Int32Array(new SharedArrayBuffer(4 * end));
  const places = new Float64Array(3 * files.length);
  files.forEach((file, index) => {
    published.set(file.published, publishedEnds[index] - file.published.length);
    places.set(file.place, 3 * index);
  });
  const [paths, languages] = [files.map(({ path }) => path), files.map(({ language }) => language)];
  return { ...rest, paths, languages, places, publishedEnds, published };
}

/** Resolves once every thread has ended. The files of one that died are not delivered. `workerUrl` is for tests. */
export async function bindInThreads(
  { snapshot, wanted, threadCount, spare, onDelivery, signal }: BindingRun,
  workerUrl?: URL,
): Promise<void> {
  const running = new Set<Worker>();
  const deliveries: Delivery[] = [];
  let wake = (): void => {};
  const assignment: Assignment = { ...snapshot, wanted, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const onAbort = (): void => wake();
  signal.addEventListener("abort", onAbort);
  // Facts are about as large as their source.
  const sourceBytes = snapshot.paths.reduce((sum, _, index) => sum + snapshot.places[3 * index + 1], 0);
  const start = (): void => {
    const worker = threadFor({ task: "bind" }, { idle: spare?.idle, sourceBytes, script: workerUrl });
    running.add(worker);
    worker.on("message", (delivery: Delivery) => (deliveries.push(delivery), wake()));
    worker.on("error", () => {});
    worker.on("exit", () => (running.delete(worker), wake()));
    worker.postMessage(assignment);
  };
  const startAnother = (): void => {
    const filesLeft = wanted.length - Atomics.load(assignment.taken, 0);
    if (running.size && running.size < MAX_THREADS && filesLeft > MIN_FILES_FOR_LATE_THREAD) start();
  };
  try {
    while (running.size < threadCount) start();
    spare?.coreFreed?.then(startAnother).catch(() => {});
    while ((running.size || deliveries.length) && !signal.aborted) {
      if (deliveries.length) await onDelivery(deliveries.shift()!);
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener("abort", onAbort);
    const ending = [...running].map((worker) => worker.terminate());
    running.clear();
    await Promise.all(ending);
  }
}
