// Separates the C# of a Razor file from its markup. https://learn.microsoft.com/aspnet/core/mvc/views/razor
import type { Span } from "../../web/markup.js";

/** A stretch of the file, or text that makes such stretches whole C#. */
export type Piece = Span | string;

export interface Element {
  readonly name: string;
  readonly offset: number;
  readonly attributes: (Span & { readonly name: string; readonly offset: number })[];
}

export interface RazorParts {
  readonly usings: Piece[];
  readonly members: Piece[];
  /** What runs when it is rendered. */
  readonly statements: Piece[];
  /** The types that `@model`, `@inherits`, `@implements` and `@layout` name. */
  readonly types: (Span & { readonly directive: string })[];
  readonly elements: Element[];
}

const IN_MARKUP = /@|<(\/?)([A-Za-z][\w.:-]*)|\/?>|\s(@?[A-Za-z][\w:-]*)=(["'])/g;
const IN_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\$?@\$?"(?:[^"]|"")*"|\$"(?:\{[^{}\n]*\}|[^"\\\n]|\\.)*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|\w+|\S/g;
const DIRECTIVE =
  /(model|inherits|implements|layout|inject|using(?!\s*\()|page|namespace|attribute|(?:add|remove)TagHelper|tagHelperPrefix|typeparam|rendermode|preservewhitespace)[ \t]+([^\r\n;]*)/dy;
const BARE_PAGE = /page(?=\r?\n|$)/y;
const STATEMENT = /(?:if|for|foreach|while|switch|lock|using)\s*\(|(?:try|do)\s*\{/y;
const CONTINUATION = /\s*(?:else|catch|finally)\b/y;
const MEMBERS = /(?:code|functions)\s*\{/y;
const SECTION = /section\s+\w+/y;
const FIRST_NAME = /(?:await\s+)?[\p{L}_][\p{L}\w]*/uy;
const NEXT_NAME = /[?!]?\.[\p{L}_][\p{L}\w]*|<[\w., ]+>(?=\()/uy;
/** The attributes whose values are code though they do not start with `@`. */
const CODE_ATTRIBUTE = /^(?:@(?:on\w+|bind(?:-\w+)?(?::(?:get|set|after))?|ref|key|attributes)|On[A-Z]\w*|[A-Z]\w*Changed)$/;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
const MAX_DEPTH = 100;

export function scanRazor(text: string): RazorParts {
  const scanner = new Scanner(text);
  scanner.markup(0, text.length, false);
  return scanner;
}

class Scanner implements RazorParts {
  readonly usings: Piece[] = [];
  readonly members: Piece[] = [];
  readonly statements: Piece[] = [];
  readonly types: RazorParts["types"] = [];
  readonly elements: Element[] = [];
  private out: Piece[] = this.statements;
  private depth: number = 0;

  constructor(private readonly text: string) {}

  /** Reads up to `end`, or with `isElement` to the end of the element that it starts with. Returns where it stopped. */
  markup(start: number, end: number, isElement: boolean): number {
    let element: Element | undefined;
    let outermost: string | undefined;
    let open = 0;
    let isClosing = false;
    let at = start;
    for (let match; (match = this.matchFrom(IN_MARKUP, at)) && match.index < end;) {
      const { 0: found, 1: slash, 2: name, 3: attribute, 4: quote, index } = match;
      at = index + found.length;
      if (found === "@") at = this.transition(index);
      else if (name) {
        outermost ??= name;
        if (name === outermost) open += slash ? -1 : 1;
        isClosing = slash !== "";
        element = isClosing ? undefined : { name, offset: index + 1, attributes: [] };
        if (element) this.elements.push(element);
      } else if (attribute) at = element ? this.attribute(element, attribute, index + 1, at, quote) : index + 1;
      else if (element || isClosing) {
        if (element && element.name === outermost && (found === "/>" || VOID.test(element.name))) open--;
        [element, isClosing] = [undefined, false];
        if (isElement && open <= 0) return at;
      }
    }
    return Math.max(at, end);
  }

  private attribute(element: Element, name: string, offset: number, start: number, quote: string): number {
    const end = Math.max(start, this.text.indexOf(quote, start));
    element.attributes.push({ name, offset, start, end });
    if (this.text[start] === "@" || !CODE_ATTRIBUTE.test(name) || end === start) return start;
    this.expression(start, end);
    return end;
  }

  /** Reads what follows an `@`. */
  private transition(sign: number): number {
    const { text } = this;
    const at = sign + 1;
    if (text[at] === "@") return at + 1;
    if (text[at] === "*") return this.after("*@", at + 1);
    // An address.
    if (/\w/.test(text[sign - 1] ?? "") && text[at] !== "(") return at;
    if (text[at] === "{") return this.code(at + 1);
    if (text[at] === "(") return this.expression(at, this.afterBrackets(at));
    const directive = /^[ \t\n\uFEFF]?$/.test(text[sign - 1] ?? "") && this.matchFrom(DIRECTIVE, at);
    if (directive) return this.directive(directive);
    if (this.matchFrom(BARE_PAGE, at)) return BARE_PAGE.lastIndex;
    const members = this.matchFrom(MEMBERS, at);
    if (members) {
      const outer = this.out;
      this.out = this.members;
      const end = this.code(at + members[0].length);
      this.out = outer;
      return end;
    }
    if (this.matchFrom(STATEMENT, at)) return this.statement(at);
    return this.matchFrom(SECTION, at) ? SECTION.lastIndex : this.implicit(at);
  }

  private directive({ 0: whole, 1: name, index, indices }: RegExpExecArray): number {
    const [start, end] = indices![2]!;
    if (name === "using") this.usings.push({ start: index, end }, ";\n");
    else if (name === "inject") this.members.push({ start, end }, ";\n");
    else if (/^(?:model|inherits|implements|layout)$/.test(name)) this.types.push({ directive: name, start, end });
    return index + whole.length;
  }

  private implicit(start: number): number {
    if (!this.matchFrom(FIRST_NAME, start)) return start;
    for (let end = FIRST_NAME.lastIndex; ;) {
      if (this.text[end] === "(" || this.text[end] === "[") end = this.afterBrackets(end);
      else if (this.matchFrom(NEXT_NAME, end)) end = NEXT_NAME.lastIndex;
      // A directive attribute with no value, or a modifier of one.
      else return /^(?:on[a-z]+|bind)[:=-]/.test(this.text.slice(start, end + 1)) ? end : this.expression(start, end);
    }
  }

  /** A condition takes any expression, and names nothing of its own. */
  private expression(start: number, end: number): number {
    this.out.push("if(", { start, end }, "){}\n");
    return end;
  }

  private statement(start: number): number {
    const isDo = this.text.startsWith("do", start);
    let at = start;
    do {
      const head = this.matchFrom(/[({]/g, at)?.index ?? this.text.length;
      const brace = this.after("{", this.text[head] === "(" ? this.afterBrackets(head) : head);
      this.out.push({ start: at, end: brace });
      at = this.code(brace);
      this.out.push("}\n");
    } while (this.matchFrom(CONTINUATION, at));
    if (!isDo) return at;
    const end = this.after(";", at);
    this.out.push({ start: at, end });
    return end;
  }

  /** Reads code up to the brace that closes it, and returns the offset after that. */
  private code(start: number): number {
    const { text } = this;
    if (this.depth === MAX_DEPTH) return text.length;
    this.depth++;
    let from = start;
    let at = start;
    let braces = 0;
    let previous = "{";
    for (let match; braces >= 0 && (match = this.matchFrom(IN_CODE, at));) {
      const { 0: token, index } = match;
      at = index + token.length;
      const isAtStatement = "{};:".includes(previous);
      const isMarkup = token === "<" && isAtStatement && /[A-Za-z!]/.test(text[at] ?? "");
      if (isMarkup || (token === "@" && (isAtStatement || "<*".includes(text[at])))) {
        this.out.push({ start: from, end: index });
        from = at = this.interruption(index);
      } else if (!/^\/[/*]/.test(token)) {
        braces += Number(token === "{") - Number(token === "}");
        previous = token;
      }
    }
    this.depth--;
    const end = braces < 0 ? at - 1 : text.length;
    this.out.push({ start: from, end }, "\n");
    return Math.min(end + 1, text.length);
  }

  /** Markup within code: an element, a comment, a line after `@:`, a template after `@`, or an expression. */
  private interruption(at: number): number {
    const { text } = this;
    if (text.startsWith("<!", at)) return this.after("-->", at);
    if (text[at] === "<") return this.markup(at, text.length, true);
    if (text[at + 1] === ":") return this.markup(at + 2, this.after("\n", at), false);
    if (text[at + 1] !== "<") return this.transition(at);
    this.out.push("()=>{");
    const end = this.markup(at + 1, text.length, true);
    this.out.push("}");
    return end;
  }

  private afterBrackets(start: number): number {
    let depth = 0;
    for (let at = start, match; (match = this.matchFrom(IN_CODE, at));) {
      at = match.index + match[0].length;
      depth += Number(match[0] === "(" || match[0] === "[") - Number(match[0] === ")" || match[0] === "]");
      if (!depth) return at;
    }
    return this.text.length;
  }

  private after(ending: string, from: number): number {
    const at = this.text.indexOf(ending, from);
    return at < 0 ? this.text.length : at + ending.length;
  }

  private matchFrom(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }
}
