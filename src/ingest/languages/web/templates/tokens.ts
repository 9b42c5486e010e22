// Cuts the code in a template's hole into tokens. The template languages differ little at this level.

export interface Token {
  readonly sort: "name" | "string" | "number" | "sign" | "end";
  /** A string's has no quotes. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const TOKEN =
  /([\p{L}_$#][\p{L}\w$]*)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)|(\d+)|\?\.(?!\d)|\?[?:]|\|\||&&|[=!<>:]==?|=>|\.\.|\S/gsu;

export class Tokens {
  private readonly all: Token[];
  private at: number = 0;

  constructor(source: string, start: number, end: number) {
    this.all = [...source.slice(start, end).matchAll(TOKEN)].map(({ 0: whole, 1: name, 2: string, 3: number, index }) => ({
      sort: name ? "name" : string ? "string" : number ? "number" : "sign",
      text: string ? string.slice(1, -1) : whole,
      start: start + index,
      end: start + index + whole.length,
    }));
    this.all.push({ sort: "end", text: "", start: end, end });
  }

  get isDone(): boolean {
    return this.at === this.all.length - 1;
  }

  /** Whether the next token follows the last with no space between. */
  get isAdjacent(): boolean {
    return this.all[this.at - 1]?.end === this.peek().start;
  }

  peek(ahead: number = 0): Token {
    return this.all[Math.min(this.at + ahead, this.all.length - 1)];
  }

  next(): Token {
    return this.isDone ? this.peek() : this.all[this.at++];
  }

  /** Whether a word or a sign comes next, or that many tokens after the next. */
  has(text: string, ahead: number = 0): boolean {
    const token = this.peek(ahead);
    return token.text === text && token.sort !== "string";
  }

  take(...texts: string[]): boolean {
    const isThere = texts.some((text) => this.has(text));
    if (isThere) this.at++;
    return isThere;
  }

  /** `a, b`, with or without parentheses. */
  names(): string[] {
    const names: string[] = [];
    this.take("(");
    do if (this.peek().sort === "name") names.push(this.next().text);
    while (this.take(","));
    this.take(")");
    return names;
  }
}
