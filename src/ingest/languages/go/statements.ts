// Lowers Go statements.
import { Flag, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { noteAssignment } from "../written-values.js";
import { declareValues, lowerFunction, lowerImports, lowerTypeDeclaration, lowerValueDeclaration } from "./declarations.js";
import { lowerExpression, lowerValues, noteStore } from "./expressions.js";
import type { GoExtractor } from "./extractor.js";
import { lowerType } from "./types.js";

export function lowerBlock(go: GoExtractor, block: Syntax): void {
  for (let statement = go.tree.first(block); statement; statement = go.tree.next(statement)) lowerStatement(go, statement);
}

export function lowerStatement(go: GoExtractor, node: Syntax): void {
  const { tree, facts } = go;
  const side = (field: string): Syntax[] => tree.children(tree.field(node, field));
  switch (tree.type(node)) {
    case "import_declaration":
      return lowerImports(go, node);
    case "function_declaration":
    case "method_declaration":
      return lowerFunction(go, node);
    case "type_declaration":
      return lowerTypeDeclaration(go, node);
    case "var_declaration":
    case "const_declaration":
      return lowerValueDeclaration(go, node);
    case "short_var_declaration":
      return void declareValues(go, "variable", side("left"), 0, side("right"), node);
    case "receive_statement":
      if (!tree.child(node, ":=")) return lowerBlock(go, node);
      return void declareValues(go, "variable", side("left"), 0, [tree.field(node, "right")], node);
    case "assignment_statement":
      return lowerAssignment(go, node, side("left"), side("right"));
    case "return_statement": {
      // The result's type is written, so what is returned has no say in types.
      const values = tree.children(tree.first(node)).map((value) => lowerExpression(go, value));
      if (values.some(Boolean)) facts.addReturn(values.length > 1 ? facts.listed(0, values) : facts.same(0, values[0]));
      return;
    }
    case "range_clause": {
      if (!tree.child(node, ":=")) return lowerBlock(go, node);
      const source = lowerExpression(go, tree.field(node, "right"));
      return side("left").forEach((name, i) =>
        declareLocal(go, name, 0, i ? facts.element(facts.custom("element", [source]), source) : facts.custom("range", [source])),
      );
    }
    case "type_switch_statement":
      return facts.block(() => lowerTypeSwitch(go, node));
    case "block":
    case "if_statement":
    case "for_statement":
    case "expression_switch_statement":
    case "expression_case":
    case "default_case":
    case "communication_case":
      return facts.block(() => lowerBlock(go, node));
    case "label_name":
      return;
    default:
      lowerExpression(go, node);
  }
}

function declareLocal(go: GoExtractor, name: Syntax, type: NodeId, value: NodeId): void {
  if (name) go.declareAt("variable", name, name, { flags: Flag.sequential, type, value });
}

function lowerAssignment(go: GoExtractor, node: Syntax, targets: readonly Syntax[], values: readonly Syntax[]): void {
  const { tree } = go;
  const places = targets.map((target, i) => {
    if (tree.type(target) !== "selector_expression") return lowerExpression(go, target);
    const holder = lowerExpression(go, tree.field(target, "operand"));
    const field = go.memberAt(holder, tree.field(target, "field"));
    noteStore(go, holder, tree.text(tree.field(target, "field")), values[i] ?? 0);
    return field;
  });
  const operator = tree.type(tree.field(node, "operator"));
  lowerValues(go, values, targets.length).forEach((value, i) => noteAssignment(go, node, places[i] ?? 0, value, operator));
}

function lowerTypeSwitch(go: GoExtractor, node: Syntax): void {
  const { tree, facts } = go;
  lowerStatement(go, tree.field(node, "initializer"));
  const value = lowerExpression(go, tree.field(node, "value"));
  for (const clause of tree.children(node).filter((child) => tree.type(child).endsWith("_case"))) {
    facts.block(() => {
      const written = tree.fields(clause, "type").filter((type) => tree.isNamed(type));
      const types = written.map((type) => (tree.text(type) === "nil" ? 0 : lowerType(go, type)));
      declareLocal(go, tree.first(tree.field(node, "alias")), types.length === 1 ? types[0] : 0, value);
      for (const statement of tree.children(clause)) if (!written.includes(statement)) lowerStatement(go, statement);
    });
  }
}
