// Finds where a file is named by its path, as a view names its template and a test its data.
import { nameOf } from "../../../base/paths.js";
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

/** A name may lack the folders before it and its extension, and have dots for slashes: `"mail.welcome"`. */
export function placesNaming({ graph, search, lines, languageOf }: WorkspaceView, path: string): Naming[] {
  const name = nameOf(path);
  const base = name.replace(/(?<=.)\..*/, "").replace(/^_/, "");
  const terms = splitWords(base).map((word) => termOf(stem(word)));
  search.settle();
  const known = terms.filter((term) => search.has(term)).sort((a, b) => search.mostPostings(a) - search.mostPostings(b));
  if (!known.length) return [];
  const { count, symbols } = search.postings(known[0]);
  const files = new Set<GraphFile>();
  for (let index = 0; index < count && files.size < MAX_FILES_READ; index++) {
    const file = graph.fileOf(symbols[index]);
    if (file.path !== path && languageOf(file).conventions.text?.(file.path) !== "prose") files.add(file);
  }
  const steps = [...path.split("/").slice(0, -1), base];
  const fits = (written: string): boolean => {
    const hasExtension = nameOf(written) === name;
    const own = (hasExtension ? written.slice(0, -name.length) + base : written).split(/[/.:]+/).filter(Boolean);
    // Only the part after the last placeholder is known.
    const sure = own.slice(own.findLastIndex((step) => /[{}$%<>#@~]/.test(step)) + 1).map((step) => step.replace(/^_/, ""));
    const shared = Math.min(sure.length, steps.length);
    return (hasExtension ? shared > 0 : shared > 1) && sure.slice(-shared).join() === steps.slice(-shared).join();
  };
  return [...files].flatMap((file) =>
    lines(file.path).flatMap((text, index) => {
      const isNamed =
        text.length < MAX_LINE_LENGTH && text.includes(base) && [...text.matchAll(QUOTED)].some((match) => fits(match[2]));
      return isNamed ? [{ symbol: graph.symbolAt(file, index + 1), file: file.path, line: index + 1 }] : [];
    }),
  );
}
