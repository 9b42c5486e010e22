// Finds where a file is named by its path, as a view names its template and a test its data.
import { folderOf, nameOf } from "../../../base/paths.js";
import type { GraphFile, SymbolRef } from "../../../graph/graph.js";
import { splitWords, stem, termOf } from "../../../text/words.js";
import type { WorkspaceView } from "../../view.js";

export interface Naming {
  readonly symbol: SymbolRef;
  readonly file: string;
  readonly line: number;
}

/** A name with no rarer word than this is in too many files to read. */
const MAX_FILES_READ = 400;
const MAX_LINE_LENGTH = 1000;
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
  const fits = (written: string): boolean => {
    const hasExtension = nameOf(written) === name;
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
  const { graph, lines } = view;
  return filesWith(view, word).flatMap((file) =>
    (file.path === path ? [] : lines(file.path)).flatMap((text, index) => {
      if (text.length >= MAX_LINE_LENGTH || !text.includes(word) || (!file.hasNoCode && COMMENT.test(text))) return [];
      const isNamed = [...text.matchAll(QUOTED)].some((match) => fits(match[2]));
      return isNamed ? [{ symbol: graph.symbolAt(file, index + 1), file: file.path, line: index + 1 }] : [];
    }),
  );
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
