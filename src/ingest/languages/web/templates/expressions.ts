// Lowers the expressions of Django, Jinja, Twig, Angular and Thymeleaf. Only names, members, calls and filters matter here, and
// those are much alike, so one lenient reader serves. It skips what it does not know.
import { type NodeId, TemplateStep } from "../../../facts/facts.js";
import type { Token, Tokens } from "./tokens.js";
import type { Entries, TemplateWriter } from "./writer.js";

export interface Arguments {
  readonly positional: NodeId[];
  readonly named: [string, NodeId][];
}

/** Where the languages differ. */
export interface Dialect {
  /** The keys that a filter of that name may be registered under. */
  readonly filterKeys: (name: string) => readonly string[];
  /** Whether a filter takes any number of arguments after colons, with spaces around them. */
  readonly hasSpacedArguments?: boolean;
  /** Lowers a name that means something of its own, with what follows it. */
  readonly special?: (name: Token, reader: Expressions) => NodeId | undefined;
}

const words = (all: string): ReadonlySet<string> => new Set(all.split(" "));
const LITERALS = words("true false null none nil undefined True False None");
const PREFIXES = words("not ! - + * typeof");
const CHOICES = words("or || ?? ?: and &&");
const OPERATORS = words("== != === !== < > <= >= - * / % .. in not matches starts ends eq ne gt lt ge le => instanceof");
/** Filters whose result is of their input's type, and those that give one of its items. */
const KEEPING = words(
  "slice reverse sort dictsort dictsortreversed default d default_if_none list unique filter select reject selectattr rejectattr merge shuffle safe raw",
);
const PICKING = words("first last random min max");
const CLOSERS = words(") ] }");
const MAX_DEPTH = 40;

export class Expressions {
  private depth: number = 0;

  constructor(
    readonly tokens: Tokens,
    readonly out: TemplateWriter,
    private readonly dialect: Dialect,
  ) {}

  expression(): NodeId {
    const { tokens } = this;
    if (this.depth === MAX_DEPTH) return (tokens.next(), 0);
    this.depth++;
    let options = [this.binary()];
    if (tokens.take("?")) options = [this.expression(), tokens.take(":") ? this.expression() : 0];
    else if (tokens.take("if")) options.push((this.binary(), tokens.take("else") ? this.expression() : 0));
    this.depth--;
    return this.out.facts.union(options);
  }

  /** All up to a closing bracket, one of `stops` or the end, with or without commas between. */
  arguments(...stops: string[]): Arguments {
    const { tokens } = this;
    const found: Arguments = { positional: [], named: [] };
    while (!tokens.isDone && !stops.some((stop) => tokens.has(stop))) {
      const token = tokens.peek();
      if (token.sort === "sign" && CLOSERS.has(token.text)) break;
      if (token.sort !== "sign" && (tokens.has("=", 1) || tokens.has(":", 1))) {
        tokens.next();
        tokens.next();
        found.named.push([token.text, this.expression()]);
      } else if (!tokens.take(",")) {
        found.positional.push(this.expression());
        if (tokens.peek() === token) tokens.next();
      }
    }
    return found;
  }

  /** The same after an opening bracket, with the closing one. */
  enclosed(): Arguments {
    const found = this.arguments();
    this.tokens.next();
    return found;
  }

  /** Whatever is left, for its references. */
  rest(): void {
    while (!this.tokens.isDone) this.enclosed();
  }

  entriesOf({ positional, named }: Arguments): Entries {
    return [...positional.flatMap((value) => this.out.records.get(value) ?? []), ...named];
  }

  /** The members, calls and filters that follow a value. */
  after(start: NodeId): NodeId {
    const { tokens, out } = this;
    for (let value = start; ;) {
      if (tokens.has("!") && tokens.isAdjacent) tokens.next();
      else if (tokens.take(".", "?.")) {
        const { sort, text, start: offset } = tokens.peek();
        if (sort === "name" || sort === "number") value = (tokens.next(), out.member(value, text, offset));
      } else if (tokens.isAdjacent && tokens.take("(")) value = (this.enclosed(), out.step(TemplateStep.result, value));
      else if (tokens.isAdjacent && tokens.take("[")) value = this.indexed(value);
      else if (tokens.take("|")) value = this.filtered(value);
      else return value;
    }
  }

  binary(): NodeId {
    const { tokens, out } = this;
    for (let value = this.operand(); ;) {
      const { sort, text } = tokens.peek();
      if (sort === "string") return value;
      if (tokens.take("~", "+")) value = out.facts.joined(0, [value, this.operand()]);
      else if (CHOICES.has(text)) value = (tokens.next(), out.facts.union([value, this.operand()]));
      else if (OPERATORS.has(text)) value = (tokens.next(), tokens.take("in", "with", "/", "*"), this.operand(), 0);
      else if (tokens.take("is")) value = this.tested();
      else return value;
    }
  }

  private tested(): NodeId {
    const { tokens } = this;
    tokens.take("not");
    const { sort, text, start } = tokens.next();
    if (sort === "name") this.after((this.out.shared(text, [`test ${text}`], start), 0));
    return 0;
  }

  private operand(): NodeId {
    const { tokens } = this;
    let isPlain = true;
    for (; tokens.peek().sort !== "string" && PREFIXES.has(tokens.peek().text); tokens.next()) isPlain = false;
    const value = this.after(this.primary());
    return isPlain ? value : 0;
  }

  private primary(): NodeId {
    const { tokens, out } = this;
    const token = tokens.peek();
    if (token.sort === "sign") {
      if (tokens.take("(")) return this.enclosed().positional.at(-1) ?? 0;
      if (tokens.take("[")) return out.facts.listed(0, this.enclosed().positional);
      return tokens.take("{") ? out.record(this.enclosed().named) : 0;
    }
    tokens.next();
    if (token.sort === "string") return out.facts.constant(0, token.text);
    if (token.sort !== "name" || LITERALS.has(token.text)) return 0;
    return this.dialect.special?.(token, this) ?? out.name(token.text, token.start);
  }

  private indexed(value: NodeId): NodeId {
    const { tokens, out } = this;
    const key = tokens.peek();
    const isName = key.sort === "string" && tokens.has("]", 1);
    const isSlice = tokens.has(":") || tokens.has(":", 1);
    this.enclosed();
    return isName ? out.member(value, key.text, key.start + 1) : isSlice ? value : out.step(TemplateStep.element, value);
  }

  private filtered(value: NodeId): NodeId {
    const { tokens, out, dialect } = this;
    const { sort, text: name, start } = tokens.peek();
    if (sort !== "name") return 0;
    tokens.next();
    const own = out.shared(name, dialect.filterKeys(name), start);
    let [argument = 0] = tokens.isAdjacent && tokens.take("(") ? this.enclosed().positional : [];
    while ((dialect.hasSpacedArguments || tokens.isAdjacent) && tokens.take(":")) argument = this.filterArgument();
    if (name === "add") return out.facts.joined(0, [value, argument]);
    if (name === "async") return out.step(TemplateStep.held, value);
    if (KEEPING.has(name)) return value;
    return PICKING.has(name) ? out.step(TemplateStep.element, value) : own;
  }

  /** The next filter is not the argument's. */
  private filterArgument(): NodeId {
    const { tokens } = this;
    let value = this.primary();
    while (tokens.take(".", "?.")) value = this.out.member(value, tokens.peek().text, tokens.next().start);
    if (tokens.isAdjacent && tokens.take("(")) this.enclosed();
    return value;
  }
}
