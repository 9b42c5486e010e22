// Tests and suites, which are anonymous callbacks with a title.
import { Flag, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { TEST_CALLEE } from "../ecosystems.js";
import { lowerArguments, lowerExpression } from "./expressions.js";
import { isFunction } from "./functions.js";
import { alone, type Script } from "./script.js";

const MAX_TITLE_LENGTH = 120;

/** `it("title", () => {…})` and the like. Undefined for any other call. */
export function lowerTest(script: Script, call: Syntax): NodeId | undefined {
  const { tree, facts } = script;
  const args = tree.field(call, "arguments");
  const title = tree.first(args);
  if (!title || !tree.next(title)) return undefined;
  const isText = tree.type(title) === "string" || tree.type(title) === "template_string";
  const callee = tree.first(call);
  // `it.each(table)("title", …)`
  const runner = script.pathAt(tree.type(callee) === "call_expression" ? tree.first(callee) : callee);
  if (!TEST_CALLEE.test(runner) || !tree.children(args).some((node) => isFunction(script, node))) return undefined;
  if (isFunction(script, title) || (!isText && script.lookUp(runner)?.kind === "function")) return undefined;
  const name = tree
    .text(title)
    .slice(Number(isText), isText ? -1 : undefined)
    .replace(/\\(["'`])/g, "$1")
    .replace(/\s+/g, " ");
  const signature = `${runner}(${tree.text(title)})`;
  const draft = script.declare("test", name.slice(0, MAX_TITLE_LENGTH) || runner, title, alone(call, Flag.test), { signature });
  return facts.owning(draft, () => facts.call(lowerExpression(script, callee), lowerArguments(script, args)));
}
