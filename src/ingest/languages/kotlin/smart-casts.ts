// What a condition or a cast tells of a value's type in the code that follows it.
import { Flag, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { forEachSettledTest } from "../settled-tests.js";
import type { KotlinExtractor } from "./extractor.js";
import { THIS } from "./marks.js";

/** The dotted path that an expression is, or "" if it is anything more. */
export function pathOf(kotlin: KotlinExtractor, node: Syntax): string {
  const { tree } = kotlin;
  switch (tree.type(node)) {
    case "identifier":
    case "this_expression":
      return tree.text(node);
    case "navigation_expression": {
      const outer = pathOf(kotlin, tree.first(node));
      return outer && `${outer}.${tree.text(tree.last(node))}`;
    }
    default:
      return "";
  }
}

/** Records what follows from a condition being true or false. The condition must have been lowered. */
export function assume(kotlin: KotlinExtractor, condition: Syntax, holds: boolean): void {
  const { tree } = kotlin;
  forEachSettledTest(tree, condition, holds, (test, isTrue) => {
    if (tree.type(test) === "is_expression" && tree.child(test, isTrue ? "is" : "!is"))
      smartCast(kotlin, pathOf(kotlin, tree.first(test)), kotlin.testedTypes.get(test) ?? 0);
  });
}

export function smartCast(kotlin: KotlinExtractor, path: string, type: NodeId): void {
  if (!path || !type) return;
  if (path !== THIS) kotlin.flow.set(path, type);
  else {
    kotlin.facts.declare("variable", THIS, 0, { type, flags: Flag.sequential | Flag.unlisted });
    kotlin.isThisOpen = true;
  }
}

/** After an assignment to a variable, or the declaration of another one with its name. */
export function forget(kotlin: KotlinExtractor, path: string): void {
  kotlin.flow.assign(path, 0);
}

/** Lowers a name or a member. After a smart cast it has the tested type as well as its own. */
export function withSmartCast(kotlin: KotlinExtractor, node: Syntax, lower: (offset: number) => NodeId, offset: number): NodeId {
  const { facts, flow } = kotlin;
  const type = flow.isEmpty ? 0 : flow.get(pathOf(kotlin, node));
  const narrowed = type && facts.custom("smart cast", [lower(UNWRITTEN), type]);
  return narrowed ? facts.withFlow(lower(offset), narrowed) : lower(offset);
}
