// Lowers C# statements.
import { Flag } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { lowerExpression, lowerValue } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerFunction } from "./members.js";
import { modifiersOf } from "./modifiers.js";
import { deconstruct, lowerCase } from "./patterns.js";
import { lowerType } from "./types.js";

/** A function's block, or the expression that it gives. */
export function lowerBody(cs: CSharpExtractor, body: Syntax): void {
  const type = cs.tree.type(body);
  if (type === "block") lowerChildren(cs, body);
  else cs.facts.addReturn(lowerExpression(cs, type === "arrow_expression_clause" ? cs.tree.first(body) : body));
}

export function lowerChildren(cs: CSharpExtractor, node: Syntax): void {
  for (let child = cs.tree.first(node); child; child = cs.tree.next(child)) lowerStatement(cs, child);
}

export function lowerStatement(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  switch (tree.type(node)) {
    case "expression_statement":
      return void lowerExpression(cs, tree.first(node));
    case "block":
    case "for_statement":
    case "while_statement":
    case "using_statement":
    case "fixed_statement":
    case "catch_clause":
      return facts.block(() => lowerChildren(cs, node));
    case "if_statement":
      return lowerIf(cs, node);
    case "variable_declaration":
      return lowerVariables(cs, node);
    case "catch_declaration":
      return void cs.declareLocal(tree.field(node, "name"), lowerType(cs, tree.field(node, "type")));
    case "foreach_statement":
      return facts.block(() => lowerForEach(cs, node));
    case "switch_statement":
      return lowerSwitch(cs, node);
    case "return_statement":
      return facts.addReturn(lowerExpression(cs, tree.first(node)));
    case "yield_statement":
      return void facts.cast(lowerExpression(cs, tree.first(node)), facts.custom("element", [facts.scopeOwner().type]));
    case "local_function_statement": {
      // Whether there is a `this` is the business of the member around it.
      const draft = lowerFunction(cs, node, "function", tree.field(node, "name"));
      return void (draft.flags &= ~Flag.static);
    }
    case "labeled_statement":
      return lowerStatement(cs, tree.last(node));
    case "goto_statement":
      return tree.child(node, "case") ? lowerChildren(cs, node) : undefined;
    case "modifier":
      return;
    default:
      lowerExpression(cs, node);
  }
}

/** Chains of `else if` lean right and can be thousands long. */
function lowerIf(cs: CSharpExtractor, first: Syntax): void {
  const { tree } = cs;
  let node = first;
  for (; tree.type(node) === "if_statement"; node = tree.field(node, "alternative")) {
    lowerExpression(cs, tree.field(node, "condition"));
    lowerStatement(cs, tree.field(node, "consequence"));
  }
  lowerStatement(cs, node);
}

export function initializerOf({ tree }: CSharpExtractor, declarator: Syntax): Syntax {
  return tree.next(tree.child(declarator, "="));
}

function lowerVariables(cs: CSharpExtractor, node: Syntax): void {
  const { tree } = cs;
  const type = lowerType(cs, tree.field(node, "type"));
  const isConstant = modifiersOf(cs, tree.parent(node)).includes("const");
  for (const declarator of tree.childrenOfType(node, "variable_declarator")) {
    const name = tree.field(declarator, "name");
    const value = initializerOf(cs, declarator);
    if (!name) deconstruct(cs, tree.first(declarator), lowerExpression(cs, value));
    else {
      // A lambda in the initialiser may call the variable that holds it.
      const variable = cs.declareLocal(name, type);
      if (isConstant) variable.kind = "constant";
      variable.value = type ? lowerExpression(cs, value) : lowerValue(cs, value);
    }
  }
}

function lowerForEach(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const left = tree.field(node, "left");
  const source = lowerExpression(cs, tree.field(node, "right"));
  const element = facts.element(facts.custom(tree.child(node, "await") ? "async element" : "element", [source]), source);
  if (tree.type(left) === "identifier") cs.declareLocal(left, lowerType(cs, tree.field(node, "type")), element);
  else deconstruct(cs, left, element);
  lowerStatement(cs, tree.field(node, "body"));
}

function lowerSwitch(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const subject = lowerExpression(cs, tree.field(node, "value"));
  facts.block(() => {
    for (const section of tree.children(tree.field(node, "body"))) {
      const label = tree.next(tree.child(section, "case"));
      for (const part of tree.children(section)) {
        if (part === label) lowerCase(cs, part, subject);
        else lowerStatement(cs, part);
      }
    }
  });
}
