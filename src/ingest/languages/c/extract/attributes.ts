// Gives declarations the attributes that are written on them. The preparation takes those out, so they are found by position.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import type { NodeId } from "../../../facts/facts.js";
import type { Prepared } from "../prepare/prepare.js";
import { closerOf, nesting, Sort, type Token } from "../prepare/tokens.js";
import { textOfTokens } from "./literals.js";

/** `first` and `last` are the indexes of the declaration's outer tokens. */
export function addAttributes(
  facts: FactsBuilder,
  { tokens, attributes }: Prepared,
  draft: Draft,
  nameOffset: number,
  first: number,
  last: number,
): void {
  const from = tokens[first - 1]?.end ?? 0;
  // A record's attributes may follow its body.
  const to = tokens[last].text === "}" && tokens[last + 1]?.text === ";" ? tokens[last + 1].start : tokens[last].end;
  let index = 0;
  for (let high = attributes.length; index < high;) {
    const middle = (index + high) >> 1;
    if (attributes[middle][0].start < from) index = middle + 1;
    else high = middle;
  }
  if (!(attributes[index]?.[0].start < to)) return;
  const cursor = { at: first, depth: 0, commas: 0 };
  const advance = (place: typeof cursor, offset: number): typeof cursor => {
    for (; place.at <= last && tokens[place.at].start < offset; place.at++) {
      place.depth += nesting(tokens[place.at]);
      if (!place.depth && tokens[place.at].text === ",") place.commas++;
    }
    return place;
  };
  const name = advance({ ...cursor }, nameOffset);
  for (; attributes[index]?.[0].start < to; index++) {
    // In brackets it is a parameter's or a member's, and beyond a comma another declarator's.
    const { at, depth, commas } = advance(cursor, attributes[index][0].start);
    if (at === first || (!depth && commas === name.commas))
      for (const node of lowerList(facts, attributes[index])) facts.annotate(draft, node);
  }
}

/** `[[a, gnu::b(1)]]`, `__attribute__((b(1)))` or `__declspec(c)`. The second is named as in the first: `gnu.b`. */
function lowerList(facts: FactsBuilder, written: readonly Token[]): NodeId[] {
  const isGnu = written[0].text.startsWith("__attribute");
  let list = written.slice(isGnu ? 3 : 2, written[0].text === "__declspec" ? -1 : -2);
  let prefix = isGnu ? ["gnu"] : [];
  if (list[0]?.text === "using") [prefix, list] = [[list[1]?.text], list.slice(3)];
  return splitAtCommas(list).map((tokens) => {
    const open = tokens.findIndex(({ text }) => text === "(");
    const words = tokens.slice(0, open < 0 ? undefined : open).filter(({ sort }) => sort <= Sort.keyword);
    const name = [...prefix, ...words.map(({ text }) => text.replace(/^__(\w+)__$/, "$1"))].join(".");
    const args = open < 0 ? [] : splitAtCommas(tokens.slice(open + 1, -1)).map((part) => textOfTokens(facts, 0, part));
    return facts.implied(name, args, tokens[0].start);
  });
}

function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [];
  for (let start = 0, at = 0; at <= tokens.length; at++) {
    if (at < tokens.length && tokens[at].text !== ",") {
      if (nesting(tokens[at]) > 0) at = Math.max(at, closerOf(tokens, at));
      continue;
    }
    if (at > start) parts.push(tokens.slice(start, at));
    start = at + 1;
  }
  return parts;
}
