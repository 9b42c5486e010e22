// The headings of Markdown, reStructuredText and AsciiDoc.
import type { Heading } from "./sections.js";

const FRONT_MATTER = /^---\n[\s\S]*?\n---\n/;
const MARKDOWN_LINE = /^ {0,3}(?:(`{3,}|~{3,})|(#{1,6})[ \t]+(.+)$)|^(\S.*)\n(=+|-{2,})[ \t]*$/gm;
const UNDERLINED = /^(?:([=\-~^"'`#*+])\1{2,}\n)?([^\s=\-~^*#].{0,120})\n([=\-~^"'`#*+])\3{2,}[ \t]*$|^(={1,6}) (\S.{0,120})$/gm;

export function markdownHeadings(text: string): Heading[] {
  const headings: Heading[] = [];
  const bodyStart = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  let fence = "";
  for (const { 1: marks, 2: hashes, 3: title, 4: underlinedTitle, 5: underline, index } of text.matchAll(MARKDOWN_LINE)) {
    if (marks) fence = !fence ? marks : marks.startsWith(fence) ? "" : fence;
    else if (!fence && index >= bodyStart) {
      headings.push({
        title: withoutMarkup(title ?? underlinedTitle),
        start: index,
        level: hashes?.length ?? (underline[0] === "=" ? 1 : 2),
      });
    }
  }
  return headings;
}

/** The levels of underlined headings go by the order in which their styles first appear. */
export function underlinedHeadings(text: string): Heading[] {
  const styles: string[] = [];
  return [...text.matchAll(UNDERLINED)].map(
    ({ 1: overline = "", 2: title, 3: underline, 4: equals, 5: prefixedTitle, index }) => {
      const style = equals ?? `${overline}/${underline}`;
      if (!styles.includes(style)) styles.push(style);
      return { title: withoutMarkup(title ?? prefixedTitle), start: index, level: styles.indexOf(style) + 1 };
    },
  );
}

function withoutMarkup(title: string): string {
  return title
    .slice(0, 300)
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/<[^>]*>|\{#[^}]*\}|[`*]|\s#+\s*$/g, "");
}
