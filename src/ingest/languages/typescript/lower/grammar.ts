// Parses a script, working around valid syntax that the grammars reject. The tree keeps the original text.
import { parse } from "../../../syntax/parse.js";
import { SyntaxTree } from "../../../syntax/tree.js";

export type Grammar = "typescript" | "tsx" | "javascript";

export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

const VARIANCE = /(?<=[<,]\s*)(?:in out|in|out) (?=[A-Z_]\w*\s*(?:[,>=]|extends\b))/g;
const TYPE_ONLY_STAR = /(?<=\bexport )type(?= \*)/g;

export async function parseScript(grammar: Grammar, source: string): Promise<SyntaxTree> {
  const text = grammar === "javascript" ? source : source.replace(VARIANCE, blank).replace(TYPE_ONLY_STAR, blank);
  const tree = await parse(grammar, text);
  return new SyntaxTree(source, tree.nodes, tree.tables, tree.errors);
}

/** The grammar takes `import("m").T` in few of the places where a type can stand, and a name of that length in all. */
export function hideImportTypes(text: string): string {
  return text.replace(/\bimport\s*\(\s*["'][^"'\n]*["']\s*\)/g, (whole) => "_".repeat(whole.length));
}
