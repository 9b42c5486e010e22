// What follows for the parts of a condition from the outcome of the whole, in grammars that have `!`, `&&` and `||`.
import type { Syntax, SyntaxTree } from "../syntax/tree.js";

/** Calls `visit` with each test whose outcome is sure where `condition` has the outcome `holds`, in the order written. */
export function forEachSettledTest(
  tree: SyntaxTree,
  condition: Syntax,
  holds: boolean,
  visit: (test: Syntax, holds: boolean) => void,
): void {
  const operator = tree.type(tree.field(condition, "operator"));
  if (tree.type(condition) === "parenthesized_expression") forEachSettledTest(tree, tree.first(condition), holds, visit);
  else if (operator === "!") forEachSettledTest(tree, tree.first(condition), !holds, visit);
  else if (operator !== (holds ? "&&" : "||")) visit(condition, holds);
  else for (const operand of tree.children(condition)) forEachSettledTest(tree, operand, holds, visit);
}
