// Finds the PHP in a Blade template, and spells it as one PHP file in which every position stays. https://laravel.com/docs/blade
import { blank } from "../styles/names.js";
import type { Span } from "../web/markup.js";

export interface Piece extends Span {
  readonly sort: "echo" | "php" | "directive" | "attribute";
  /** Of a directive or an attribute. */
  readonly name: string;
  /** Of a directive, its arguments with their parentheses, or nothing. */
  readonly code: Span;
}

/** An opening with no end takes the rest, so that no text is searched twice. */
const NOT_RUN = /\{\{--.*?(?:--\}\}|$)|@verbatim\b.*?(?:@endverbatim|$)|@\{\{.*?(?:\}\}|$)|@\{!!.*?(?:!!\}|$)/gs;
const OPENING = /\{\{|\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+)([ \t]*\()?/g;
const CLOSINGS: Readonly<Record<string, string>> = { "{{": "}}", "{!!": "!!}", "<?php": "?>", "<?=": "?>", "@php": "@endphp" };
/** Any other word is a directive only with a parenthesis right behind it, as Alpine's events and CSS's rules look alike. */
const BUILT_IN =
  /^(?:if|else\w*|end\w+|unless|isset|empty|for|foreach|forelse|while|switch|case|break|continue|auth|guest|can|cannot|canany|php|class|style|checked|selected|disabled|readonly|required|include\w*|each|extends\w*|component\w*|slot|section|yield|push|stack|props|aware|inject|use|error|json|js|lang|method|env|session)$/;
const CSS_RULE = /^(?:media|supports|container|import|scope|layer)$/;
const IN_ARGUMENTS = /[()]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g;
const MAX_ARGUMENTS_LENGTH = 20_000;
/** A parenthesis that is never closed is text. Each costs a long search, and a file with more of them is no template. */
const MAX_UNCLOSED = 50;

export const withoutComments = (text: string): string => text.replace(NOT_RUN, blank);

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let unclosed = 0;
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    const { 0: opening, 1: name = "", 2: parenthesis, index: start } = match;
    const from = OPENING.lastIndex;
    if (Object.hasOwn(CLOSINGS, opening)) {
      const found = text.indexOf(CLOSINGS[opening], from);
      const code = { start: from, end: found < 0 ? text.length : found };
      const end = Math.min(text.length, code.end + CLOSINGS[opening].length);
      pieces.push({ sort: opening.endsWith("php") ? "php" : "echo", name: "", start, end, code });
    } else if (BUILT_IN.test(name) || (parenthesis === "(" && name.length > 1 && !CSS_RULE.test(name))) {
      const end = parenthesis ? endOfArguments(text, from) : from;
      if (!end && ++unclosed > MAX_UNCLOSED) break;
      if (!end) continue;
      pieces.push({ sort: "directive", name, start, end, code: { start: parenthesis ? from - 1 : end, end } });
    } else continue;
    OPENING.lastIndex = pieces.at(-1)!.end;
  }
  return pieces;
}

function endOfArguments(text: string, from: number): number {
  let depth = 1;
  for (const { 0: token, index } of text.slice(from, from + MAX_ARGUMENTS_LENGTH).matchAll(IN_ARGUMENTS)) {
    depth += Number(token === "(") - Number(token === ")");
    if (!depth) return from + index + 1;
  }
  return 0;
}

export function blanked(text: string, spans: readonly Span[]): string {
  return spliced(
    text,
    spans,
    ({ start, end }) => blank(text.slice(start, end)),
    (between) => between,
  );
}

/** Each piece is a statement, and its first sign ends the one before. A directive is a call of `_`. */
export function asPhp(text: string, pieces: readonly Piece[]): string {
  const spell = (piece: Piece): string => {
    const { sort, name, start, end, code } = piece;
    const first = piece === pieces[0] ? "<?" : ";";
    const written = text.slice(code.start, code.end);
    const isLoop = sort === "directive" && name === "for" && written !== "";
    const head = first + (isLoop ? name : sort !== "directive" ? "" : written ? "_" : "_()");
    if (head.length > code.start - start) return first + blank(text.slice(start + first.length, end));
    const body = /^for(?:each|else)$/.test(name) && sort === "directive" ? asArguments(written) : written;
    return head + blank(text.slice(start + head.length, code.start)) + body + blank(text.slice(code.end, end));
  };
  return `${spliced(text, pieces, spell, blank)}\n;`;
}

/** `($rows as $key => $row)` becomes three arguments. */
function asArguments(loop: string): string {
  const as = [...loop.matchAll(/\sas\s/gi)].at(-1)?.index;
  return as === undefined ? loop : `${loop.slice(0, as + 1)}, ${loop.slice(as + 3).replace(/^(\s*\$\w+\s*)=>/, "$1, ")}`;
}

function spliced<T extends Span>(
  text: string,
  spans: readonly T[],
  inside: (span: T) => string,
  outside: (text: string) => string,
): string {
  const parts = spans.map((span, index) => outside(text.slice(spans[index - 1]?.end ?? 0, span.start)) + inside(span));
  return parts.join("") + outside(text.slice(spans.at(-1)?.end ?? 0));
}
