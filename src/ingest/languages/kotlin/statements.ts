// Lowers Kotlin's blocks and control flow. Most of it has a value.
import { Flag, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerClass } from "./classes.js";
import { lowerFunction, lowerProperty, lowerTypeAlias } from "./declarations.js";
import { lowerExpression } from "./expressions.js";
import type { KotlinExtractor } from "./extractor.js";
import { assume, forget, pathOf, smartCast } from "./smart-casts.js";
import { lowerType, typeAfterColon, typeFrom } from "./types.js";

const JUMP = /^(?:(?:return|throw|break|continue)\b|(?:error|fail|TODO)\()/;

export function lowerStatement(kotlin: KotlinExtractor, node: Syntax): NodeId {
  switch (kotlin.tree.type(node)) {
    case "class_declaration":
    case "object_declaration":
    case "companion_object":
      lowerClass(kotlin, node);
      return 0;
    case "function_declaration":
      lowerFunction(kotlin, node);
      return 0;
    case "property_declaration":
      lowerProperty(kotlin, node);
      return 0;
    case "type_alias":
      lowerTypeAlias(kotlin, node);
      return 0;
    default:
      return lowerExpression(kotlin, node);
  }
}

/** Lowers the children of `node` from `first` on, in the current scope, and gives the value of the last. */
export function lowerBlock(kotlin: KotlinExtractor, node: Syntax, first: Syntax = kotlin.tree.first(node)): NodeId {
  let value = 0;
  for (let child = first; child; child = kotlin.tree.next(child)) value = lowerStatement(kotlin, child);
  return value;
}

export function inBlock<T>(kotlin: KotlinExtractor, body: () => T): T {
  return kotlin.facts.block(() => kotlin.branch(body));
}

/** One variable, or the several that a value is taken apart into. */
export function declareVariables(kotlin: KotlinExtractor, node: Syntax, value: NodeId): void {
  const { tree } = kotlin;
  if (tree.type(node) === "multi_variable_declaration") return declareParts(kotlin, node, value);
  const type = lowerType(kotlin, typeAfterColon(kotlin, node));
  forget(
    kotlin,
    kotlin.declareAt("variable", tree.child(node, "identifier"), node, { type, value, flags: Flag.sequential }).name,
  );
}

/** `(a, b)` and `[a, b]` go by position. `(val a, val b = c)` and `(a, b = c)` go by the names of properties. */
function declareParts(kotlin: KotlinExtractor, node: Syntax, value: NodeId): void {
  const { tree, facts } = kotlin;
  const isByName = tree.child(node, "(") !== 0 && ["val", "var", "="].some((token) => tree.child(node, token));
  for (const [i, variable] of tree.childrenOfType(node, "variable_declaration").entries()) {
    const property = tree.type(tree.nextToken(variable)) === "=" ? tree.next(variable) : tree.child(variable, "identifier");
    declareVariables(kotlin, variable, isByName ? kotlin.memberAt(value, property) : facts.pick(value, i));
  }
}

export function lowerIf(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree } = kotlin;
  const condition = tree.field(node, "condition");
  const otherwise = kotlin.after(node, "else");
  const then = tree.next(condition) === otherwise ? 0 : tree.next(condition);
  lowerExpression(kotlin, condition);
  const lowerBranch = (body: Syntax, holds: boolean): NodeId =>
    body && inBlock(kotlin, () => (assume(kotlin, condition, holds), lowerStatement(kotlin, body)));
  const values = [lowerBranch(then, true), lowerBranch(otherwise, false)];
  if (jumps(kotlin, then)) assume(kotlin, condition, false);
  else if (jumps(kotlin, otherwise)) assume(kotlin, condition, true);
  return kotlin.branches(values);
}

function jumps({ tree }: KotlinExtractor, body: Syntax): boolean {
  const last = tree.type(body) === "block" ? tree.last(body) : body;
  return last !== 0 && JUMP.test(tree.source.slice(tree.start(last), tree.start(last) + "continue ".length));
}

export function lowerWhen(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree } = kotlin;
  const subject = tree.child(node, "when_subject");
  const variable = tree.child(subject, "variable_declaration");
  const value = lowerExpression(kotlin, tree.last(subject));
  if (variable) declareVariables(kotlin, variable, value);
  const path = variable ? tree.text(tree.first(variable)) : pathOf(kotlin, tree.last(subject));
  const values = tree.childrenOfType(node, "when_entry").map((entry) => {
    const conditions = tree.fields(entry, "condition");
    const types = conditions.map((condition) =>
      tree.type(condition) === "type_test" ? lowerType(kotlin, tree.last(condition)) : (lowerExpression(kotlin, condition), 0),
    );
    // Later entries run only if this one's condition failed.
    const learn = (holds: boolean): void => {
      if (conditions.length !== 1) return;
      if (!subject) assume(kotlin, conditions[0], holds);
      else if (tree.child(conditions[0], holds ? "is" : "!is")) smartCast(kotlin, path, types[0]);
    };
    const guard = tree.field(entry, "guard");
    const result = inBlock(kotlin, () => {
      learn(true);
      lowerExpression(kotlin, guard);
      if (guard) assume(kotlin, guard, true);
      return lowerStatement(kotlin, kotlin.after(entry, "->"));
    });
    if (!guard) learn(false);
    return result;
  });
  return kotlin.branches(values);
}

export function lowerFor(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree, facts } = kotlin;
  const source = kotlin.after(node, "in");
  const iterated = lowerExpression(kotlin, source);
  const element = iterated && facts.element(facts.implicitCall(facts.implicitCall(iterated, "iterator"), "next"), iterated);
  declareVariables(kotlin, tree.child(node, "variable_declaration") || tree.child(node, "multi_variable_declaration"), element);
  lowerStatement(kotlin, tree.next(source));
}

export function lowerLoop(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree } = kotlin;
  for (const child of tree.children(node)) {
    // The condition of `do … while` sees the variables of the body.
    if (tree.type(child) === "block") lowerBlock(kotlin, child);
    else lowerStatement(kotlin, child);
    if (tree.isField(child, "condition")) assume(kotlin, child, true);
  }
}

export function lowerTry(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree } = kotlin;
  const values = tree.children(node).map((part) =>
    inBlock(kotlin, () => {
      if (tree.type(part) === "catch_block")
        kotlin.declareAt("variable", tree.child(part, "identifier"), part, {
          type: lowerType(kotlin, typeFrom(kotlin, tree.first(part))),
        });
      const value = lowerBlock(kotlin, tree.type(part) === "block" ? part : tree.child(part, "block"));
      return tree.type(part) === "finally_block" ? 0 : value;
    }),
  );
  return kotlin.branches(values);
}
