// Keeps what is derived from the graph, the search index and the ranks, in step with it and stored beside it.
import { messageOf } from "../../base/errors.js";
import type { GraphChange } from "../../graph/graph.js";
import { Ranks } from "../../rank/pagerank.js";
import { SearchIndex } from "../../text/search-index.js";
import { DamagedIndexError } from "../../store/location.js";
import { deletePaged, openPaged, putPaged } from "../../store/paged-blob.js";
import type { Store } from "../../store/store.js";

const SEARCH = "search:";
const RANKS = "ranks";
/** An update waits for new ranks only when it changes this many files, and this share of them. */
const MANY_FILES = 20;
const LARGE_SHARE = 0.1;
/** A command that runs once never gets to catch up in the background, so a start ranks when that is quick or overdue. */
const QUICK_REFERENCES = 50_000;
const OVERDUE_SHARE = 0.02;

export class Derived {
  readonly search: SearchIndex;
  readonly ranks: Ranks;
  private isSearchUnsaved = false;

  /** If `isRestored`, takes its own from the store, if the graph holds any file. `unrankedFiles` have changed since the ranks were made. */
  constructor(
    private readonly store: Store,
    isRestored: boolean = false,
    public unrankedFiles: number = 0,
  ) {
    const { graph, blobs } = store;
    const names = isRestored && graph.fileCount ? blobs.names(SEARCH) : undefined;
    const ranks = names && blobs.get(RANKS);
    try {
      this.search = names
        ? SearchIndex.load(graph, new Map(names.map((name) => [name.slice(SEARCH.length), openPaged(blobs, name)])))
        : new SearchIndex(graph);
      this.ranks = ranks ? Ranks.load(graph, ranks) : new Ranks(graph);
    } catch (error) {
      throw error instanceof DamagedIndexError ? error : new DamagedIndexError(messageOf(error));
    }
    store.tables.followRanks(this.ranks);
    if (!ranks) this.unrankedFiles = graph.fileCount;
  }

  /** Must run before the graph is committed. */
  noteChange({ files }: GraphChange): void {
    const count = files.added.length + files.changed.length + files.removed.length;
    this.isSearchUnsaved ||= count > 0;
    this.unrankedFiles += count;
  }

  async catchUp({ files }: GraphChange, isStart: boolean): Promise<void> {
    const { graph } = this.store;
    if (this.ranks.isCurrent) return;
    const count = files.added.length + files.changed.length + files.removed.length;
    const mustWait = isStart
      ? graph.referenceCount < QUICK_REFERENCES || this.unrankedFiles > graph.fileCount * OVERDUE_SHARE
      : count > Math.max(MANY_FILES, graph.fileCount * LARGE_SHARE);
    if (!mustWait) return this.ranks.catchUp(() => this.saveRanks());
    // A run in the background that this update cut across may fail. The second try is on a graph that holds still.
    await this.ranks.refresh().catch(() => this.ranks.refresh());
    this.saveRanks();
  }

  dropDeadWords(): void {
    this.search.dropDeadWords();
    this.isSearchUnsaved = true;
  }

  /** For a file whose symbols have changed though its text has not. */
  setTerms(path: string, terms: Uint8Array): void {
    this.search.set(path, terms);
    this.isSearchUnsaved = true;
  }

  saveSearch(): void {
    if (!this.isSearchUnsaved) return;
    this.isSearchUnsaved = false;
    const { blobs } = this.store;
    const stored = new Set(blobs.names(SEARCH));
    for (const [name, bytes] of this.search.save()) if (!stored.delete(SEARCH + name)) putPaged(blobs, SEARCH + name, bytes);
    for (const name of stored) deletePaged(blobs, name);
  }

  private saveRanks(): void {
    if (!this.ranks.isCurrent) return this.ranks.catchUp(() => this.saveRanks());
    this.unrankedFiles = 0;
    this.store.blobs.put(RANKS, this.ranks.save());
    this.store.writeSoon();
  }
}
