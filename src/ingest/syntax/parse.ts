// Parses text into flat trees, loading grammars on demand. No file can spoil the parser for the next one.
import { messageOf } from "../../base/errors.js";
import { WorkLimit } from "../../base/work-limit.js";
import { ParseLimitError, ParserFailure, ParserTimeout, workLimitMs } from "./limits.js";
import { repair } from "./repair.js";
import { Runtime } from "./runtime.js";
import type { SyntaxTree } from "./tree.js";

export { ParseLimitError };

/** WebAssembly memory never shrinks, so a runtime that a huge file has swollen is replaced. */
const MAX_KEPT_MEMORY_BYTES = 256 * 2 ** 20;

export interface ParseOptions {
  readonly workLimitMs?: number;
  /** False leaves an unclosed bracket or string as the grammar reads it. */
  readonly repair?: boolean;
}

let current: Promise<Runtime> | undefined;

export type Parser = (source: string, options?: ParseOptions) => SyntaxTree;

/** Parses `source` with the grammar of that name in dist/grammars. Throws ParseLimitError for a file to skip. */
export function parse(grammarName: string, source: string, options?: ParseOptions): Promise<SyntaxTree> {
  return withParser(grammarName, (parser) => parser(source, options));
}

/** For a job that parses many pieces. It must let the parser's errors through, and not keep the parser. */
export async function withParser<Result>(grammarName: string, job: (parser: Parser) => Result): Promise<Result> {
  const started = (current ??= Runtime.start());
  const runtime = await started;
  const grammar = await runtime.grammar(grammarName);
  if (current !== started) return withParser(grammarName, job);
  let isDamaged = false;
  const parser: Parser = (source, options = {}) => {
    const limit = new WorkLimit(options.workLimitMs ?? workLimitMs(source));
    const parseWithinLimit = (text: string): SyntaxTree | null => runtime.parse(grammar, text, limit);
    try {
      const tree = parseWithinLimit(source);
      if (!tree) throw tookTooLong(limit);
      return tree.errors.length && options.repair !== false ? repair(tree, parseWithinLimit) : tree;
    } catch (error) {
      if (error instanceof ParseLimitError) throw error;
      isDamaged = true;
      throw new ParserFailure(`the parser ran out of memory or failed (${messageOf(error).split(".")[0]})`, { cause: error });
    }
  };
  try {
    return job(parser);
  } finally {
    if (isDamaged || runtime.memoryBytes > MAX_KEPT_MEMORY_BYTES) {
      current = undefined;
      runtime.close();
    }
  }
}

/** For a thread that is done with parsing. */
export function releaseParsers(): void {
  void current?.then((runtime) => runtime.close());
  current = undefined;
}

function tookTooLong({ limitMs }: WorkLimit): ParseLimitError {
  return new ParserTimeout(`took too long to parse (the limit for its size is ${Math.ceil(limitMs / 1000)} s of processor time)`);
}
