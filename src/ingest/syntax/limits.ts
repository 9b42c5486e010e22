// The limits of parsing. They lie well above what people write, and bound what a freak file can cost.

/** A file that cannot be parsed within the limits. The message is the reason to give for skipping it. */
export class ParseLimitError extends Error {
  override readonly name: string = "ParseLimitError";
}

/** Extractors recurse, and this many levels fit the stack. A chain of `else if` or `+` takes a level for each link. */
export const MAX_DEPTH = 2500;

/** Parsing takes about a third of a second per megabyte; the rest is room for a busy machine. */
export function timeLimitMs(source: string): number {
  return 10_000 + source.length / 200;
}

export function nestedTooDeeply(): ParseLimitError {
  return new ParseLimitError(`nested too deeply (the limit is ${MAX_DEPTH} levels of syntax)`);
}
