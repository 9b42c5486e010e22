// Keeps requests alive across owners: whatever is unanswered when an owner goes is sent again, with its id, to the next.
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import { describeRoot } from "../base/paths.js";
import type { Settings } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { joinOwner } from "./election.js";
import { fromPlainError, type Link, type OwnerMessage, type Request, type Task } from "./protocol.js";
import { describeProgress } from "./progress.js";
import type { Progress, WorkspaceStatus } from "../retrieve/view.js";
import type { CallOptions, IndexSummary, OpenOptions, Workspace } from "./workspace.js";

/** Indexing that ends within this time is worth waiting for, even by `status`. */
const STATUS_PATIENCE_MS = 1500;
/** Windows that are closed together should not each take over first. */
const IDLE_TAKE_OVER_MS = 500;
/** A request that has outlived this many engines is taken to be what kills them. */
const MAX_CRASHES = 2;
const STARTING: Progress = { phase: "starting", done: 0, total: 0 };

/** The one tool that has something to say before the index is ready, and how it is run then. */
export interface EarlyTool {
  readonly name: string;
  run(settings: Settings, facts: Pick<WorkspaceStatus, "progress" | "notices" | "ownerPid">, args: unknown): Promise<string>;
}

interface Pending {
  readonly request: Request;
  readonly madeAt: number;
  readonly options: CallOptions;
  readonly resolve: (value: string | IndexSummary | Promise<string>) => void;
  readonly reject: (error: unknown) => void;
  crashes: number;
  timer?: NodeJS.Timeout;
  onAbort?: () => void;
}

export class WorkspaceClient implements Workspace {
  private readonly pending = new Map<string, Pending>();
  private readonly notices = new Set<string>();
  private readonly closing = new AbortController();
  private link?: Link;
  private joining?: Promise<void>;
  private closed?: Promise<void>;
  private crashNotice?: string;
  private progress: Progress | null = STARTING;
  private busySince = performance.now();

  constructor(
    readonly settings: Settings,
    private readonly options: OpenOptions,
    private readonly earlyTool: EarlyTool,
  ) {
    this.join();
  }

  call(tool: string, args: Record<string, unknown>, options: CallOptions = {}): Promise<string> {
    return this.ask({ kind: "call", tool, args, client: options.client }, options) as Promise<string>;
  }

  index(options: CallOptions = {}): Promise<IndexSummary> {
    return this.ask({ kind: "index" }, options) as Promise<IndexSummary>;
  }

  async export(request: object, write: (chunk: string) => void | Promise<void>, options: CallOptions = {}): Promise<void> {
    const spool = (await this.ask({ kind: "export", request }, options)) as string;
    const file = await fs.open(spool);
    // The open file stays readable, and nothing is left behind if this process is killed.
    await fs.unlink(spool);
    // A command blocks on a full pipe, as under a pager, and could not serve others meanwhile.
    if (this.options.oneShot && !this.pending.size && this.link?.ownerPid === process.pid) await this.link.close();
    for await (const chunk of file.createReadStream({ encoding: "utf8", signal: options.signal })) await write(chunk);
  }

  close(): Promise<void> {
    return (this.closed ??= (async () => {
      this.closing.abort(new RequestError(`The workspace ${describeRoot(this.settings.root)} has been closed. Open it again.`));
      this.failAll(this.closing.signal.reason);
      await this.joining;
      await this.link?.close();
    })());
  }

  private ask(task: Task, options: CallOptions): Promise<string | IndexSummary> {
    return new Promise((resolve, reject) => {
      this.closing.signal.throwIfAborted();
      options.signal?.throwIfAborted();
      const request = { ...task, id: randomUUID(), checkDisk: !this.settings.watch };
      const pending: Pending = { request, madeAt: performance.now(), options, resolve, reject, crashes: 0 };
      this.pending.set(request.id, pending);
      pending.onAbort = (): void => this.withdraw(pending).reject(options.signal!.reason);
      options.signal?.addEventListener("abort", pending.onAbort);
      if (options.patienceMs !== undefined) this.limitWait(pending, options.patienceMs);
      if (this.link) this.link.send(request);
      else this.join();
    });
  }

  private limitWait(pending: Pending, patienceMs: number): void {
    const { request } = pending;
    const isStatus = request.kind === "call" && request.tool === this.earlyTool.name;
    const check = (): void => {
      const { progress } = this;
      if (!progress) {
        // A tool is running, which has limits of its own, or an update has not reported yet.
        pending.timer = setTimeout(check, STATUS_PATIENCE_MS);
      } else if (isStatus) {
        const facts = { progress, notices: [...this.notices], ownerPid: this.link?.ownerPid ?? process.pid };
        this.withdraw(pending).resolve(this.earlyTool.run(this.settings, facts, request.args));
      } else {
        const message = `The index is not ready yet (${describeProgress(progress)}). Indexing goes on: call again, or follow it with status.`;
        this.withdraw(pending).reject(new RequestError(message));
      }
    };
    const busyMs = this.progress ? performance.now() - this.busySince : 0;
    pending.timer = setTimeout(check, isStatus ? Math.max(0, Math.min(patienceMs, STATUS_PATIENCE_MS - busyMs)) : patienceMs);
  }

  private join(): void {
    if (this.link || this.joining || this.closing.signal.aborted) return;
    const notices = this.crashNotice ? [this.crashNotice] : [];
    const options = { oneShot: this.options.oneShot ?? false, notices, signal: this.closing.signal };
    const listener = { onMessage: this.onMessage.bind(this), onLost: this.onLost.bind(this) };
    this.joining = joinOwner(this.settings, options, listener).then(
      (link) => {
        this.joining = undefined;
        this.link = link;
        for (const { request, madeAt } of this.pending.values()) link.send({ ...request, ageMs: performance.now() - madeAt });
      },
      (error) => {
        this.joining = undefined;
        this.failAll(error);
      },
    );
  }

  private onMessage(message: OwnerMessage): void {
    if (message.kind === "progress") return this.onProgress(message.progress);
    if (message.kind === "notice") {
      if (!this.notices.has(message.text)) this.options.onNotice?.(message.text);
      return void this.notices.add(message.text);
    }
    const pending = this.pending.get(message.id);
    if (!pending) return;
    if (message.kind === "storing") return pending.options.onProgress?.({ phase: "storing", done: 0, total: 0 });
    this.forget(pending);
    if (message.kind === "result") pending.resolve(message.value);
    else pending.reject(fromPlainError(message.error));
  }

  private onProgress(progress: Progress | null): void {
    if (!this.progress) this.busySince = performance.now();
    this.progress = progress;
    if (progress) for (const { options } of this.pending.values()) options.onProgress?.(progress);
  }

  private onLost(crash?: string): void {
    this.link = undefined;
    this.onProgress(STARTING);
    if (crash !== undefined) {
      this.crashNotice = `The engine stopped (${crash}) and was started again.`;
      for (const pending of this.pending.values()) {
        if (++pending.crashes < MAX_CRASHES) continue;
        const advice = "If it ran out of memory, exclude folders in graphrag.json; otherwise please report this.";
        this.forget(pending).reject(new RequestError(`The engine stopped twice during this request (${crash}). ${advice}`));
      }
    }
    // After a crash only a request starts the engine again, so one that dies whenever it indexes does not spin.
    if (this.pending.size) this.join();
    else if (crash === undefined && !this.options.oneShot) setTimeout(() => this.join(), IDLE_TAKE_OVER_MS).unref();
  }

  private failAll(error: unknown): void {
    for (const pending of this.pending.values()) this.withdraw(pending).reject(error);
  }

  private withdraw(pending: Pending): Pending {
    this.link?.send({ kind: "cancel", id: pending.request.id });
    return this.forget(pending);
  }

  private forget(pending: Pending): Pending {
    this.pending.delete(pending.request.id);
    clearTimeout(pending.timer);
    pending.options.signal?.removeEventListener("abort", pending.onAbort!);
    return pending;
  }
}
