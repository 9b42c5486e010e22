// An open workspace, as the server, the command line and the library use it. This side loads nothing heavy: the index
// lives in a worker thread, of this process or of whichever process came first.
import type { Settings } from "../config/settings.js";
import type { Progress, WorkspaceView } from "../retrieve/view.js";

export interface Workspace {
  readonly settings: Settings;
  /** Runs a tool on the workspace as it is on disk now. Rejects with RequestError or UsageError for a bad request. */
  call(tool: string, args: Record<string, unknown>, options?: CallOptions): Promise<string>;
  /** Resolves once the index matches the disk and is stored. */
  index(options?: CallOptions): Promise<IndexSummary>;
  /** Runs an export. The next chunk comes only after `write` has settled. */
  export(request: object, write: (chunk: string) => void | Promise<void>, options?: CallOptions): Promise<void>;
  /** Stores what is pending and hands the index on to any process that shares it. */
  close(): Promise<void>;
}

export interface OpenOptions {
  /** Set by a command that asks once and exits: it starts no watcher. */
  readonly oneShot?: boolean;
  /** Gets each notice once, for stderr. */
  readonly onNotice?: (notice: string) => void;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** Called while the request waits for indexing. */
  readonly onProgress?: (progress: Progress) => void;
  /** After waiting this long for indexing, the request fails with how far it has come. No limit by default. */
  readonly patienceMs?: number;
  /** Plain data about the caller, which reaches the tool as `call.client`. */
  readonly client?: Record<string, unknown>;
}

export interface IndexSummary {
  readonly files: number;
  readonly symbols: number;
  readonly references: number;
  readonly skipped: number;
  /** The files that were parsed since the index was opened or last summed up. */
  readonly parsed: number;
  readonly indexFolder: string;
}

export interface ToolCall {
  /** The same for every retry of one call, so that a write can be made once. */
  readonly id: string;
  readonly signal: AbortSignal;
  /** Plain data about the caller. `audit` is set when it was started with `--audit`. */
  readonly client?: Readonly<Record<string, unknown>>;
}

/** Runs a tool by name, from raw arguments to the final text. Throws UsageError or RequestError for a bad request. */
export interface ToolRunner {
  (view: WorkspaceView, name: string, args: unknown, call: ToolCall): Promise<string>;
  /** Whether a tool must wait for the work that an update has put off. */
  isThorough?(name: string): boolean;
}
