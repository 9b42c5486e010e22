// Tests and docs are written in users' words, and name the code that those words mean.
import type { SymbolRef } from "../../../graph/graph.js";
import { splitPath } from "../../../text/terms.js";
import type { Searchable } from "../searchable.js";
import { Masses } from "./masses.js";
import { Names } from "./names.js";
import type { Product } from "./product.js";
import type { Reach } from "./reach.js";

/** This many tests are crossed, and fewer of the others. */
export const BRIDGES = 12;
const TEST_FILES = 6;
const SECTIONS = 3;
const MAX_SECTION_LINES = 50;
/** A bridge counts by its share of the best one's score, raised to this power. */
const SHARPNESS = 3;
const TEST_AFFIX = /^(?:tests?[_-]?|Test(?=[A-Z]))|[._-]?(?:[tT]ests?|[sS]pec|IT)$/g;

export interface Bridges {
  /** What the tests that match use, and what that uses in turn. */
  readonly tested: Masses;
  readonly testedFurther: Masses;
  /** By a file's symbol: how well a test file that is named after it matches. */
  readonly twins: Masses;
  /** What the docs that match name. */
  readonly documented: Masses;
}

export interface Matching {
  readonly tests: Masses;
  readonly testFiles: Masses;
  readonly sections: Masses;
}

export function crossBridges({ graph, search, lines }: Searchable, product: Product, reach: Reach, matching: Matching): Bridges {
  const sharesOf = (scores: Masses, count: number): [SymbolRef, number][] => {
    const best = scores.best(graph, count);
    return best.map((symbol) => [symbol, (scores.of(symbol) / scores.of(best[0])) ** SHARPNESS]);
  };
  const tested = reach.step(new Masses(sharesOf(matching.tests, BRIDGES)));

  const twins = new Masses();
  for (const [test, share] of sharesOf(matching.testFiles, TEST_FILES)) {
    const [folder, name] = splitPath(graph.name(test));
    const subject = name.replace(TEST_AFFIX, "") || folder.slice(folder.lastIndexOf("/") + 1).replace(TEST_AFFIX, "");
    const files = [subject, `_${subject}`].flatMap((own) => product.filesCalled(own)).filter((file) => !file.isTest);
    for (const file of files) twins.raise(file.symbols[0], share / Math.sqrt(files.length));
  }

  const documented = new Masses();
  for (const [section, share] of sharesOf(matching.sections, SECTIONS)) {
    const { file, startLine, endLine } = graph.symbol(section);
    const text = lines(file).slice(startLine - 1, Math.min(endLine, startLine + MAX_SECTION_LINES));
    const named = new Names(
      product,
      search,
      text.map((line) => ({ part: "log", text: line.slice(0, 300) })),
    ).written.log;
    for (const [symbol, worth] of named) documented.add(symbol, share * worth);
  }
  return { tested, testedFurther: reach.step(tested), twins, documented };
}
