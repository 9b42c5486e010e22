// How likely a symbol is to be what is wanted, before any word is compared: 1 for a function of the product itself.
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { Modifier, type SymbolKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { Question } from "./question.js";
import type { Weights } from "./weights.js";
import { stem } from "./words.js";

const ASIDE_PATH =
  /(?:^|[/_.-])(examples?|samples?|demos?|bench|benches|benchmarks?|compat|legacy|deprecated|vendor|vendored|third[_-]?party|docs?(?=\/))(?=[/_.]|$)/i;
/** These only pass on or restate what other files define. */
const RESTATING_FILE = /\.d\.[cm]?ts$|\.pyi$/;
const VALUE_KINDS: ReadonlySet<SymbolKind> = new Set([
  "field",
  "variable",
  "constant",
  "enum_member",
  "macro",
  "style",
  "namespace",
]);
/** A file with more symbols than this is a table of values, such as a chip's registers. */
const BULK_FILE_SYMBOLS = 1500;
const BULK_VALUE_PRIOR = 0.5;

const asideWords = new WeakMap<GraphFile, string>();

/** The stem of the word that sets a file aside from the product, or an empty string. */
function asideWordOf(file: GraphFile): string {
  let word = asideWords.get(file);
  if (word === undefined) {
    word = file.isGenerated
      ? "generated"
      : RESTATING_FILE.test(file.path)
        ? "declaration"
        : (ASIDE_PATH.exec(file.path)?.[1] ?? "");
    asideWords.set(file, (word = stem(word.toLowerCase())));
  }
  return word;
}

export function isAside(file: GraphFile): boolean {
  return asideWordOf(file) !== "";
}

export function isBulkValue(kind: SymbolKind, file: GraphFile): boolean {
  return file.symbols.length > BULK_FILE_SYMBOLS && VALUE_KINDS.has(kind);
}

export type Wishes = Pick<Question, "wantsTests" | "wantsProse" | "stems">;
export const NO_WISHES: Wishes = { wantsTests: false, wantsProse: false, stems: new Set() };

export function priorOf(graph: Graph, symbol: SymbolRef, wishes: Wishes, weights: Weights): number {
  const file = graph.fileOf(symbol);
  const kind = graph.kind(symbol);
  const modifiers = graph.modifiers(symbol);
  const aside = asideWordOf(file);
  let prior = 1;
  if (kind === "section" || (kind === "file" && file.symbols.length > 1 && graph.kind(file.symbols[1]) === "section")) {
    if (wishes.wantsProse) return 1;
    prior -= weights.prose;
  } else if (kind === "file") prior -= weights.file;
  else if (VALUE_KINDS.has(kind)) prior = (1 - weights.value) * (isBulkValue(kind, file) ? BULK_VALUE_PRIOR : 1);
  else if (TYPE_KINDS.has(kind)) prior -= weights.type;
  else if (kind === "constructor") prior -= weights.initializer;
  if (!wishes.wantsTests && (file.isTest || modifiers & Modifier.test)) prior *= 1 - weights.test;
  else if ((aside && !wishes.stems.has(aside)) || modifiers & Modifier.deprecated) prior *= 1 - weights.aside;
  if (modifiers & (Modifier.local | Modifier.inactive)) prior *= 1 - weights.local;
  return prior;
}
