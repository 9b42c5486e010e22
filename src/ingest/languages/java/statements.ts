// Lowers Java statements and patterns.
import { Flag, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerTypeDeclaration, TYPE_DECLARATIONS } from "./declarations.js";
import { lowerExpression } from "./expressions.js";
import type { JavaExtractor } from "./extractor.js";
import { lowerType, withDimensions } from "./types.js";

export function lowerBlock(java: JavaExtractor, block: Syntax): void {
  for (let statement = java.tree.first(block); statement; statement = java.tree.next(statement)) lowerStatement(java, statement);
}

export function lowerStatement(java: JavaExtractor, node: Syntax): void {
  const { tree, facts } = java;
  const type = tree.type(node);
  switch (type) {
    case "block":
    case "for_statement":
    case "try_with_resources_statement":
    case "catch_clause":
      return facts.block(() => lowerBlock(java, node));
    case "local_variable_declaration": {
      const written = lowerType(java, tree.field(node, "type"));
      for (const declarator of tree.fields(node, "declarator"))
        declareLocal(java, declarator, written, lowerExpression(java, tree.field(declarator, "value")));
      return;
    }
    case "resource":
      if (!tree.field(node, "name")) return lowerBlock(java, node);
      return declareLocal(
        java,
        node,
        lowerType(java, tree.field(node, "type")),
        lowerExpression(java, tree.field(node, "value")),
      );
    case "catch_formal_parameter":
      return declareLocal(
        java,
        node,
        facts.union(tree.children(tree.child(node, "catch_type")).map((caught) => lowerType(java, caught))),
        0,
      );
    case "enhanced_for_statement":
      return facts.block(() => {
        const source = lowerExpression(java, tree.field(node, "value"));
        const element = source && facts.element(facts.unwrap(source, facts.builtin("java.lang.Iterable")), source);
        declareLocal(java, node, lowerType(java, tree.field(node, "type")), element);
        lowerStatement(java, tree.field(node, "body"));
      });
    case "return_statement":
      return facts.addReturn(lowerExpression(java, tree.first(node)));
    case "yield_statement":
      return void java.yields.push(lowerExpression(java, tree.first(node)));
    case "labeled_statement":
      return lowerStatement(java, tree.last(node));
    case "break_statement":
    case "continue_statement":
      return;
    default:
      if (TYPE_DECLARATIONS.has(type)) lowerTypeDeclaration(java, node);
      else lowerExpression(java, node);
  }
}

function declareLocal(java: JavaExtractor, node: Syntax, type: NodeId, value: NodeId): void {
  const { tree } = java;
  java.declareAt("variable", tree.field(node, "name"), node, {
    flags: Flag.sequential,
    type: withDimensions(java, type, tree.field(node, "dimensions")),
    value,
  });
}

/** A switch, as a statement or as a value. */
export function lowerSwitch(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts, yields: outerYields } = java;
  const subject = lowerExpression(java, tree.field(node, "condition"));
  const yields: NodeId[] = (java.yields = []);
  const lowerLabel = (part: Syntax): unknown => {
    if (tree.type(part) === "identifier")
      return facts.withRole(facts.custom("label", [subject], tree.text(part), tree.start(part)), Role.use);
    return tree.type(part) === "pattern" ? lowerPattern(java, part, subject) : lowerExpression(java, part);
  };
  facts.block(() => {
    for (const branch of tree.children(tree.field(node, "body"))) {
      for (const part of tree.children(branch)) {
        if (tree.type(part) === "switch_label") tree.children(part).forEach(lowerLabel);
        else if (tree.type(branch) === "switch_rule" && tree.type(part) === "expression_statement")
          yields.push(lowerExpression(java, tree.first(part)));
        else lowerStatement(java, part);
      }
    }
  });
  java.yields = outerYields;
  return facts.union(yields);
}

/** `Circle c` or `Point(int x, var y)`. The names stay in scope to the end of the block. */
export function lowerPattern(java: JavaExtractor, node: Syntax, subject: NodeId): void {
  const { tree, facts } = java;
  const kind = tree.type(node);
  const written = tree.type(tree.first(node)) === "modifiers" ? tree.next(tree.first(node)) : tree.first(node);
  if (kind === "pattern") lowerPattern(java, written, subject);
  else if (kind === "record_pattern") {
    const record = lowerType(java, written);
    for (const [i, part] of tree.children(tree.last(node)).entries())
      lowerPattern(java, part, facts.custom("component", [record, subject], String(i)));
  } else if (tree.next(written)) {
    const type = lowerType(java, written);
    java.declareAt("variable", tree.last(node), node, { flags: Flag.sequential, type, value: type ? 0 : subject });
  }
}
