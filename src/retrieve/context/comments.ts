// Tells comments from code by their looks, which spares context a parse.
import { firstParagraph } from "../search/doc-summary.js";

/** `#` needs a space after it, or `#include` and `#[derive]` would count. */
const COMMENT_LINE =
  /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s(?!\s*(?:if|el|endif|define|undef|include|pragma|error))|$)|--(?:\s|-|$))/;
const OPENS_BLOCK = /^\s*\/\*(?!.*\*\/)/;
const CODE_AFTER_COMMENT = /^\s*\/\*.*\*\/\s*[^\s\\]/;
const COMMENT_MARKS = /^\s*(?:\/\/+!?|\/\*+!?|\*+(?!\/)|#+|--+)?\s*|\s*\*+\/\s*$/g;
const ENDS_SENTENCE = /[.!?](?:\s|$|<)/;
const MAX_BLOCK_LINES = 400;

export function isBlank(line: string): boolean {
  return !/\S/.test(line);
}

export function isComment(line: string): boolean {
  return COMMENT_LINE.test(line) && !CODE_AFTER_COMMENT.test(line);
}

/** The last line of the comments that start at `first`, or the line before it if that is code. Lines count from 1. */
export function endOfComments(lines: readonly string[], first: number, last: number): number {
  let line = first;
  for (; line <= last && isComment(lines[line - 1]); line++) {
    if (!OPENS_BLOCK.test(lines[line - 1])) continue;
    // The lines of a block need not start with a star.
    let end = line;
    while (end <= last && !lines[end - 1].includes("*/")) end++;
    if (end <= last && lines[end - 1].trimEnd().endsWith("*/")) line = end;
  }
  return line - 1;
}

/** The first line of the comments that end just above `line`, or `line` if there are none. */
export function startOfComments(lines: readonly string[], line: number): number {
  let first = line;
  for (; first > 1; first--) {
    const text = lines[first - 2] ?? "";
    let opening = first - 1;
    if (text.trimEnd().endsWith("*/"))
      while (opening > Math.max(1, line - MAX_BLOCK_LINES) && !lines[opening - 1].includes("/*")) opening--;
    if (!isComment(lines[opening - 1] ?? "")) break;
    first = opening + 1;
  }
  return first;
}

/** The lines of the first sentence of the comment from `first` to `last`. */
export function summaryLines(lines: readonly string[], first: number, last: number): number[] {
  const texts = lines.slice(first - 1, last).map((line) => line.replace(COMMENT_MARKS, ""));
  const [start, end] = firstParagraph(texts);
  const summary: number[] = [];
  for (let index = start; index < end; index++) {
    summary.push(first + index);
    if (ENDS_SENTENCE.test(texts[index])) break;
  }
  return summary;
}
