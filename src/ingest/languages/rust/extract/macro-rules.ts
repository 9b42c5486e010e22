// Expands a `macro_rules!` invocation to text, and records which stretches of that text are its arguments.

export interface Expansion {
  readonly text: string;
  /** The stretches that were copied from the arguments, in order. */
  readonly copies: readonly Copy[];
}

export interface Copy {
  /** Its offsets in the expansion and in the source. */
  readonly at: number;
  readonly from: number;
  readonly length: number;
}

/** For a bracketed group, `text` is its opening bracket. */
interface Token {
  readonly text: string;
  readonly start: number;
  end: number;
  /** Where the token before it ends. */
  readonly after: number;
  readonly inner?: Token[];
}

/** The tokens that a variable matched, or a capture for each turn of its repetition. */
type Capture = { readonly tokens: readonly Token[] } | Capture[];
type Captures = Map<string, Capture>;

export interface Rules {
  readonly definition: string;
  readonly rules: readonly { readonly pattern: readonly Token[]; readonly body: Token }[];
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|b?r(#*)"[^]*?"\1|b?"[^"\\]*(?:\\[^][^"\\]*)*"|b?'(?:\\.[^']*|[^'\\])'|\d\w*(?:\.\d\w*)?|(?:r#|')?[\p{L}\p{N}_]+|::|=>|->|\.\.[.=]?|[=!]=|\S/gu;
const IDENTIFIER = /^(?:r#)?[\p{L}_][\p{L}\p{N}_]*$/u;
const ENDS_EXPRESSION = [",", ";", "=>"];
const ENDS_TYPE = [...ENDS_EXPRESSION, "=", "|", ":", ">", "{", "as", "where"];
const ENDS_PATTERN = [...ENDS_EXPRESSION, "=", "if", "in"];
const SOLE_INVOCATION = /^\s*([\w:]+)\s*!/;
const MAX_NESTING = 64;
/** In characters written, for all the steps of one invocation. A macro may call itself for ever. */
const MAX_WORK = 300_000;
const MIN_STEP_COST = 500;

export function readRules(definition: string): Rules {
  const tokens = tokenize(definition, 0).find(({ inner }) => inner)?.inner ?? [];
  const rules = tokens.flatMap(({ inner }, i) =>
    inner && tokens[i + 1]?.text === "=>" && tokens[i + 2]?.inner ? [{ pattern: inner, body: tokens[i + 2] }] : [],
  );
  return { definition, rules };
}

/**
 * `args` stands at `offset` in its source. Undefined if no rule matches. An expansion that is just another invocation, as
 * each step of a macro that takes its tokens one by one is, is expanded in turn.
 */
export function expandMacro(
  rules: Rules,
  args: string,
  offset: number,
  rulesOf: (path: string) => Rules | undefined,
): Expansion | undefined {
  let expansion = expandOnce(rules, args, offset);
  for (let work = 0; expansion; work += MIN_STEP_COST + expansion.text.length) {
    if (work > MAX_WORK) return undefined;
    const head = SOLE_INVOCATION.exec(expansion.text);
    const next = head && rulesOf(head[1]);
    const [group, ...rest] = next ? tokenize(expansion.text.slice(head[0].length), head[0].length) : [];
    if (!next || !group?.inner || rest.some(({ text }) => text !== ";")) break;
    const step = expandOnce(next, expansion.text.slice(group.start + 1, group.end - 1), group.start + 1);
    if (!step) break;
    expansion = { text: step.text, copies: throughCopies(step.copies, expansion.copies) };
  }
  return expansion;
}

/** The parts of `copies`, which were made from an earlier expansion, that it had copied from the source. */
function throughCopies(copies: readonly Copy[], earlier: readonly Copy[]): Copy[] {
  const result: Copy[] = [];
  for (const copy of copies) {
    for (const { at, from, length } of earlier) {
      const start = Math.max(copy.from, at);
      const end = Math.min(copy.from + copy.length, at + length);
      if (start < end) result.push({ at: copy.at + start - copy.from, from: from + start - at, length: end - start });
    }
  }
  return result;
}

function expandOnce({ definition, rules }: Rules, args: string, offset: number): Expansion | undefined {
  const tokens = tokenize(args, offset);
  for (const { pattern, body } of rules) {
    const captures: Captures = new Map();
    if (match(pattern, tokens, 0, captures) !== tokens.length) continue;
    const writer = new Writer(definition, args, offset);
    writer.write(body.inner!, captures);
    return writer;
  }
  return undefined;
}

function tokenize(text: string, offset: number): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  let after = offset;
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    if (word.startsWith("//") || word.startsWith("/*")) continue;
    const start = offset + index;
    const end = start + word.length;
    if (")]}".includes(word) && open.length) open.pop()!.end = end;
    else {
      const token = { text: word, start, end, after, inner: "([{".includes(word) && open.length < MAX_NESTING ? [] : undefined };
      (open.at(-1)?.inner ?? top).push(token);
      if (token.inner) open.push(token);
    }
    after = end;
  }
  return top;
}

/** `$( … ) separator operator` at `at`, where `last` is the operator's position. */
function repetitionAt(
  tokens: readonly Token[],
  at: number,
): { body: readonly Token[]; separator: string; last: number } | undefined {
  if (tokens[at].text !== "$" || tokens[at + 1]?.text !== "(") return undefined;
  const isOperator = (index: number): boolean => ["*", "+", "?"].includes(tokens[index]?.text);
  const hasSeparator = !isOperator(at + 2) || (tokens[at + 2].text === "+" && isOperator(at + 3));
  return {
    body: tokens[at + 1].inner ?? [],
    separator: hasSeparator ? (tokens[at + 2]?.text ?? "") : "",
    last: at + (hasSeparator ? 3 : 2),
  };
}

function variablesIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token, i) => (token.inner ? variablesIn(token.inner) : tokens[i - 1]?.text === "$" ? [token.text] : []));
}

/** Where the pattern ends in `tokens`, or -1. */
function match(pattern: readonly Token[], tokens: readonly Token[], start: number, captures: Captures): number {
  let at = start;
  for (let i = 0; i < pattern.length && at >= 0; i++) {
    const repetition = repetitionAt(pattern, i);
    if (repetition) {
      const turns: Captures[] = [];
      const operator = pattern[(i = repetition.last)]?.text;
      while (at < tokens.length && !(operator === "?" && turns.length)) {
        const isSeparated = turns.length > 0 && repetition.separator !== "";
        const turn: Captures = new Map();
        const end =
          isSeparated && tokens[at].text !== repetition.separator
            ? -1
            : match(repetition.body, tokens, at + Number(isSeparated), turn);
        if (end <= at) break;
        turns.push(turn);
        at = end;
      }
      if (operator === "+" && !turns.length) return -1;
      for (const name of variablesIn(repetition.body))
        captures.set(
          name,
          turns.map((turn) => turn.get(name) ?? []),
        );
    } else if (pattern[i].text === "$" && pattern[i + 2]?.text === ":") {
      const end = fragmentEnd(pattern[i + 3]?.text, tokens, at);
      captures.set(pattern[i + 1].text, { tokens: tokens.slice(at, end) });
      at = end;
      i += 3;
    } else {
      const { text, inner } = pattern[i];
      const given = tokens[at]?.inner ?? [];
      at = tokens[at]?.text === text && (!inner || match(inner, given, 0, captures) === given.length) ? at + 1 : -1;
    }
  }
  return at;
}

/** The language limits what may follow each kind of fragment, so its end is found without parsing it. */
function fragmentEnd(kind: string, tokens: readonly Token[], start: number): number {
  const text = tokens[start]?.text;
  if (kind === "vis") return text !== "pub" ? start : start + (tokens[start + 1]?.text === "(" ? 2 : 1);
  if (text === undefined) return -1;
  const one = (fits: boolean): number => (fits ? start + 1 : -1);
  switch (kind) {
    case "tt":
      return start + 1;
    case "ident":
      return one(IDENTIFIER.test(text) && text !== "_");
    case "lifetime":
      return one(text[0] === "'");
    case "block":
      return one(text === "{");
    case "literal":
      return text === "-" ? start + 2 : one(/^(?:\d|true$|false$)|["']$|"#+$/.test(text));
    case "item": {
      const last = tokens.findIndex(
        (token, i) => i >= start && (token.text === ";" || (token.text === "{" && tokens[i + 1]?.text !== ";")),
      );
      return last < 0 ? -1 : last + 1;
    }
  }
  const isType = kind === "ty" || kind === "path";
  const ends = isType ? ENDS_TYPE : kind?.startsWith("pat") ? ENDS_PATTERN : ENDS_EXPRESSION;
  if (isType ? /^["'\d!@#]/.test(text) : text === "@") return -1;
  let at = start;
  for (let angles = 0; at < tokens.length && (angles || !ends.includes(tokens[at].text)); at++) {
    if (tokens[at].text === "<" && (isType || angles || at === start || tokens[at - 1].text === "::")) angles++;
    else if (tokens[at].text === ">" && angles) angles--;
  }
  return at > start ? at : -1;
}

class Writer implements Expansion {
  text: string = "";
  readonly copies: Copy[] = [];

  constructor(
    private readonly definition: string,
    private readonly args: string,
    private readonly offset: number,
  ) {}

  write(body: readonly Token[], captures: Captures): void {
    for (let i = 0; i < body.length; i++) {
      const token = body[i];
      const repetition = repetitionAt(body, i);
      const capture = token.text === "$" ? captures.get(body[i + 1]?.text) : undefined;
      this.text += this.definition.slice(token.after, token.start);
      if (repetition) {
        this.repeat(repetition.body, repetition.separator, captures);
        i = repetition.last;
      } else if (capture) {
        if ("tokens" in capture) this.copy(capture.tokens);
        i++;
      } else if (token.text !== "$" || body[i + 1]?.text !== "crate") {
        this.text += token.text;
        if (!token.inner) continue;
        this.write(token.inner, captures);
        this.text += this.definition.slice(token.inner.at(-1)?.end ?? token.start + 1, token.end);
      }
    }
  }

  private repeat(body: readonly Token[], separator: string, captures: Captures): void {
    const repeated = variablesIn(body).filter((name) => Array.isArray(captures.get(name)));
    const turnsOf = (name: string): Capture[] => captures.get(name) as Capture[];
    const count = repeated.length ? Math.min(...repeated.map((name) => turnsOf(name).length)) : 0;
    for (let turn = 0; turn < count; turn++) {
      if (turn && separator) this.text += `${separator} `;
      this.write(body, new Map([...captures, ...repeated.map((name) => [name, turnsOf(name)[turn]] as const)]));
    }
  }

  private copy(tokens: readonly Token[]): void {
    if (!tokens.length) return;
    const last = this.copies.at(-1);
    // Tokens that were neighbours keep what stood between them: a doc comment, or nothing, as in `>>`.
    const follows =
      last !== undefined && last.from + last.length === tokens[0].after && last.at + last.length === this.text.length;
    const from = follows ? tokens[0].after : tokens[0].start;
    const length = tokens.at(-1)!.end - from;
    if (!follows && last && last.at + last.length === this.text.length) this.text += " ";
    if (follows) this.copies[this.copies.length - 1] = { ...last, length: last.length + length };
    else this.copies.push({ at: this.text.length, from, length });
    this.text += this.args.slice(from - this.offset, from - this.offset + length);
  }
}
