// Tests are written in users' words, and use the code that those words mean.
import type { SymbolRef } from "../../../graph/graph.js";
import { splitPath } from "../../../text/terms.js";
import { Masses } from "./masses.js";
import type { Product } from "./product.js";
import type { Reach } from "./reach.js";

/** This many tests are crossed. */
export const BRIDGES = 12;
const TEST_FILES = 6;
/** A bridge counts by its share of the best one's score, raised to this power. */
const SHARPNESS = 3;
const TEST_AFFIX = /^(?:tests?[_-]?|Test(?=[A-Z]))|[._-]?(?:[tT]ests?|[sS]pec|IT)$/g;

export interface Bridges {
  /** What the tests that match use, and what that uses in turn. */
  readonly tested: Masses;
  readonly testedFurther: Masses;
  /** By a file's symbol: how well a test file that is named after it matches. */
  readonly twins: Masses;
}

export interface Matching {
  readonly tests: Masses;
  readonly testFiles: Masses;
}

export function crossBridges(product: Product, reach: Reach, matching: Matching): Bridges {
  const { graph } = product;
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
  return { tested, testedFurther: reach.step(tested), twins };
}
