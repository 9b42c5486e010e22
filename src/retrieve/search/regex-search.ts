// Finds the source lines that match a regular expression, within a time limit that holds whatever the expression does.
import { setImmediate } from "node:timers/promises";
import vm from "node:vm";
import { messageOf, RequestError, UsageError } from "../../base/errors.js";
import type { GraphFile, SymbolRef } from "../../graph/graph.js";
import type { WorkspaceView } from "../view.js";
import type { Filter } from "./filter.js";

export interface LineMatch {
  readonly symbol: SymbolRef;
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export interface LineMatches {
  /** The first `wanted`: the product's files, then tests, each by path and line. */
  readonly matches: readonly LineMatch[];
  readonly total: number;
  /** The files that there was no time for. */
  readonly unsearched: number;
}

export interface TimeLimits {
  /** For one batch of lines. An ordinary expression needs milliseconds. */
  readonly batchMs: number;
  readonly totalMs: number;
}

const TIME_LIMITS: TimeLimits = { batchMs: 2000, totalMs: 15_000 };
const LINES_PER_BATCH = 20_000;

// Only a script's timeout can stop the engine in the middle of one match.
const runTask = new vm.Script("task()");
let sandbox: vm.Context | undefined;

export async function findLines(
  workspace: Pick<WorkspaceView, "graph" | "lines">,
  source: string,
  filter: Filter,
  wanted: number,
  signal: AbortSignal,
  limits: TimeLimits = TIME_LIMITS,
): Promise<LineMatches> {
  const expression = compile(source);
  const files = [...filter.files].sort((a, b) => Number(a.isTest) - Number(b.isTest));
  const deadline = performance.now() + limits.totalMs;
  const matches: LineMatch[] = [];
  let total = 0;
  let next = 0;
  while (next < files.length) {
    const batch: [GraphFile, readonly string[]][] = [];
    for (let size = 0; size < LINES_PER_BATCH && next < files.length; size += batch.at(-1)![1].length) {
      batch.push([files[next], workspace.lines(files[next++].path)]);
    }
    for (const [file, line, column, text] of matchBatch(expression, batch, limits.batchMs)) {
      const symbol = filter.accepts || total < wanted ? workspace.graph.symbolAt(file, line) : -1;
      if (filter.accepts && !filter.accepts(symbol)) continue;
      if (total++ < wanted) matches.push({ symbol, line, column, text });
    }
    await setImmediate();
    signal.throwIfAborted();
    if (performance.now() > deadline) break;
  }
  return { matches, total, unsearched: files.length - next };
}

function compile(source: string): RegExp {
  const ignoresCase = source.startsWith("(?i)");
  try {
    return new RegExp(source.slice(ignoresCase ? 4 : 0), (ignoresCase ? "i" : "") + (/\\[pPu]\{/.test(source) ? "u" : ""));
  } catch (error) {
    throw new UsageError(`query: ${messageOf(error)}. Put a backslash before each character that stands for itself.`);
  }
}

type Found = [file: GraphFile, line: number, column: number, text: string];

function matchBatch(expression: RegExp, batch: readonly [GraphFile, readonly string[]][], timeout: number): Found[] {
  const found: Found[] = [];
  let current = batch[0][0];
  sandbox ??= vm.createContext();
  sandbox.task = (): void => {
    for (const [file, lines] of batch) {
      current = file;
      for (let i = 0; i < lines.length; i++) {
        const at = lines[i].search(expression);
        if (at >= 0) found.push([file, i + 1, at + 1, lines[i]]);
      }
    }
  };
  try {
    runTask.runInContext(sandbox, { timeout });
    return found;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new RequestError(
      `The regular expression ran past its time limit of ${timeout / 1000} s in ${current.path}. ` +
        "Avoid nested repetition such as (a+)+, or narrow the search with path.",
    );
  } finally {
    sandbox.task = undefined;
  }
}
