// The owner's side: runs the engine thread, and relays between it and every client, this process's own included.
import type { Worker } from "node:worker_threads";
import { messageOf } from "../base/errors.js";
import { BINDER_LIMITS, startThread } from "../base/threads.js";
import type { EngineCommand, EngineEvent, EngineStart } from "./protocol.js";
import { fromPlainError, type Link, type LinkListener, type OwnerMessage } from "./protocol.js";
import { listenForClients, type Endpoint, type Guest } from "./socket.js";

/** An engine that says nothing for this long after being told to close is stuck. The index survives a hard stop. */
const CLOSE_TIMEOUT_MS = 5000;

type Send = (message: OwnerMessage) => void;

/** File locks do not tell one process's threads apart, so they cannot elect among its own hosts. */
const lockedHere = new Set<string>();

export const isLockedHere = (folder: string): boolean => lockedHere.has(folder);

export class Host {
  private readonly worker: Worker;
  private readonly exited: Promise<void>;
  private readonly clients = new Set<Send>();
  private readonly askers = new Map<string, Send>();
  private readonly notices: string[] = [];
  private progress?: OwnerMessage;
  private folder?: string;
  private election?: { resolve(won: boolean): void; reject(error: Error): void };
  private listener?: LinkListener;
  private stopListening?: () => void;
  private closeTimer?: NodeJS.Timeout;
  private isClosing = false;
  private death?: string;

  /** Call `tryToOwn` with the first folder at once. */
  constructor(setup: EngineStart) {
    this.worker = startThread("engine-thread", {
      workerData: setup,
      resourceLimits: BINDER_LIMITS,
    });
    this.worker.on("message", (event: EngineEvent) => this.onEvent(event));
    this.worker.on("error", (error) => (this.death = messageOf(error)));
    this.exited = new Promise<number>((resolve) => this.worker.once("exit", resolve)).then((code) => this.onExit(code));
  }

  /** Tries for the lock on an index that `isLockedHere` does not name. The winner starts indexing at once. */
  async tryToOwn(folder: string, notices: readonly string[]): Promise<boolean> {
    if (this.death) throw new Error(`The engine could not start: ${this.death}`);
    lockedHere.add((this.folder = folder));
    const won = await new Promise<boolean>((resolve, reject) => {
      this.election = { resolve, reject };
      this.command({ kind: "own", folder, notices });
    });
    if (!won) this.releaseFolder();
    return won;
  }

  /** After winning: opens the door to other processes, and returns this one's link. */
  async serve(endpoint: Endpoint | null, listener: LinkListener): Promise<Link> {
    try {
      if (!endpoint) throw new Error("the user has no private folder for a socket");
      this.stopListening = await listenForClients(endpoint, (send) => this.admit(send));
    } catch (error) {
      this.command({
        kind: "notice",
        text: `Other processes cannot share this index and will keep their own: ${messageOf(error)}.`,
      });
    }
    if (this.death) {
      this.stopListening?.();
      throw new Error(`The engine could not start: ${this.death}`);
    }
    this.listener = listener;
    const guest = this.admit((message) => listener.onMessage(message));
    return { ownerPid: process.pid, send: guest.onMessage, close: () => this.close() };
  }

  /** Other clients stay connected until the lock is free, so that they neither give up on it nor poll. */
  close(): Promise<void> {
    if (!this.isClosing && !this.death) {
      this.isClosing = true;
      this.command({ kind: "close" });
      this.closeTimer = setTimeout(() => void this.worker.terminate(), CLOSE_TIMEOUT_MS);
    }
    return this.exited;
  }

  private admit(send: Send): Guest {
    this.clients.add(send);
    if (this.progress) send(this.progress);
    for (const text of this.notices.splice(0)) send({ kind: "notice", text });
    return {
      onMessage: (message) => {
        if (this.isClosing) return;
        if (message.kind === "cancel") {
          this.askers.delete(message.id);
          return this.command(message);
        }
        this.askers.set(message.id, send);
        this.command({ ...message, madeAt: performance.now() - (message.ageMs ?? 0) });
      },
      onLeave: () => {
        this.clients.delete(send);
        for (const [id, asker] of this.askers) {
          if (asker === send && this.askers.delete(id)) this.command({ kind: "cancel", id });
        }
      },
    };
  }

  private onEvent(event: EngineEvent): void {
    this.closeTimer?.refresh();
    switch (event.kind) {
      case "elected":
        return this.election?.resolve(event.won);
      case "failed":
        return this.election?.reject(fromPlainError(event.error));
      case "deleted":
        return void this.close();
      case "closing":
        return;
      case "storing":
        return this.askers.get(event.id)?.(event);
      case "result":
      case "error":
        // A request that closing cut short is retried by its client with the next owner.
        if (!this.isClosing || event.kind === "result") this.askers.get(event.id)?.(event);
        return void this.askers.delete(event.id);
      case "progress":
        this.progress = event;
        break;
      case "notice":
        if (!this.clients.size) this.notices.push(event.text);
    }
    for (const send of this.clients) send(event);
  }

  private onExit(code: number): void {
    this.death ??= `exit code ${code}`;
    clearTimeout(this.closeTimer);
    this.stopListening?.();
    this.releaseFolder();
    this.election?.reject(new Error(`The engine could not start: ${this.death}`));
    this.listener?.onLost(this.isClosing ? undefined : this.death);
  }

  private releaseFolder(): void {
    if (this.folder) lockedHere.delete(this.folder);
    this.folder = undefined;
  }

  private command(command: EngineCommand): void {
    this.worker.postMessage(command);
  }
}
