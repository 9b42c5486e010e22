// Tidies the declarations of a file, a namespace or a class, where macros that were defined out of sight do most harm.
import { DEFINES_VARIABLE, LIKELY_TYPE, SECTION_LABEL } from "../ecosystems.js";
import { type Cursor, macroLikeness } from "./cursor.js";
import { copySpecifiers, looksLikeParameters } from "./specifiers.js";
import { copyCode } from "./statements.js";
import { madeToken, Sort, UNKNOWN_TYPE } from "./tokens.js";

const ACCESS = new Set(["public", "private", "protected"]);
const NEEDS_NO_TYPE = new Set([...ACCESS, "template", "namespace", "using", "typedef", "static_assert", "}", ";", ""]);
const AFTER_PARAMETERS = new Set(["const", "volatile", "&", "&&", "noexcept", "throw", "override", "final", "try"]);
/** Declarations of parameters before a body are no longer than this. */
const MAX_OLD_STYLE_TOKENS = 1000;

export function copyDeclarations(cursor: Cursor, from: number, to: number, className?: string): void {
  for (let at = from; at < to;) at = Math.max(copyDeclaration(cursor, at, to, className), at + 1);
}

function copyDeclaration(cursor: Cursor, from: number, to: number, className: string | undefined): number {
  const { text } = cursor.at(from);
  if (text === ";") return from + 1;
  if (cursor.isCpp) {
    if (ACCESS.has(text) && className !== undefined) {
      cursor.copy(from, from + 1);
      cursor.make(":", from);
      return from + (cursor.text(from + 1) === ":" ? 2 : 3);
    }
    if (text === "export") {
      if (cursor.text(from + 1) !== "{") return isModuleDirective(cursor, from + 1) ? afterSemicolon(cursor, from, to) : from + 1;
      copyDeclarations(cursor, from + 2, cursor.after(from + 1) - 1);
      return cursor.after(from + 1);
    }
    if (className === undefined && cursor.at(from).startsLine && isModuleDirective(cursor, from))
      return afterSemicolon(cursor, from, to);
    if (text === "extern" && cursor.text(from + 1) === "template") return from + 1;
    if (SECTION_LABEL.test(text) && cursor.text(from + 1) === ":") return from + 2;
    if (text === "template") return copyTemplateHead(cursor, from);
    if (text === "namespace" || (text === "inline" && cursor.text(from + 1) === "namespace"))
      return copyNamespace(cursor, from, to);
    if (text === "using" || text === "static_assert" || text === "concept") return copyRest(cursor, from, to);
  } else if (text === "static_assert") return cursor.setAside(from + 1, cursor.afterInvocation(from));
  if (text === "extern" && cursor.sort(from + 1) === Sort.string) {
    if (cursor.text(from + 2) !== "{") return from + 2;
    return copyBody(cursor, cursor.copy(from, from + 2), className);
  }
  const afterPadding = className === undefined ? from : skipPadding(cursor, from);
  if (afterPadding > from) return afterPadding;
  let start = from;
  while (cursor.sort(start) === Sort.qualifier) start++;
  if (cursor.sort(start) === Sort.name && cursor.text(start) !== className) {
    const end = skipInvocation(cursor, from, start, to);
    if (end > from) return end;
  }
  const afterType = copyTypeDefinition(cursor, from);
  const options = { isDeclaration: true, className, hasType: afterType > from };
  if (cursor.text(from) === "typedef" && afterType > from && cursor.text(afterType + 1) === ";")
    return copyRest(cursor, afterType, to);
  return copyDeclarators(cursor, copySpecifiers(cursor, afterType, options), to);
}

/** A bit-field with no name: `unsigned : 0;` */
function skipPadding(cursor: Cursor, from: number): number {
  let colon = from + 1;
  while (cursor.sort(colon) === Sort.primitive) colon++;
  return cursor.text(colon) === ":" && cursor.sort(colon + 1) === Sort.number && cursor.text(colon + 2) === ";"
    ? colon + 3
    : from;
}

function copyTemplateHead(cursor: Cursor, from: number): number {
  const end = copyCode(cursor, from, Math.max(from + 1, cursor.afterAngles(from + 1)));
  if (cursor.text(end) !== "requires") return end;
  let at = end;
  do {
    at += cursor.text(at + 1) === "requires" ? 2 : 1;
    if (cursor.text(at - 1) === "requires" && at > end + 1 && cursor.text(at) === "(") at = cursor.after(at);
    at = cursor.sort(at) === Sort.name || cursor.text(at) === "::" ? cursor.afterName(at) : cursor.after(at);
  } while (cursor.text(at) === "&&" || cursor.text(at) === "||");
  return cursor.copy(end, at);
}

function copyNamespace(cursor: Cursor, from: number, to: number): number {
  let at = from + (cursor.text(from) === "inline" ? 2 : 1);
  if (cursor.sort(at) === Sort.name) at = cursor.afterName(at);
  cursor.copy(from, at);
  while (cursor.sort(at) === Sort.name) at = cursor.setAside(at, cursor.afterInvocation(at));
  return cursor.text(at) === "{" ? copyBody(cursor, at, undefined) : copyRest(cursor, at, to);
}

/** A brace that is never closed is copied alone, and what follows is read as if it stood outside. */
function copyBody(cursor: Cursor, open: number, className: string | undefined): number {
  const end = cursor.after(open);
  cursor.copy(open, open + 1);
  if (end === open + 1) return end;
  copyDeclarations(cursor, open + 1, end - 1, className);
  return cursor.copy(end - 1, end);
}

/** Deals with a macro at `name` that is no part of a declaration. Returns the index after it, or `from` if it is one. */
function skipInvocation(cursor: Cursor, from: number, name: number, to: number): number {
  const end = cursor.afterInvocation(name);
  const next = cursor.at(end);
  const likeness = macroLikeness(cursor.text(name));
  if (end === name + 1) {
    const isAlone = NEEDS_NO_TYPE.has(next.text) || end >= to || cursor.sort(end + 1) === Sort.string;
    const precedesMacro = next.startsLine && likeness > 1 && macroLikeness(next.text) === 2 && cursor.text(end + 1) === "(";
    return from === name && (isAlone || (precedesMacro && !looksLikeParameters(cursor, end + 1)))
      ? cursor.setAside(name, end)
      : from;
  }
  if (cursor.text(name + 2) === "*" || next.text === "(" || next.text === "[") return from;
  if (next.text === "->" && cursor.isCpp) return skipDeductionGuide(cursor, end, to);
  // The type is missing where it is an implicit int, or was on the line before in the shape of a macro.
  if (!likeness && !/^[A-Z]|DEFINE/.test(cursor.text(name)) && looksLikeParameters(cursor, name + 1)) {
    if (next.text === "{" || (next.text === ";" && cursor.text(from - 1) === ")")) {
      cursor.copy(from, name);
      cursor.make(UNKNOWN_TYPE, name, Sort.name);
      return copyDeclarators(cursor, cursor.copy(name, name + 1), to);
    }
  }
  if (next.text === "{") return copyMacroFunction(cursor, from, name, end);
  const isEnded = next.text === ";" || next.text === "=" || next.text === "." || next.text === "->" || next.text === "}";
  if (!isEnded && (!next.startsLine || from < name)) return from;
  if (cursor.text(from) === "static" && DEFINES_VARIABLE.test(cursor.text(name)) && copyMacroVariable(cursor, name, end))
    return copyRest(cursor, end, to);
  let last = end;
  while (isEnded && last < to && cursor.text(last) !== ";") last = cursor.after(last);
  return cursor.setAside(name, last);
}

function skipDeductionGuide(cursor: Cursor, from: number, to: number): number {
  let at = from;
  while (at < to && cursor.text(at) !== ";" && cursor.text(at) !== "{") at = cursor.after(at);
  cursor.make("void", from, Sort.primitive);
  cursor.make(UNKNOWN_TYPE, from, Sort.name);
  cursor.make(";", from);
  return cursor.after(at);
}

/** `TEST(suite, name) { … }` becomes a function whose name carries the invocation. */
function copyMacroFunction(cursor: Cursor, from: number, name: number, body: number): number {
  cursor.copy(from, name);
  cursor.make("void", name, Sort.primitive);
  cursor.out.push({ ...madeToken("defined_by_macro", cursor.at(name), Sort.name), invocation: cursor.tokens.slice(name, body) });
  for (const text of "()") cursor.make(text, body - 1);
  return copyCode(cursor, body, cursor.after(body));
}

function copyMacroVariable(cursor: Cursor, name: number, end: number): boolean {
  let variable = name + 2;
  if (cursor.sort(variable) !== Sort.name || LIKELY_TYPE.test(cursor.text(variable))) {
    while (variable < end && cursor.text(variable - 1) !== ",") variable++;
  }
  if (variable >= end || cursor.sort(variable) !== Sort.name || !",)".includes(cursor.text(variable + 1))) return false;
  cursor.setAside(name, variable);
  cursor.setAside(variable + 1, end);
  cursor.make("static", name - 1, Sort.qualifier);
  cursor.make(UNKNOWN_TYPE, name, Sort.name);
  cursor.copy(variable, variable + 1);
  return true;
}

/** Copies up to the end of the body of a struct, class or enum, if the declaration at `from` has one. */
function copyTypeDefinition(cursor: Cursor, from: number): number {
  let tag = from;
  while (cursor.sort(tag) === Sort.qualifier || (cursor.sort(tag) === Sort.name && macroLikeness(cursor.text(tag)))) tag++;
  if (cursor.sort(tag) !== Sort.tag || cursor.text(tag) === "typename") return from;
  const first = tag + (cursor.sort(tag + 1) === Sort.tag ? 2 : 1);
  const names: number[] = [];
  let at = first;
  for (; cursor.sort(at) === Sort.name && !(cursor.text(at) === "final" && names.length);) {
    const isCalled = cursor.text(at + 1) === "(";
    if (isCalled && (!macroLikeness(cursor.text(at)) || looksLikeParameters(cursor, at + 1))) return from;
    if (!isCalled) names.push(at);
    at = isCalled ? cursor.afterInvocation(at) : cursor.afterName(at);
  }
  const afterNames = at;
  if (cursor.text(at) === "final") at++;
  if (cursor.text(at) === ":" && (cursor.isCpp || cursor.text(tag) === "enum"))
    while (!"{;".includes(cursor.text(at))) at = Math.max(cursor.after(at), cursor.afterAngles(at));
  const isForward = cursor.text(at) === ";" && cursor.text(tag) === "class" && names.length > 1;
  if (cursor.text(at) !== "{" && !(isForward && macroLikeness(cursor.text(names[0])) > 1)) return from;
  const name = names.reduce(
    (best, next) => (macroLikeness(cursor.text(next)) <= macroLikeness(cursor.text(best)) ? next : best),
    names[0],
  );
  for (let index = from; index < afterNames;) {
    if (index === name) index = cursor.copy(index, cursor.afterName(index));
    else if (cursor.sort(index) === Sort.name) index = cursor.setAside(index, cursor.afterInvocation(index));
    else index = cursor.copy(index, index + 1);
  }
  cursor.copy(afterNames, at);
  if (isForward) return at;
  if (cursor.text(tag) === "enum") return copyEnumerators(cursor, at);
  let simpleName = name;
  while (name !== undefined && cursor.text(cursor.afterAngles(simpleName + 1)) === "::")
    simpleName = cursor.afterAngles(simpleName + 1) + 1;
  return copyBody(cursor, at, name === undefined || !cursor.isCpp ? "" : cursor.text(simpleName));
}

function copyEnumerators(cursor: Cursor, open: number): number {
  const close = cursor.after(open) - 1;
  let at = cursor.copy(open, open + 1);
  while (at < close) {
    const isListMacro = cursor.text(at + 1) === "(" || (cursor.sort(at + 1) === Sort.name && cursor.at(at + 1).startsLine);
    if (cursor.text(at) === ",") at++;
    else if (isListMacro && cursor.text(cursor.afterInvocation(at)) !== "=") at = cursor.setAside(at, cursor.afterInvocation(at));
    else {
      let end = at;
      while (end < close && cursor.text(end) !== ",") end = Math.max(cursor.after(end), cursor.afterAngles(end));
      end = Math.min(end, close);
      if (isListMacro) cursor.setAside(at, end);
      else {
        at = cursor.copy(at, at + 1);
        while (at < end && cursor.sort(at) === Sort.name) at = cursor.setAside(at, cursor.afterInvocation(at));
        copyCode(cursor, at, end);
        cursor.make(",", end - 1);
      }
      at = end;
    }
  }
  return close > open ? cursor.copy(close, close + 1) : at;
}

/** From the end of the first declarator's name to the end of the declaration or the function's body. */
function copyDeclarators(cursor: Cursor, from: number, to: number): number {
  let at = from;
  let isFunction = false;
  if (cursor.text(at) === "~") at = cursor.copy(at, at + 2);
  if (cursor.text(at) === "operator" && cursor.isCpp) {
    let end = at + (cursor.text(at + 1) === "(" ? 3 : 2);
    while (end < to && cursor.text(end) !== "(" && cursor.text(end) !== ";") end++;
    at = cursor.copy(at, end);
  }
  while (at < to) {
    const { sort, text } = cursor.at(at);
    if (text === ";") return cursor.copy(at, at + 1);
    if (text === "=") return copyRest(cursor, at, to);
    if (text === "{") {
      at = copyCode(cursor, at, cursor.after(at));
      if (isFunction && cursor.text(at) !== "catch") return at;
    } else if (text === "(" || text === "[") {
      isFunction ||= text === "(";
      at = copyCode(cursor, at, cursor.after(at));
    } else if (text === ":" && isFunction) {
      let end = at + 1;
      while (
        end < to &&
        cursor.text(end) !== ";" &&
        !(cursor.text(end) === "{" && /^(?:[)}]|\.\.\.)$/.test(cursor.text(end - 1)))
      )
        end = cursor.after(end);
      at = cursor.copy(at, end);
    } else if (text === ":" || text === "->" || text === "requires") {
      let end = at + 1;
      while (end < to && !"{;=".includes(cursor.text(end))) {
        const isDecorated = text === "->" && sort === Sort.punctuation && cursor.sort(end) === Sort.name && end > at + 1;
        if (isDecorated && cursor.sort(end - 1) <= Sort.primitive && macroLikeness(cursor.text(end)) > 1) break;
        end = Math.max(cursor.after(end), cursor.afterAngles(end));
      }
      at = cursor.copy(at, Math.min(end, to));
    } else if (text === ",") at = copySpecifiers(cursor, cursor.copy(at, at + 1), { isDeclaration: true, hasType: true });
    else if (isFunction && sort <= Sort.qualifier && !AFTER_PARAMETERS.has(text)) {
      const isContract = (text === "pre" || text === "post") && cursor.text(at + 1) === "(";
      if (sort !== Sort.name || !(isContract || macroLikeness(text) || ";{".includes(cursor.text(cursor.afterInvocation(at)))))
        return cursor.isCpp ? endDeclaration(cursor, at) : copyOldStyleParameters(cursor, at, to);
      at = cursor.setAside(at, cursor.afterInvocation(at));
    } else if (sort === Sort.name && !AFTER_PARAMETERS.has(text)) at = cursor.setAside(at, cursor.afterInvocation(at));
    else at = cursor.copy(at, at + 1);
  }
  return at > from && to < cursor.tokens.length ? endDeclaration(cursor, at) : at;
}

/** The semicolon was inside a macro. */
function endDeclaration(cursor: Cursor, at: number): number {
  cursor.make(";", at - 1);
  return at;
}

/** `f(a, b) int a; char *b; { … }` */
function copyOldStyleParameters(cursor: Cursor, from: number, to: number): number {
  let body = from;
  const limit = Math.min(to, from + MAX_OLD_STYLE_TOKENS);
  while (body < limit && cursor.text(body) !== "{" && cursor.text(body) !== "=") body = cursor.after(body);
  if (cursor.text(body) !== "{" || cursor.text(body - 1) !== ";") return endDeclaration(cursor, from);
  return copyCode(cursor, from, cursor.after(body));
}

function copyRest(cursor: Cursor, from: number, to: number): number {
  let end = from;
  while (end < to && cursor.text(end) !== ";") end = cursor.after(end);
  return copyCode(cursor, from, Math.min(end + 1, to));
}

/** `module` and `import` are the preprocessor's, as `#include` is, and are plain names anywhere else. */
function isModuleDirective(cursor: Cursor, at: number): boolean {
  const { sort, text } = cursor.at(at + 1);
  if (cursor.text(at) === "module") return sort === Sort.name || text === ";" || text === ":";
  return cursor.text(at) === "import" && (sort === Sort.name || sort === Sort.string || text === "<" || text === ":");
}

function afterSemicolon(cursor: Cursor, from: number, to: number): number {
  let at = from;
  while (at < to && cursor.text(at) !== ";") at++;
  return at + 1;
}
