// With nothing to go by but the graph: the signatures of the symbols that the rest of the repository depends on most.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { Searchable } from "../search/searchable.js";
import { clip, count } from "../text.js";
import { symbolRow } from "../../graph/rows.js";
import { isAside } from "../search/priors.js";
import { bestOf } from "../search/best-of.js";
import { countTokens } from "../tokens.js";
import { type ContextAnswer, type ContextItem, renderContext } from "./answer.js";

/** Each further symbol of a file is worth this much of the one before, so that the map covers ground. */
const SAME_FILE_DECAY = 0.75;
const LEAST_TOKENS_PER_ROW = 6;
const MAX_SIGNATURE_CHARACTERS = 110;

export function mapRepository(workspace: Searchable, budget: number): ContextAnswer {
  const { graph } = workspace;
  const ranked = centralSymbols(workspace, Math.ceil(budget / LEAST_TOKENS_PER_ROW));
  const rows = ranked.map((symbol): ContextItem => {
    const { line, endLine, signature, kind, name } = graph.symbol(symbol);
    const container = graph.container(symbol);
    const owner = container >= 0 && TYPE_KINDS.has(graph.kind(container)) ? graph.name(container) : "";
    const text = clip(signature || `${kind} ${name}`, MAX_SIGNATURE_CHARACTERS);
    const source = `${line}\t${owner && !text.includes(owner) ? `${owner}: ` : ""}${text}`;
    return { ...symbolRow(graph, symbol), end_line: endLine, form: "signature", source };
  });
  const answerWith = (length: number): ContextAnswer => {
    const chosen = rows.slice(0, length);
    const files = [...new Set(chosen.map((row) => row.file))];
    const items = files.flatMap((file) => chosen.filter((row) => row.file === file).sort((a, b) => a.line - b.line));
    const heading = `${length} of ${count(graph.symbolCount, "symbol")} in ${files.length} of ${count(graph.files().length, "file")}, most central first; give a task for source`;
    const answer = { remarks: [heading], calls: [], items, omitted: [], notes: [] };
    return { ...answer, tokens: countTokens(renderContext(answer)) };
  };
  let best = answerWith(0);
  for (let low = 1, high = rows.length; low <= high;) {
    const middle = (low + high) >>> 1;
    const answer = answerWith(middle);
    if (answer.tokens > budget) high = middle - 1;
    else [best, low] = [answer, middle + 1];
  }
  return best;
}

function centralSymbols({ graph, ranks }: Searchable, most: number): SymbolRef[] {
  const fileRanks = new Map(
    graph.files().map((file) => [file.symbols[0], ranks.of(file.symbols[0]) * (file.isTest || isAside(file) ? 0.01 : 1)]),
  );
  const scores = new Map<SymbolRef, number>();
  for (const { symbol: fileSymbol } of bestOf(graph, fileRanks, most)) {
    const file = graph.fileOf(fileSymbol);
    const own = [...file.symbols].filter((symbol) => {
      const kind = graph.kind(symbol);
      const isHidden = graph.modifiers(symbol) & (Modifier.local | Modifier.private | Modifier.test);
      return (
        (TYPE_KINDS.has(kind) || CALLABLE_KINDS.has(kind) || kind === "route") &&
        !isHidden &&
        graph.mainDeclaration(symbol) === symbol
      );
    });
    const standing = file.isTest || isAside(file) ? 0.01 : 1;
    // Rank alone would favour the small helper that one central function calls.
    const worths = own.map((symbol) => [symbol, (ranks.of(symbol) * countUses(graph, symbol)) ** 0.25]);
    worths.sort((a, b) => b[1] - a[1]);
    worths.forEach(([symbol, worth], place) => scores.set(symbol, standing * worth * SAME_FILE_DECAY ** place));
  }
  return bestOf(graph, scores, most).map((hit) => hit.symbol);
}

/** By the product itself, and at least 1. */
function countUses(graph: Graph, symbol: SymbolRef): number {
  let uses = 0;
  graph.forEachIncoming(symbol, (other, kind) => kind !== "import" && !graph.isTest(other) && uses++);
  return Math.max(uses, 1);
}
