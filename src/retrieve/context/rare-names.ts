// A word that few files have, and that is in the paths of those that use it most, is the name of a part: an integration, a
// plug-in, a driver. A task that has it is about that part, however well its other words match elsewhere.
import type { GraphFile } from "../../graph/graph.js";
import { isMigration } from "../../rank/roles.js";
import { Field } from "../../text/term-collector.js";
import { stem, termOf } from "../../text/words.js";
import type { Question } from "../search/question.js";
import type { Searchable } from "../search/searchable.js";

/** A word is rare in this share of the files, or in this many. */
const RARE_SHARE = 0.03;
const RARE_FILES = 4;
const PROPER_NAME = /(?<=[\p{L},] )\p{Lu}(?:\p{Ll}+|\p{Lu}+)(?![\p{L}_(]|\.\w)/gu;
const MOST_SYMBOLS = 1000;
/** A word with less is only grammar. */
const LEAST_WEIGHT = 0.5;
/** The share of its uses that must lie in the files that are named by it. */
const LEAST_CONCENTRATION = 0.4;
/** A word that is not written as a name may be a folder's by chance. */
const WORD_SURENESS = 0.6;

/** The files that the task names so, each with how surely, up to 1. What it writes as a name outranks its other words. */
export function filesRarelyNamed({ graph, search }: Searchable, { text, concepts }: Question): Map<GraphFile, number> {
  const properNames = new Set(text.match(PROPER_NAME)?.map((word) => termOf(stem(word.toLowerCase()))));
  const [byName, byWord] = [new Map<GraphFile, number>(), new Map<GraphFile, number>()];
  for (const { kind, weight, spellings } of concepts) {
    const [term] = spellings.keys();
    if (kind === "phrase" || weight < LEAST_WEIGHT || search.mostPostings(term) > MOST_SYMBOLS) continue;
    const { count, symbols, fields } = search.postings(term);
    // Most files of a library are named by a rare word. A part has a folder, or the task writes it as a name.
    const inPath = properNames.has(term) ? Field.name | Field.container : Field.container;
    const named = properNames.has(term) ? byName : byWord;
    const uses: GraphFile[] = [];
    const own = new Set<GraphFile>();
    for (let index = 0; index < count; index++) {
      const file = graph.fileOf(symbols[index]);
      if (file.isTest || file.hasNoCode || isMigration(file)) continue;
      uses.push(file);
      if (graph.kind(symbols[index]) === "file" && fields[index] & inPath) own.add(file);
    }
    const others = uses.filter((file) => !own.has(file));
    const concentration = 1 - others.length / uses.length;
    const isRare = new Set(uses).size <= Math.max(RARE_FILES, graph.files().length * RARE_SHARE);
    const sureness = concentration * (named === byName ? 1 : WORD_SURENESS);
    if (isRare && concentration >= LEAST_CONCENTRATION)
      for (const file of own) named.set(file, Math.max(sureness, named.get(file) ?? 0));
  }
  return byName.size > 0 ? byName : byWord;
}
