import { type CypherError, invalid, overLimit } from "../errors.js";
import { MAX_NESTING } from "../limits.js";
import { type Token, tokenize } from "./lexer.js";

/** A parser's place in a query. Keywords are given in upper case and match in any. */
export class Tokens {
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(private readonly query: string) {
    this.tokens = tokenize(query);
  }

  get at(): number {
    return this.peek().at;
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.position++;
    return token;
  }

  /** The keyword or symbol that stands there, or "". */
  spelling(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === "word" || kind === "symbol" ? text.toUpperCase() : "";
  }

  sees(...spellings: string[]): boolean {
    return spellings.every((spelling, ahead) => this.spelling(ahead) === spelling);
  }

  seesName(ahead = 0): boolean {
    return ["word", "quoted"].includes(this.peek(ahead).kind);
  }

  take(...spellings: string[]): boolean {
    if (!this.sees(...spellings)) return false;
    this.position += spellings.length;
    return true;
  }

  expect(spelling: string): void {
    if (!this.take(spelling)) throw this.expected(/\w/.test(spelling) ? spelling : `"${spelling}"`);
  }

  name(what: string): string {
    if (!this.seesName()) throw this.expected(what);
    return this.next().text;
  }

  expected(what: string): CypherError {
    return invalid(`Expected ${what}${this.peek().kind === "end" ? ", but the query ends" : ""}.`, this.at);
  }

  commaSeparated<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(",")) items.push(item());
    return items;
  }

  /** Items up to and including `closer`; perhaps none. */
  until<T>(closer: string, item: () => T): T[] {
    const items = this.sees(closer) ? [] : this.commaSeparated(item);
    this.expect(closer);
    return items;
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_NESTING)
      throw overLimit(`The query nests deeper than ${MAX_NESTING} levels. Split it with WITH.`, this.at);
    const result = parse();
    this.depth--;
    return result;
  }

  /** The text from an offset to the end of the last token taken. */
  textSince(at: number): string {
    return this.query.slice(at, this.tokens[this.position - 1].end);
  }
}
