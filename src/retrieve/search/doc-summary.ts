// The sentence of a doc comment that says what its symbol is.

const SUMMARY_TAG = /^[@\\](?:brief|summary|description|desc)\s+/;
const TAG = /^[@\\][a-z]/i;
const HAS_WORDS = /\p{L}/u;
const MAX_LINES = 40;
const MARKUP = /<\/?(?:summary|remarks|para|p)>/g;

/** Where the first paragraph of prose starts and ends, among lines without their comment marks. Tags such as `@internal` are none. */
export function firstParagraph(lines: readonly string[]): [start: number, end: number] {
  let start = -1;
  let isInTag = false;
  for (const [index, written] of lines.entries()) {
    const line = written.replace(MARKUP, "").trim();
    const isTag = TAG.test(line) && !SUMMARY_TAG.test(line);
    const hasWords = HAS_WORDS.test(line);
    // A tag with an argument may run on.
    isInTag = isTag ? line.includes(" ") : isInTag && hasWords;
    const isProse = hasWords && !isTag && !isInTag;
    if (start >= 0 && !isProse) return [start, index];
    if (start < 0 && isProse) start = index;
  }
  return start < 0 ? [0, 0] : [start, lines.length];
}

/** Empty if the doc has only tags, unless one says that the symbol is deprecated. */
export function summaryOf(doc: string): string {
  const lines = doc.split("\n", MAX_LINES);
  const paragraph = lines.slice(...firstParagraph(lines)).join(" ");
  const text = paragraph.replace(MARKUP, "").trim().replace(SUMMARY_TAG, "") || (/@deprecated.*/.exec(doc)?.[0] ?? "");
  return text.split(/(?<=\.)(?<!\b(?:e\.g|i\.e)\.)\s/, 1)[0].replace(/\s+/g, " ");
}
