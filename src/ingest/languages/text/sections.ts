// Turns headings into nested sections, and cuts what is too long to quote into parts.
import type { Draft, FactsBuilder } from "../../facts/builder.js";

export interface Heading {
  readonly title: string;
  /** The start of its first line. */
  readonly start: number;
  /** A section runs to the next heading of the same or a lower level. */
  readonly level: number;
}

export type FindHeadings = (text: string) => readonly Heading[];

// About 600 tokens: small enough for `context` to quote whole.
const PART_LENGTH = 2400;
const MAX_TITLE_LENGTH = 80;

/** Returns each heading's section. */
export function declareSections(facts: FactsBuilder, headings: readonly Heading[]): Draft[] {
  const { text } = facts;
  const open: { draft: Draft; level: number }[] = [];
  declareParts(facts, facts.file, 0, headings[0]?.start ?? text.length);
  return headings.map(({ title, start, level }, i) => {
    while (open.length && open.at(-1)!.level >= level) open.pop();
    const ownEnd = trimmedEnd(text, headings[i + 1]?.start ?? text.length);
    const draft = declareSection(facts, title, start, ownEnd, open.at(-1)?.draft ?? facts.file);
    for (const outer of open) outer.draft.end = ownEnd;
    open.push({ draft, level });
    if (ownEnd - start > 2 * PART_LENGTH) declareParts(facts, draft, endOfPart(text, start, ownEnd), ownEnd);
    return draft;
  });
}

function declareSection(facts: FactsBuilder, title: string, start: number, end: number, container: Draft): Draft {
  const name = title.replace(/\s+/g, " ").trim().slice(0, MAX_TITLE_LENGTH).trim() || "section";
  return facts.declare("section", name, start, { start, end, container, signature: lineAt(facts.text, start) });
}

/** A part is named by its first words. */
function declareParts(facts: FactsBuilder, container: Draft, from: number, to: number): void {
  const { text } = facts;
  for (let at = from; at < to;) {
    while (text[at] === "\n") at++;
    const end = endOfPart(text, at, to);
    const words = /[\p{L}\p{N}_][\p{L}\p{N}_ -]{2,39}/u.exec(text.slice(at, end));
    if (words) declareSection(facts, words[0], at, trimmedEnd(text, end), container);
    at = end;
  }
}

/** A part ends at a blank line where there is one, and best before a line that is not indented. */
function endOfPart(text: string, start: number, limit: number): number {
  if (limit - start <= PART_LENGTH * 1.5) return limit;
  const from = start + PART_LENGTH / 2;
  const window = text.slice(from, start + PART_LENGTH * 1.5);
  const at = [/\n\n\S/, /\n\n/].map((pattern) => window.search(pattern)).find((index) => index >= 0);
  const lineEnd = at === undefined ? text.indexOf("\n", start + PART_LENGTH) : from + at;
  return lineEnd < 0 ? limit : Math.min(lineEnd + 1, limit);
}

function trimmedEnd(text: string, end: number): number {
  let at = end;
  while (at > 0 && " \t\n".includes(text[at - 1])) at--;
  return at;
}

function lineAt(text: string, start: number): string {
  return text.slice(start, start + 200).split("\n", 1)[0];
}
