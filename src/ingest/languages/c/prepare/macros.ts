// Expands the macros that stand for syntax, and drops the extensions that the grammars do not read. All other macros are
// left alone: they look like names and calls, and are bound as such.
import { TEST_MACRO } from "../ecosystems.js";
import type { Macro } from "./definitions.js";
import { append, argumentsBetween, closerOf, madeToken, nesting, Sort, type Token, UNKNOWN_TYPE } from "./tokens.js";

/** Where a macro has to be expanded. One that leaves a bracket open or closes another's passes that on to whatever it starts. */
export const Reach = { nowhere: 0, declarations: 1, everywhere: 2, unbalanced: 3 } as const;

export type MacroLookUp = (name: string, offset: number) => Macro | undefined;

const MAX_BODY_TOKENS = 400;
const MAX_NESTING = 12;
/** Macros can double their text at each level, so each file has a budget of made tokens. */
const MAX_MADE_TOKENS = 500_000;
/** Pasting can double a name at each level too. */
const MAX_PASTED_LENGTH = 1024;

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));
const WITH_ARGUMENTS = words(
  "__attribute__ __attribute __declspec _Pragma __pragma alignas _Alignas _Static_assert asm __asm __asm__ __identifier",
);
const MEANINGLESS = words(
  "__extension__ __restrict __restrict__ _Noreturn _Thread_local __thread __volatile__ __volatile _Complex __complex__ " +
    "__cdecl __stdcall __fastcall __thiscall __vectorcall _Nonnull _Nullable __unaligned __ptr32 __ptr64 __const __const__ " +
    "__try __finally",
);
const TYPEOF = words("typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ _BitInt");
const RESPELLED: ReadonlyMap<string, readonly [string, number]> = new Map([
  ["__inline", ["inline", Sort.qualifier]],
  ["__inline__", ["inline", Sort.qualifier]],
  ["__forceinline", ["inline", Sort.qualifier]],
  ["__signed__", ["signed", Sort.primitive]],
  ["__except", ["if", Sort.keyword]],
  ["__int128", ["int", Sort.primitive]],
  ["__int64", ["long", Sort.primitive]],
]);
const BUILT_IN: ReadonlySet<string> = new Set([...WITH_ARGUMENTS, ...MEANINGLESS, ...TYPEOF, ...RESPELLED.keys(), "_Atomic"]);
const SPECIFIERS = words("noexcept override final try if constexpr default delete throw requires = ( )");
const DECLARING = words("template namespace using static_assert public private protected catch");
const NOT_TYPES = words("return else case goto do sizeof new delete throw");

/** Decides from a macro's body whether code would parse with the macro left as a name or a call. */
export function reachOf(macro: Macro, lookUp: MacroLookUp): number {
  if (isPlainValue(macro)) return Reach.nowhere;
  // Each macro may name the next many times over, so each is judged once.
  const known = new Map<string, number>();
  const judge = (inner: Macro, depth: number): number => {
    const key = `${inner.offset} ${inner.name}`;
    if (!known.has(key)) {
      known.set(key, Reach.nowhere);
      if (depth <= MAX_NESTING)
        known.set(
          key,
          reachOfBody(inner, lookUp, (other) => judge(other, depth + 1)),
        );
    }
    return known.get(key)!;
  };
  return judge(macro, 0);
}

const isPlainValue = (macro: Macro): boolean => macro.isPlain && macro.bodyStart < macro.end;

function reachOfBody(macro: Macro, lookUp: MacroLookUp, reachOfOther: (other: Macro) => number): number {
  if (isPlainValue(macro)) return Reach.nowhere;
  const { body: written, parameters } = macro;
  if (written.length > MAX_BODY_TOKENS) return Reach.nowhere;
  if (written.reduce((sum, token) => sum + nesting(token), 0) !== 0) return Reach.unbalanced;
  if (written[0]?.text === "do") return Reach.nowhere;
  let inner: number = Reach.nowhere;
  const body: Token[] = [];
  for (let at = 0; at < written.length; at++) {
    const { sort, text } = written[at];
    const isAttribute = text === "[" && written[at + 1]?.text === "[";
    const other = sort === Sort.name && !body.length && !parameters?.includes(text) ? lookUp(text, macro.offset) : undefined;
    const reach = other && other.name !== macro.name ? reachOfOther(other) : Reach.nowhere;
    if (reach === Reach.unbalanced) return reach;
    if (reach) inner = Math.min(inner || reach, reach);
    if (isAttribute) at = Math.max(at, closerOf(written, at));
    else if (WITH_ARGUMENTS.has(text) || (reach && other!.parameters)) at = Math.max(at, closerOf(written, at + 1));
    else if (!reach && !MEANINGLESS.has(text) && !RESPELLED.has(text)) body.push(written[at]);
  }
  const [first, second] = body;
  // A function-like macro that comes to nothing is a statement in code, and the calls in its arguments must stay.
  if (!first) return parameters ? Reach.declarations : inner || Reach.everywhere;
  if (first.text === "catch") return Reach.everywhere;
  if (
    !parameters &&
    first.text !== "(" &&
    body.every(({ sort, text }) => sort === Sort.qualifier || SPECIFIERS.has(text) || text === '"C"')
  )
    return Reach.everywhere;
  if (DECLARING.has(first.text) || first.text === "noexcept") return Reach.declarations;
  if (parameters && body.length === 1) return parameters.includes(first.text) ? Reach.declarations : Reach.nowhere;
  if (first.sort > Sort.qualifier) return Reach.nowhere;
  const startsAsDeclaration = first.sort !== Sort.name || (second && (second.sort <= Sort.qualifier || second.text === "*"));
  if (!parameters) return startsAsDeclaration && body.some(({ text }) => text === ";") ? Reach.declarations : Reach.nowhere;
  const isTemplateParameter = body.some(({ text }) => text.startsWith("enable_if"));
  return (startsAsDeclaration && (second?.text !== "*" || first.sort !== Sort.name)) || isTemplateParameter
    ? Reach.declarations
    : Reach.nowhere;
}

export class Expander {
  readonly code: Token[] = [];
  /** Those that are written out in the file, in order. */
  readonly attributes: Token[][] = [];
  private readonly reaches = new Map<Macro, number>();
  private readonly expanding: string[] = [];
  /** How many braces deep the code is in a function or an initialiser. */
  private bodyDepth: number = 0;
  /** In C, from a declaration's `=` to its end. */
  private isInValue: boolean = false;
  private madeTokens: number = 0;

  constructor(
    private readonly lookUp: MacroLookUp,
    private readonly loose: (readonly Token[])[],
    private readonly isCpp: boolean,
  ) {}

  run(tokens: readonly Token[]): Token[] {
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      const { text } = token;
      if (token.sort === Sort.name) {
        const last = BUILT_IN.has(text) ? this.dropExtension(tokens, at) : this.expand(tokens, at);
        if (last >= 0) {
          at = last;
          continue;
        }
      } else if (text === "{") this.bodyDepth += Number(this.bodyDepth > 0 || !this.opensDeclarations());
      else if (text === "}") this.bodyDepth = Math.max(0, this.bodyDepth - 1);
      else if (text === "=" || text === ";") this.isInValue = text === "=" && !this.isCpp && !this.bodyDepth;
      else if (text === "decltype" && tokens[at + 2]?.text !== "auto" && closerOf(tokens, at + 1) > at + 1) {
        // The grammar takes a comma there only inside more parentheses.
        const close = closerOf(tokens, at + 1);
        this.code.push(token, madeToken("(", token));
        this.run(tokens.slice(at + 1, close + 1));
        this.code.push({ ...tokens[close], startsLine: false });
        at = close;
        continue;
      } else if (text === "[" && tokens[at + 1]?.text === "[" && closerOf(tokens, at) > 0) {
        this.keepAttribute(tokens, at, closerOf(tokens, at));
        at = closerOf(tokens, at);
        continue;
      }
      this.code.push(token);
    }
    return this.code;
  }

  private opensDeclarations(): boolean {
    const { code } = this;
    if (code.at(-1)?.text === ")") return false;
    for (let at = code.length - 1; at >= 0; at--) {
      const { sort, text } = code[at];
      if (text === "namespace" || text === "struct" || text === "class" || text === "union" || sort === Sort.string) return true;
      if (text === ";" || text === "{" || text === "}" || text === "=" || text === "enum") return false;
      if (text === ")" && code[at + 1].sort <= Sort.keyword) return false;
    }
    return false;
  }

  /** Returns the index of the last token that it took, or -1. */
  private dropExtension(tokens: readonly Token[], at: number): number {
    const token = tokens[at];
    const respelled = RESPELLED.get(token.text);
    if (respelled) this.code.push(madeToken(respelled[0], token, respelled[1]));
    if (respelled || MEANINGLESS.has(token.text)) return at;
    let open = at + 1;
    while (token.text.includes("asm") && open < at + 4 && tokens[open]?.sort <= Sort.keyword) open++;
    const close = tokens[open]?.text === "(" || tokens[open]?.text === "{" ? closerOf(tokens, open) : -1;
    if (close < 0) return token.text === "_Atomic" ? at : -1;
    if (token.text.startsWith("__attribute") || token.text === "__declspec") this.keepAttribute(tokens, at, close);
    else if (token.text === "_Atomic") append(this.code, tokens, open + 1, close);
    else if (TYPEOF.has(token.text)) this.code.push(madeToken(UNKNOWN_TYPE, token, Sort.name));
    if (TYPEOF.has(token.text) || /asm|assert/.test(token.text)) this.loose.push(tokens.slice(open, close));
    return close;
  }

  private keepAttribute(tokens: readonly Token[], first: number, last: number): void {
    if (!this.expanding.length) this.attributes.push(tokens.slice(first, last + 1));
  }

  /** Returns the index of the last token of the invocation, or -1 if the name stays. */
  private expand(tokens: readonly Token[], at: number): number {
    const name = tokens[at];
    const macro = this.lookUp(name.text, name.start);
    if (!macro) return -1;
    let reach = this.reaches.get(macro);
    if (reach === undefined) this.reaches.set(macro, (reach = reachOf(macro, this.lookUp)));
    if (reach < (this.bodyDepth || this.isInValue ? Reach.everywhere : Reach.declarations)) return -1;
    if (this.expanding.includes(name.text) || this.expanding.length > MAX_NESTING || this.madeTokens > MAX_MADE_TOKENS) return -1;
    const last = !macro.parameters ? at : tokens[at + 1]?.text === "(" ? closerOf(tokens, at + 1) : -1;
    if (last < 0 || (macro.parameters && tokens[last + 1]?.text === "{" && TEST_MACRO.test(name.text) && !declaresName(macro)))
      return -1;
    if (macro.parameters && !macro.body.length && hasParameters(tokens, at + 1)) return -1;
    if (!macro.parameters && !macro.body.length && this.isOperand(tokens[at + 1])) return -1;
    const expansion = substitute(macro, name, macro.parameters ? argumentsBetween(tokens, at + 1, last) : []);
    this.madeTokens += expansion?.length ?? MAX_MADE_TOKENS;
    if (!expansion) return -1;
    this.loose.push(tokens.slice(at, Math.min(last + 1, at + 2)));
    this.expanding.push(name.text);
    this.run(expansion);
    this.expanding.pop();
    return last;
  }

  /** One header's empty macro may be another file's constant. */
  private isOperand(next: Token | undefined): boolean {
    const before = this.code.at(-1);
    if (!before || !next || next.sort !== Sort.punctuation || "*&~{".includes(next.text)) return false;
    return NOT_TYPES.has(before.text) || (before.sort === Sort.punctuation && !")];}*>".includes(before.text));
  }
}

/** A function is often an empty macro in another configuration, and its own declaration must then be left alone. */
function hasParameters(tokens: readonly Token[], open: number): boolean {
  const [first, second] = [tokens[open + 1], tokens[open + 2]];
  if (first.sort !== Sort.name) return first.sort <= Sort.qualifier;
  return second.sort <= Sort.qualifier || second.text === "*" || second.text === "&";
}

/** Whether a macro comes to the head of a plain function, whose real name other code can then call. */
function declaresName({ body }: Macro): boolean {
  return body.at(-1)?.text === ")" && body[0].sort <= Sort.qualifier && body[0].sort !== Sort.name && body[0].sort !== Sort.tag;
}

/** Undefined if the result would be too large. */
function substitute({ body, parameters = [], isVariadic }: Macro, name: Token, given: readonly Token[][]): Token[] | undefined {
  const argumentFor = (index: number): readonly Token[] =>
    isVariadic && index === parameters.length - 1
      ? given.slice(index).flatMap((argument, i) => (i ? [madeToken(",", name), ...argument] : argument))
      : (given[index] ?? []);
  const result: Token[] = [];
  for (let at = 0; at < body.length; at++) {
    const { text, sort } = body[at];
    if (text === "##") continue;
    if (text === "#") {
      result.push(madeToken('""', name, Sort.string));
      at++;
      continue;
    }
    const index = parameters.indexOf(text);
    const pieces = index < 0 ? [madeToken(text, name, sort)] : argumentFor(index);
    const left = body[at - 1]?.text === "##" ? result.at(-1) : undefined;
    if (left?.text === "," && !pieces.length) result.pop();
    const isPasted = left !== undefined && left.sort <= Sort.number && pieces[0]?.sort <= Sort.number;
    if (result.length + pieces.length > MAX_MADE_TOKENS) return undefined;
    if (isPasted) {
      if (left.text.length + pieces[0].text.length > MAX_PASTED_LENGTH) return undefined;
      const place = left.start === name.start ? pieces[0] : left;
      result[result.length - 1] = madeToken(left.text + pieces[0].text, place, left.sort === Sort.number ? left.sort : Sort.name);
    }
    append(result, pieces, Number(isPasted));
  }
  return result;
}
