// Evaluates the conditions that choose what a build takes, where they are written with "or", "and", "not" and brackets.
// A language gives its spelling of those and reads its own operands.

export interface ConditionSyntax {
  /** In lower case. Words match in any case. */
  readonly or: string;
  readonly and: string;
  /** Whether `==` and `!=` compare conditions, and bind tighter than "and". */
  readonly hasEquality?: boolean;
}

/** Nobody nests this deep, and the stack must hold. */
const MAX_NESTING = 200;

export class ConditionTokens {
  private at: number = 0;

  constructor(private readonly tokens: readonly string[]) {}

  /** The next token, or "" at the end. */
  peek(): string {
    return this.tokens[this.at] ?? "";
  }

  next(): string {
    return this.tokens[this.at++] ?? "";
  }

  /** Moves past the next token if it is `text`, in any case. */
  take(text: string): boolean {
    return this.peek().toLowerCase() === text && ++this.at > 0;
  }

  /** What `read` gives between brackets. */
  enclosed<T>(read: () => T): T {
    this.take("(");
    const result = read();
    this.take(")");
    return result;
  }
}

/** `operand` takes the tokens of one operand, and says whether it holds. A condition that is nested too deep is false. */
export function conditionHolds(
  written: readonly string[],
  syntax: ConditionSyntax,
  operand: (tokens: ConditionTokens) => boolean,
): boolean {
  const tokens = new ConditionTokens(written);
  let isTooDeep = false;
  const either = (depth: number): boolean => {
    let result = both(depth);
    while (tokens.take(syntax.or)) result = both(depth) || result;
    return result;
  };
  const both = (depth: number): boolean => {
    let result = compared(depth);
    while (tokens.take(syntax.and)) result = compared(depth) && result;
    return result;
  };
  const compared = (depth: number): boolean => {
    let result = single(depth);
    while (syntax.hasEquality && /^[=!]=$/.test(tokens.peek())) result = (tokens.next() === "==") === (result === single(depth));
    return result;
  };
  const single = (depth: number): boolean => {
    isTooDeep ||= depth > MAX_NESTING;
    if (isTooDeep) return false;
    if (tokens.take("!")) return !single(depth + 1);
    return tokens.peek() === "(" ? tokens.enclosed(() => either(depth + 1)) : operand(tokens);
  };
  return either(0) && !isTooDeep;
}
