// Lowers chains of infix operations. The grammar gives them all one precedence, so they are grouped again here.
import type { NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerOperator } from "../jvm/operators.js";
import { BOOLEAN } from "../jvm/types.js";
import { lowerArguments, madeBy } from "./calls.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { TERM } from "./marks.js";
import { lowerAnonymousClass } from "./templates.js";
import { baseTypesOf } from "./types.js";

/** By first character, from the loosest. Words are looser still, and any other symbol is tighter. */
const PRECEDENCE = ["|", "^", "&", "=!", "<>", ":", "+-", "*/%"];
const ASSIGNMENT = /^(?![<>!]=$)[^\w=].*=$/;
const COMPARISON = /^(?:[=!<>]=|[<>]|&&|\|\||eq|ne)$/;
/** Nearly always the standard library's, and so no reference unless the workspace defines the one that is meant. */
const STANDARD = /^(?:(?:[-+*/%&|^]|<<|>>>?|\+\+|--|:\+|\+:)=?|:::?|->)$/;

/** The arguments that an operand makes: several if it is a tuple to the right of its operator. */
type Operand = readonly NodeId[];

function precedenceOf(operator: string): number {
  if (ASSIGNMENT.test(operator)) return -2;
  if (/^[\p{L}_$]/u.test(operator)) return -1;
  const level = PRECEDENCE.findIndex((characters) => characters.includes(operator[0]));
  return level < 0 ? PRECEDENCE.length : level;
}

export function lowerInfix(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree } = scala;
  const links: Syntax[] = [];
  let leftmost = node;
  for (; tree.type(leftmost) === "infix_expression"; leftmost = tree.first(leftmost)) links.push(leftmost);
  links.reverse();
  if (tree.text(tree.field(links[0], "operator")) === "with") return lowerMixedIn(scala, node, leftmost, links);
  const operands: Operand[] = [[lowerExpression(scala, leftmost)]];
  const operators: Syntax[] = [];
  const reduceWhile = (binds: (earlier: string) => boolean): void => {
    while (operators.length && binds(tree.text(operators.at(-1)!))) {
      const right = operands.pop()!;
      operands.push([lowerOperation(scala, operands.pop()!, operators.pop()!, right)]);
    }
  };
  for (const link of links) {
    const operator = tree.field(link, "operator");
    const level = precedenceOf(tree.text(operator));
    reduceWhile((earlier) => precedenceOf(earlier) > level || (precedenceOf(earlier) === level && !earlier.endsWith(":")));
    operators.push(operator);
    operands.push(lowerArguments(scala, tree.last(link)));
  }
  reduceWhile(() => true);
  return operands[0][0];
}

function lowerOperation(scala: ScalaExtractor, left: Operand, operator: Syntax, right: Operand): NodeId {
  const { tree, facts } = scala;
  const name = scala.identifier(operator);
  const single = (operand: Operand): NodeId => (operand.length === 1 ? operand[0] : facts.tuple(operand));
  if (name === "->") return facts.tuple([single(left), single(right)]);
  const [receiver, args] = name.endsWith(":") ? [single(right), [single(left)]] : [single(left), right];
  if (!STANDARD.test(name) && !COMPARISON.test(name)) return facts.call(scala.memberAt(receiver, operator, TERM), args);
  const result = lowerOperator(facts, receiver, name, args, tree.start(operator));
  if (result && name === "+") return facts.joined(result, [receiver, ...args]);
  if (ASSIGNMENT.test(name)) lowerOperator(facts, receiver, name.slice(0, -1), args, tree.start(operator));
  // A workspace's `&&` may give something of its own.
  return COMPARISON.test(name) && name !== "&&" && name !== "||" ? facts.builtin(BOOLEAN) : result;
}

/** The grammar reads `new A(x) with B { … }` as an operation whose right side is a call of B. */
function lowerMixedIn(scala: ScalaExtractor, node: Syntax, first: Syntax, links: readonly Syntax[]): NodeId {
  const { tree } = scala;
  const made = madeBy(scala, first);
  const traits = links.map((link) => tree.last(link));
  const last = traits.at(-1)!;
  const body = tree.type(last) === "call_expression" ? tree.last(last) : 0;
  if (body) traits[traits.length - 1] = tree.first(last);
  return lowerAnonymousClass(scala, node, [...baseTypesOf(scala, made?.instance ?? 0), ...traits], made?.lists ?? [], body);
}
