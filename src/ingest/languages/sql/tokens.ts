// Parses SQL of any dialect into statements, brackets and names. The parser is error tolerant and takes linear time, and
// what it would stumble on is masked first, with every offset kept.
import { createRequire } from "node:module";
import type * as Sql from "@codemirror/lang-sql";

export interface Token {
  /** A `gap` is a placeholder, or a part of the text that is not known. */
  readonly sort: "name" | "group" | "text" | "gap" | "value" | "sign";
  /** In lower case: a name that is neither quoted nor dotted, and so may be a keyword, or a sign. */
  readonly word: string;
  /** Of a name: its dotted parts, without quotes. One that is not known is empty. */
  readonly parts: readonly string[];
  /** Of a group: what stands in its parentheses. */
  readonly inner: readonly Token[];
  readonly start: number;
  readonly end: number;
}

type Parser = Sql.SQLDialect["language"]["parser"];
type Cursor = ReturnType<ReturnType<Parser["parse"]>["cursor"]>;

/** What stands in a text for each character that is not known. */
export const HOLE = "\u0000";
// Deeper brackets are not read, which bounds every recursion over tokens.
const MAX_DEPTH = 40;
const NONE: readonly never[] = [];
const PLACEHOLDER = /\$\w+(?![\w$])|\?\d*|(?<![:\w]):\w+|@\w+|%(?:\(\w+\)|\[\d\])?[sdvq]\b|[$#:]?\{\{?[^{}\n']{0,200}\}\}?/g;
/** Casts, subscripts, escapes, and phrases whose words would be taken for columns or clauses. */
const NOISE =
  /::\w+(?:\[\])?|(?<=[\w)])\[[^\][\n']{0,80}\]|\\\\|\\'(?=\w)|^# .*|\b(?:(?:at|with|without) time zone|nulls (?:first|last)|(?<=is (?:not )?)distinct from|for (?:no key )?update|within group|with ordinality)\b/gim;
const SORTS: Readonly<Record<string, Token["sort"]>> = {
  Identifier: "name",
  QuotedIdentifier: "name",
  CompositeIdentifier: "name",
  Parens: "group",
  String: "text",
  Operator: "sign",
  Punctuation: "sign",
  Number: "value",
  Bool: "value",
  Null: "value",
};
const PART = /"[^"]*"|`[^`]*`|\[[^\]]*\]|[^.\s]+/g;

let parser: Parser | undefined;

/** Each statement's tokens. `offset` is added to their positions. */
export function statementsOf(source: string, offset: number = 0): Token[][] {
  const text = source
    .replace(PLACEHOLDER, (found) => HOLE.repeat(found.length))
    .replace(NOISE, (found) => " ".repeat(found.length));
  // The parser's names are ASCII and start with a letter, and it knows no `table.*`.
  const input = text.replace(/[\0_\u00c0-\uffff]|(?<=\.)\*/g, "z");
  const cursor = (parser ??= loadParser()).parse(input).cursor();
  const statements: Token[][] = [];
  for (let more = cursor.firstChild(); more; more = cursor.nextSibling())
    if (cursor.name === "Statement") statements.push(tokensIn(cursor, text, offset, 0));
  return statements;
}

/** With no keywords, a column may have any name. */
function loadParser(): Parser {
  const { SQLDialect } = createRequire(import.meta.url)("@codemirror/lang-sql") as typeof Sql;
  return SQLDialect.define({ keywords: " ", identifierQuotes: '"`[', doubleDollarQuotedStrings: true }).language.parser;
}

function tokensIn(cursor: Cursor, text: string, offset: number, depth: number): Token[] {
  const tokens: Token[] = [];
  if (depth > MAX_DEPTH || !cursor.firstChild()) return tokens;
  do {
    const { name, from, to } = cursor;
    const sort = SORTS[name] as Token["sort"] | undefined;
    if (!sort) continue;
    const written = sort === "name" || sort === "sign" ? text.slice(from, to) : "";
    const parts = sort === "name" ? (written.match(PART) ?? []).map(plainName) : NONE;
    tokens.push({
      sort: sort === "name" && !parts.at(-1) ? "gap" : sort,
      word: name === "Identifier" || sort === "sign" ? written.toLowerCase() : "",
      parts,
      inner: sort === "group" ? tokensIn(cursor, text, offset, depth + 1) : NONE,
      start: from + offset,
      end: to + offset,
    });
  } while (cursor.nextSibling());
  cursor.parent();
  return tokens;
}

function plainName(written: string): string {
  return written.includes(HOLE) ? "" : written.replace(/["`[\]]/g, "").trim();
}

/** The stretches between the tokens that `isCut` picks. */
export function split(tokens: readonly Token[], isCut: (token: Token) => boolean = ({ word }) => word === ","): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isCut(token)) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts.filter((part) => part.length);
}

/** The tokens from the first that is none of these words. */
export function after(tokens: readonly Token[], words: ReadonlySet<string>): readonly Token[] {
  const first = tokens.findIndex(({ word }) => !words.has(word));
  return first < 0 ? NONE : tokens.slice(first);
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));
export const schemaOf = (token: Token | undefined): string | undefined => token?.parts.at(-2) || undefined;
/** Without its schema. */
export const nameOf = (token: Token | undefined): string | undefined => (token?.sort === "name" ? token.parts.at(-1) : undefined);
