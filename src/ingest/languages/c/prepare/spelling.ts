// Writes the tokens as the text that the grammar parses. Lowering reads names and literals from the tokens, and the parser
// pays for every character, so the text is as short, and in C as uniform, as the grammar allows.
import { Sort, type Token } from "./tokens.js";

export interface Spelling {
  readonly text: string;
  /** By offset in `text`: the index of the token that starts or ends there. */
  readonly tokenIndexes: Int32Array;
}

/** What the grammar of C reads in place of each of these. Any other name is `x`, and the rest is as it was written. */
const C_SPELLINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    auto: "auto",
    thread_local: "thread_local",
    constexpr: "constexpr",
    restrict: "restrict noreturn",
    NULL: "NULL nullptr",
    // The grammar's `alignof` takes only a type, and compilers take a value too.
    sizeof: "alignof _Alignof _alignof __alignof __alignof__",
    // Knowing that a name is a type tells a cast from a call or a subtraction.
    int:
      "void char float double _Bool bool size_t ssize_t ptrdiff_t intptr_t uintptr_t " +
      "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    long: "short signed unsigned",
    // No operator of C is overloaded, so their precedence changes no reference.
    "/": "% << >> < > <= >= == != && || | ^",
    "=": "+= -= *= /= %= &= |= ^= <<= >>=",
    "+": "-",
    "++": "--",
    "!": "~",
    ".": "->",
  }).flatMap(([spelling, texts]) => texts.split(" ").map((text) => [text, spelling] as const)),
);
const NEEDS_NO_SPACE = Uint8Array.from({ length: 128 }, (_, code) => Number("()[]{};,".includes(String.fromCharCode(code))));

/** `indented` is the file's text, if its lines are to keep their indentation. */
export function spellTokens(tokens: readonly Token[], isCpp: boolean, indented?: string): Spelling {
  const bounds = new Int32Array(2 * tokens.length);
  let text = "";
  let before = ";";
  let wasMark = true;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const spelling = !isCpp && isInferredType(tokens, index) ? "x" : spellingOf(token, isCpp);
    const isMark = token.sort === Sort.punctuation && !isLetter(spelling.charCodeAt(0));
    if (indented && token.startsLine) text += `\n${" ".repeat(token.start - indented.lastIndexOf("\n", token.start) - 1)}`;
    else if (needsSpace(before, wasMark, spelling, isMark)) text += " ";
    bounds[2 * index] = text.length;
    text += spelling;
    bounds[2 * index + 1] = text.length;
    before = spelling;
    wasMark = isMark;
  }
  const tokenIndexes = new Int32Array(text.length + 1);
  for (let index = 0; index < tokens.length; index++) {
    const end = bounds[2 * index + 1];
    tokenIndexes[bounds[2 * index]] = tokenIndexes[end - 1] = tokenIndexes[end] = index;
  }
  return { text, tokenIndexes };
}

/** `auto` is a type where no other follows, and otherwise a storage class. */
function isInferredType(tokens: readonly Token[], index: number): boolean {
  return tokens[index].text === "auto" && (tokens[index + 1]?.text === "*" || tokens[index + 2]?.text === "=");
}

const isLetter = (code: number): boolean => code >= 97 && code <= 122;

function needsSpace(before: string, wasMark: boolean, spelling: string, isMark: boolean): boolean {
  // The grammar would take `[[` for the start of an attribute, and `]]` for its end.
  if (wasMark && isMark)
    return before === spelling
      ? "[]".includes(before) || !NEEDS_NO_SPACE[before.charCodeAt(0)]
      : !NEEDS_NO_SPACE[before.charCodeAt(0)] && !NEEDS_NO_SPACE[spelling.charCodeAt(0)];
  // A number would take a sign or a dot for its own.
  if (spelling === "0" || before === "0") return !NEEDS_NO_SPACE[(spelling === "0" ? before : spelling).charCodeAt(0)];
  return !wasMark && !isMark;
}

function spellingOf({ sort, text }: Token, isCpp: boolean): string {
  switch (sort) {
    case Sort.name:
      // The grammar's own `offsetof` takes a plain field only.
      return isCpp ? (text === "offsetof" ? "offset_of" : text) : (C_SPELLINGS.get(text) ?? "x");
    case Sort.string:
      return text.endsWith('"') || text.startsWith('""') ? '""' : "user_literal";
    case Sort.character:
      return isCpp ? "'c'" : "0";
    case Sort.number:
      return "0";
    default:
      return isCpp ? text : (C_SPELLINGS.get(text) ?? text);
  }
}
