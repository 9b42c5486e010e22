// Answers a search in any of its modes.
import { type Graph, type GraphSymbol, NO_SYMBOL } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import { clip, count, underFile } from "../text.js";
import type { Note } from "../note.js";
import type { WorkspaceView } from "../view.js";
import { nearest } from "../../base/nearest.js";
import { type Paging, takePage } from "../page.js";
import { symbolRow } from "../../graph/rows.js";
import { summaryOf } from "./doc-summary.js";
import { type Filter, filterOf, type FilterRequest } from "./filter.js";
import { type Hit, hitText, lineText, type SearchAnswer } from "./hits.js";
import { LineScorer } from "./line-scores.js";
import { findByName } from "./name-search.js";
import type { RankedSymbol } from "./best-of.js";
import { rankQuery } from "./rank-query.js";
import { isReport } from "./report/read-report.js";
import { findLines } from "./regex-search.js";

export interface SearchRequest extends FilterRequest, Paging {
  readonly query: string;
  readonly mode?: "auto" | "name" | "regex";
  readonly explain?: boolean;
}

/** A ranked list is read from the top, so it stops well before the token budget does. */
const DEFAULT_RANKED_HITS = 10;
const HITS_FOR_KNOWN_NAME = 5;
/** More rows than fit in any answer. */
const MAX_PAGE = 3000;
const MAX_NOTES = 3;
const MAX_QUOTED_CHARACTERS = 140;
const MAX_SCANNED_LINES = 300;
/** Further down, a type's lines are those of its members. */
const MAX_TYPE_LINES = 60;
const NAME_PATTERN = /^(?=.*(?:\*|\?.))[\p{L}\p{N}_$.:*?-]+$/u;
const LOOKS_LIKE_REGEX = /\\[bdsw.(]|\.[*+]|^\^|\w\|\w/;

export async function searchCode(workspace: WorkspaceView, request: SearchRequest, signal: AbortSignal): Promise<SearchAnswer> {
  const filter = filterOf(workspace, request);
  const { query, mode = "auto" } = request;
  if (mode === "regex") return searchLines(workspace, request, filter, signal);
  if (mode === "name") return searchNames(workspace, request, filter);
  const byPattern = NAME_PATTERN.test(query) ? searchNames(workspace, request, filter) : undefined;
  return byPattern?.total ? byPattern : searchRanked(workspace, request, filter);
}

function searchRanked(workspace: WorkspaceView, request: SearchRequest, filter: Filter): SearchAnswer {
  const { graph } = workspace;
  const { query, offset = 0 } = request;
  const { question, worths, total, best } = rankQuery(workspace, query, filter);
  const definitions = best(DEFAULT_RANKED_HITS).filter((hit) => hit.parts.definition).length;
  const usualCount = definitions && !offset ? Math.max(definitions, HITS_FOR_KNOWN_NAME) : DEFAULT_RANKED_HITS;
  const ranked = best(offset + Math.min(request.limit ?? usualCount, MAX_PAGE));
  const scorer = new LineScorer(worths);
  const toHit = (found: RankedSymbol): Hit => {
    const hit = hitOf(graph, found, request);
    const match = found.parts.definition ? undefined : bestLine(workspace, graph.symbol(found.symbol), hit, scorer);
    return match ? { ...hit, match } : hit;
  };
  const results = takePage(ranked, request, toHit, pageText(hitText));
  const notes = offset ? [] : notesFor(workspace, query, ranked.slice(0, results.length), filter);
  const within = filter.accepts ? " within the filters" : "";
  let remark: string | undefined;
  if (LOOKS_LIKE_REGEX.test(query) && !isReport(query))
    remark = 'This was read as words. For a regular expression, pass mode "regex".';
  else if (total === 0)
    remark = `No code matches "${clip(query, 80)}"${within}. Try other words, or mode "regex" for exact text.`;
  else if (question.name && question.mentions.length > 0 && !ranked[0].parts.definition) {
    remark = `No symbol${within} is named ${query}. These have similar names, or use it:`;
  }
  return { mode: question.name ? "name" : "question", results, total, notes, remark };
}

function searchNames(workspace: WorkspaceView, request: SearchRequest, filter: Filter): SearchAnswer {
  const { graph } = workspace;
  const { query, offset = 0, limit = MAX_PAGE } = request;
  const { total, best } = findByName(workspace, query, filter.accepts);
  const ranked = best(offset + Math.min(limit, MAX_PAGE));
  const results = takePage(ranked, request, (found) => hitOf(graph, found, request), pageText(hitText));
  const notes = workspace.notes.on(ranked.slice(offset, offset + results.length).map((hit) => hit.symbol)).slice(0, MAX_NOTES);
  if (total > 0) return { mode: "name", results, total, notes };
  const near = request.mode === "name" ? nearest(query.replace(/[*?]/g, ""), graph.names(), 5) : [];
  const hint = near.length ? `Nearest: ${near.join(", ")}.` : "Use * for any text, or mode auto for words.";
  return {
    mode: "name",
    results,
    total,
    notes,
    remark: `No name matches "${clip(query, 80)}"${filter.accepts ? " within the filters" : ""}. ${hint}`,
  };
}

async function searchLines(
  workspace: WorkspaceView,
  request: SearchRequest,
  filter: Filter,
  signal: AbortSignal,
): Promise<SearchAnswer> {
  const { graph } = workspace;
  const wanted = (request.offset ?? 0) + Math.min(request.limit ?? MAX_PAGE, MAX_PAGE);
  const { matches, total, unsearched } = await findLines(workspace, request.query, filter, wanted, signal);
  const toHit = ({ symbol, line, column, text }: (typeof matches)[number]): Hit => {
    const from = column > MAX_QUOTED_CHARACTERS - 40 && text.trim().length > MAX_QUOTED_CHARACTERS ? column - 40 : 0;
    const quoted = clip((from ? "…" : "") + text.slice(from).trim(), MAX_QUOTED_CHARACTERS);
    return { ...symbolRow(graph, symbol), line, is_test: graph.isTest(symbol), match: { line, text: quoted } };
  };
  const results = takePage(matches, request, toHit, pageText(lineText));
  let remark: string | undefined;
  if (unsearched)
    remark = `Time ran out with ${unsearched} of ${filter.files.length} files unsearched; narrow the search with path.`;
  else if (total === 0)
    remark = `No line of ${count(filter.files.length, "file")} matches. Case matters unless the query starts with (?i).`;
  return { mode: "regex", results, total, notes: [], remark };
}

function pageText(textOf: (hit: Hit) => string): (hit: Hit, previous: Hit | undefined) => string {
  return (hit, previous) => underFile(hit, previous, textOf(hit));
}

function hitOf(graph: Graph, { symbol, score, parts }: RankedSymbol, { explain }: SearchRequest): Hit {
  const { id, name, kind, file, line, endLine, signature } = graph.symbol(symbol);
  const doc = graph
    .declarations(symbol)
    .map((declaration) => summaryOf(graph.symbol(declaration).doc))
    .find(Boolean);
  const hit = { id, name, kind, file, line, end_line: endLine, signature, is_test: graph.isTest(symbol) };
  const round = (value: number): number => Math.round(value * 100) / 100;
  const shownParts = Object.entries(parts).flatMap(([part, value]) => (round(value) ? [[part, round(value)]] : []));
  return {
    ...hit,
    ...(doc && { doc: clip(doc, MAX_QUOTED_CHARACTERS) }),
    ...(explain && { score: round(score), score_parts: Object.fromEntries(shownParts) }),
  };
}

function bestLine(workspace: WorkspaceView, symbol: GraphSymbol, hit: Hit, scorer: LineScorer): Hit["match"] {
  if (symbol.endLine === symbol.line && symbol.signature) return undefined;
  const { graph } = workspace;
  const lines = workspace.lines(symbol.file);
  const heading = scorer.score(`${symbol.name}; ${symbol.signature}`);
  let best = { line: 0, score: Math.max(heading, scorer.score(hit.doc ?? "")) * 0.75 };
  const last = Math.min(
    symbol.endLine,
    symbol.line + (TYPE_KINDS.has(symbol.kind) ? MAX_TYPE_LINES : MAX_SCANNED_LINES),
    lines.length,
  );
  for (let line = symbol.line + Number(symbol.kind !== "file"); line <= last; line++) {
    const score = scorer.score(lines[line - 1]);
    if (score <= best.score) continue;
    const bare = lines[line - 1].replace(/^\W+|\W+$/g, "");
    if (symbol.signature.includes(bare) || hit.doc?.includes(bare.slice(0, 30))) continue;
    if (CALLABLE_KINDS.has(symbol.kind) || graph.symbolAt(graph.fileOf(symbol.ref), line) === symbol.ref) best = { line, score };
  }
  return best.line ? { line: best.line, text: clip(lines[best.line - 1].trim(), MAX_QUOTED_CHARACTERS) } : undefined;
}

/** The notes that have the query's words, then those on the hits. */
function notesFor({ notes }: WorkspaceView, query: string, hits: readonly RankedSymbol[], { accepts }: Filter): Note[] {
  const isWithin = (note: Note): boolean => !accepts || (notes.symbolOf(note) !== NO_SYMBOL && accepts(notes.symbolOf(note)));
  const found = [
    ...notes
      .search(query)
      .filter(isWithin)
      .slice(0, MAX_NOTES - 1),
    ...notes.on(hits.map((hit) => hit.symbol)),
  ];
  return [...new Map(found.map((note) => [note.id, note])).values()].slice(0, MAX_NOTES);
}
