// Statements, and how they carry the flow of narrowed types.
import { Flag } from "../../../facts/facts.js";
import type { FlowState } from "../../../facts/flow.js";
import type { Syntax } from "../../../syntax/tree.js";
import { waitsForDeclaration } from "./assignments.js";
import { lowerClass } from "./classes.js";
import { lowerExport } from "./exports.js";
import { awaited, elementOf, lowerExpression } from "./expressions.js";
import { lowerFunctionDeclaration } from "./functions.js";
import { lowerImport, lowerImportAlias } from "./imports.js";
import { lowerAmbient, lowerNamespace } from "./namespaces.js";
import { assume, assumeAsserted, assumeEqual } from "./narrowing.js";
import { alone, type Head, type Script } from "./script.js";
import { lowerEnum, lowerInterface, lowerTypeAlias } from "./type-declarations.js";
import { lowerType } from "./types.js";
import { bindPattern, lowerVariables } from "./variables.js";

export function lowerStatements(script: Script, parent: Syntax): void {
  const { tree } = script;
  let waiting: Syntax[] | undefined;
  let functions: Set<string> | undefined;
  const hoisted = (): Set<string> =>
    (functions ??= new Set(
      tree.childrenOfType(parent, "function_declaration").map((node) => tree.text(tree.field(node, "name"))),
    ));
  for (let node = tree.first(parent); node; node = tree.next(node)) {
    if (script.isJavaScript && waitsForDeclaration(script, node, hoisted)) (waiting ??= []).push(node);
    else lowerStatement(script, node);
  }
  for (const node of waiting ?? []) lowerStatement(script, node);
}

export function lowerStatement(script: Script, node: Syntax): void {
  const { tree, flow } = script;
  switch (tree.type(node)) {
    case "expression_statement":
      if (tree.type(tree.first(node)) === "internal_module") return lowerStatement(script, tree.first(node));
      lowerExpression(script, tree.first(node));
      return assumeAsserted(script, tree.first(node));
    case "return_statement":
      script.frame.returns.push(lowerExpression(script, tree.first(node)));
      return flow.stop();
    case "throw_statement":
      lowerExpression(script, tree.first(node));
      return flow.stop();
    case "break_statement":
    case "continue_statement":
      return flow.stop();
    case "if_statement":
      return lowerIf(script, node);
    case "statement_block":
      return declaresNames(script, node) ? inBlock(script, () => lowerStatements(script, node)) : lowerStatements(script, node);
    case "switch_statement":
      return inBlock(script, () => lowerSwitch(script, node));
    case "for_statement":
    case "while_statement":
    case "do_statement":
      return inBlock(script, () => lowerLoop(script, node));
    case "for_in_statement":
      return inBlock(script, () => lowerForIn(script, node));
    case "try_statement":
      return lowerTry(script, node);
    case "labeled_statement":
    case "with_statement":
    case "ERROR":
      return maybe(script, () => lowerStatements(script, node));
    case "export_statement":
      return lowerExport(script, node);
    case "":
    case "empty_statement":
      return;
    default:
      if (!lowerDeclaration(script, node, alone(node, implicitFlags(script)))) lowerExpression(script, node);
  }
}

/** What holds of a declaration that has no `export` before it. */
function implicitFlags({ facts, isAmbient }: Script): number {
  const { kind, namespace } = facts.scopeAt();
  return kind !== "module" ? 0 : isAmbient ? Flag.exported : namespace ? Flag.fileLocal : 0;
}

/** False if the node is no declaration. */
export function lowerDeclaration(script: Script, node: Syntax, head: Head): boolean {
  const lower = DECLARATIONS.get(script.tree.type(node));
  lower?.(script, node, head);
  return lower !== undefined;
}

type DeclarationRule = (script: Script, node: Syntax, head: Head) => unknown;

const DECLARATIONS = new Map<string, DeclarationRule>([
  ["lexical_declaration", lowerVariables],
  ["variable_declaration", lowerVariables],
  ["using_declaration", lowerVariables],
  ["function_declaration", lowerFunctionDeclaration],
  ["generator_function_declaration", lowerFunctionDeclaration],
  ["function_signature", lowerFunctionDeclaration],
  ["class_declaration", lowerClass],
  ["abstract_class_declaration", lowerClass],
  ["interface_declaration", lowerInterface],
  ["type_alias_declaration", lowerTypeAlias],
  ["enum_declaration", lowerEnum],
  ["internal_module", lowerNamespace],
  ["module", lowerNamespace],
  ["ambient_declaration", lowerAmbient],
  ["import_alias", lowerImportAlias],
  ["import_statement", lowerImport],
]);

function declaresNames({ tree }: Script, block: Syntax): boolean {
  for (let node = tree.first(block); node; node = tree.next(node)) {
    if (DECLARATIONS.has(tree.type(node)) && tree.type(node) !== "variable_declaration") return true;
  }
  return false;
}

function inBlock(script: Script, body: () => void): void {
  script.facts.block(() => {
    body();
    for (const name of script.namesIn(script.facts.scope)) script.flow.assign(name, 0);
  });
}

/** Runs code that may be skipped or left early. */
function maybe({ flow }: Script, body: () => void): void {
  const before = flow.save();
  flow.join([before, flow.branch(before, body)]);
}

function lowerIf(script: Script, first: Syntax): void {
  const { tree, flow } = script;
  const ends: FlowState[] = [];
  let node = first;
  for (; tree.type(node) === "if_statement"; node = tree.first(tree.field(node, "alternative"))) {
    const condition = tree.field(node, "condition");
    lowerExpression(script, condition);
    const before = flow.save();
    assume(script, condition, true);
    lowerStatement(script, tree.field(node, "consequence"));
    ends.push(flow.save());
    flow.restore(before);
    assume(script, condition, false);
  }
  lowerStatement(script, node);
  flow.join([...ends, flow.save()]);
}

function lowerSwitch(script: Script, node: Syntax): void {
  const { tree, flow } = script;
  const subject = tree.field(node, "value");
  const isChainOfTests = tree.type(script.bare(subject)) === "true";
  lowerExpression(script, subject);
  const before = flow.save();
  let fallingThrough: FlowState;
  for (const clause of tree.children(tree.field(node, "body"))) {
    const value = tree.field(clause, "value");
    flow.restore(before);
    lowerExpression(script, value);
    if (value && isChainOfTests) assume(script, value, true);
    else if (value) assumeEqual(script, subject, value, true);
    flow.join([fallingThrough, flow.save()]);
    for (let statement = value ? tree.next(value) : tree.first(clause); statement; statement = tree.next(statement))
      lowerStatement(script, statement);
    fallingThrough = flow.save();
  }
  flow.join([before, fallingThrough]);
}

function lowerLoop(script: Script, node: Syntax): void {
  const { tree, flow } = script;
  const condition = tree.field(node, "condition");
  const test = tree.type(condition) === "expression_statement" ? tree.first(condition) : condition;
  lowerStatement(script, tree.field(node, "initializer"));
  lowerExpression(script, test);
  const before = flow.save();
  if (tree.type(node) !== "do_statement") assume(script, test, true);
  maybe(script, () => lowerStatement(script, tree.field(node, "body")));
  lowerExpression(script, tree.field(node, "increment"));
  flow.join([before, flow.save()]);
}

function lowerForIn(script: Script, node: Syntax): void {
  const { tree, facts } = script;
  const source = lowerExpression(script, tree.field(node, "right"));
  const isOverKeys = tree.type(tree.field(node, "operator")) === "in";
  const isAwaited = tree.child(node, "await") !== 0;
  const element = isAwaited
    ? awaited(script, facts.union([facts.unwrap(source, facts.builtin("AsyncIterable")), elementOf(script, source)]))
    : isOverKeys
      ? facts.builtin("String")
      : elementOf(script, source);
  const target = tree.field(node, "left");
  bindPattern(script, target, element, tree.field(node, "kind") ? { kind: "variable", head: alone(target) } : undefined);
  maybe(script, () => lowerStatement(script, tree.field(node, "body")));
}

function lowerTry(script: Script, node: Syntax): void {
  const { tree, flow } = script;
  const before = flow.save();
  const ends = [flow.branch(before, () => lowerStatement(script, tree.field(node, "body")))];
  const handler = tree.field(node, "handler");
  const lowerHandler = (): void => {
    const caught = tree.field(handler, "parameter");
    bindPattern(script, caught, lowerType(script, tree.field(handler, "type")), { kind: "variable", head: alone(caught) });
    lowerStatements(script, tree.field(handler, "body"));
  };
  if (handler) ends.push(flow.branch(before, () => inBlock(script, lowerHandler)));
  flow.restore(before);
  lowerStatement(script, tree.field(tree.field(node, "finalizer"), "body"));
  flow.join(ends);
}
