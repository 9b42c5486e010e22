// Evaluates the condition of an `#if`. System headers are never read, so an answer also says whether it is sure.
import type { Macro } from "./definitions.js";
import { closerOf, Sort, type Token } from "./tokens.js";

export interface Answer {
  readonly value: number;
  readonly isSure: boolean;
}

/** What is known of a name: its definition, or that it has none. */
export interface Knowledge {
  readonly macro: Macro | undefined;
  readonly isSure: boolean;
}

const MAX_DEPTH = 32;
const UNSURE: Answer = { value: 0, isSure: false };
/** A compiler of today has most of what these ask about. */
const FEATURE_TEST = /^__has_(?:include|include_next|builtin|attribute|cpp_attribute)$/;
/** A library whose version is compared, and not known, is taken for a recent one. A name with an underscore first is a compiler's. */
const VERSION = /^[A-Z]\w*_VER(?:SION|NUM)?(?:_NUM(?:BER)?|_HEX|_ID)?$/;
const NEWEST: Answer = { value: Number.MAX_SAFE_INTEGER, isSure: false };
const LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const PRECEDENCE = new Map(LEVELS.flatMap((operators, level) => operators.split(" ").map((text) => [text, level + 1])));

export function evaluateCondition(tokens: readonly Token[], know: (name: string) => Knowledge): Answer {
  return new Condition(tokens, know, []).choice();
}

class Condition {
  private at: number = 0;
  private depth: number = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly know: (name: string) => Knowledge,
    private readonly expanding: readonly string[],
  ) {}

  choice(): Answer {
    const test = this.binary(1);
    if (!this.take("?")) return test;
    const first = this.choice();
    const second = this.take(":") ? this.choice() : UNSURE;
    const { value, isSure } = test.value ? first : second;
    return { value, isSure: isSure && test.isSure };
  }

  private binary(lowest: number): Answer {
    for (let left = this.unary(); ;) {
      const operator = this.tokens[this.at]?.text;
      const level = PRECEDENCE.get(operator) ?? 0;
      if (level < lowest) return left;
      this.at++;
      left = combine(operator, left, this.binary(level + 1));
    }
  }

  private unary(): Answer {
    const token = this.tokens[this.at++];
    if (!token || this.depth > MAX_DEPTH) return UNSURE;
    if (token.sort === Sort.number) return { value: Number(token.text.replace(/[uUlL]+$|'/g, "")) || 0, isSure: true };
    if (token.sort <= Sort.keyword) return this.named(token.text);
    this.depth++;
    const { value, isSure } = token.text === "(" ? this.choice() : this.unary();
    this.depth--;
    if (token.text === "(") this.take(")");
    return {
      value: token.text === "!" ? Number(!value) : token.text === "-" ? -value : token.text === "~" ? ~value : value,
      isSure,
    };
  }

  private named(name: string): Answer {
    if (name === "true" || name === "false") return { value: Number(name === "true"), isSure: true };
    if (name === "defined") {
      const isEnclosed = this.take("(");
      const { macro, isSure } = this.know(this.tokens[this.at++]?.text ?? "");
      if (isEnclosed) this.take(")");
      return { value: Number(macro !== undefined), isSure };
    }
    const start = this.at - 1;
    const isCall = this.tokens[this.at]?.text === "(";
    if (isCall) this.at = closerOf(this.tokens, this.at) + 1 || this.tokens.length;
    if (FEATURE_TEST.test(name)) return { value: 1, isSure: false };
    const { macro, isSure } = this.know(name);
    if (!macro) return !isSure && VERSION.test(name) && this.isCompared(start) ? NEWEST : { value: 0, isSure };
    if (this.expanding.includes(name) || this.expanding.length > 6) return UNSURE;
    const inner = new Condition(macro.body, this.know, [...this.expanding, name]).choice();
    return { value: inner.value, isSure: isSure && inner.isSure && !isCall };
  }

  private isCompared(start: number): boolean {
    return [start - 1, this.at].some((at) => /^[<>]=?$/.test(this.tokens[at]?.text ?? ""));
  }

  private take(text: string): boolean {
    const isThere = this.tokens[this.at]?.text === text;
    if (isThere) this.at++;
    return isThere;
  }
}

function combine(operator: string, left: Answer, right: Answer): Answer {
  if (operator === "&&" || operator === "||") {
    const deciding = [left, right].filter(({ value }) => Boolean(value) === (operator === "||"));
    if (deciding.length) return { value: Number(operator === "||"), isSure: deciding.some(({ isSure }) => isSure) };
  }
  return { value: Number(calculate(operator, left.value, right.value)) || 0, isSure: left.isSure && right.isSure };
}

/** A binary operator of C, on integers. */
export function calculate(operator: string, a: number, b: number): number | boolean {
  switch (operator) {
    case "&&":
      return Boolean(a && b);
    case "||":
      return Boolean(a || b);
    case "|":
      return a | b;
    case "^":
      return a ^ b;
    case "&":
      return a & b;
    case "==":
      return a === b;
    case "!=":
      return a !== b;
    case "<":
      return a < b;
    case ">":
      return a > b;
    case "<=":
      return a <= b;
    case ">=":
      return a >= b;
    case "<<":
      return a * 2 ** b;
    case ">>":
      return Math.floor(a / 2 ** b);
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return Math.trunc(a / b);
    default:
      return a % b;
  }
}
