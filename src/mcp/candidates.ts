// The answer that any tool gives when a name fits several symbols.
import type { Graph } from "../graph/graph.js";
import type { AmbiguousSymbol } from "../retrieve/naming/resolve.js";
import { takePage } from "../retrieve/page.js";
import { symbolRow, type SymbolRow } from "../graph/rows.js";
import { clip, joinLines } from "../retrieve/text.js";

type Candidate = SymbolRow & { readonly signature: string; readonly is_test: boolean };

export interface Candidates {
  readonly ambiguous: string;
  readonly candidates: readonly Candidate[];
  readonly total: number;
}

/** The likeliest come first, and whoever does not see theirs is better served by a longer name than by a longer list. */
const CANDIDATE_TOKENS = 600;

export function describeCandidates(graph: Graph, { written, candidates }: AmbiguousSymbol): Candidates {
  const toRow = (symbol: number): Candidate => ({
    ...symbolRow(graph, symbol),
    signature: graph.symbol(symbol).signature,
    is_test: graph.isTest(symbol),
  });
  return {
    ambiguous: written,
    candidates: takePage(candidates, {}, toRow, candidateLine, CANDIDATE_TOKENS),
    total: candidates.length,
  };
}

export function renderCandidates({ ambiguous, candidates, total }: Candidates): string {
  return joinLines(
    `"${ambiguous}" names ${total} symbols; ask again with one of these ids:`,
    candidates.map((row, index) => candidateLine(row, candidates[index - 1])),
    candidates.length < total &&
      `shows ${candidates.length} of ${total}, most used first; add the container or path to the name, or list all with search_code mode "name"`,
  );
}

function candidateLine(row: Candidate, previous?: Candidate): string {
  const signature = row.signature === previous?.signature ? "" : clip(row.signature, 80);
  return `${row.id}  ${row.kind} :${row.line}${row.is_test ? " [test]" : ""}  ${signature}`.trimEnd();
}
