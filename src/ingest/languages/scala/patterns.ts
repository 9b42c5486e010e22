// Lowers Scala's patterns, which declare variables for the parts of a value.
import { Flag, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { isCapitalized } from "../jvm/types.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { Custom, TERM } from "./marks.js";
import { lowerStatements } from "./statements.js";
import { lowerType } from "./types.js";

type Declare = (name: Syntax, options: { type?: NodeId; value?: NodeId }) => void;

export function lowerCases(scala: ScalaExtractor, block: Syntax, subject: NodeId): NodeId {
  const { tree } = scala;
  return scala.branches(tree.childrenOfType(block, "case_clause").map((clause) => lowerCase(scala, clause, subject)));
}

export function lowerCase(scala: ScalaExtractor, clause: Syntax, subject: NodeId): NodeId {
  const pattern = scala.tree.field(clause, "pattern");
  return scala.facts.block(() => {
    bindPattern(scala, pattern, subject);
    return lowerStatements(scala, scala.tree.next(pattern));
  });
}

export function bindPattern(
  scala: ScalaExtractor,
  pattern: Syntax,
  value: NodeId,
  declare: Declare = (name, options) => scala.declareAt("variable", name, name, { ...options, flags: Flag.sequential }),
): void {
  const { tree, facts } = scala;
  const extract = (name: Syntax, parts: readonly Syntax[], whole: NodeId): NodeId => {
    const extractor = lowerExtractor(scala, name);
    parts.forEach((part, i) => visit(part, facts.custom(Custom.part, [extractor, whole], `${i}/${parts.length}`)));
    return facts.custom(Custom.part, [extractor, whole]);
  };
  /** Returns what is known of the value once it has matched. */
  const visit = (node: Syntax, whole: NodeId): NodeId => {
    const parts = tree.children(node);
    switch (tree.type(node)) {
      case "identifier":
        if (isCapitalized(tree.text(node)) || tree.text(node).startsWith("`")) return lowerExpression(scala, node);
        declare(node, { value: whole });
        return whole;
      case "typed_pattern": {
        const type = lowerType(scala, parts[1] ?? 0);
        if (tree.type(parts[0]) === "identifier") declare(parts[0], { type });
        else visit(parts[0], type);
        return type;
      }
      case "capture_pattern": {
        const isRest = tree.type(tree.parent(node)) === "repeat_pattern";
        const matched = visit(parts[1] ?? 0, whole);
        declare(parts[0], { value: isRest ? facts.builtin("scala.Seq", [matched]) : matched });
        return matched;
      }
      case "tuple_pattern":
        if (parts.length === 1) return visit(parts[0], whole);
        parts.forEach((part, i) => visit(part, facts.pick(whole, i)));
        return whole;
      case "case_class_pattern":
        return extract(parts[0], parts.slice(1), whole);
      case "infix_pattern": {
        // The grammar leans left, but `a :: b :: rest` leans right.
        let remainder = whole;
        const chain: Syntax[] = [];
        for (let left = node; tree.type(left) === "infix_pattern"; left = tree.first(left)) chain.unshift(left);
        if (!tree.text(parts[1]).endsWith(":")) return extract(parts[1], [parts[0], parts[2] ?? 0], whole);
        chain.forEach((link, i) => {
          const extractor = lowerExtractor(scala, tree.field(link, "operator"));
          visit(i ? tree.last(chain[i - 1]) : tree.first(link), facts.custom(Custom.part, [extractor, remainder], "0/2"));
          remainder = facts.custom(Custom.part, [extractor, remainder], "1/2");
        });
        visit(tree.last(node), remainder);
        return whole;
      }
      case "alternative_pattern":
      case "repeat_pattern":
        for (const part of parts) visit(part, whole);
        return whole;
      default:
        return lowerExpression(scala, node) || whole;
    }
  };
  visit(pattern, value);
}

function lowerExtractor(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const isQualified = tree.type(node) === "stable_type_identifier";
  const name = isQualified ? tree.last(node) : node;
  const text = scala.identifier(name);
  const named = isQualified
    ? facts.member(lowerExpression(scala, tree.first(node)), text, UNWRITTEN, TERM)
    : facts.name(text, UNWRITTEN, TERM);
  return facts.withRole(facts.custom(Custom.extractor, [named], text, tree.start(name)), Role.use);
}
