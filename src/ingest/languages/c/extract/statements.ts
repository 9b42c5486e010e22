// Lowers statements. Only scopes and declarations matter; the rest is a walk to the expressions.
import type { Syntax } from "../../../syntax/tree.js";
import { Custom } from "../marks.js";
import { lowerDeclaration, lowerLocal } from "./declarations.js";
import { lowerParameters, readDeclarator } from "./declarators.js";
import { lowerExpression, lowerValue } from "./expressions.js";
import type { Source } from "./source.js";
import { lowerType } from "./types.js";

export function lowerStatements(source: Source, parent: Syntax): void {
  const { tree, outside } = source;
  for (let node = tree.first(parent); node; node = tree.next(node)) {
    outside.catchUp(source.start(node));
    lowerStatement(source, node);
  }
  if (parent) outside.catchUp(source.end(parent));
}

export function lowerStatement(source: Source, statement: Syntax): void {
  const { tree, facts } = source;
  const inBlock = (body: () => void): void => facts.block(() => source.scoped(body));
  switch (tree.type(statement)) {
    case "":
    case "statement_identifier":
      return;
    case "expression_statement":
      return void lowerExpression(source, tree.first(statement));
    case "return_statement":
      if (source.isCpp && !facts.scopeOwner().type && source.isInCode) facts.addReturn(lowerValue(source, tree.first(statement)));
      else lowerExpression(source, tree.first(statement));
      return;
    case "compound_statement":
    case "for_statement":
      return tree.child(statement, "declaration") || source.isCpp
        ? inBlock(() => lowerStatements(source, statement))
        : lowerStatements(source, statement);
    case "if_statement":
    case "while_statement":
    case "switch_statement": {
      const condition = tree.field(statement, "condition");
      const declares = source.isCpp && (tree.child(condition, "declaration") || tree.child(condition, "init_statement"));
      return declares ? inBlock(() => lowerBranches(source, statement)) : lowerBranches(source, statement);
    }
    case "for_range_loop":
      return inBlock(() => {
        lowerStatement(source, tree.field(statement, "initializer"));
        const element = facts.custom(Custom.element, [lowerValue(source, tree.field(statement, "right"))]);
        const outermost = tree.field(statement, "declarator");
        lowerLocal(
          source,
          statement,
          outermost,
          readDeclarator(source, outermost),
          lowerType(source, tree.field(statement, "type")),
          element,
        );
        lowerStatement(source, tree.field(statement, "body"));
      });
    case "catch_clause":
    case "requires_expression":
      return inBlock(() => {
        lowerParameters(source, tree.field(statement, "parameters"), true);
        lowerStatement(source, tree.last(statement));
      });
    case "else_clause":
    case "do_statement":
    case "case_statement":
    case "labeled_statement":
    case "goto_statement":
    case "try_statement":
    case "condition_clause":
    case "init_statement":
    case "ERROR":
      return lowerStatements(source, statement);
    default:
      if (!lowerDeclaration(source, statement)) lowerExpression(source, statement);
  }
}

/** Follows a chain of `else if` in a loop, since one can be thousands long. */
function lowerBranches(source: Source, first: Syntax): void {
  const { tree } = source;
  for (let node = tree.first(first); node;) {
    const chained = tree.type(node) === "else_clause" && tree.type(tree.first(node)) === "if_statement";
    if (!chained) lowerStatement(source, node);
    node = chained ? tree.first(tree.first(node)) : tree.next(node);
  }
}
