// Lowers Ruby's conditions. A variable that is tested for a class has that class in the branch.
import type { NodeId } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lower } from "./expressions.js";
import type { RubyExtractor } from "./extractor.js";

const TYPE_TESTS: ReadonlySet<string> = new Set(["is_a?", "kind_of?", "instance_of?"]);
const PLAIN_VALUES: ReadonlySet<string> = new Set(["String", "Symbol", "Integer", "Float", "Numeric", "Regexp", "Range", "Time"]);

/** With `holds`, the first branch is the one where the condition is true. */
export function lowerChoice(ruby: RubyExtractor, [condition = 0, ...branches]: readonly Syntax[], holds: boolean): NodeId {
  lower(ruby, condition);
  return ruby.facts.union(
    branches.map((branch, index) =>
      ruby.locals.perhaps(() => {
        if (holds && !index && !/^els/.test(ruby.tree.type(branch))) assume(ruby, condition);
        return lower(ruby, branch);
      }),
    ),
  );
}

/** `left && right`, whose only value that has members is the right one. */
export function lowerConjunction(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree } = ruby;
  return lowerChoice(ruby, [tree.field(node, "left"), tree.field(node, "right")], true);
}

export function lowerCase(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree, facts, locals } = ruby;
  const subject = tree.field(node, "value");
  lower(ruby, subject);
  const lowerBranch = (branch: Syntax): NodeId => {
    if (tree.type(branch) !== "when") return lower(ruby, branch);
    const patterns = tree.childrenOfType(branch, "pattern");
    for (const pattern of patterns) lower(ruby, pattern);
    narrow(
      ruby,
      subject,
      patterns.map((pattern) => tree.first(pattern)),
    );
    return lower(ruby, tree.field(branch, "body"));
  };
  const branches = tree.children(node).filter((child) => child !== subject);
  return facts.union(branches.map((branch) => locals.perhaps(() => lowerBranch(branch))));
}

function assume(ruby: RubyExtractor, condition: Syntax): void {
  const { tree } = ruby;
  const type = tree.type(condition);
  if (type === "binary" && /^(?:&&|and)$/.test(tree.type(tree.field(condition, "operator"))))
    for (const side of tree.children(condition)) assume(ruby, side);
  else if (type === "call" && TYPE_TESTS.has(tree.text(tree.field(condition, "method"))))
    narrow(ruby, tree.field(condition, "receiver"), tree.children(tree.field(condition, "arguments")));
}

function narrow(ruby: RubyExtractor, subject: Syntax, classes: readonly Syntax[]): void {
  const { tree, facts, locals } = ruby;
  const name = tree.type(subject) === "identifier" ? tree.text(subject) : "";
  const names = classes.map((written) => tree.text(written));
  if (!locals.has(name) || !names.length || !names.every((one) => /^(?:(?:::)?[A-Z]\w*)+$/.test(one) && /[a-z]\w*$/.test(one)))
    return;
  const value = locals.read(name, UNWRITTEN);
  const narrowed = names.map((one) => {
    // A list keeps its items, and is no longer any other object.
    if (one === "Array") return facts.listed(facts.builtin(one), [facts.argument(value, "", SPREAD)]);
    if (one === "Hash") return facts.record(facts.builtin(one), [0, value]);
    if (PLAIN_VALUES.has(one)) return facts.builtin(one);
    return facts.narrow(value, facts.instanceOf(constantNamed(ruby, one)));
  });
  locals.flow.set(name, facts.union(narrowed));
}

/** A constant's whole name, such as `Admin::User`. With an offset, its last part is a reference. */
export function constantNamed({ facts }: RubyExtractor, path: string, offset: number = UNWRITTEN, meaning?: number): NodeId {
  const parts = path.split("::");
  const at = (index: number): number =>
    offset === UNWRITTEN || index < parts.length - 1 ? UNWRITTEN : offset + path.length - parts[index].length;
  const first = parts[0] ? facts.name(parts[0], at(0), meaning) : facts.namespace("");
  return parts.slice(1).reduce((outer, part, index) => facts.member(outer, part, at(index + 1)), first);
}
