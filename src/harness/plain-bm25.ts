// The baseline: textbook BM25 over the text of each function, with identifiers split and nothing else.
import type { GraphSymbol } from "../graph/graph.js";
import { CALLABLE_KINDS } from "../graph/vocabulary.js";
import { numberedLines } from "../retrieve/text.js";
import type { ContextSource } from "../retrieve/context/build-context.js";
import { splitWords } from "../text/words.js";
import { countTokens } from "../retrieve/tokens.js";
import type { System } from "./system.js";

const K1 = 1.2;
const B = 0.75;
const MAX_PACKED = 60;

export function plainBm25(workspace: ContextSource): System {
  const { graph } = workspace;
  const linesOf = (symbol: GraphSymbol): string[] => workspace.lines(symbol.file).slice(symbol.startLine - 1, symbol.endLine);
  const functions = graph.files().flatMap((file) => [...file.symbols].filter((symbol) => CALLABLE_KINDS.has(graph.kind(symbol))));
  const counts = new Map<string, Map<number, number>>();
  const lengths = functions.map((symbol, document) => {
    const words = splitWords(linesOf(graph.symbol(symbol)).join("\n"));
    for (const word of words) {
      const inDocuments = counts.get(word) ?? counts.set(word, new Map()).get(word)!;
      inDocuments.set(document, (inDocuments.get(document) ?? 0) + 1);
    }
    return words.length;
  });
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;

  const search = (query: string, limit: number): GraphSymbol[] => {
    const scores = new Map<number, number>();
    for (const word of new Set(splitWords(query))) {
      const inDocuments = counts.get(word) ?? new Map<number, number>();
      const rarity = Math.log(1 + (functions.length - inDocuments.size + 0.5) / (inDocuments.size + 0.5));
      for (const [document, count] of inDocuments) {
        const score = (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * lengths[document]) / usualLength));
        scores.set(document, (scores.get(document) ?? 0) + score);
      }
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .map(([document]) => graph.symbol(functions[document]));
  };
  const context = (task: string, budget: number): string => {
    let text = "";
    let left = budget;
    for (const symbol of search(task, MAX_PACKED)) {
      const block = `${symbol.file}\n${numberedLines(linesOf(symbol), symbol.startLine).join("\n")}\n`;
      const cost = countTokens(block);
      if (cost <= left) [text, left] = [text + block, left - cost];
    }
    return text;
  };
  return { name: "plain BM25", search, context };
}
