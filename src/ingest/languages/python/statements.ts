// Lowers Python statements, following the flow of control.
import { Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { FlowState } from "../../facts/flow.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerAnnotation } from "./annotations.js";
import { assign } from "./assignments.js";
import { lowerDefinition, lowerTypeParameters } from "./definitions.js";
import { elementOf, joinFlows, lowerCondition, lowerExpression } from "./expressions.js";
import type { Frame, PythonExtractor } from "./extractor.js";

export function lowerBlock(python: PythonExtractor, block: Syntax): void {
  for (let statement = python.tree.first(block); statement; statement = python.tree.next(statement))
    lowerStatement(python, statement);
}

export function lowerStatement(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  const { flow } = python.frame;
  switch (tree.type(node)) {
    case "expression_statement":
    case "block":
      return lowerBlock(python, node);
    case "function_definition":
    case "class_definition":
    case "decorated_definition":
      return lowerDefinition(python, node);
    case "import_statement":
      return lowerImport(python, node);
    case "import_from_statement":
      return lowerImportFrom(python, node);
    case "future_import_statement":
      return;
    case "return_statement":
      facts.addReturn(lowerExpression(python, tree.first(node)), python.frame.draft);
      return flow.stop();
    case "raise_statement":
    case "continue_statement":
    case "break_statement":
      lowerBlock(python, node);
      return flow.stop();
    case "assert_statement": {
      const { whenTrue } = lowerCondition(python, tree.first(node));
      lowerExpression(python, tree.next(tree.first(node)));
      return flow.restore(whenTrue);
    }
    case "if_statement":
      return lowerIf(python, node);
    case "for_statement":
    case "while_statement":
      return lowerLoop(python, node);
    case "try_statement":
      return lowerTry(python, node);
    case "with_statement":
      return lowerWith(python, node);
    case "match_statement":
      return lowerMatch(python, node);
    case "global_statement":
    case "nonlocal_statement":
      return borrow(python, node);
    case "type_alias_statement":
      return lowerTypeAlias(python, node);
    default:
      lowerExpression(python, node);
  }
}

function lowerIf(python: PythonExtractor, node: Syntax): void {
  const { tree } = python;
  const { flow } = python.frame;
  const ends: FlowState[] = [];
  for (const clause of [node, ...tree.fields(node, "alternative")]) {
    if (tree.type(clause) === "else_clause") {
      lowerBlock(python, clause);
      continue;
    }
    const { whenTrue, whenFalse } = lowerCondition(python, tree.field(clause, "condition"));
    ends.push(flow.branch(whenTrue, () => lowerBlock(python, tree.field(clause, "consequence"))));
    flow.restore(whenFalse);
  }
  joinFlows(python, [...ends, flow.save()]);
}

function lowerLoop(python: PythonExtractor, node: Syntax): void {
  const { tree } = python;
  const { flow } = python.frame;
  const before = flow.save();
  if (tree.type(node) === "while_statement") flow.restore(lowerCondition(python, tree.field(node, "condition")).whenTrue);
  else
    assign(
      python,
      tree.field(node, "left"),
      elementOf(python, lowerExpression(python, tree.field(node, "right"))),
      tree.field(node, "left"),
    );
  lowerBlock(python, tree.field(node, "body"));
  joinFlows(python, [before, flow.save()]);
  const after = flow.save();
  lowerBlock(python, tree.field(node, "alternative"));
  joinFlows(python, [after, flow.save()]);
}

function lowerTry(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  const { flow } = python.frame;
  const before = flow.save();
  lowerBlock(python, tree.field(node, "body"));
  lowerBlock(python, tree.child(node, "else_clause"));
  const ends = [flow.save()];
  for (const clause of tree.children(node).filter((child) => tree.type(child).startsWith("except"))) {
    flow.restore(before);
    for (const part of tree.children(clause)) {
      if (tree.type(part) !== "as_pattern") lowerStatement(python, part);
      else assign(python, tree.last(part), facts.instanceOf(lowerExpression(python, tree.first(part))), part);
    }
    ends.push(flow.save());
  }
  joinFlows(python, ends);
  const after = flow.save();
  flow.restore(after ?? before);
  lowerBlock(python, tree.child(node, "finally_clause"));
  if (!after) flow.stop();
}

function lowerWith(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  const isAsync = tree.child(node, "async") !== 0;
  const before = python.frame.flow.save();
  for (const item of tree.children(tree.child(node, "with_clause"))) {
    const value = tree.field(item, "value");
    if (tree.type(value) !== "as_pattern") {
      lowerExpression(python, value);
      continue;
    }
    const manager = lowerExpression(python, tree.first(value));
    const entered = facts.implicitCall(manager, isAsync ? "__aenter__" : "__enter__");
    // A library's manager, such as a client, nearly always gives itself.
    assign(python, tree.last(value), entered && facts.same(isAsync ? facts.custom("await", [entered]) : entered, manager), item);
  }
  lowerBlock(python, tree.field(node, "body"));
  // A context manager may swallow what its body raises.
  if (!python.frame.flow.save()) python.frame.flow.restore(before);
}

function lowerMatch(python: PythonExtractor, node: Syntax): void {
  const { tree } = python;
  const { flow } = python.frame;
  const subjects = tree.fields(node, "subject");
  const subject = subjects.map((written) => lowerExpression(python, written))[0] ?? 0;
  const path = subjects.length === 1 ? python.pathOf(subjects[0]) : "";
  const before = flow.save();
  const ends = tree.children(tree.field(node, "body")).map((clause) =>
    flow.branch(before, () => {
      for (const part of tree.children(clause)) {
        const matched = tree.type(part) === "case_pattern" ? lowerPattern(python, part, subject) : lowerStatement(python, part);
        if (matched && path) flow.set(path, matched);
      }
    }),
  );
  joinFlows(python, [before, ...ends]);
}

/** Returns the value as the pattern narrows it. */
function lowerPattern(python: PythonExtractor, node: Syntax, value: NodeId): NodeId {
  const { tree, facts } = python;
  const [first = 0, ...rest] = tree.children(node);
  const lowerDotted = (dotted: Syntax): NodeId =>
    tree.children(dotted).reduce((outer, name, i) => (i ? python.memberAt(outer, name) : python.nameAt(name)), 0);
  switch (tree.type(node)) {
    case "case_pattern":
      return lowerPattern(python, first, value);
    case "identifier":
      assign(python, node, value, node);
      return value;
    case "dotted_name":
      return rest.length ? (lowerDotted(node), value) : lowerPattern(python, first, value);
    case "as_pattern":
      return lowerPattern(python, rest[0] ?? 0, lowerPattern(python, first, value));
    case "union_pattern":
      return facts.union([first, ...rest].map((option) => lowerPattern(python, option, value)));
    case "keyword_pattern":
      return lowerPattern(python, rest[0] ?? 0, python.memberAt(value, first));
    case "class_pattern": {
      const narrowed = facts.narrow(value, facts.instanceOf(lowerDotted(first)));
      for (const part of rest) lowerPattern(python, part, tree.type(tree.first(part)) === "keyword_pattern" ? narrowed : 0);
      return narrowed;
    }
    default:
      tree.children(node).forEach((part) => lowerPattern(python, part, 0));
      return value;
  }
}

function borrow(python: PythonExtractor, node: Syntax): void {
  const { tree, frame } = python;
  for (const written of tree.children(node)) {
    const name = tree.text(written);
    let holder: Frame | undefined = frame.outer;
    while (holder?.outer && (tree.type(node) === "global_statement" || !holder.variables.has(name))) holder = holder.outer;
    if (holder) (frame.borrowed ??= new Map()).set(name, holder);
  }
}

function lowerTypeAlias(python: PythonExtractor, node: Syntax): void {
  const { tree } = python;
  const left = tree.first(tree.first(node));
  const name = tree.type(left) === "generic_type" ? tree.first(left) : left;
  const draft = python.declareAt("type", name, node, { meaning: Meaning.value | Meaning.type, signature: tree.text(node) });
  python.facts.inside(draft, () => {
    lowerTypeParameters(python, tree.child(left, "type_parameter"));
    draft.type = lowerAnnotation(python, tree.last(node), true, draft);
  });
}

function lowerImport(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  for (const item of tree.children(node)) {
    const dotted = tree.field(item, "name") || item;
    const module = facts.module(tree.text(dotted), tree.start(dotted));
    const alias = tree.field(item, "alias");
    const top = tree.text(tree.first(dotted));
    declareImport(python, alias ? tree.text(alias) : top, alias ? module : facts.module(top, UNWRITTEN));
  }
}

function lowerImportFrom(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  const source = tree.field(node, "module_name");
  const module = facts.module(tree.text(source).replace(/\s/g, ""), tree.start(source));
  if (tree.child(node, "wildcard_import")) facts.wildcard(module);
  for (const item of tree.fields(node, "name")) {
    const name = tree.field(item, "name") || item;
    declareImport(
      python,
      tree.text(tree.field(item, "alias") || name),
      facts.withRole(python.memberAt(module, name, Meaning.any), Role.import),
    );
  }
}

const TYPE_VARIABLE = /^(?:_[A-Z]{1,2}\d*|_?T|_?[A-Z]\w*[a-z]T)(?:_co|_contra)?$/;

function declareImport(python: PythonExtractor, name: string, target: NodeId): void {
  const frame = python.frame.borrowed?.get(name) ?? python.frame;
  // Large packages keep their type variables in one module. In a workspace such a name is as likely to be a class.
  if (python.facts.isInstalled && TYPE_VARIABLE.test(name)) python.typeVariables.set(name, 0);
  python.facts.declare("alias", name, 0, { value: target, scope: frame.draft.ownScope });
  frame.definitions.add(name);
  python.frame.flow.assign(name, 0);
}
