import { RequestError } from "../base/errors.js";

/** `invalid` is wrong Cypher, `unsupported` is right Cypher that is refused, and `internal` is SQL that DuckDB could not run. */
export type FailureReason = "invalid" | "unsupported" | "limit" | "internal";

export class CypherError extends RequestError {
  override readonly name: string = "CypherError";
  constructor(
    readonly reason: FailureReason,
    message: string,
    /** An offset into the query. */
    readonly at?: number,
  ) {
    super(message);
  }
}

export function invalid(message: string, at?: number): CypherError {
  return new CypherError("invalid", message, at);
}

export function unsupported(what: string, at: number, advice = ""): CypherError {
  return new CypherError("unsupported", `${what} is not supported. ${advice}`.trim(), at);
}

export function overLimit(message: string, at?: number): CypherError {
  return new CypherError("limit", message, at);
}

const EXCERPT_LENGTH = 30;

/** The same error, with its line, its column and the text there in the message. */
export function locate(error: CypherError, query: string): CypherError {
  if (error.at === undefined) return error;
  const lines = query.slice(0, error.at).split("\n");
  const excerpt = query.slice(error.at, error.at + EXCERPT_LENGTH).split("\n")[0];
  const place = `Line ${lines.length}, column ${lines[lines.length - 1].length + 1}${excerpt ? `, at \`${excerpt}\`` : ""}`;
  return new CypherError(error.reason, `${place}: ${error.message}`, error.at);
}
