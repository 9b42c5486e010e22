// The tokens that the tidying reads, with their brackets paired, and the tokens that it writes.
import { LOWER_CASE_DECORATOR, UNDERSCORED_TYPE } from "../ecosystems.js";
import { append, CLOSERS, madeToken, nesting, Sort, type Token } from "./tokens.js";

const END: Token = { sort: Sort.punctuation, text: "", start: 0, end: 0, isWritten: false, startsLine: true };
/** Template arguments that run on for longer than this are a comparison. */
const MAX_ANGLE_TOKENS = 400;
/** A bracket that lies under more unclosed ones than this is not looked for. */
const MAX_UNCLOSED = 50;

export class Cursor {
  readonly out: Token[] = [];
  readonly isBalanced: boolean;
  private readonly closers: Int32Array;

  constructor(
    readonly tokens: readonly Token[],
    readonly isCpp: boolean,
    private readonly loose: (readonly Token[])[],
  ) {
    this.closers = new Int32Array(tokens.length);
    const open: number[] = [];
    let strays = 0;
    tokens.forEach((token, at) => {
      const step = nesting(token);
      if (step > 0) open.push(at);
      if (step >= 0) return;
      const lowest = open.length - MAX_UNCLOSED;
      const opener = open.findLastIndex(
        (index, level) => level < lowest || CLOSERS[tokens[index].text] === token.text || tokens[index].text === "{",
      );
      if (opener < 0 || CLOSERS[tokens[open[opener]].text] !== token.text) return void strays++;
      this.closers[open[opener]] = at;
      strays += open.length - opener - 1;
      open.length = opener;
    });
    this.isBalanced = strays + open.length === 0;
  }

  at(index: number): Token {
    return index >= 0 && index < this.tokens.length ? this.tokens[index] : END;
  }

  text(index: number): string {
    return this.at(index).text;
  }

  sort(index: number): number {
    return this.at(index).sort;
  }

  /** The index after a token, and after all that it encloses if it is a bracket that gets closed. */
  after(index: number): number {
    return (this.closers[index] || index) + 1;
  }

  /** The index after a name and the arguments that may follow it. */
  afterInvocation(index: number): number {
    return this.text(index + 1) === "(" ? this.after(index + 1) : index + 1;
  }

  /** The index after the template arguments that start at `index`, or `index` if none do. */
  afterAngles(index: number): number {
    if (!this.isCpp || this.text(index) !== "<") return index;
    for (let at = index, depth = 0; at < index + MAX_ANGLE_TOKENS; at = this.after(at)) {
      const token = this.at(at);
      if (token === END || token.text === ";" || nesting(token) < 0) break;
      depth += token.text === "<" ? 1 : token.text === ">" ? -1 : token.text === ">>" ? -2 : 0;
      if (depth <= 0) return at + 1;
    }
    return index;
  }

  /** The index after a name with its qualifiers and template arguments. */
  afterName(index: number): number {
    let at = this.text(index) === "::" ? index : this.afterAngles(index + 1);
    while (this.isCpp && this.text(at) === "::") {
      const part = at + 1 + Number(this.text(at + 1) === "template" || this.text(at + 1) === "~");
      if (this.sort(part) !== Sort.name) return at + 1;
      at = this.afterAngles(part + 1);
    }
    return at;
  }

  copy(from: number, to: number): number {
    append(this.out, this.tokens, from, Math.min(to, this.tokens.length));
    return to;
  }

  /** Leaves tokens out of what is parsed. The names among them still make references. */
  setAside(from: number, to: number): number {
    this.loose.push(this.tokens.slice(from, to));
    return to;
  }

  make(text: string, place: number, sort: number = Sort.punctuation): void {
    this.out.push(madeToken(text, this.at(Math.min(place, this.tokens.length - 1)), sort));
  }
}

const DECORATOR = /API|EXPORT|EXTERN|IMPORT|INLINE|CALL|DECL|ATTR|PUBLIC|PRIVATE|STATIC|CONST|UNUSED|DEPRECATED|PACKED|^NO|_NO/;

/** How much a name looks like a macro that decorates a declaration: 0 not at all, and 4 very much. */
export function macroLikeness(name: string): number {
  if (LOWER_CASE_DECORATOR.test(name)) return 4;
  if (/^[A-Z_][A-Z\d_]+$/.test(name)) return DECORATOR.test(name) ? 4 : name.includes("_") ? 2 : 1;
  return name.startsWith("__") && !UNDERSCORED_TYPE.test(name) ? 3 : 0;
}
