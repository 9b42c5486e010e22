/** A request that cannot be answered. Its message names the input and the next step, and is shown as it is. */
export class RequestError extends Error {
  override readonly name: string = "RequestError";
}

/** A wrong argument or flag. The command line exits with 2. */
export class UsageError extends RequestError {
  override readonly name: string = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
