// Tidies function bodies, initialisers and parameter lists, so that the macros in them parse as plain calls.
import { DEFINES_VARIABLE } from "../ecosystems.js";
import { type Cursor, macroLikeness } from "./cursor.js";
import { copySpecifiers } from "./specifiers.js";
import { nesting, Sort } from "./tokens.js";

/** A table of plain numbers says nothing after this many, and parsing it would take most of the time. */
const MAX_NUMBERS_IN_A_ROW = 64;
const BEFORE_STATEMENT = new Set([";", "{", "}", ")", "else", "do", ":"]);
const BEFORE_EXPRESSION = new Set(["return", "else", "do", "case", "sizeof", "throw"]);
const STATEMENT_KEYWORDS = new Set(["if", "for", "while", "do", "switch", "return", "goto", "break", "continue", "try"]);
/** The grammars know these, with a type among their arguments. */
const OPERATORS = new Set(["alignof", "_Alignof", "__alignof__", "__alignof", "_alignof", "defined"]);

export function copyCode(cursor: Cursor, from: number, to: number): number {
  const { out } = cursor;
  let numbers = 0;
  let tidiedTo = from;
  let initializerEnd = from;
  for (let at = from; at < to;) {
    const token = cursor.at(at);
    const { sort, text } = token;
    if (sort === Sort.number) {
      if (++numbers > MAX_NUMBERS_IN_A_ROW && cursor.text(at + 1) === "," && cursor.text(at - 1) === "," && at + 2 < to) at += 2;
      else out.push(cursor.at(at++));
      // The range of `case 1 ... 5:`.
      if (cursor.text(at) === "..." && cursor.text(at - 2) === "case") cursor.make("-", at++);
      continue;
    }
    if (text !== ",") numbers = 0;
    if (text === "{" && cursor.text(at - 1) === "=") initializerEnd = Math.max(initializerEnd, cursor.after(at));
    const respelled = cursor.isCpp ? respell(cursor, at, from) : at;
    if (respelled > at) at = respelled;
    else if (text === "static" && cursor.text(at + 2) === "(" && DEFINES_VARIABLE.test(cursor.text(at + 1))) at++;
    else if (sort === Sort.string) at = copyStrings(cursor, at, to);
    else if (sort > Sort.qualifier) {
      if (text === "..." && cursor.text(at - 2) === "case") cursor.make("-", at++);
      else out.push(cursor.at(at++));
      if (text === "]" && cursor.sort(at) === Sort.name && cursor.text(at - 2) !== "[" && macroLikeness(cursor.text(at)) > 1)
        at = cursor.setAside(at, cursor.afterInvocation(at));
    } else if (sort === Sort.name && cursor.sort(cursor.afterInvocation(at)) === Sort.string) {
      at = cursor.setAside(at, cursor.afterInvocation(at));
    } else if (sort === Sort.name && isCallingConvention(cursor, at)) at = cursor.setAside(at, at + 1);
    else if (sort === Sort.name && at < initializerEnd && lacksComma(cursor, at)) {
      at = cursor.setAside(at, cursor.afterInvocation(at));
    } else if (sort === Sort.name && cursor.text(at + 1) === "(") at = copyInvocation(cursor, at);
    else if (sort === Sort.name && isStatementMacro(cursor, at)) {
      out.push(token);
      cursor.make(";", at++);
    } else if (at >= tidiedTo && (sort !== Sort.name || isDeclarationAt(cursor, at))) {
      at = tidiedTo = Math.max(at, copySpecifiers(cursor, at));
    } else out.push(cursor.at(at++));
  }
  return to;
}

/** Writes what is valid C++, but beyond the grammar, in a form that it reads. Returns the index after what it took. */
function respell(cursor: Cursor, at: number, from: number): number {
  const text = cursor.text(at);
  const next = cursor.text(at + 1);
  if (text === "->*" || (text === "." && next === "*")) {
    cursor.make("+", at);
    return at + (text === "." ? 2 : 1);
  }
  // The grammar knows `throw` only as a statement.
  if (text === "throw" && /^[(,?:]$/.test(cursor.text(at - 1)) && next !== ";") {
    if (/^[),:]$/.test(next)) cursor.make("0", at, Sort.number);
    return at + 1;
  }
  if (next === "::" && cursor.text(at + 2) === "*") return cursor.setAside(at, at + 2);
  if (text === "*" && next === "[" && cursor.text(cursor.after(at + 1)) === ";") return at + 1;
  if (text === "typename" && cursor.text(at - 1) === "using") return at + 1;
  if (text === "{" && cursor.text(at - 1) === "=" && cursor.text(from) === "(" && ",)".includes(cursor.text(cursor.after(at)))) {
    cursor.make("0", at, Sort.number);
    return cursor.setAside(at, cursor.after(at));
  }
  return at;
}

/** The macro in `(WINAPI *handler)(…)`. */
function isCallingConvention(cursor: Cursor, at: number): boolean {
  if (cursor.text(at + 1) !== "*" || cursor.text(at - 1) !== "(" || cursor.text(at + 3) !== ")") return false;
  return cursor.text(at + 4) === "(" && cursor.sort(at + 2) === Sort.name;
}

/** A macro in an initialiser that brings its own comma. */
function lacksComma(cursor: Cursor, at: number): boolean {
  const before = cursor.out[cursor.out.length - 1]?.text;
  const next = cursor.at(cursor.afterInvocation(at));
  if (before !== "{" && before !== ",") return false;
  const isSet = cursor.text(at + 1) === "(" || next.startsLine;
  return isSet && (next.sort === Sort.name || (next.text === "{" && next.startsLine) || (next.text === "." && !cursor.isCpp));
}

function isDeclarationAt(cursor: Cursor, at: number): boolean {
  if (cursor.sort(at + 1) <= Sort.qualifier) return true;
  return cursor.text(at + 1) === "*" && cursor.sort(at + 2) === Sort.name && cursor.sort(at + 3) === Sort.name;
}

/** A macro that stands alone on its line for a whole statement, with no semicolon. */
function isStatementMacro(cursor: Cursor, at: number): boolean {
  const next = cursor.at(at + 1);
  const isBlock = next.text === "{" && !cursor.isCpp;
  if (!isBlock && !(next.startsLine && (next.sort <= Sort.keyword || (next.text === "}" && cursor.text(at - 1) === ";"))))
    return false;
  return startsStatement(cursor) && macroLikeness(cursor.text(at)) > 0;
}

function startsStatement({ out }: Cursor): boolean {
  return BEFORE_STATEMENT.has(out[out.length - 1]?.text);
}

/** Strings in a row are one string, and macros among them hold more of it. */
function copyStrings(cursor: Cursor, from: number, to: number): number {
  let at = cursor.copy(from, from + 1);
  if (cursor.text(from - 1) === "extern" || cursor.text(from - 1) === "operator") return at;
  while (at < to && (cursor.sort(at) === Sort.string || cursor.sort(at) === Sort.name))
    at = cursor.sort(at) === Sort.string ? at + 1 : cursor.setAside(at, cursor.afterInvocation(at));
  const { out, tokens } = cursor;
  let start = from;
  if (cursor.text(from - 1) === ")" && out.at(-2) !== tokens[from - 1]) start--;
  else while (cursor.sort(start - 1) === Sort.name) start--;
  if (at - start > 1) out[out.length - 1] = { ...tokens[from], row: tokens.slice(start, at) };
  return at;
}

/** `name(…)`, which is a call unless it has arguments, or something after it, that no call could have. */
function copyInvocation(cursor: Cursor, at: number): number {
  const { out } = cursor;
  const end = cursor.after(at + 1);
  const before = out[out.length - 1];
  const name = cursor.text(at);
  const isDeclarator = before !== undefined && before.sort <= Sort.keyword && !BEFORE_EXPRESSION.has(before.text);
  if (end === at + 2 || isDeclarator || OPERATORS.has(name) || cursor.text(end) === "(") return cursor.copy(at, at + 1);
  const next = cursor.at(end);
  const isUnfinished =
    startsStatement(cursor) &&
    !(cursor.isCpp && (before.text === ":" || !macroLikeness(name)) && !/for_?each|^for_/i.test(name)) &&
    (next.text === "{" ||
      next.sort <= Sort.qualifier ||
      STATEMENT_KEYWORDS.has(next.text) ||
      /^(?:case|default|else)$/.test(next.text));
  // As the head of a loop it keeps the next statement with it, also between an `if` and its `else`.
  const isLoop = isUnfinished && (next.text === "{" || /each|^for_|_for$/i.test(name));
  const isType = isUnfinished && !isLoop && !next.startsLine && next.sort === Sort.name && cursor.text(end + 1) !== "(";
  if (isType) {
    cursor.setAside(at, end);
    cursor.make("int", at, Sort.primitive);
    return end;
  }
  if (isLoop) for (const text of ["while", "("]) cursor.make(text, at);
  cursor.copy(at, at + 2);
  copyArguments(cursor, at + 2, end - 1, !cursor.isCpp || macroLikeness(name) > 0 || name === "va_arg" || name === "offsetof");
  cursor.copy(end - 1, end);
  if (isLoop) cursor.make(")", end - 1);
  else if (isUnfinished || (next.text === "}" && (before?.text === ";" || before?.text === "else"))) cursor.make(";", end - 1);
  return end;
}

function copyArguments(cursor: Cursor, from: number, to: number, mayBeMacro: boolean): void {
  if (!mayBeMacro) return void copyCode(cursor, from, to);
  for (let start = from; start <= to && from < to;) {
    let end = start;
    let hasStatements = false;
    while (end < to && cursor.text(end) !== ",") {
      hasStatements ||= cursor.text(end) === ";";
      const isTemplate =
        cursor.sort(end - 1) === Sort.name && /^(?:\(|::|\{|,|\)|\*)$/.test(cursor.text(cursor.afterAngles(end)));
      end = Math.max(cursor.after(end), isTemplate ? cursor.afterAngles(end) : 0);
    }
    end = Math.min(end, to);
    const first = cursor.at(start);
    const isOperator = end <= start + 2 && first.sort === Sort.punctuation && cursor.sort(end - 1) === Sort.punctuation;
    if (start === end || (isOperator && !nesting(first)) || first.text === ".") {
      cursor.setAside(start, end);
      cursor.make("0", start, Sort.number);
    } else if (hasStatements || STATEMENT_KEYWORDS.has(first.text) || (first.text === "{" && cursor.text(end - 2) === ";")) {
      wrap(cursor, ["(", "{"], start, end, [";", "}", ")"]);
    } else if (isTypeArgument(cursor, start, end)) wrap(cursor, ["sizeof", "("], start, end, [")"]);
    else if (first.sort <= Sort.qualifier && cursor.sort(start + 1) <= Sort.qualifier && !cursor.isCpp) {
      cursor.setAside(start, end);
      cursor.make("0", start, Sort.number);
    } else copyCode(cursor, start, end);
    if (end < to) cursor.copy(end, end + 1);
    start = end + 1;
  }
}

function wrap(cursor: Cursor, before: readonly string[], from: number, to: number, after: readonly string[]): void {
  for (const text of before) cursor.make(text, from);
  copyCode(cursor, from, to);
  for (const text of after) cursor.make(text, to - 1);
}

function isTypeArgument(cursor: Cursor, from: number, to: number): boolean {
  const first = cursor.sort(from);
  const last = cursor.at(to - 1);
  if (first > Sort.qualifier) return false;
  if (last.text === "*" || last.sort === Sort.primitive) return true;
  return first !== Sort.name && last.sort === Sort.name && to === from + 2 && first !== Sort.primitive;
}
