// Extracts a file for the binder, which learns only while it works which installed files it needs and cannot await them.
// Extraction is asynchronous, so it runs in a thread that the binder's thread blocks on.
import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from "node:worker_threads";
import type { InstalledSource } from "../../bind/installed.js";
import { threadFor } from "../job-threads.js";

export interface Order extends InstalledSource {
  readonly path: string;
  readonly language: string;
}

/** What the thread is sent. It answers each order on the port, and then sets and notifies `isAnswered`. */
export interface Line {
  readonly port: MessagePort;
  readonly isAnswered: Int32Array;
}

/** Larger files are generated clients, of which a workspace uses too little to pay for them. */
const MAX_CHARACTERS = 4 << 20;
/** The parser has limits of its own, so only a thread that has died takes this long. */
const MAX_WAIT_MS = 30_000;
const IDLE_MS = 2000;

let running: (Line & { readonly worker: Worker; readonly idleTimer: NodeJS.Timeout }) | undefined;

/** The encoded facts. Undefined for a file that cannot be parsed. */
export function extractNow(order: Order, meanwhile: () => void): Uint8Array | undefined {
  if (order.text.length > MAX_CHARACTERS) return undefined;
  const { port, isAnswered, idleTimer } = (running ??= employ(threadFor({ task: "extract" })));
  Atomics.store(isAnswered, 0, 0);
  port.postMessage(order);
  meanwhile();
  if (Atomics.wait(isAnswered, 0, 0, MAX_WAIT_MS) === "timed-out") return void stop();
  idleTimer.refresh();
  return receiveMessageOnPort(port)!.message as Uint8Array | undefined;
}

/** Takes over a thread whose own work is done, and whose grammars and code are warm. False if there is no use for it. */
export function offerThread(worker: Worker): boolean {
  if (running) return false;
  running = employ(worker);
  return true;
}

function employ(worker: Worker): NonNullable<typeof running> {
  const { port1, port2 } = new MessageChannel();
  const isAnswered = new Int32Array(new SharedArrayBuffer(4));
  worker.postMessage({ port: port2, isAnswered } satisfies Line, [port2]);
  worker.on("error", () => {}).unref();
  return { port: port1, isAnswered, worker, idleTimer: setTimeout(stop, IDLE_MS).unref() };
}

function stop(): void {
  clearTimeout(running?.idleTimer);
  running?.port.close();
  void running?.worker.terminate();
  running = undefined;
}
