// Finds the statements among a file's texts. One goes on through the texts that are added to it.
import type { FactsBuilder, WrittenText } from "../../facts/builder.js";
import { addNote } from "./notes.js";
import { readSql } from "./statements.js";
import { HOLE } from "./tokens.js";

const inEitherCase = (words: string): string => `(?:${words}|${words.toUpperCase()})\\b`;
/** Sticky. It rules out nearly every text by its first word, and a sentence by its capital. */
const START = new RegExp(
  `(?:[\\s(]|\\\\[nrt]|--.{0,200}\\n){0,200}${inEitherCase("select|insert|update|delete|with|merge|replace|create|alter|drop|truncate")}`,
  "y",
);
const STATEMENT =
  /\bselect\s[^]*?\bfrom\s|\b(?:insert|merge|replace)\s[\w\s]{0,20}into\s|\bupdate\s[^;]{1,400}?\sset\s|\bdelete\s[\w\s]{0,40}from\s|\b(?:create|alter|drop)\s[\w\s]{0,30}\b(?:table|view|index)\s|^\s*truncate\s/i;
/** Sticky. A later text that starts so is a part that is added under a condition. */
const GOES_ON = new RegExp(
  `(?:\\s|\\\\[nrt]){0,200}${inEitherCase("from|where|and|or|order|group|having|left|inner|join|returning|values|set")}`,
  "y",
);
/** What stands between two texts in a row, and between two with a value in their midst. */
const ADJACENT = /^["'`]+\s*(?:[+\\]|\.\.?|<<)?\s*[$@a-z]{0,2}["'`]+$/i;
const AROUND_VALUE = /^["'`]+\s*[+.][^;]*[+.]\s*[$@a-z]{0,2}["'`]+$/i;
const MAX_DISTANCE = 400;
const MAX_HEAD_LENGTH = 10_000;

export function lowerTexts(facts: FactsBuilder): void {
  const startsAt = (pattern: RegExp, { start }: WrittenText): boolean => ((pattern.lastIndex = start), pattern.test(facts.text));
  if (!facts.texts.some((written) => startsAt(START, written))) return;
  const texts = facts.texts.toSorted((a, b) => a.start - b.start);
  for (let at = 0; at < texts.length;) {
    const first = texts[at++];
    if (!startsAt(START, first)) continue;
    let text = contentOf(facts.text, first);
    for (; at < texts.length; at++) {
      const [next, end] = [texts[at], first.start + text.length];
      // It stands in a hole, or was noted twice.
      if (next.start < end) {
        if (next.start > first.start && startsAt(START, next)) lowerText(facts, contentOf(facts.text, next), next);
        continue;
      }
      if (next.start - end > MAX_DISTANCE) break;
      const between = facts.text.slice(end, next.start);
      const isAdded = next.owner === first.owner && startsAt(GOES_ON, next);
      const filler = ADJACENT.test(between) ? " " : AROUND_VALUE.test(between) ? HOLE : isAdded ? " " : "";
      if (!filler) break;
      text += filler.repeat(between.length) + contentOf(facts.text, next);
    }
    lowerText(facts, text, first);
  }
}

function lowerText(facts: FactsBuilder, text: string, { start, owner }: WrittenText): void {
  if (STATEMENT.test(text.slice(0, MAX_HEAD_LENGTH))) facts.at(0, owner, () => addNote(facts, readSql(text, start), start));
}

/** Every offset stays. */
function contentOf(source: string, { start, end, holes }: WrittenText): string {
  let text = "";
  for (const hole of holes) text += source.slice(start + text.length, hole.start) + HOLE.repeat(hole.end - hole.start);
  return (text + source.slice(start + text.length, end)).replace(/\\[nrt]/g, " \n").replace(/\\(?=["'`\n])/g, " ");
}
