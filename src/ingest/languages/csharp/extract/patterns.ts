// Lowers patterns and deconstruction. Their variables stay in scope to the end of the block.
import { Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { INDEXER, INT } from "../vocabulary.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerType } from "./types.js";

/** Lowers the pattern that `subject` is matched against, and returns the subject as it is when it matches. */
export function lowerCase(cs: CSharpExtractor, node: Syntax, subject: NodeId): NodeId {
  const { tree, facts } = cs;
  const type = lowerType(cs, tree.field(node, "type"));
  const matched = type ? facts.cast(0, type) : facts.custom("present", [subject]);
  switch (tree.type(node)) {
    case "constant_pattern":
      if (tree.type(tree.first(node)) === "invocation_expression" && !tree.text(node).startsWith("nameof")) {
        const [written, list] = tree.children(tree.first(node));
        return lowerMisreadPositions(cs, lowerExpression(cs, written), list);
      }
      cs.lastConstant = lowerExpression(cs, tree.first(node));
      return facts.custom("type or constant", [cs.lastConstant, subject]);
    case "type_pattern":
      return matched;
    case "var_pattern":
    case "declaration_pattern":
      deconstruct(cs, tree.last(node), type ? matched : subject, true);
      return matched;
    case "recursive_pattern":
      // The grammar also reads `var (x, y)` in this way.
      tree.children(tree.child(node, "positional_pattern_clause")).forEach((part, i, all) => {
        const value = partOf(cs, matched, i, all.length);
        if (tree.text(tree.field(node, "type")) === "var")
          deconstruct(cs, tree.first(tree.last(part)) || tree.last(part), value, true);
        else lowerCase(cs, tree.last(part), value);
      });
      for (const part of tree.children(tree.child(node, "property_pattern_clause")))
        lowerCase(cs, tree.last(part), tree.child(part, ":") && memberPath(cs, matched, tree.first(part)));
      deconstruct(cs, tree.field(node, "name") || tree.child(node, "parenthesized_variable_designation"), matched, true);
      return matched;
    case "list_pattern":
      for (const part of tree.children(node)) {
        if (tree.type(part) === "identifier") cs.declareLocal(part, 0, matched);
        else if (tree.type(part) === "slice_pattern") lowerCase(cs, tree.first(part), matched);
        else lowerCase(cs, part, facts.implicitCall(matched, INDEXER, [facts.builtin(INT)]));
      }
      return matched;
    case "and_pattern":
      return lowerCase(cs, tree.field(node, "right"), lowerCase(cs, tree.field(node, "left"), subject));
    case "parenthesized_pattern":
      return lowerCase(cs, tree.first(node), subject);
    case "or_pattern":
    case "negated_pattern":
      for (const part of tree.children(node)) lowerCase(cs, part, subject);
      return subject;
    default:
      lowerExpression(cs, node);
      return subject;
  }
}

/** The grammar may end `x is A.B(1)` after `A`, and apply the rest to the whole test. */
export function endsInPattern({ tree }: CSharpExtractor, node: Syntax): boolean {
  let head = node;
  while (tree.type(head) === "member_access_expression") head = tree.first(head);
  return tree.type(head) === "is_pattern_expression" || tree.type(head) === "is_expression";
}

/** A positional pattern that the grammar read as a call of its type. */
export function lowerMisreadPositions(cs: CSharpExtractor, type: NodeId, list: Syntax): NodeId {
  const matched = cs.facts.instanceOf(type);
  cs.tree.children(list).forEach((part, i, all) => deconstruct(cs, cs.tree.last(part), partOf(cs, matched, i, all.length)));
  return matched;
}

/** The `A.B` of `{ A.B: 1 }`. */
function memberPath(cs: CSharpExtractor, subject: NodeId, path: Syntax): NodeId {
  const { tree } = cs;
  if (tree.type(path) !== "member_access_expression") return cs.memberAt(subject, path, Meaning.value);
  return cs.memberAt(memberPath(cs, subject, tree.field(path, "expression")), tree.field(path, "name"));
}

function partOf({ facts }: CSharpExtractor, whole: NodeId, index: number, count: number): NodeId {
  return facts.custom("part", [whole], `${index}/${count}`);
}

/** Gives `value` to a target, or its parts to a tuple of targets. With `declares`, plain names are new variables. */
export function deconstruct(cs: CSharpExtractor, target: Syntax, value: NodeId, declares: boolean = false): void {
  const { tree } = cs;
  const type = tree.type(target);
  if (type === "tuple_pattern" || type === "parenthesized_variable_designation" || type === "tuple_expression") {
    const isExpression = type === "tuple_expression";
    tree
      .children(target)
      .forEach((part, i, all) =>
        deconstruct(
          cs,
          isExpression ? tree.last(part) : part,
          cs.facts.same(partOf(cs, value, i, all.length), cs.facts.pick(value, i)),
          !isExpression,
        ),
      );
  } else if (type === "declaration_expression")
    cs.declareLocal(tree.field(target, "name"), lowerType(cs, tree.field(target, "type")), value);
  else if (type === "identifier" && declares) cs.declareLocal(target, 0, value);
  else lowerExpression(cs, target);
}
