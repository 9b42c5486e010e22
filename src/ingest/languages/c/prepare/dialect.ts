// Tells a C++ header from a C one, since both are called .h.

const CPP_ONLY =
  /^[ \t]*(?:(?:inline[ \t]+)?namespace(?:\s+[\w:]+)?\s*\{|template\s*<|class\s+\w[\w \t]*(?:[{;]|:(?!:)|$)|(?:public|private|protected)[ \t]*:|using\s+(?:namespace\s|\w+\s*=|\w+::)|virtual\s[\w\s:*&<>]*[~(]|enum\s+class\s|struct\s+[\w \t]+:\s*\w|#[ \t]*include[ \t]*<[a-z_]+>)|\w::[\w~]|\w[ \t]*&[ \t]*\w+[ \t]*[,)][^;{}\n]*\)[ \t]*const\b|\bconst[ \t]+\w+[ \t]*&|\)[ \t]*(?:const[ \t]*[;{]|noexcept\b)|\bconstexpr\s/gm;
const FOR_CPP_ONLY = /^[ \t]*#[ \t]*(?:if|ifdef|elif)\b(?!.*!\s*defined).*__cplusplus/;
const CONDITIONAL = /^[ \t]*#[ \t]*(?:if|el|endif).*/gm;
/** C++ shows itself early, and a generated C header can be many megabytes long. */
const MAX_EXAMINED_LENGTH = 60_000;

/** Whether the text has syntax that only C++ has, outside comments, strings and `#ifdef __cplusplus`. */
export function readsAsCpp(whole: string): boolean {
  const text = whole.slice(0, MAX_EXAMINED_LENGTH);
  for (const { index } of text.matchAll(CPP_ONLY)) {
    const line = text.slice(text.lastIndexOf("\n", index) + 1, index);
    const isInComment = text.lastIndexOf("/*", index) > text.lastIndexOf("*/", index) || line.includes("//");
    const isInMacro = /^\s*#\s*define/.test(line) || text[index - line.length - 2] === "\\";
    if (!isInComment && !isInMacro && !line.includes('"') && !isForCppOnly(text.slice(0, index))) return true;
  }
  return false;
}

function isForCppOnly(before: string): boolean {
  const open: boolean[] = [];
  for (const [line] of before.includes("__cplusplus") ? before.matchAll(CONDITIONAL) : []) {
    const isOpening = /#\s*if/.test(line);
    if (!isOpening) open.pop();
    if (!/#\s*endif/.test(line)) open.push(FOR_CPP_ONLY.test(line));
  }
  return open.includes(true);
}
