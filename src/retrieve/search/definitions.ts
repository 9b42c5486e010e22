// The symbols that a query names outright, which come before any that merely share its words.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import { routesFitting } from "../links.js";
import type { Question } from "./question.js";
import type { SearchIndex } from "../../text/search-index.js";
import { Field } from "../../text/term-collector.js";
import { splitPath } from "../../text/terms.js";
import { splitWords, stem, termOf, wholeTerm } from "../../text/words.js";

/** The worth of an exact name dwarfs a text score, which is about 1, so that the order among definitions is their own. */
const EXACT = 10;
const OTHER_CASE = 4;

/** The main declarations that the query names, and what that adds to their scores. */
export function findDefinitions(graph: Graph, index: SearchIndex, question: Question): Map<SymbolRef, number> {
  const found = new Map<SymbolRef, number>();
  const add = (symbol: SymbolRef, worth: number): void => {
    const main = graph.mainDeclaration(symbol);
    found.set(main, Math.max(found.get(main) ?? 0, worth * standingOf(graph, main)));
  };
  const { text, name } = question;
  // Routes, styles, headings, test titles and operators have names that are no identifiers.
  for (const symbol of graph.symbolsNamed(text)) if (name || graph.kind(symbol) !== "section") add(symbol, EXACT);
  if (/^\S*[./]\S+$/.test(text)) {
    const withId = graph.symbolWithId(text);
    if (withId >= 0) add(withId, EXACT * 2);
    else for (const file of graph.files()) if (file.path.endsWith(`/${text}`)) add(file.symbols[0], EXACT);
  }
  for (const route of routesFitting(graph, text)) {
    add(route, EXACT);
    graph.forEachOutgoing(route, (handler, kind) => kind === "handles" && add(handler, EXACT / 2));
  }
  if (!name) return found;
  for (const symbol of symbolsCalled(graph, name)) add(symbol, EXACT);
  const parts = splitWords(name.at(-1)!);
  const spelled = parts.join("");
  for (const symbol of namesWith(index, [termOf(stem(spelled)), wholeTerm(parts)])) {
    const isFile = graph.kind(symbol) === "file";
    const own = isFile ? splitPath(graph.name(symbol))[1] : graph.name(symbol);
    if (own.length > spelled.length * 2 || own.replace(/[_$-]/g, "").toLowerCase() !== spelled) continue;
    if (isQualifiedBy(graph, symbol, name)) add(symbol, isFile ? OTHER_CASE / 2 : OTHER_CASE);
  }
  return found;
}

/** The symbols with the last name, in types, namespaces or files with the names before it. */
export function symbolsCalled(graph: Graph, names: readonly string[]): SymbolRef[] {
  return graph.symbolsNamed(names.at(-1)!).filter((symbol) => isQualifiedBy(graph, symbol, names));
}

function isQualifiedBy(graph: Graph, symbol: SymbolRef, names: readonly string[]): boolean {
  if (names.length === 1) return true;
  const { file, qualifiedName } = graph.symbol(symbol);
  const container = graph.container(symbol);
  const around = `${file}/${qualifiedName}/${container < 0 ? "" : graph.name(container)}`.toLowerCase().split(/[./:]/);
  return around.includes(names.at(-2)!.toLowerCase());
}

/** Among symbols of one name: the type before its constructor or a field, the public before the private. */
function standingOf(graph: Graph, symbol: SymbolRef): number {
  const kind = graph.kind(symbol);
  const modifiers = graph.modifiers(symbol);
  if (kind === "section") return 0.3;
  if (modifiers & Modifier.local) return 0.6;
  const isTopLevel = kind === "file" || ["file", "namespace"].includes(graph.kind(graph.parent(symbol)));
  return 0.8 + (TYPE_KINDS.has(kind) ? 0.2 : 0) + (isTopLevel ? 0.1 : 0) + (modifiers & Modifier.exported ? 0.03 : 0);
}

export function namesWith(index: SearchIndex, terms: readonly number[]): Set<SymbolRef> {
  const named = new Set<SymbolRef>();
  for (const term of new Set(terms)) {
    const { count, symbols, fields } = index.postings(term);
    for (let i = 0; i < count; i++) if (fields[i] & Field.name) named.add(symbols[i]);
  }
  return named;
}
