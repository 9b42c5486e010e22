// The limits of parsing. They lie well above what people write, and bound what a freak file can cost.

/** A file that cannot be parsed within the limits. The message is the reason to give for skipping it. */
export class ParseLimitError extends Error {
  override readonly name: string = "ParseLimitError";
}

/** The parser broke down. A machine that is short of memory may be the cause, so another try may succeed. */
export class ParserFailure extends ParseLimitError {}

/** The parser used up its processor time. */
export class ParserTimeout extends ParseLimitError {}

/** Extractors recurse, and this many levels fit the stack. A chain of `else if` or `+` takes a level for each link. */
export const MAX_DEPTH = 2500;

/** Of processor time. Parsing takes about a third of a second per megabyte; the rest is room for errors and slow machines. */
export function workLimitMs(source: string): number {
  return 10_000 + source.length / 200;
}

export function nestedTooDeeply(): ParseLimitError {
  return new ParseLimitError(`nested too deeply (the limit is ${MAX_DEPTH} levels of syntax)`);
}
