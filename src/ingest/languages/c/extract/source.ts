// The file that is being lowered: its tree, which is of the prepared text, and the way back to what was written.
import type { Draft, DraftOptions, FactsBuilder } from "../../../facts/builder.js";
import { withoutMarkers } from "../../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax, SyntaxTree } from "../../../syntax/tree.js";
import type { Prepared } from "../prepare/prepare.js";
import { Sort, type Token, UNKNOWN_TYPE } from "../prepare/tokens.js";
import { addAttributes } from "./attributes.js";
import type { Outside } from "./outside.js";

export class Source {
  readonly facts: FactsBuilder;
  /** The names of namespaces, as far as they are known. */
  readonly namespaceNames: Set<string>;
  /** By whole name. A namespace that the file opens twice is one scope. */
  readonly namespaces = new Map<string, Draft>();
  /** The functions and variables that were declared `static`, which later declarations need not repeat. */
  readonly internalNames = new Set<string>();
  namespace: string = "";
  isInUnnamedNamespace: boolean = false;
  /** Flag.private or Flag.protected, for the members that come next. */
  access: number = 0;
  /** The names of the parameters and variables in scope, innermost last. */
  readonly locals: string[] = [];
  /** The names of the file's variables that start with a text. Only their later values are recorded. */
  readonly texts = new Set<string>();
  /** The parameters of the function that is being lowered. */
  parameters: readonly string[] = [];
  /** Those of them that may be functions. */
  callbacks: readonly string[] = [];

  constructor(
    readonly tree: SyntaxTree,
    private readonly prepared: Prepared,
    readonly outside: Outside,
    readonly isCpp: boolean,
    readonly isHeader: boolean,
    namespaceNames: string,
  ) {
    this.facts = outside.facts;
    this.namespaceNames = new Set(isCpp ? ["std", ...namespaceNames.split(" ")] : []);
    for (const offset of tree.errors) this.facts.problem(this.tokenAt(offset).start, "syntax error");
  }

  /** The first token of a node. */
  token(node: Syntax): Token {
    return this.tokenAt(this.tree.start(node));
  }

  /** Up to `limit`, if that is given. */
  tokensOf(node: Syntax, limit: Syntax = 0): Token[] {
    const { tokens, tokenIndexes } = this.prepared;
    return tokens.slice(
      tokenIndexes[this.tree.start(node)],
      limit ? tokenIndexes[this.tree.start(limit)] : tokenIndexes[this.tree.end(node) - 1] + 1,
    );
  }

  /** The name at a node, which is "" where the parser only supposed one. */
  word(node: Syntax): string {
    return node && this.tree.end(node) > this.tree.start(node) ? this.token(node).text : "";
  }

  start(node: Syntax): number {
    return this.token(node).start;
  }

  end(node: Syntax): number {
    return this.tokenAt(Math.max(this.tree.start(node), this.tree.end(node) - 1)).end;
  }

  /** Where a reference for the node stands, if it makes one. */
  place(node: Syntax): number {
    const token = this.token(node);
    return token.isWritten ? token.start : UNWRITTEN;
  }

  name(node: Syntax, meaning: number = Meaning.value): NodeId {
    const name = this.word(node);
    return name && name !== UNKNOWN_TYPE ? this.facts.name(name, this.place(node), meaning) : 0;
  }

  member(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    const name = this.word(node);
    return name ? this.facts.member(receiver, name, this.place(node), meaning) : 0;
  }

  isLocal(name: string): boolean {
    return this.locals.lastIndexOf(name) >= 0;
  }

  get isInCode(): boolean {
    const { kind } = this.facts.scopeAt();
    return kind === "function" || kind === "block";
  }

  /** Runs `body` with the locals that it declares forgotten afterwards. */
  scoped<T>(body: () => T): T {
    const count = this.locals.length;
    const result = body();
    this.locals.length = count;
    return result;
  }

  /** Declares a symbol whose name is at `at` and which spans `whole`. Its signature ends where `body` starts. */
  declare(kind: DeclarationKind, name: string, at: Syntax, whole: Syntax, body: Syntax, options: DraftOptions = {}): Draft {
    const offset = this.start(at || whole);
    const start = Math.min(this.start(whole), offset);
    const end = Math.max(this.end(whole), offset + 1);
    const draft = this.facts.declare(kind, name, offset, options);
    draft.start = start;
    draft.end = end;
    draft.flags |= this.outside.flagsAt(offset);
    draft.signature ||= this.signatureOf(whole, body);
    draft.doc = docAround(this.facts.text, this.prepared.comments, start, end);
    if (/deprecated/i.test(draft.signature.replace(name, ""))) draft.flags |= Flag.deprecated;
    if (this.prepared.attributes.length) {
      const { tokenIndexes } = this.prepared;
      const [first, last] = [tokenIndexes[this.tree.start(whole)], tokenIndexes[this.tree.end(whole) - 1]];
      if (last >= first) addAttributes(this.facts, this.prepared, draft, offset, first, last);
    }
    return draft;
  }

  /** What was written from the start of `node` up to `limit`, or else to its end; or what a macro made of it. */
  signatureOf(node: Syntax, limit: Syntax): string {
    const { tree } = this;
    const { tokens, tokenIndexes } = this.prepared;
    const first = tokenIndexes[tree.start(node)];
    let last = limit ? tokenIndexes[tree.start(limit)] - 1 : tokenIndexes[tree.end(node) - 1];
    while (last > first && (tokens[last].text === ";" || tokens[last].text === "=")) last--;
    if (last < first) return "";
    if (!tokens[last].isWritten || tokens[last].end < tokens[first].start) return spell(tokens.slice(first, last + 1));
    const closer = tokens[last + 1];
    const end = closer?.text === ";" && closer.isWritten ? Math.max(closer.start, tokens[last].end) : tokens[last].end;
    const text = this.facts.text.slice(tokens[first].start, Math.min(end, tokens[first].start + 2000));
    return text.includes("/") || text.includes("#") ? text.replace(/\/\*[^]*?\*\/|\/\/.*|^\s*#.*/gm, " ") : text;
  }

  private tokenAt(offset: number): Token {
    return this.prepared.tokens[this.prepared.tokenIndexes[offset]];
  }
}

/** Tokens as text, with spaces only between words. */
export function spell(tokens: readonly Token[], comma: string = ", "): string {
  let text = "";
  tokens.forEach((token, i) => {
    const needsSpace = i > 0 && token.sort <= Sort.number && tokens[i - 1].sort <= Sort.number;
    text += token.text === "," ? comma : needsSpace ? ` ${token.text}` : token.text;
  });
  return text;
}

/** The comments directly above a declaration, or else the one that follows it on its last line. */
export function docAround(text: string, comments: readonly number[], start: number, end: number): string {
  let low = 0;
  for (let high = comments.length / 2; low < high;) {
    const middle = (low + high) >> 1;
    if (comments[2 * middle] < start) low = middle + 1;
    else high = middle;
  }
  const lines: string[] = [];
  for (let index = low - 1, below = start; index >= 0; index--) {
    const [from, to] = [comments[2 * index], comments[2 * index + 1]];
    // Macros that decorate the declaration may stand between.
    if (below - to > 120 || !/^[ \t]*\n?[\w \t]*$/.test(text.slice(to, below))) break;
    if (text.slice(text.lastIndexOf("\n", from) + 1, from).trim()) break;
    const isBlock = text[from + 1] === "*";
    if (isBlock && lines.length) break;
    lines.unshift(withoutMarkers(text.slice(from, to)));
    if (isBlock) break;
    below = from;
  }
  if (lines.length) return lines.join("\n").trim();
  while (comments[2 * low] < end) low++;
  const gap = comments[2 * low] - end < 80 ? text.slice(end, comments[2 * low]) : "\n";
  return /^[ \t,;]*$/.test(gap) ? withoutMarkers(text.slice(comments[2 * low], comments[2 * low + 1])).trim() : "";
}
