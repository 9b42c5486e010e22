// Parses a script, working around valid syntax that the grammars reject or misread. Every rewrite keeps all offsets, and
// the tree keeps the original text, so one that strays into a string or a comment does no harm.
import { parse } from "../../../syntax/parse.js";
import { SyntaxTree } from "../../../syntax/tree.js";

export type Grammar = "typescript" | "tsx" | "javascript";

const VARIANCE = /\b(?:in out|in|out) (?=[A-Z_]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s*(?:in out|in|out) )/g;
const TYPE_ONLY_STAR = /\btype(?= \*)(?<=export type)/g;
const IMPORT_CALL = /\b(typeof\s+)?import\s*\(\s*["'][^"'\n]*["']\s*\)(?=(\.(?!then\b|catch\b|finally\b))?)/g;
/** The type arguments of a tagged template are read as comparisons. */
const TAG_ARGUMENTS = /<[\w{][^`$\n]{0,200}>(?=`)/g;
/** `a - b!.c()` is read as `(a - b)!.c()`. */
const NON_NULL = /!(?=[.[(])(?<=[\w)\]]!)/g;
/** A template literal type cannot hold an escaped backtick. */
const ESCAPE = /\\[\\`]/g;
const LEADING_TYPE_PARAMETERS = / <(?=(?:const )?[A-Z_\n])(?<=\n[ \t]* <)|\t<(?=(?:const )?[A-Z_\n])(?<=\n\t+<)/g;
const ENDS_TYPE = /(?:[\])}"'`]|[^=]>|\w(?<!\b(?:return|extends|new|await|yield|default|as|else)))$/;
const FLOW_PRAGMA = /^[\s/*]*@flow\b/m;

export async function parseScript(grammar: Grammar, source: string): Promise<SyntaxTree> {
  let best: SyntaxTree | undefined;
  for (const [name, text] of attemptsAt(grammar, source)) {
    const tree = await parse(name, text);
    if (!best || tree.errors.length < best.errors.length) best = tree;
    if (!best.errors.length) break;
  }
  return new SyntaxTree(source, best!.nodes, best!.tables, best!.errors);
}

/** The likeliest reading comes first. */
function* attemptsAt(grammar: Grammar, source: string): Generator<[Grammar, string]> {
  if (grammar === "javascript") {
    yield [grammar, source];
    // Most of Flow's annotations are TypeScript's too.
    if (FLOW_PRAGMA.test(source)) yield ["tsx", source.replace(/(?<=[:<|,] ?)\?(?=[\w({])|(?<=\{)\||\|(?=\})/g, blank)];
    return;
  }
  const plain = source
    .replace(VARIANCE, blank)
    .replace(TYPE_ONLY_STAR, blank)
    .replace(NON_NULL, blank)
    .replace(ESCAPE, (pair) => (pair === "\\`" ? "  " : pair))
    .replace(IMPORT_CALL, (whole, query?: string, dot?: string) => (query || dot ? hideImportTypes(whole) : whole))
    .replace(TAG_ARGUMENTS, (whole, at: number) => (/[\w)]/.test(source[at - 1]) && isBalanced(whole) ? blank(whole) : whole));
  // In TSX a line that starts with `<` is most often a tag.
  if (grammar === "tsx") yield [grammar, plain];
  const separated = separateSignatures(plain);
  if (grammar !== "tsx" || separated !== plain) yield [grammar, separated];
  if (grammar !== "tsx" && separated !== plain) yield [grammar, plain];
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The grammar takes `import("m").T` in few of the places where a type can stand, and a name of that length in all. */
export function hideImportTypes(text: string): string {
  return text.replace(/\bimport\s*\(\s*["'][^"'\n]*["']\s*\)/g, (whole) => "_".repeat(whole.length));
}

export function isBalanced(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[<({[]/g) === count(/(?<!=)>|[)}\]]/g) && count(/["']/g) % 2 === 0;
}

/** Without a semicolon, the `<T>` that starts a call signature is read as type arguments of the line before. */
function separateSignatures(text: string): string {
  return text.replace(LEADING_TYPE_PARAMETERS, (whole, at: number) => (ENDS_TYPE.test(codeBefore(text, at)) ? ";<" : whole));
}

/** The last few characters before an offset, leaving out white space and comments. */
function codeBefore(text: string, offset: number): string {
  for (let end = offset; end > 0;) {
    if (text[end - 1] <= " ") end--;
    else if (text.endsWith("*/", end)) end = text.lastIndexOf("/*", end - 3);
    else {
      const lineStart = text.lastIndexOf("\n", end - 1) + 1;
      const comment = text.slice(lineStart, end).search(/(?:^|\s)\/\//);
      if (comment < 0) return text.slice(Math.max(0, end - 10), end);
      end = lineStart + comment;
    }
  }
  return "";
}
