import { invalid } from "../errors.js";

export interface Token {
  /** A `word` may be a keyword; a `quoted` name, written in backticks, never is. */
  readonly kind: "word" | "quoted" | "integer" | "float" | "string" | "parameter" | "symbol" | "end";
  /** Without quotes and escapes. */
  readonly text: string;
  readonly at: number;
  readonly end: number;
}

const BLANK = /\s+|\/\/[^\n]*|\/\*[^]*?\*\//y;
const RULES: readonly (readonly [Token["kind"], RegExp])[] = [
  ["word", /[\p{ID_Start}_]\p{ID_Continue}*/uy],
  ["float", /\d*\.\d+(?:e[+-]?\d+)?|\d+e[+-]?\d+/iy],
  ["integer", /0x[\da-f]+|0o[0-7]+|\d+/iy],
  ["string", /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/y],
  ["quoted", /`(?:[^`]|``)+`/y],
  ["parameter", /\$\p{ID_Continue}+/uy],
  ["symbol", /<>|!=|<=|>=|=~|\.\.|\/(?!\*)|[-+*%^=<>()[\]{},.:;|&!]/y],
];
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\\": "\\", "'": "'", '"': '"' };

/** The last token is always `end`. */
export function tokenize(query: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < query.length;) {
    BLANK.lastIndex = at;
    if (BLANK.test(query)) at = BLANK.lastIndex;
    else at = tokens[tokens.push(readToken(query, at)) - 1].end;
  }
  return [...tokens, { kind: "end", text: "", at: query.length, end: query.length }];
}

function readToken(query: string, at: number): Token {
  for (const [kind, pattern] of RULES) {
    pattern.lastIndex = at;
    const written = pattern.exec(query)?.[0];
    if (written === undefined) continue;
    const end = at + written.length;
    if ((kind === "integer" || kind === "float") && /\w/.test(query.charAt(end))) throw invalid("This is not a number.", at);
    return { kind, text: textOf(kind, written, at), at, end };
  }
  if (query[at] === "/") throw invalid("This comment is never closed.", at);
  throw invalid(`'"\``.includes(query[at]) ? "This quote is never closed." : "This character has no meaning in Cypher.", at);
}

function textOf(kind: Token["kind"], written: string, at: number): string {
  if (kind === "parameter") return written.slice(1);
  if (kind === "quoted") return written.slice(1, -1).replaceAll("``", "`");
  if (kind !== "string") return written;
  // Other escapes stay as written, so that '\w+\.ts' is the regular expression that it looks like.
  return written.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|[^])/g, (whole, escape: string) => {
    if (escape === "u") throw invalid("\\u needs four hexadecimal digits.", at);
    return escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? whole);
  });
}
