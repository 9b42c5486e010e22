// Splits C and C++ into tokens. A preprocessor line is one token, and is only split further when someone needs it.

/** The sorts up to `keyword` are words, and those up to `qualifier` can stand in a row to make a declaration. */
export const Sort = {
  name: 0,
  primitive: 1,
  /** `struct`, `union`, `enum`, `class` and `typename`. */
  tag: 2,
  qualifier: 3,
  keyword: 4,
  number: 5,
  string: 6,
  character: 7,
  punctuation: 8,
  directive: 9,
} as const;

export interface Token {
  readonly sort: number;
  /** Of a directive, its name. */
  readonly text: string;
  /** Offsets in the file. A token that a macro made has those of the macro's name or argument. */
  readonly start: number;
  readonly end: number;
  /** False for what a macro or the preparation made. Such names make no references. */
  readonly isWritten: boolean;
  readonly startsLine: boolean;
  /** On the name of a function that a macro defines, the whole `TEST(suite, name)`. */
  readonly invocation?: readonly Token[];
  /** On a string that stands for several in a row, all of them, with the macros among them. */
  readonly row?: readonly Token[];
}

/** Stands where the preparation could not keep a type. */
export const UNKNOWN_TYPE = "__unknown_type";

const MAX_SCANNED_TOKENS = 200;
const knownClosers = new WeakMap<readonly Token[], Int32Array>();

function wordsOf(primitives: string, tags: string, qualifiers: string, keywords: string): [string, number][] {
  return [primitives, tags, qualifiers, keywords].flatMap((words, i) =>
    words.split(" ").map((word): [string, number] => [word, Sort.primitive + i]),
  );
}

const C_WORDS = new Map(
  wordsOf(
    "void char short int long float double signed unsigned _Bool",
    "struct union enum",
    "const volatile static extern inline register typedef",
    "if else for while do switch case default break continue goto return sizeof _Generic",
  ),
);
const CPP_WORDS = new Map([
  ...C_WORDS,
  ...wordsOf(
    "bool auto wchar_t char8_t char16_t char32_t",
    "class typename",
    "constexpr consteval constinit virtual explicit friend mutable thread_local",
    "namespace using template operator new delete this throw try catch public private protected noexcept decltype " +
      "static_assert alignof typeid concept requires co_await co_return co_yield true false nullptr and or not xor " +
      "static_cast dynamic_cast const_cast reinterpret_cast",
  ),
]);
const LONG_PUNCTUATION = new Set("-> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ## :: ... <<= >>= <=> ->*".split(" "));
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;

const [NEWLINE, QUOTE, HASH, APOSTROPHE, STAR, DOT, SLASH, BACKSLASH] = [..."\n\"#'*./\\"].map((mark) => mark.charCodeAt(0));
const IS_WORD_PART = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w$]/.test(String.fromCharCode(code))));
const MAY_GO_ON = Uint8Array.from({ length: 128 }, (_, code) => Number("-+<>=!&|*/%^#:.".includes(String.fromCharCode(code))));

const isWordPart = (code: number): boolean => code > 160 || IS_WORD_PART[code] === 1;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** The tokens from `from` to `to`. With `comments`, it reads a whole file, and adds each comment's start and end there. */
export function tokenize(text: string, isCpp: boolean, from: number, to: number, comments?: number[]): Token[] {
  const words = isCpp ? CPP_WORDS : C_WORDS;
  const tokens: Token[] = [];
  let startsLine = comments !== undefined;
  for (let at = from; at < to;) {
    const start = at;
    const code = text.charCodeAt(at++);
    if (code <= 32 || code === 160) {
      if (code === NEWLINE && comments) startsLine = true;
      continue;
    }
    if (code === BACKSLASH) {
      if (text.charCodeAt(at) === NEWLINE) at++;
      continue;
    }
    const next = text.charCodeAt(at);
    if (code === SLASH && (next === SLASH || next === STAR)) {
      at = endOfComment(text, start);
      comments?.push(start, at);
      continue;
    }
    let sort: number;
    let spelling: string | undefined;
    if (isDigit(code) || (code === DOT && isDigit(next))) {
      sort = Sort.number;
      at = endOfNumber(text, at);
    } else if (isWordPart(code)) {
      at = endOfWord(text, at);
      spelling = text.slice(start, at);
      sort = words.get(spelling) ?? Sort.name;
      const after = text.charCodeAt(at);
      if ((after === QUOTE || after === APOSTROPHE) && STRING_PREFIX.test(spelling)) {
        sort = after === QUOTE ? Sort.string : Sort.character;
        at = spelling.endsWith("R") && after === QUOTE ? endOfRawString(text, at) : endOfQuoted(text, at);
        spelling = undefined;
      }
    } else if (code === QUOTE || code === APOSTROPHE) {
      sort = code === QUOTE ? Sort.string : Sort.character;
      at = endOfQuoted(text, start);
    } else if (code === HASH && startsLine) {
      tokens.push(directiveAt(text, start));
      at = tokens[tokens.length - 1].end;
      continue;
    } else {
      sort = Sort.punctuation;
      if (MAY_GO_ON[code] && MAY_GO_ON[next]) {
        if (LONG_PUNCTUATION.has(text.slice(start, start + 3))) at += 2;
        else if (LONG_PUNCTUATION.has(text.slice(start, start + 2))) at++;
      }
    }
    if (sort === Sort.string && isCpp && (text[at] === "_" || text[at] === "s")) at = endOfWord(text, at);
    at = Math.min(at, to);
    tokens.push({ sort, text: spelling ?? text.slice(start, at), start, end: at, isWritten: true, startsLine });
    startsLine = false;
  }
  return tokens;
}

/** The preprocessor lines alone, found without reading the code between them. */
export function directivesOf(text: string): Token[] {
  const directives: Token[] = [];
  const pattern = /^[ \t]*#/gm;
  while (pattern.test(text)) {
    directives.push(directiveAt(text, pattern.lastIndex - 1));
    pattern.lastIndex = directives[directives.length - 1].end;
  }
  return directives;
}

function directiveAt(text: string, start: number): Token {
  const nameStart = afterBlanks(text, start + 1);
  let end = endOfWord(text, nameStart);
  const name = text.slice(nameStart, end);
  while (end < text.length) {
    const code = text.charCodeAt(end);
    if (code === NEWLINE) break;
    if (code === BACKSLASH) end += 2;
    else if (code === QUOTE) end = endOfQuoted(text, end);
    else if (code === SLASH && (text[end + 1] === "*" || text[end + 1] === "/")) end = endOfComment(text, end);
    else end++;
  }
  return { sort: Sort.directive, text: name, start, end: Math.min(end, text.length), isWritten: true, startsLine: true };
}

/** Where what follows a directive's name starts. */
export function operandOf(text: string, directive: Token): number {
  return afterBlanks(text, afterBlanks(text, directive.start + 1) + directive.text.length);
}

export function afterBlanks(text: string, from: number): number {
  let at = from;
  for (; ; at++) {
    const code = text.charCodeAt(at);
    if (code === BACKSLASH && text.charCodeAt(at + 1) === NEWLINE) at++;
    else if (code !== 32 && code !== 9) return at;
  }
}

export function endOfWord(text: string, from: number): number {
  let at = from;
  while (at < text.length && isWordPart(text.charCodeAt(at))) at++;
  return at;
}

function endOfNumber(text: string, from: number): number {
  for (let at = endOfWord(text, from); ; at = endOfWord(text, at + 1)) {
    const mark = text[at];
    const goesOn =
      (mark === "." && text[at + 1] !== ".") ||
      (mark === "'" && isWordPart(text.charCodeAt(at + 1))) ||
      ((mark === "+" || mark === "-") && "eEpP".includes(text[at - 1]));
    if (!goesOn) return at;
  }
}

function endOfComment(text: string, start: number): number {
  const isBlock = text[start + 1] === "*";
  let end = text.indexOf(isBlock ? "*/" : "\n", start + 2);
  while (!isBlock && end > 0 && text.charCodeAt(end - 1) === BACKSLASH) end = text.indexOf("\n", end + 1);
  return end < 0 ? text.length : isBlock ? end + 2 : end;
}

/** A literal that is left open ends with its line. */
function endOfQuoted(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === NEWLINE) return at;
    if (code === BACKSLASH) at++;
  }
  return text.length;
}

function endOfRawString(text: string, start: number): number {
  const delimiter = /^"([^\s()\\]*)\(/.exec(text.slice(start, start + 20))?.[1];
  const end = delimiter === undefined ? -1 : text.indexOf(`)${delimiter}"`, start);
  return end < 0 ? endOfQuoted(text, start) : end + delimiter!.length + 2;
}

/** A token that was not written, placed where `at` is. */
export function madeToken(text: string, at: Token, sort: number = Sort.punctuation): Token {
  return { sort, text, start: at.start, end: at.end, isWritten: false, startsLine: false };
}

export const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
export function nesting({ sort, text }: Token): number {
  if (sort !== Sort.punctuation) return 0;
  return text === "(" || text === "{" || text === "[" ? 1 : text === ")" || text === "}" || text === "]" ? -1 : 0;
}

/** The index of the bracket that closes the one at `open`, or -1. */
export function closerOf(tokens: readonly Token[], open: number): number {
  for (let at = open, depth = 0; at < tokens.length; at++) {
    if ((depth += nesting(tokens[at])) === 0) return at;
    if (at - open === MAX_SCANNED_TOKENS) return allClosers(tokens)[open];
  }
  return -1;
}

/** Brackets that are left open would each have the rest of the file scanned, so far closers are found in one go. */
function allClosers(tokens: readonly Token[]): Int32Array {
  const known = knownClosers.get(tokens);
  if (known?.length === tokens.length) return known;
  const closers = new Int32Array(tokens.length).fill(-1);
  const open: number[] = [];
  tokens.forEach((token, at) => {
    const step = nesting(token);
    if (step > 0) open.push(at);
    else if (step < 0 && open.length) closers[open.pop()!] = at;
  });
  knownClosers.set(tokens, closers);
  return closers;
}

/** The arguments between the parentheses at `open` and `close`, as a macro sees them. */
export function argumentsBetween(tokens: readonly Token[], open: number, close: number): Token[][] {
  const all: Token[][] = [[]];
  for (let at = open + 1, depth = 0; at < close; at++) {
    depth += nesting(tokens[at]);
    if (depth === 0 && tokens[at].text === ",") all.push([]);
    else all[all.length - 1].push(tokens[at]);
  }
  return all;
}

/** Adds items one by one, since a file can have more tokens than a call can take arguments. */
export function append<T>(target: T[], items: readonly T[], from: number = 0, to: number = items.length): void {
  for (let at = from; at < to; at++) target.push(items[at]);
}
