// Functions of every form: their parameters, results and bodies.
import type { Draft } from "../../../facts/builder.js";
import { Flag, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { isConstructorFunction, lowerConstructorFunction, lowerDecorators, modifiersOf } from "./classes.js";
import { awaited, lowerExpression } from "./expressions.js";
import { type Tag, tagsAbove } from "./jsdoc.js";
import { declareTemplates, documentedParameter, documentedResult, taggedType } from "./jsdoc-types.js";
import { annotate, type Holder, selfOf } from "./members.js";
import { alone, type Head, type Script } from "./script.js";
import { lowerStatements } from "./statements.js";
import { lowerElementType, lowerResultType, lowerType, lowerTypeParameters } from "./types.js";
import { bindPattern } from "./variables.js";

export interface FunctionContext {
  /** The node that its doc comment stands above. */
  readonly documented?: Syntax;
  /** What `this` is in it. */
  readonly self?: Holder;
  /** Or the object that it is assigned to a member of. */
  readonly receiver?: NodeId;
}

export function isFunction({ tree }: Script, node: Syntax): boolean {
  const type = tree.type(node);
  return type === "arrow_function" || type === "function_expression" || type === "generator_function";
}

export function lowerFunctionDeclaration(script: Script, node: Syntax, head: Head): Draft {
  const { tree } = script;
  const nameNode = tree.field(node, "name");
  const name = tree.text(nameNode) || "default";
  if (isConstructorFunction(script, node, name, head))
    return lowerConstructorFunction(script, node, name, nameNode || node, head);
  const flags = tree.field(node, "body") ? 0 : Flag.prototype;
  const draft = script.declare("function", name, nameNode || node, head, { flags, signature: signatureOf(script, node) });
  // It is hoisted, so nothing that is known here need hold when it runs.
  const before = script.flow.save();
  script.flow.restore(undefined);
  lowerFunction(script, node, draft, { documented: head.outer });
  script.flow.restore(before);
  return draft;
}

/** A function that is not the value of any declaration. It is a symbol if it has a name of its own. */
export function lowerFunctionExpression(script: Script, node: Syntax, receiver: NodeId = 0): NodeId {
  const name = script.tree.field(node, "name");
  const draft = name
    ? script.declare("function", script.tree.text(name), name, alone(node, Flag.exportOnly | Flag.fileLocal), {
        signature: signatureOf(script, node),
      })
    : script.declare("lambda", "", node, alone(node));
  const value = script.facts.declared(draft);
  const parent = script.tree.parent(node);
  lowerFunction(script, node, draft, { documented: script.tree.type(parent) === "return_statement" ? parent : node, receiver });
  return value;
}

/** From `from` up to the body of the function, class or other declaration at `node`. */
export function signatureOf(script: Script, node: Syntax, from: Syntax = node): string {
  const { tree } = script;
  const body = tree.field(node, "body");
  return script.codeFrom(afterDecorators(script, from), body ? tree.start(body) : tree.end(node)).replace(/;$/, "");
}

/** The first token of a declaration's signature. */
export function afterDecorators({ tree }: Script, node: Syntax): Syntax {
  let first = tree.firstToken(node);
  while (tree.type(first) === "decorator" || tree.type(first) === "comment") first = tree.nextToken(first);
  return first || node;
}

/** Lowers all but the name of a function, a method or a signature into `draft`. */
export function lowerFunction(script: Script, node: Syntax, draft: Draft, context: FunctionContext = {}): void {
  const { tree, facts } = script;
  const isArrow = tree.type(node) === "arrow_function";
  const tags = tagsAbove(script, context.documented ?? 0);
  const body = tree.field(node, "body");
  if (tree.child(node, "async")) draft.flags |= Flag.async;
  if (!isArrow && body) draft.flags |= Flag.ownThis;
  facts.inside(draft, () => {
    const frame = script.inFrame(isArrow || !body ? script.frame.self : context.self, () => {
      lowerTypeParameters(script, node);
      declareTemplates(script, tags);
      if (!isArrow && body) declareThis(script, node, tags, context);
      const names = lowerParameters(script, node, draft, tags);
      const result = tree.field(node, "return_type") || tree.field(node, "type");
      draft.type = result ? lowerResultType(script, result, names) : documentedResult(script, tags, names);

      if (tree.type(body) === "statement_block") lowerStatements(script, body);
      else if (body) script.frame.returns.push(lowerExpression(script, body));
      if (!isArrow && isFunction(script, node)) declareOwnName(script, node, draft);
    });
    if (draft.kind !== "constructor") draft.value = resultValue(script, node, draft, frame.returns, frame.yields);
  });
  const documented = draft.bases.length ? undefined : taggedType(script, tags, "type");
  if (documented) annotate(script, draft, documented);
}

function resultValue(script: Script, node: Syntax, draft: Draft, returns: readonly NodeId[], yields: readonly NodeId[]): NodeId {
  const { tree, facts } = script;
  const isAsync = (draft.flags & Flag.async) !== 0;
  const returned = facts.union(returns);
  if (tree.child(node, "*")) return facts.builtin(isAsync ? "AsyncGenerator" : "Generator", [facts.union(yields), returned]);
  return isAsync ? facts.same(facts.builtin("Promise", [awaited(script, returned)]), returned) : returned;
}

/** Gives `this` a type where the function does not stand inside what it belongs to. */
function declareThis(script: Script, node: Syntax, tags: readonly Tag[], { self, receiver = 0 }: FunctionContext): void {
  const { tree, facts, flow } = script;
  flow.assign("this", 0);
  if (tree.source.startsWith("this:", tree.start(tree.first(tree.field(node, "parameters"))))) return;
  const isAssigned = self && tree.type(node) !== "method_definition";
  const type = taggedType(script, tags, "this") ?? (isAssigned ? selfOf(script, self) : receiver);
  const isFromContext = !type && tree.type(node) === "function_expression" && tree.text(node).includes("this");
  if (!type && !isFromContext) return;
  const parameter = facts.declare("parameter", "", tree.start(node), { flags: Flag.receiver, type });
  if (isFromContext) flow.set("this", facts.declared(parameter));
}

/** A function expression sees its own name, unless a parameter or a variable in it has taken that. */
function declareOwnName(script: Script, node: Syntax, draft: Draft): void {
  const name = script.tree.text(script.tree.field(node, "name"));
  if (!name || script.declaredIn(draft.ownScope, name).length) return;
  script.facts.alias(name, script.facts.declared(draft.kind === "constructor" ? script.facts.scopeOwner(draft.scope) : draft));
}

/** Gives the names of the parameters that arguments fill. */
function lowerParameters(script: Script, node: Syntax, owner: Draft, tags: readonly Tag[]): string[] {
  const { tree } = script;
  const single = tree.field(node, "parameter");
  const names: string[] = [];
  for (const parameter of single ? [single] : tree.children(tree.field(node, "parameters"))) {
    const draft = lowerParameter(script, parameter, owner, tags, names.length);
    if (!(draft.flags & Flag.receiver)) names.push(draft.name);
  }
  return names;
}

function lowerParameter(script: Script, node: Syntax, owner: Draft, tags: readonly Tag[], position: number): Draft {
  const { tree, facts } = script;
  const hasDefault = tree.type(node) === "assignment_pattern";
  const written = tree.field(node, hasDefault ? "left" : "pattern") || node;
  const isRest = tree.type(written) === "rest_pattern";
  const pattern = isRest ? tree.first(written) : written;
  const initial = tree.field(node, hasDefault ? "right" : "value");
  const annotation = tree.field(node, "type");
  const isThis = tree.type(pattern) === "this";
  const isPlain = tree.type(pattern) === "identifier";
  const name = isPlain ? tree.text(pattern) : isThis ? "" : `<${position}>`;
  const isOptional = initial || script.isJavaScript || tree.type(node) === "optional_parameter";
  const flags = (isRest ? Flag.rest : isOptional ? Flag.optional : 0) | (isThis ? Flag.receiver : 0);
  const draft = script.declare("parameter", name, pattern, alone(node, flags));
  if (annotation) draft.type = isRest ? lowerElementType(script, annotation) : lowerType(script, annotation);
  else draft.type = documentedParameter(script, tags, isPlain ? name : "", position, isRest);
  draft.value = lowerExpression(script, initial);
  script.flow.assign(name || "this", 0);
  if (!isPlain && !isThis) bindPattern(script, pattern, facts.declared(draft), { kind: "variable", head: alone(pattern) });
  if (owner.kind === "constructor" && written !== node) declareParameterProperty(script, node, draft, owner);
  if (tree.type(tree.firstToken(node)) === "decorator") lowerDecorators(script, node, owner, draft);
  return draft;
}

function declareParameterProperty(script: Script, node: Syntax, parameter: Draft, { scope }: Draft): void {
  const { tree, facts } = script;
  if (!tree.child(node, "accessibility_modifier") && !tree.child(node, "readonly") && !tree.child(node, "override_modifier"))
    return;
  const { name, type } = parameter;
  const value = facts.same(parameter.value, facts.declared(parameter));
  const head = alone(node, modifiersOf(script, node));
  script.declare("field", name, tree.field(node, "pattern"), head, { scope, type, value, signature: signatureOf(script, node) });
}
