// What a condition tells of the names in it. The condition has been lowered already.
import type { NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Operator } from "../conventions.js";
import type { Script } from "./script.js";

const MAX_CONDITION_DEPTH = 12;
const MAX_GUARDED_ARGUMENTS = 2;
const ASSERTS_CONDITION = /(?:^|\.)(?:assert|invariant)$|^assert\.ok$/;
const ASSERTS_TYPE = /(?:^|\.)(?:assert|ensure)[A-Z]\w*$/;

export function assume(script: Script, condition: Syntax, holds: boolean, depth: number = 0): void {
  const { tree } = script;
  const node = script.bare(condition);
  if (depth > MAX_CONDITION_DEPTH) return;
  switch (tree.type(node)) {
    case "unary_expression":
      if (tree.type(tree.firstToken(node)) === "!") assume(script, tree.first(node), !holds, depth + 1);
      return;
    case "binary_expression":
      return assumeBinary(script, node, holds, depth);
    case "call_expression":
      return assumeGuard(script, node, holds);
    case "member_expression":
      if (!script.isJavaScript) discriminate(script, node, script.facts.builtin("Boolean", [], "false"), !holds);
  }
}

function assumeBinary(script: Script, node: Syntax, holds: boolean, depth: number): void {
  const { tree, facts, flow } = script;
  const left = tree.field(node, "left");
  const right = tree.field(node, "right");
  const operator = tree.type(tree.field(node, "operator"));
  switch (operator) {
    case "&&":
    case "||": {
      const before = flow.save();
      assume(script, left, holds, depth + 1);
      if (holds === (operator === "&&")) return assume(script, right, holds, depth + 1);
      return flow.join([flow.save(), flow.branch(before, () => assume(script, right, holds, depth + 1))]);
    }
    case "===":
    case "==":
    case "!==":
    case "!=": {
      const isEqual = holds === (operator[0] === "=");
      const isReversed = tree.type(left) === "string";
      return assumeEqual(script, isReversed ? right : left, isReversed ? left : right, isEqual);
    }
    case "instanceof":
      return refine(script, left, (value) => facts.narrow(value, facts.custom(Operator.base, [script.lowered[right]]), holds));
    case "in": {
      const key = script.stringAt(left);
      if (key !== undefined) test(script, right, Operator.has, holds, key);
    }
  }
}

export function assumeEqual(script: Script, subject: Syntax, other: Syntax, holds: boolean): void {
  const { tree } = script;
  const node = script.bare(subject);
  const otherType = tree.type(other);
  if (tree.type(node) === "unary_expression" && tree.type(tree.firstToken(node)) === "typeof")
    test(script, tree.first(node), Operator.typeOf, holds, script.stringAt(other) ?? "");
  else if (tree.type(node) === "member_expression" && otherType !== "null" && otherType !== "undefined")
    discriminate(script, node, script.lowered[other], holds);
}

function discriminate(script: Script, member: Syntax, value: NodeId, holds: boolean): void {
  const { tree } = script;
  const name = tree.text(tree.field(member, "property"));
  if (value && name !== "length") test(script, tree.first(member), Operator.discriminate, holds, name, value);
}

function assumeGuard(script: Script, call: Syntax, holds: boolean): void {
  const { tree } = script;
  const callee = tree.field(call, "function");
  const args = tree.children(tree.field(call, "arguments"));
  const result = script.lowered[call];
  args.slice(0, MAX_GUARDED_ARGUMENTS).forEach((node, i) => test(script, node, Operator.guard, holds, String(i), result));
  if (!args.length && tree.type(callee) === "member_expression")
    test(script, tree.first(callee), Operator.guard, holds, "this", result);
}

/** After a call that stands as a statement. Going by its name spares every other call a node for each argument. */
export function assumeAsserted(script: Script, call: Syntax): void {
  const { tree } = script;
  if (tree.type(call) !== "call_expression") return;
  const callee = script.pathAt(tree.first(call));
  if (ASSERTS_CONDITION.test(callee)) assume(script, tree.first(tree.field(call, "arguments")), true);
  else if (ASSERTS_TYPE.test(callee)) assumeGuard(script, call, true);
}

function test(script: Script, subject: Syntax, operator: string, holds: boolean, detail: string, other: NodeId = 0): void {
  refine(script, subject, (value) => script.facts.custom(operator, [value, other], (holds ? "+" : "-") + detail));
}

function refine(script: Script, subject: Syntax, narrowed: (value: NodeId) => NodeId): void {
  const path = script.pathAt(subject);
  if (path) script.flow.set(path, narrowed(script.flow.get(path) || script.lowered[subject]));
}
