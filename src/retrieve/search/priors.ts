// How likely a symbol is to be what is wanted, before any word is compared: 1 for a function of the product itself.
import { HOST } from "../../config/platform.js";
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { Modifier, type SymbolKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { Question } from "./question.js";
import { bodySizeOf, docSizeOf } from "../../text/terms.js";
import type { Searchable } from "./searchable.js";
import type { Weights } from "./weights.js";
import { stem } from "../../text/words.js";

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

/** A function with fewer words than this counts as trivial, in proportion. */
const SUBSTANTIAL_WORDS = 30;
/** The more a function does, up to ten times that, the likelier it is to do what is asked. */
const SIZE_SPAN = Math.log(10);
const USUAL_DOC_WORDS = 15;
const platformPath = (names: string): RegExp => new RegExp(`(?:^|[/_-])(?:${names})[/._-]`, "i");
const UNIX = { path: platformPath("unix|posix|linux"), stems: ["unix", "posix", "linux"] };
const WINDOWS = { path: platformPath("win|win32|windows"), stems: ["win", "window"] };
const VERSION_FOLDER = /^((?:.*?\/)?)v(\d+)\//;

interface Standing {
  /** The stem of the word that sets the file aside from the product, or an empty string. */
  readonly aside: string;
  readonly isForUnix: boolean;
  readonly isForWindows: boolean;
  /** For a file under `api/v2/`: `api/` and 2. */
  readonly version?: readonly [folder: string, number: number];
}

const standings = new WeakMap<GraphFile, Standing>();
const newestVersions = new WeakMap<readonly GraphFile[], Map<string, number>>();

function standingOf(file: GraphFile): Standing {
  let standing = standings.get(file);
  if (!standing) {
    const { path } = file;
    const word = file.isGenerated ? "generated" : RESTATING_FILE.test(path) ? "declaration" : (ASIDE_PATH.exec(path)?.[1] ?? "");
    const version = VERSION_FOLDER.exec(path);
    standing = {
      aside: stem(word.toLowerCase()),
      isForUnix: UNIX.path.test(path),
      isForWindows: WINDOWS.path.test(path),
      version: version ? [version[1], Number(version[2])] : undefined,
    };
    standings.set(file, standing);
  }
  return standing;
}

export function isAside(file: GraphFile): boolean {
  return standingOf(file).aside !== "";
}

/** A folder `v1` beside a `v2` is kept for compatibility. */
function isSuperseded(graph: Graph, [folder, version]: readonly [string, number]): boolean {
  const files = graph.files();
  let newest = newestVersions.get(files);
  if (!newest) {
    newestVersions.set(files, (newest = new Map()));
    for (const file of files) {
      const own = standingOf(file).version;
      if (own) newest.set(own[0], Math.max(own[1], newest.get(own[0]) ?? 0));
    }
  }
  return version < (newest.get(folder) ?? 0);
}

export function isBulkFile(file: GraphFile): boolean {
  return file.symbols.length > BULK_FILE_SYMBOLS;
}

export function isBulkValue(kind: SymbolKind, file: GraphFile): boolean {
  return isBulkFile(file) && VALUE_KINDS.has(kind);
}

export type Wishes = Pick<Question, "wantsTests" | "wantsProse" | "stems">;
export const NO_WISHES: Wishes = { wantsTests: false, wantsProse: false, stems: new Set() };

function functionPrior(kind: SymbolKind, words: number, weights: Weights): number {
  const bySize =
    words < SUBSTANTIAL_WORDS
      ? 1 - weights.trivial * (1 - words / SUBSTANTIAL_WORDS)
      : 1 + weights.size * Math.min(SIZE_SPAN, Math.log(words / SUBSTANTIAL_WORDS));
  return kind === "constructor" || kind === "property" ? bySize * (1 - weights.accessor) : bySize;
}

/** No symbol of the file has a higher prior. */
export function priorCeilingOf(file: GraphFile, wishes: Wishes, weights: Weights): number {
  if (wishes.wantsProse) return 1 + Math.max(weights.prose, weights.size * SIZE_SPAN);
  return (1 + weights.size * SIZE_SPAN) * (file.isTest && !wishes.wantsTests ? 1 - weights.test : 1);
}

export function priorOf({ graph, search, settings }: Searchable, symbol: SymbolRef, wishes: Wishes, weights: Weights): number {
  const file = graph.fileOf(symbol);
  const kind = graph.kind(symbol);
  const modifiers = graph.modifiers(symbol);
  const { aside, isForUnix, isForWindows, version } = standingOf(file);
  let prior = 1;
  if (kind === "section" || (kind === "file" && file.symbols.length > 1 && graph.kind(file.symbols[1]) === "section")) {
    if (wishes.wantsProse) return 1 + weights.prose;
    prior -= weights.prose;
  } else if (kind === "file") prior -= weights.file;
  else if (VALUE_KINDS.has(kind)) prior = (1 - weights.value) * (isBulkValue(kind, file) ? BULK_VALUE_PRIOR : 1);
  else if (TYPE_KINDS.has(kind)) prior -= weights.type;
  else prior = functionPrior(kind, bodySizeOf(search.sizes[symbol]), weights);
  if (!(modifiers & Modifier.exported)) prior *= 1 - weights.internal;
  // A long doc has many words by chance, and they tell of what lies around the symbol.
  const docWords = docSizeOf(search.sizes[symbol]);
  if (docWords > 0) prior *= (1 + docWords / USUAL_DOC_WORDS) ** -weights.longDoc;
  if (!wishes.wantsTests && (file.isTest || modifiers & Modifier.test)) prior *= 1 - weights.test;
  else if ((aside && !wishes.stems.has(aside)) || modifiers & Modifier.deprecated) prior *= 1 - weights.aside;
  else if (version && !wishes.stems.has(`v${version[1]}`) && isSuperseded(graph, version)) prior *= 1 - weights.aside;
  if (modifiers & Modifier.local) prior *= 1 - weights.local;
  const isOnWindows = (settings.platform ?? HOST).system === "win32";
  const isForOther = (isOnWindows ? isForUnix : isForWindows) || modifiers & Modifier.inactive;
  if (isForOther && !(isOnWindows ? UNIX : WINDOWS).stems.some((word) => wishes.stems.has(word)))
    prior *= 1 - weights.otherPlatform;
  return prior;
}
