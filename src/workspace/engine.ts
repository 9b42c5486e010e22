// Answers requests. Each waits its turn to bring the index up to date; tools then run side by side, and the next update
// waits for them all.
import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { keepHeapTight } from "../base/compiler-tuning.js";
import { HeapShrinker } from "../base/heap-shrinker.js";
import { messageOf, RequestError } from "../base/errors.js";
import { languageNamed } from "../ingest/languages/registry.js";
import { moduleRows } from "../rank/modules.js";
import { runExport, type ExportRequest } from "../retrieve/export.js";
import { DamagedIndexError, DATABASE_FILE } from "../store/location.js";
import type { Store } from "../store/store.js";
import { passingFile } from "../config/folders.js";
import { KeptHistory } from "./kept-history.js";
import { LiveIndex } from "./live-index.js";
import { SkippedWords } from "./skipped-words.js";
import { toPlainError, type DatedRequest, type EngineSetup, type OwnerMessage, type Request } from "./protocol.js";
import type { Progress, WorkspaceStatus, WorkspaceView } from "../retrieve/view.js";
import type { IndexSummary, ToolRunner } from "./workspace.js";

/** With no request waiting, an update starts once the disk has been quiet this long. */
const SETTLE_MS = 150;
/** A file that is written without pause must not put the update off for ever. */
const MAX_SETTLE_MS = 3000;
const MAX_FLOW_WAIT_MS = 1200;
const IDLE_MS = 50;
/** Of the blocks that were used last. */
const IDLE_BLOCK_BYTES = 2 << 20;
const PROGRESS_INTERVAL_MS = 100;
/** An answer that quoted a file while it changed, or that met damage in the index, is made again, this often at most. */
const MAX_RERUNS = 2;

export class Engine {
  private readonly live: LiveIndex;
  private readonly history: KeptHistory;
  private readonly requests = new Map<string, AbortController>();
  private readonly readers = new Set<Promise<unknown>>();
  private readonly skippedWords = new SkippedWords();
  private readonly announced = new Set<string>();
  private readonly idleHeap = new HeapShrinker({
    isBusy: () => this.requests.size > 0 || this.isCatchingUp || this.live.indexer.progress.phase !== "ready",
    before: () => {
      this.store.graph.blocks.shrinkTo(IDLE_BLOCK_BYTES);
      this.live.source.clear();
    },
    after: () => void this.store.releaseMemory(),
  });
  private readonly closing = new AbortController();
  /** Missing when the index could not be stored from the start. */
  private readonly databaseFile?: string;
  private turn: Promise<unknown> = Promise.resolve();
  private settleTimer?: NodeJS.Timeout;
  private unsettledSince = 0;
  private progressAt = 0;
  private isReportingProgress = true;
  private isCatchingUp = false;

  constructor(
    private readonly setup: EngineSetup,
    private readonly store: Store,
    private readonly notices: string[],
    private readonly post: (message: OwnerMessage) => void,
    private readonly runTool: ToolRunner,
  ) {
    const databaseFile = path.join(store.folder, DATABASE_FILE);
    if (fs.existsSync(databaseFile)) this.databaseFile = databaseFile;
    this.history = new KeptHistory(setup.settings.root, this.databaseFile && store.folder);
    this.live = new LiveIndex(setup, store, {
      onChange: () => this.refreshWhenSettled(),
      onProgress: (progress) => this.reportProgress(progress),
      whenUnread: () => Promise.allSettled(this.readers),
    });
    // Requests that are already on their way arrive first, and then share this look at the disk.
    void this.inTurn(() => nextTurn());
    this.refreshInBackground();
    // A closing engine ends the wait with an error.
    if (!setup.oneShot) this.settleIn().catch(() => {});
  }

  async answer(request: DatedRequest): Promise<void> {
    const { id } = request;
    const controller = new AbortController();
    this.requests.set(id, controller);
    try {
      this.post({ kind: "result", id, value: await this.serve(request, controller.signal) });
    } catch (error) {
      this.post({ kind: "error", id, error: toPlainError(error) });
    }
    this.requests.delete(id);
    this.idleHeap.shrinkSoon();
  }

  /** The index may be deleted at any time. Its lock goes with it, so this engine must make way for a new one. */
  isIndexDeleted(): boolean {
    return this.databaseFile !== undefined && !fs.existsSync(this.databaseFile);
  }

  cancel(id: string): void {
    this.requests.get(id)?.abort();
  }

  announce(notice: string): void {
    this.notices.push(notice);
    this.announceNotices();
  }

  async close(): Promise<void> {
    this.closing.abort();
    for (const controller of this.requests.values()) controller.abort();
    clearTimeout(this.settleTimer);
    this.idleHeap.close();
    await Promise.allSettled(this.readers);
    await this.history.close();
    await this.live.close();
  }

  private async serve(request: DatedRequest, signal: AbortSignal): Promise<string | IndexSummary> {
    for (let reruns = 0; ; reruns++) {
      const mayRerun = reruns < MAX_RERUNS;
      try {
        const { result, mismatches } = await this.inTurn(() => this.start(request, signal));
        const value = await result;
        const isInDoubt = this.store.damage || (this.live.mismatches !== mismatches && request.kind === "call");
        // A write is safe to repeat too, since it carries the request's id.
        if (!isInDoubt || !mayRerun) return value;
      } catch (error) {
        if (!(error instanceof DamagedIndexError || this.store.damage) || !mayRerun) throw error;
      }
    }
  }

  /** The turn ends with this, and the tool runs on. */
  private async start(
    request: DatedRequest,
    signal: AbortSignal,
  ): Promise<{ mismatches: number; result: Promise<string | IndexSummary> }> {
    signal.throwIfAborted();
    await this.refresh(request.madeAt, request.checkDisk);
    const mustCatchUp = this.setup.oneShot || request.kind !== "call" || this.runTool.isThorough?.(request.tool);
    if (mustCatchUp) await this.live.catchUp();
    signal.throwIfAborted();
    return { mismatches: this.live.mismatches, result: this.asReader(this.run(request, signal)) };
  }

  private async run(request: Request, signal: AbortSignal): Promise<string | IndexSummary> {
    if (request.kind === "index") return this.summarize(request.id);
    const view = this.view();
    if (request.kind === "call")
      return this.runTool(view, request.tool, request.args, { id: request.id, signal, client: request.client });
    const spool = passingFile(this.setup.folders.cache, `${request.id}.export`);
    const { pipeline } = process.getBuiltinModule("node:stream/promises");
    try {
      await pipeline(runExport(request.request as ExportRequest, view, signal), fs.createWriteStream(spool), { signal });
      return spool;
    } catch (error) {
      fs.rmSync(spool, { force: true });
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      throw new RequestError(`The export does not fit in ${path.dirname(spool)}. Free some space, or pass another --data-dir.`);
    }
  }

  private async summarize(id: string): Promise<IndexSummary> {
    const { indexer, parsed } = this.live;
    this.live.parsed = 0;
    this.live.notes.follow();
    this.post({ kind: "storing", id });
    const { graph } = indexer;
    // A cold index is waited for, so history is left to the next run or to a server.
    if (2 * parsed < graph.files().length) await this.history.refresh();
    await this.store.settled();
    this.announceNotices();
    const counts = { files: graph.files().length, symbols: graph.symbolCount, references: graph.referenceCount };
    return { ...counts, skipped: indexer.skipped().length, parsed, indexFolder: this.store.folder };
  }

  private view(): WorkspaceView {
    const { settings, indexer, notes, source } = this.live;
    return {
      root: settings.root,
      settings,
      graph: indexer.graph,
      search: indexer.search,
      ranks: indexer.ranks,
      notes,
      sql: {
        read: async (query) => {
          this.store.tables.replaceModules(await moduleRows(indexer.graph));
          notes.follow();
          return this.store.sql.read(query);
        },
      },
      cacheFolder: this.setup.folders.cache,
      lines: (file) => source.of(file),
      history: () => {
        if (!this.setup.oneShot) setTimeout(() => void this.history.refresh(), SETTLE_MS).unref();
        return this.history.current();
      },
      languageOf: (file) => languageNamed(file.language)!,
      skippedSources: () => this.skippedWords.of(indexer.skipped(), settings),
      whyLeftOut: (file) => indexer.finder.whyLeftOut(file),
      revisionBase: () => indexer.revisionBase(),
      isFlowBehind: () => indexer.flow?.isPutOff === true,
      status: () => this.status(),
    };
  }

  private status(): WorkspaceStatus {
    return {
      ready: true,
      skipped: this.live.indexer.skipped(),
      leftOut: this.live.indexer.leftOut(),
      notices: [...this.notices, ...this.live.notices],
      freshness: this.live.freshness,
      indexFolder: this.store.folder,
      notesFolder: this.setup.folders.notes[0],
      ownerPid: process.pid,
    };
  }

  private async refresh(since: number, checkDisk: boolean): Promise<void> {
    this.closing.signal.throwIfAborted();
    this.progressAt = performance.now();
    try {
      await this.live.refresh(since, checkDisk);
    } finally {
      // After a long update, cancellations that are waiting get their turn before any tool runs.
      if (this.endProgress()) await nextTurn();
    }
    if (!this.isCatchingUp && this.live.indexer.flow?.isPutOff)
      this.catchUpInBackground().catch((error) => this.reportFailure(error));
    if (!this.live.isUntidy) return;
    this.idleHeap.shrinkSoon();
    this.announceNotices();
    void this.inTurn(async () => {
      await nextTurn();
      if (!this.closing.signal.aborted) this.live.tidy();
    }).catch((error) => this.reportFailure(error));
  }

  /** The long part runs outside any turn, so that requests are answered meanwhile. */
  private async catchUpInBackground(): Promise<void> {
    const { indexer } = this.live;
    const { signal } = this.closing;
    this.isCatchingUp = true;
    try {
      // An edit throws away what has been solved, so in a run of them each try waits longer.
      for (let waitMs = SETTLE_MS; indexer.flow?.isPutOff; waitMs = Math.min(2 * waitMs, MAX_FLOW_WAIT_MS)) {
        await sleep(waitMs, undefined, { signal, ref: false });
        const { preparing } = await this.inTurn(async () => ({ preparing: indexer.flow?.prepare(signal, () => this.giveWay()) }));
        if ((await preparing) && !this.isIndexDeleted()) await this.inTurn(() => this.live.catchUp());
      }
    } finally {
      this.isCatchingUp = false;
    }
  }

  /** A request takes several turns of the thread, and would wait in each. */
  private async giveWay(): Promise<void> {
    await nextTurn();
    while (this.requests.size) await sleep(IDLE_MS, undefined, { ref: false });
  }

  private async settleIn(): Promise<void> {
    await this.turn;
    await sleep(IDLE_MS, undefined, { signal: this.closing.signal, ref: false });
    keepHeapTight();
    await this.giveWay();
    if (!this.closing.signal.aborted) await this.history.refresh();
  }

  private refreshWhenSettled(): void {
    if (this.closing.signal.aborted) return;
    if (!this.settleTimer) this.unsettledSince = performance.now();
    else if (performance.now() - this.unsettledSince > MAX_SETTLE_MS) return;
    clearTimeout(this.settleTimer);
    this.settleTimer = setTimeout(() => this.refreshInBackground(), SETTLE_MS);
  }

  private refreshInBackground(): void {
    this.settleTimer = undefined;
    // Someone may be deleting the whole workspace, and nothing must be put back into it.
    if (this.isIndexDeleted()) return;
    const since = performance.now();
    this.inTurn(() => this.refresh(since, false)).catch((error) => this.reportFailure(error));
  }

  /** The next request tries again, and gets the error itself if it lasts. */
  private reportFailure(error: unknown): void {
    if (!this.closing.signal.aborted) this.post({ kind: "notice", text: `An update failed: ${messageOf(error)}` });
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(step);
    this.turn = result.catch(() => {});
    return result;
  }

  private asReader<Result>(running: Promise<Result>): Promise<Result> {
    const leave = (): boolean => this.readers.delete(running);
    this.readers.add(running);
    running.then(leave, leave);
    return running;
  }

  private reportProgress(progress: Progress): void {
    if (performance.now() - this.progressAt < PROGRESS_INTERVAL_MS || progress.phase === "ready") return;
    this.progressAt = performance.now();
    this.isReportingProgress = true;
    this.post({ kind: "progress", progress });
  }

  /** Returns whether clients had been told of any. */
  private endProgress(): boolean {
    const wasReporting = this.isReportingProgress;
    this.isReportingProgress = false;
    if (wasReporting) this.post({ kind: "progress", progress: null });
    return wasReporting;
  }

  private announceNotices(): void {
    for (const text of [...this.notices, ...this.live.notices]) {
      if (!this.announced.has(text)) this.post({ kind: "notice", text });
      this.announced.add(text);
    }
  }
}
