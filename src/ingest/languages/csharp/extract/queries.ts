// Lowers query expressions. Each range variable is an element of its source, and the result is a sequence of what is
// selected. The `Select` and `Where` calls that a query stands for are not written, and make no references.
import type { NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { ENUMERABLE } from "../vocabulary.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerChildren } from "./statements.js";
import { lowerType } from "./types.js";

export function lowerQuery(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  let firstSource = 0;
  let selected = 0;
  for (const clause of tree.children(node)) {
    switch (tree.type(clause)) {
      case "from_clause":
      case "join_clause": {
        const keyword = tree.child(clause, "in");
        const written = tree.next(keyword);
        const source = lowerExpression(cs, written);
        const type = lowerType(cs, tree.field(clause, "type"));
        const element = type || facts.custom("range variable", [source]);
        firstSource ||= source;
        cs.declareLocal(tree.previousToken(keyword), type, element);
        for (let part = tree.next(written); part; part = tree.next(part)) {
          if (tree.type(part) === "join_into_clause") cs.declareLocal(tree.first(part), 0, facts.builtin(ENUMERABLE, [element]));
          else lowerExpression(cs, part);
        }
        break;
      }
      case "let_clause":
        cs.declareLocal(tree.first(clause), 0, lowerExpression(cs, tree.last(clause)));
        break;
      case "select_clause":
        selected = lowerExpression(cs, tree.first(clause));
        break;
      case "group_clause": {
        const [element, key] = tree.children(clause).map((part) => lowerExpression(cs, part));
        selected = facts.builtin("System.Linq.IGrouping", [key, element]);
        break;
      }
      case "identifier":
        cs.declareLocal(clause, 0, selected);
        break;
      default:
        lowerChildren(cs, clause);
    }
  }
  return facts.custom("query", [firstSource, selected]);
}
