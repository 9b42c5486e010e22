// Reads string literals and keyword arguments.
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";

/** The text between the quotes, or undefined for anything but a string. */
export function stringAt(tree: SyntaxTree, node: Syntax): string | undefined {
  if (tree.type(node) !== "string") return undefined;
  return tree.source.slice(tree.end(tree.firstToken(node)), tree.start(tree.child(node, "string_end")) || tree.end(node));
}

/** The string that stands alone as `statement`, without its indentation. */
export function docstringAt(tree: SyntaxTree, statement: Syntax): string {
  const text = tree.type(statement) === "expression_statement" ? stringAt(tree, tree.first(statement)) : undefined;
  return text?.replace(/\n[ \t]+/g, "\n").trim() ?? "";
}

export function docstringOf(tree: SyntaxTree, block: Syntax): string {
  return docstringAt(tree, tree.first(block));
}

export function keywordArgument(tree: SyntaxTree, call: Syntax, name: string): Syntax {
  const keywords = tree.childrenOfType(tree.field(call, "arguments"), "keyword_argument");
  return tree.field(keywords.find((keyword) => tree.text(tree.firstToken(keyword)) === name) ?? 0, "value");
}
