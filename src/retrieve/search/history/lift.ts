// What history adds to the hits of a short question.
import type { RankedSymbol } from "../best-of.js";
import { chancesOf, type Columns, liftsOf } from "../columns.js";
import { HISTORY } from "../fitted.js";
import { ASKING_WORD, type Question } from "../question.js";
import type { Searchable } from "../searchable.js";
import type { History } from "./history.js";

/** A hit's odds go with this power of its score, which puts it on the scale that the weights were fitted for. */
const SHARPNESS = 6;

export function liftByHistory(
  workspace: Searchable,
  history: History,
  question: Question,
  hits: readonly RankedSymbol[],
  share: number,
): void {
  const terms = question.concepts.flatMap(({ kind, spellings, weight }) =>
    kind === "phrase" ? [] : [[spellings.keys().next().value!, weight] as const],
  );
  const chances = chancesOf(Float64Array.from(hits, ({ score }) => SHARPNESS * Math.log(Math.max(score, Number.MIN_VALUE))));
  const symbols = hits.map((hit) => hit.symbol);
  let columns: Columns = history.measure(workspace, terms, symbols, chances);
  // Code that changed lately is likelier to change again, and no likelier to answer "how" or "where".
  if (ASKING_WORD.test(question.text)) columns = new Map([...columns].filter(([signal]) => signal.startsWith("history.similar")));
  const lifts = liftsOf(columns, HISTORY, hits.length);
  hits.forEach((hit, row) => {
    if (!hit.parts.definition) hit.score *= hit.parts.history = Math.exp((share * lifts[row]) / SHARPNESS);
  });
}
