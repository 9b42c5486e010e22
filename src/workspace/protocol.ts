// The messages between a client and the engine. They are the same over a thread's port and over the socket.
import { messageOf, RequestError, UsageError } from "../errors.js";
import type { IndexSummary, Progress } from "./workspace.js";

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
