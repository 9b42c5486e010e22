// Lowers the actions of Go's templates. https://pkg.go.dev/text/template
import { SELF } from "../../../bind/templates/given.js";
import type { FactsBuilder } from "../../../facts/builder.js";
import { Flag, type NodeId, type ScopeId, TemplateStep } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { declareShared } from "../../styles/names.js";
import { Tokens } from "./tokens.js";
import { Implied, PARTS, TemplateWriter } from "./writer.js";

const ACTION = /\{\{-?\s*\/\*.*?(?:\*\/|$)|\{\{-?(.*?)(?:-?\}\}|$)/dgs;
const BUILT_IN = /^(?:not|len|print[fln]*|eq|ne|lt|le|gt|ge|html|js|urlquery|call|true|false|nil|else|end|break|continue)$/;
const DOT = ".";
const MAX_DEPTH = 40;

interface Block {
  readonly keyword: string;
  /** Of a definition: what was in force around it. */
  readonly outer?: { readonly out: TemplateWriter; readonly scope: ScopeId };
}

export function lowerGo(facts: FactsBuilder): void {
  new Actions(facts).lower();
}

class Actions {
  private out: TemplateWriter;
  private scope: ScopeId = 0;
  private tokens!: Tokens;
  private readonly blocks: Block[] = [];
  /** The nodes that stand for all that the template is given. */
  private readonly roots = new Set<NodeId>();

  constructor(private readonly facts: FactsBuilder) {
    this.out = new TemplateWriter(facts);
  }

  lower(): void {
    const { facts } = this;
    for (const { indices } of facts.text.matchAll(ACTION)) {
      if (!indices![1]) continue;
      this.tokens = new Tokens(facts.text, ...indices![1]);
      facts.at(this.scope, facts.file, () => this.lowerAction());
    }
  }

  private lowerAction(): void {
    const { tokens, out } = this;
    const isElse = tokens.take("else");
    const { text: keyword, start } = tokens.peek();
    // Dot is back to what it was before the `range` or the `with`.
    if (isElse && this.blocks.length && !this.blocks.at(-1)!.outer) {
      out.close();
      out.open();
    }
    if (tokens.take("end")) return this.closeBlock();
    if (tokens.take("template", "block", "define")) return this.lowerNamed(keyword, start);
    if (tokens.take("if", "range", "with") && !isElse) {
      this.blocks.push({ keyword });
      out.open();
    }
    const isDeclared = tokens.peek().text[0] === "$" && [":=", "=", ","].some((sign) => tokens.has(sign, 1));
    const names = isDeclared ? tokens.names() : [];
    tokens.take(":=", "=");
    const whole = this.pipeline(0);
    const value = keyword === "range" ? out.step(TemplateStep.element, whole) : whole;
    names.forEach((name, index) => out.bind(name, index === names.length - 1 ? value : 0));
    if (keyword === "range" || keyword === "with") out.bind(DOT, value);
  }

  private lowerNamed(keyword: string, offset: number): void {
    const { tokens, facts, out } = this;
    const name = tokens.next();
    if (keyword !== "define") {
      const value = this.pipeline(0);
      const isWhole = this.roots.has(value);
      const entries = out.records.get(value) ?? (isWhole ? [] : [[SELF, value]]);
      facts.implied(Implied.part, [facts.constant(0, name.text), out.record(entries), facts.flag(0, isWhole)], offset);
    }
    if (keyword === "template") return;
    const draft = declareShared(facts, PARTS, "macro", name.text, name.start, { flags: Flag.unlisted });
    this.blocks.push({ keyword, outer: { out, scope: this.scope } });
    this.scope = facts.inside(draft, () => facts.scope);
    this.out = new TemplateWriter(facts);
  }

  private closeBlock(): void {
    const block = this.blocks.pop();
    if (block?.outer) ({ out: this.out, scope: this.scope } = block.outer);
    else if (block) this.out.close();
  }

  private pipeline(depth: number): NodeId {
    const { tokens } = this;
    let value: NodeId;
    do {
      const head = tokens.peek();
      const terms: { text: string; value: NodeId }[] = [];
      while (!tokens.isDone && !tokens.has("|") && !tokens.has(")"))
        terms.push({ text: tokens.peek().text, value: this.term(depth) });
      value = head.sort === "name" ? this.resultOf(terms) : (terms[0]?.value ?? 0);
    } while (tokens.take("|"));
    return value;
  }

  private resultOf([callee, ...args]: readonly { text: string; value: NodeId }[]): NodeId {
    const { out } = this;
    if (callee.text === "index") return out.step(TemplateStep.element, args[0]?.value ?? 0);
    if (callee.text === "slice") return args[0]?.value ?? 0;
    if (callee.text === "and" || callee.text === "or") return this.facts.union(args.map(({ value }) => value));
    if (callee.text !== "dict") return callee.value;
    return out.record(args.flatMap(({ text }, index) => (index % 2 ? [] : [[text, args[index + 1]?.value ?? 0] as const])));
  }

  private term(depth: number): NodeId {
    const { tokens, out } = this;
    const token = tokens.peek();
    const isField = tokens.has(DOT);
    let value = 0;
    if (isField) value = out.local(DOT) ?? this.root();
    else if (tokens.take("(")) {
      value = depth < MAX_DEPTH ? this.pipeline(depth + 1) : 0;
      tokens.take(")");
    } else if (tokens.next().sort !== "name") return 0;
    else if (token.text[0] === "$") value = token.text === "$" ? this.root() : (out.local(token.text) ?? 0);
    else if (!BUILT_IN.test(token.text)) value = out.shared(token.text, [`function ${token.text}`], token.start);
    for (let isFirst = isField; (isFirst || tokens.isAdjacent) && tokens.take(DOT); isFirst = false) {
      if (!tokens.isAdjacent || tokens.peek().sort !== "name") break;
      const { text, start } = tokens.next();
      value = this.roots.has(value) ? this.facts.inTemplate(TemplateStep.given, text, [], start) : out.member(value, text, start);
    }
    return value;
  }

  private root(): NodeId {
    const node = this.out.name(SELF, UNWRITTEN);
    this.roots.add(node);
    return node;
  }
}
