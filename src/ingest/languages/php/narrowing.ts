// What a test or an assertion tells of a PHP variable's class, for the code that follows it.
import { Meaning } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { forEachSettledTest } from "../settled-tests.js";
import type { PhpExtractor } from "./extractor.js";

const LEAVING: ReadonlySet<string> = new Set(["return_statement", "continue_statement", "break_statement", "throw_expression"]);

/** For the code that runs only where a condition, which is already lowered, has that outcome. */
export function narrowBy(php: PhpExtractor, condition: Syntax, outcome: boolean): void {
  const { tree } = php;
  forEachSettledTest(tree, condition, outcome, (test, holds) => {
    if (holds && tree.type(tree.field(test, "operator")) === "instanceof")
      narrow(php, tree.field(test, "left"), tree.field(test, "right"));
  });
}

/** The same, for a branch that ends. What the condition told is forgotten by the function that it returns. */
export function narrowForBranch(php: PhpExtractor, condition: Syntax): () => void {
  const { flow } = php.locals;
  const before = flow.save();
  narrowBy(php, condition, true);
  const narrowed = flow.save();
  return () => {
    for (const [name, value] of narrowed === before ? [] : (narrowed ?? []))
      if (flow.get(name) === value) flow.set(name, before?.get(name) ?? 0);
  };
}

/** Whether the code after an `if` runs only where its condition is false. */
export function isGuard({ tree }: PhpExtractor, node: Syntax): boolean {
  if (tree.type(node) !== "if_statement" || tree.field(node, "alternative")) return false;
  const body = tree.field(node, "body");
  const last = tree.type(body) === "compound_statement" ? tree.last(body) : body;
  return LEAVING.has(tree.type(tree.type(last) === "expression_statement" ? tree.first(last) : last));
}

/** `assert($x instanceof Cart)`, and PHPUnit's `assertInstanceOf(Cart::class, $x)`. */
export function narrowByAssertion(php: PhpExtractor, call: Syntax): void {
  const { tree } = php;
  const name = tree.text(tree.field(call, "name") || tree.field(call, "function"));
  if (name !== "assert" && name !== "\\assert" && name !== "assertInstanceOf") return;
  const [first = 0, second = 0] = tree.children(tree.field(call, "arguments")).map((argument) => tree.last(argument));
  if (name !== "assertInstanceOf") narrowBy(php, first, true);
  else if (tree.text(first).endsWith("::class")) narrow(php, second, tree.first(first));
}

function narrow(php: PhpExtractor, variable: Syntax, written: Syntax): void {
  const { tree, facts, locals } = php;
  const isOwn = /^(?:self|static)$/.test(tree.text(written));
  if (tree.type(variable) !== "variable_name" || (!isOwn && !/^(?:qualified_)?name$/.test(tree.type(written)))) return;
  const type = isOwn ? facts.selfType() : php.qualifiedName(tree.text(written), UNWRITTEN, Meaning.type);
  locals.flow.set(tree.text(variable), facts.narrow(locals.read(tree.text(variable), UNWRITTEN), type));
}
