// The messages between a client and the engine. They are the same over a thread's port and over the socket.
import { messageOf, RequestError, UsageError } from "../base/errors.js";
import type { DataFolders } from "../config/folders.js";
import type { Settings } from "../config/settings.js";
import type { Progress } from "../retrieve/view.js";
import type { IndexSummary } from "./workspace.js";

/** Raised with any change to these messages. Processes that differ in it do not share an index. */
export const PROTOCOL_VERSION = 1;

export type Task =
  | { readonly kind: "call"; readonly tool: string; readonly args: unknown; readonly client?: Record<string, unknown> }
  /** The engine writes the export to a file and answers with its path, so that a slow reader holds up no one else. */
  | { readonly kind: "export"; readonly request: object }
  | { readonly kind: "index" };

export type Request = Task & {
  /** Random, and the same for every retry. */
  readonly id: string;
  /** The caller does not trust watchers. */
  readonly checkDisk: boolean;
  /** How long ago it was made, if it had to wait for an owner. A look at the disk that began since then will do. */
  readonly ageMs?: number;
};

export type ClientMessage = Request | { readonly kind: "cancel"; readonly id: string };

export type Outcome =
  | { readonly kind: "result"; readonly id: string; readonly value: string | IndexSummary }
  | { readonly kind: "error"; readonly id: string; readonly error: PlainError };

export type OwnerMessage =
  | Outcome
  /** Null once the index is ready. */
  | { readonly kind: "progress"; readonly progress: Progress | null }
  /** The index is ready, and this one request waits for it to be written. */
  | { readonly kind: "storing"; readonly id: string }
  | { readonly kind: "notice"; readonly text: string };

export interface EngineSetup {
  readonly settings: Settings;
  readonly folders: DataFolders;
  readonly oneShot: boolean;
}

export interface EngineStart extends EngineSetup {
  /** That of the first `own` command. */
  readonly firstFolder: string;
}

/** The host dates it by `performance.now()`, which threads share, since a busy engine reads its messages late. */
export type DatedRequest = Request & { readonly madeAt: number };

export type EngineCommand =
  | DatedRequest
  | Exclude<ClientMessage, Request>
  | { readonly kind: "own"; readonly folder: string; readonly notices: readonly string[] }
  | { readonly kind: "notice"; readonly text: string }
  | { readonly kind: "close" };

export type EngineEvent =
  | OwnerMessage
  | { readonly kind: "elected"; readonly won: boolean }
  | { readonly kind: "failed"; readonly error: PlainError }
  /** The index is gone from the disk, and the request was not run. */
  | { readonly kind: "deleted" }
  /** A sign of life while closing. */
  | { readonly kind: "closing" };

/** A client's line to the owner of the index. */
export interface Link {
  readonly ownerPid: number;
  send(message: ClientMessage): void;
  close(): Promise<void>;
}

export interface LinkListener {
  onMessage(message: OwnerMessage): void;
  /** The owner has gone. `crash` is set when it was this process's engine that died. */
  onLost(crash?: string): void;
}

export interface PlainError {
  readonly type: "usage" | "request" | "internal";
  readonly message: string;
  readonly stack?: string;
}

export function toPlainError(error: unknown): PlainError {
  const message = messageOf(error);
  if (error instanceof RequestError) return { type: error instanceof UsageError ? "usage" : "request", message };
  return { type: "internal", message, stack: error instanceof Error ? error.stack : undefined };
}

export function fromPlainError({ type, message, stack }: PlainError): Error {
  if (type === "internal") return Object.assign(new Error(message), stack ? { stack } : {});
  return type === "usage" ? new UsageError(message) : new RequestError(message);
}
