// What a tool may know of an open workspace. It matches the disk when the tool starts, and holds still while it runs.
import type { Root } from "../base/paths.js";
import type { Settings } from "../config/settings.js";
import type { Graph, GraphFile } from "../graph/graph.js";
import type { SkippedFile } from "../ingest/files/discover.js";
import type { Language } from "../ingest/bind/language.js";
import type { RevisionBase } from "../ingest/pipeline/revision.js";
import type { Notes } from "./note.js";
import type { History } from "./search/history/history.js";
import type { Ranks } from "../rank/pagerank.js";
import type { SearchIndex } from "../text/search-index.js";
import type { SqlReader } from "../store/sql-tables.js";

export interface WorkspaceView {
  readonly root: Root;
  readonly settings: Settings;
  /** Only `status` runs while the index is not ready, and it must not read the graph then. */
  readonly graph: Graph;
  readonly search: SearchIndex;
  readonly ranks: Ranks;
  readonly notes: Notes;
  /** The index's tables. A read waits until they match the graph and the notes. */
  readonly sql: SqlReader;
  /** The data folder's part that may be deleted at any time. */
  readonly cacheFolder: string;
  /** The text of an indexed file, split into lines. Throws RequestError for any other path. */
  lines(path: string): readonly string[];
  /** Past commits, for ranking. Undefined where there are none, and while they have yet to be read. */
  history?(): History | undefined;
  languageOf(file: GraphFile): Pick<Language, "family" | "conventions">;
  /** The source files that could not be parsed at all, with their words. */
  skippedSources(): readonly SkippedSource[];
  /** Why a path is not indexed, when a rule says so: "ignored by .gitignore". */
  whyLeftOut(path: string): string | undefined;
  /** What it takes to bind the workspace with other texts in some files. */
  revisionBase(): RevisionBase;
  /** Whether the links that flow gives are still those from before the last edit. */
  isFlowBehind?(): boolean;
  status(): WorkspaceStatus;
}

export interface SkippedSource {
  readonly file: string;
  /** The first line of each word. */
  readonly words: ReadonlyMap<string, number>;
}

export interface Progress {
  readonly phase: string;
  readonly done: number;
  /** 0 while it is unknown. */
  readonly total: number;
}

export interface WorkspaceStatus {
  readonly ready: boolean;
  /** How far indexing has come, while it is not ready. */
  readonly progress?: Progress;
  readonly skipped: readonly SkippedFile[];
  /** The folders that a rule leaves out on purpose. */
  readonly leftOut: readonly SkippedFile[];
  /** Sentences for the user: a rebuilt index, a restarted engine, a note file that cannot be read. */
  readonly notices: readonly string[];
  /** `watching`, or `checking the disk before each answer` with the reason. */
  readonly freshness: string;
  readonly indexFolder: string;
  readonly notesFolder: string;
  /** The process that holds the index and answers for all the others. */
  readonly ownerPid: number;
}
