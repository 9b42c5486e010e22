// An underscore makes a lambda of the smallest whole expression that is more than the underscore: `xs.map(_.size + 1)`.
import { addTo } from "../../bind/unit.js";
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";

const PARTS: ReadonlySet<string> = new Set([
  "field_expression",
  "call_expression",
  "generic_function",
  "infix_expression",
  "prefix_expression",
  "postfix_expression",
  "match_expression",
  "instance_expression",
]);
/** What a lone underscore reaches out of. */
const WRAPPERS: ReadonlySet<string> = new Set([
  "arguments",
  "parenthesized_expression",
  "tuple_expression",
  "ascription_expression",
  "assignment_expression",
]);

export function findPlaceholders(tree: SyntaxTree): Map<Syntax, Syntax[]> {
  const found = new Map<Syntax, Syntax[]>();
  for (let node: Syntax = 1; node < tree.limit; node++) {
    if (tree.type(node) !== "wildcard") continue;
    let whole = node;
    while (WRAPPERS.has(tree.type(tree.parent(whole)))) whole = tree.parent(whole);
    const isPart = (part: Syntax): boolean =>
      PARTS.has(tree.type(tree.parent(part))) ||
      (tree.type(tree.parent(part)) === "assignment_expression" && tree.isField(part, "left"));
    while (isPart(whole)) whole = tree.parent(whole);
    if (whole !== node) addTo(found, whole, node);
  }
  return found;
}
