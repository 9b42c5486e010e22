// Reads `#define` and `#include` lines. Generated headers hold a hundred thousand, so a body is only split on demand.
import { afterBlanks, endOfWord, operandOf, type Token, tokenize } from "./tokens.js";

export class Macro {
  readonly name: string;
  /** Undefined for an object-like macro. The variadic one is last, under the name that the body uses. */
  readonly parameters: readonly string[] | undefined;
  readonly isVariadic: boolean = false;
  readonly bodyStart: number;
  private knownBody: readonly Token[] | undefined = undefined;

  /** The definition runs from the macro's name at `offset` to `end`. */
  constructor(
    private readonly text: string,
    private readonly isCpp: boolean,
    readonly offset: number = 0,
    readonly end: number = text.length,
  ) {
    let at = endOfWord(text, offset);
    this.name = text.slice(offset, at);
    const close = text[at] === "(" ? text.indexOf(")", at) : -1;
    if (close > 0 && close < end) {
      const list = text.slice(at + 1, close).replace(/\/\*.*?\*\/|[\s\\]+/g, "");
      this.isVariadic = list.endsWith("...");
      this.parameters = list ? list.split(",").map((name) => name.replace("...", "") || "__VA_ARGS__") : [];
      at = close + 1;
    }
    this.bodyStart = afterBlanks(text, at);
  }

  get body(): readonly Token[] {
    return (this.knownBody ??= tokenize(this.text, this.isCpp, this.bodyStart, this.end));
  }

  /** Whether the body is empty or one number, as in nearly all of a generated header. */
  get isPlain(): boolean {
    const first = this.text.charCodeAt(this.bodyStart);
    return this.bodyStart >= this.end || (first >= 48 && first <= 57 && endOfWord(this.text, this.bodyStart) === this.end);
  }

  /** The definition without comments or layout, which `new Macro` reads back. */
  get spelling(): string {
    const parameters = this.parameters?.join() ?? "";
    const head = this.parameters ? `${this.name}(${parameters}${this.isVariadic ? "..." : ""})` : this.name;
    return [head, ...this.body.map((token) => token.text)].join(" ");
  }
}

export interface Include {
  readonly specifier: string;
  readonly offset: number;
  readonly isQuoted: boolean;
}

/** Undefined where a macro names the file. */
export function includeAt(text: string, directive: Token): Include | undefined {
  const start = operandOf(text, directive);
  const isQuoted = text[start] === '"';
  const end = isQuoted || text[start] === "<" ? text.indexOf(isQuoted ? '"' : ">", start + 1) : -1;
  if (end <= start + 1 || end >= directive.end) return undefined;
  return { specifier: text.slice(start + 1, end).replace(/\\+/g, "/"), offset: start + 1, isQuoted };
}
