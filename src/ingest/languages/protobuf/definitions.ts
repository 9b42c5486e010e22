// Lowers a .proto file. It reads only statements and blocks, which keeps it going through any error and any edition.
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { withoutMarkers } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { publishMethods } from "./methods.js";

interface Token {
  readonly text: string;
  readonly start: number;
  /** The comment right above it. */
  readonly doc: string;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.]+|\S/g;
const NAME = /^\.?[A-Za-z_][\w.]*$/;
const SCALAR = /^(?:double|float|[us]?int(?:32|64)|s?fixed(?:32|64)|bool|string|bytes)$/;
const LABEL = /^(?:optional|required|repeated|export|local)$/;
const DESTINATION = /^(?:go_package|java_package|csharp_namespace)$/;
const BLOCKS = new Map<string, DeclarationKind>([
  ["message", "struct"],
  ["enum", "enum"],
  ["service", "interface"],
]);

export function lowerDefinitions(facts: FactsBuilder): void {
  new Definitions(facts).lower();
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let comments: string[] = [];
  let end = 0;
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    const breaks = text.slice(end, index).split("\n").length - 1;
    if (breaks > 1) comments = [];
    if (!/^\/[/*]/.test(written)) {
      tokens.push({ text: written, start: index, doc: comments.join("\n") });
      comments = [];
    } else if (breaks || !end) comments.push(withoutMarkers(written));
    end = index + written.length;
  }
  return tokens;
}

class Definitions {
  private readonly tokens: readonly Token[];
  private readonly methods: Draft[] = [];
  private readonly destinations: string[] = [];
  private at: number = 0;

  constructor(private readonly facts: FactsBuilder) {
    this.tokens = tokensOf(facts.text);
  }

  lower(): void {
    const { facts, tokens } = this;
    facts.joinNamespace("");
    while (this.lowerStatements()) facts.problem(tokens[this.at - 1].start, "there is no block to close");
    publishMethods(facts, this.methods, this.destinations.join(" "));
  }

  /** The end of the last token that was read. */
  private get end(): number {
    const { start, text } = this.tokens[this.at - 1];
    return start + text.length;
  }

  /** Returns whether a closing brace ended them. */
  private lowerStatements(): boolean {
    while (this.at < this.tokens.length) {
      if (this.tokens[this.at].text === "}") return ++this.at > 0;
      const words = this.readHead();
      const opens = this.tokens[this.at]?.text === "{";
      if (opens || this.tokens[this.at]?.text === ";") this.at++;
      const draft = words.length ? this.lowerHead(words, opens) : undefined;
      if (!opens) continue;
      const { start } = this.tokens[this.at - 1];
      const isClosed = draft ? this.facts.inside(draft, () => this.lowerStatements()) : this.lowerStatements();
      if (!isClosed) this.facts.problem(start, "a block is not closed");
      if (draft) draft.end = this.end;
    }
    return false;
  }

  /** Up to a semicolon or a block. The braces in an option's value open no block. */
  private readHead(): Token[] {
    const { tokens } = this;
    const first = this.at;
    for (let depth = 0; this.at < tokens.length; this.at++) {
      const { text } = tokens[this.at];
      if (text === "[" || (text === "{" && (depth || tokens[first].text === "option"))) depth++;
      else if (depth && (text === "]" || text === "}")) depth--;
      else if (!depth && (text === ";" || text === "{" || text === "}")) break;
    }
    return tokens.slice(first, this.at);
  }

  /** Returns what the block after it belongs to. */
  private lowerHead(all: readonly Token[], opens: boolean): Draft | undefined {
    const { facts } = this;
    const words = LABEL.test(all[0].text) && all.length > 2 && all[2].text !== "=" ? all.slice(1) : all;
    const [first, second] = words;
    if (!second) return undefined;
    const around = facts.scopeOwner().kind;
    if (opens && BLOCKS.has(first.text)) return this.declare(BLOCKS.get(first.text)!, second, all);
    if (first.text === "option") {
      if (DESTINATION.test(second.text)) this.destinations.push(words.at(-1)!.text.slice(1, -1));
      if (second.text === "deprecated" && words.at(-1)!.text === "true") facts.owner.flags |= Flag.deprecated;
    } else if (around === "interface") return first.text === "rpc" ? this.lowerMethod(words) : undefined;
    else if (around === "file" && first.text === "package") facts.joinNamespace(second.text);
    else if (around === "file" && first.text === "import") facts.module(words.at(-1)!.text.slice(1, -1), words.at(-1)!.start + 1);
    else if (first.text === "extend" && opens) this.typeAt(second);
    else if (around === "enum" && second.text === "=") this.declare("enum_member", first, all);
    else return this.lowerField(words, all, opens);
    return undefined;
  }

  private lowerMethod(words: readonly Token[]): Draft {
    const method = this.declare("method", words[1], words);
    this.facts.owning(method, () => words.forEach((word, index) => words[index + 1]?.text === ")" && this.typeAt(word)));
    this.methods.push(method);
    return method;
  }

  /** A field with a block is a group, which is a message too. */
  private lowerField(words: readonly Token[], all: readonly Token[], opens: boolean): Draft | undefined {
    const sign = words.findIndex(({ text }) => text === "=");
    if (sign < 2) return undefined;
    const field = this.declare(opens ? "struct" : "field", words[sign - 1], all);
    if (!opens) this.facts.owning(field, () => this.typeAt(words[sign - (words[sign - 2].text === ">" ? 3 : 2)]));
    return field;
  }

  private declare(kind: DeclarationKind, name: Token, head: readonly Token[]): Draft {
    const [{ start, doc }, last] = [head[0], head.at(-1)!];
    const signature = this.facts.text.slice(start, last.start + last.text.length);
    const flags = Flag.exported | (/\bdeprecated\s*=\s*true/.test(signature) ? Flag.deprecated : 0);
    return this.facts.declare(kind, name.text, name.start, { start, end: this.end, signature, doc, flags });
  }

  private typeAt(token: Token | undefined): void {
    if (!token || !NAME.test(token.text) || SCALAR.test(token.text)) return;
    const { facts } = this;
    let node: NodeId = token.text[0] === "." ? facts.namespace("") : 0;
    for (const { 0: name, index } of token.text.matchAll(/\w+/g)) {
      const offset = token.start + index;
      node = node ? facts.member(node, name, offset, Meaning.type) : facts.name(name, offset, Meaning.type);
    }
  }
}
