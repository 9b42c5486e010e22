// Finds where a file is named by its path, as a view names its template and a test its data.
import { cached } from "../../../base/cached.js";
import { folderOf, nameOf } from "../../../base/paths.js";
import type { Graph, GraphFile, SymbolRef } from "../../../graph/graph.js";
import { splitWords, stem, termOf } from "../../../text/words.js";
import type { WorkspaceView } from "../../view.js";

export interface Naming {
  readonly symbol: SymbolRef;
  readonly file: string;
  readonly line: number;
}

interface Quoted {
  readonly file: GraphFile;
  readonly line: number;
  readonly written: string;
}

const stringsByFile = new WeakMap<GraphFile, { readonly fingerprint: string; readonly rows: string }>();
const stringsByWord = new WeakMap<Graph, { readonly version: number; readonly words: Map<string, readonly Quoted[]> }>();

/** A name with no rarer word than this is in too many files to read. */
const MAX_FILES_READ = 400;
const MAX_LINE_LENGTH = 1000;
const HAS_QUOTE = /["'`]/;
const QUOTED = /(["'`])([\w./@:~{}$%<>#-]+)\1/g;
/** A line of comment without an annotation, which may name a template. */
const COMMENT = /^\s*(?:\*|\/\/+|#) [^@]*$/;
const PLACEHOLDER = /[$#]?\{[\w.]*\}|%s/;

const baseOf = (path: string): string =>
  nameOf(path)
    .replace(/(?<=.)\..*/, "")
    .replace(/^_/, "");

/** A name may lack the folders before it and its extension, and have dots for slashes: `"mail.welcome"`. */
export function placesNaming(view: WorkspaceView, path: string): Naming[] {
  const name = nameOf(path);
  const base = baseOf(path);
  const steps = [...path.split("/").slice(0, -1), base];
  const folder = steps.at(-2) ?? "";
  const fits = (written: string): boolean => {
    const hasExtension = written.endsWith(name) && nameOf(written) === name;
    if (!hasExtension && !written.includes(folder)) return false;
    const own = (hasExtension ? written.slice(0, -name.length) + base : written).split(/[/.:]+/).filter(Boolean);
    // Only the part after the last placeholder is known.
    const sure = own.slice(own.findLastIndex((step) => /[{}$%<>#@~]/.test(step)) + 1).map((step) => step.replace(/^_/, ""));
    const shared = Math.min(sure.length, steps.length);
    return (hasExtension ? shared > 0 : shared > 1) && sure.slice(-shared).join() === steps.slice(-shared).join();
  };
  // A program is mostly named like its project, and so that word alone is everywhere.
  const isPlainWord = /^[a-z]+$/.test(name);
  const named = placesWriting(view, path, base, fits).filter((place) => !isPlainWord || mayMeanFile(view, place, name));
  return named.length ? named : placesFilling(view, path);
}

/** Whether a word that stands alone in a string is a path: a test may run or read it, unless the line imports a module. */
function mayMeanFile({ graph, lines }: WorkspaceView, { symbol, file, line }: Naming, word: string): boolean {
  if (graph.referencesFrom(symbol).some((reference) => reference.kind === "import" && reference.line === line)) return false;
  return graph.isTest(symbol) || lines(file)[line - 1].includes(`/${word}`);
}

/** Where the folder is written out and the file's name is made: `f"mail/{name}-body.html"`. */
function placesFilling(view: WorkspaceView, path: string): Naming[] {
  const [folder, name] = [nameOf(folderOf(path)), nameOf(path)];
  return placesWriting(view, path, folder, (written) => {
    const parts = nameOf(written).split(PLACEHOLDER);
    const last = parts.at(-1)!;
    return (
      parts.length > 1 && last !== "" && nameOf(folderOf(written)) === folder && name.startsWith(parts[0]) && name.endsWith(last)
    );
  });
}

/** Where a test writes a file's bare name as a part of a string, as in `"/admin/users/"` or `run("cleanup")`. */
export function testsNaming(view: WorkspaceView, path: string): Naming[] {
  const base = baseOf(path);
  const places = placesWriting(view, path, base, (written) => written.split(/[/.:]+/).includes(base));
  return places.filter(({ symbol }) => view.graph.isTest(symbol));
}

/** The symbols that write a key: code as a string of its own, and tests and data in any way. Empty if there are too many. */
export function writersOfKey(view: WorkspaceView, key: string): SymbolRef[] {
  const { graph, lines, languageOf } = view;
  const files = filesWith(view, key);
  const [anywhere, quoted] = [`\\b${key}\\b`, `["'\`]${key}["'\`]`].map((source) => new RegExp(source));
  const writers = (files.length < MAX_FILES_READ ? files : []).flatMap((file) => {
    const written = file.isTest || file.hasNoCode || languageOf(file).conventions.text ? anywhere : quoted;
    return lines(file.path).flatMap((text, index) => (written.test(text) ? graph.symbolAt(file, index + 1) : []));
  });
  return [...new Set(writers)];
}

/** The strings in other files that hold a word and fit. */
function placesWriting(view: WorkspaceView, path: string, word: string, fits: (written: string) => boolean): Naming[] {
  const places = new Map<string, Naming>();
  for (const { file, line, written } of stringsWith(view, word))
    if (file.path !== path && fits(written))
      places.set(`${line} ${file.path}`, { symbol: view.graph.symbolAt(file, line), file: file.path, line });
  return [...places.values()];
}

/** A walk asks about thousands of files, and most are named `tests`, `models` or the like. */
function stringsWith(view: WorkspaceView, word: string): readonly Quoted[] {
  const { graph } = view;
  let known = stringsByWord.get(graph);
  if (known?.version !== graph.version) stringsByWord.set(graph, (known = { version: graph.version, words: new Map() }));
  return cached(known.words, word, () =>
    filesWith(view, word).flatMap((file) => {
      const rows = stringsIn(view, file);
      const found: Quoted[] = [];
      for (let at = rows.indexOf(word); at >= 0;) {
        const end = rows.indexOf("\n", at);
        const [line, written] = rows.slice(rows.lastIndexOf("\n", at) + 1, end).split(" ");
        found.push({ file, line: Number(line), written });
        at = rows.indexOf(word, end + 1);
      }
      return found;
    }),
  );
}

/** A row `LINE STRING` for each string that may be a path. They are one text, which is small and keeps no source alive. */
function stringsIn({ lines }: WorkspaceView, file: GraphFile): string {
  const known = stringsByFile.get(file);
  if (known?.fingerprint === file.fingerprint) return known.rows;
  const rows: string[] = [];
  for (const [index, text] of lines(file.path).entries()) {
    if (text.length >= MAX_LINE_LENGTH || !HAS_QUOTE.test(text) || (!file.hasNoCode && COMMENT.test(text))) continue;
    for (const [, , written] of text.matchAll(QUOTED)) rows.push(`${index + 1} ${written}`);
  }
  return stringsByFile.set(file, { fingerprint: file.fingerprint, rows: [...rows, ""].join("\n") }).get(file)!.rows;
}

/** The files, but for prose, that have the rarest part of a word. */
function filesWith({ graph, search, languageOf }: WorkspaceView, word: string): GraphFile[] {
  const terms = splitWords(word).map((part) => termOf(stem(part)));
  search.settle();
  const known = terms.filter((term) => search.has(term)).sort((a, b) => search.mostPostings(a) - search.mostPostings(b));
  if (!known.length) return [];
  const { count, symbols } = search.postings(known[0]);
  const files = new Set<GraphFile>();
  for (let index = 0; index < count && files.size < MAX_FILES_READ; index++) {
    const file = graph.fileOf(symbols[index]);
    if (languageOf(file).conventions.text?.(file.path) !== "prose") files.add(file);
  }
  return [...files];
}
