// Assignments, which in JavaScript also declare: exports, fields of `this`, prototype members, properties of functions.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Hidden, Operator } from "../conventions.js";
import { noteAssignment } from "../../written-values.js";
import { exportAll, exportAs, exportLocal, exportWhole } from "./exports.js";
import { lowerArguments, lowerExpression } from "./expressions.js";
import { isFunction, lowerFunctionExpression } from "./functions.js";
import { holderAt, isExportsObject, isGlobalObject } from "./holders.js";
import { lowerEntity } from "./imports.js";
import { define, type Holder, placeIn } from "./members.js";
import { lowerObject } from "./objects.js";
import { alone, type Head, type Script } from "./script.js";
import { bindPattern } from "./variables.js";

// More pushes than this seldom add another type.
const MAX_PUSHES = 8;
const DEFINING_CALL =
  /^(?:Object\.(?:assign|definePropert(?:y|ies)|setPrototypeOf)|(?:[\w$]+\.)?(?:inherits|__exportStar|__export))$/;

/** `a = b = value` as its targets and its value. */
export function splitChain({ tree }: Script, node: Syntax): { targets: Syntax[]; value: Syntax } {
  const targets: Syntax[] = [];
  // Formatters put the rest of a chain in parentheses.
  const unwrapped = (part: Syntax): Syntax =>
    tree.type(part) === "parenthesized_expression" && tree.type(tree.first(part)) === "assignment_expression"
      ? tree.first(part)
      : part;
  let value = unwrapped(node);
  for (; tree.type(value) === "assignment_expression"; value = unwrapped(tree.field(value, "right")))
    targets.push(tree.field(value, "left"));
  return { targets, value };
}

export function lowerAssignment(script: Script, node: Syntax): NodeId {
  const { tree } = script;
  const parent = tree.parent(node);
  const head = alone(tree.type(parent) === "expression_statement" ? parent : node);
  if (tree.type(node) !== "assignment_expression") {
    const value = lowerExpression(script, tree.field(node, "right"));
    const operator = tree.type(tree.field(node, "operator"));
    const isLogical = operator === "||=" || operator === "??=";
    const target = assignTo(script, tree.first(node), isLogical ? value : 0);
    noteAssignment(script, node, target, value, operator);
    return isLogical ? script.facts.union([target, value]) : target;
  }
  const { targets, value } = splitChain(script, node);
  // Compilers first set every export to undefined.
  if (isExportsObject(script, tree.first(targets[0])) && /^(?:void 0|undefined)$/.test(tree.text(value))) return 0;
  for (const target of targets) {
    const declared = declareByAssignment(script, target, value, head, node);
    if (!declared) continue;
    const others = targets.filter((other) => other !== target);
    const reference = (): NodeId => (declared === true ? unwritten(script, target) : script.facts.declared(declared));
    for (const other of others) aliasTarget(script, other, reference());
    const assigned = reference();
    return script.facts.same(script.facts.cast(0, assigned), assigned);
  }
  if (tree.type(value) === "function_expression" && targets.length === 1 && tree.field(targets[0], "object")) {
    const target = assignTo(script, targets[0], 0);
    const method = lowerFunctionExpression(script, value, script.lowered[tree.first(targets[0])]);
    script.facts.cast(method, target);
    script.facts.stored(target, method);
    return method;
  }
  const lowered = lowerExpression(script, value);
  for (const target of targets) bindPattern(script, target, lowered, undefined);
  return lowered;
}

/** What an export or a prototype stands for after it was assigned, without a reference. */
function unwritten(script: Script, target: Syntax): NodeId {
  const { tree, facts } = script;
  if (isExportsObject(script, target)) return facts.custom(Operator.wholeModule, []);
  if (!isExportsObject(script, tree.first(target))) return 0;
  return facts.member(facts.declared(facts.file), tree.text(tree.last(target)), UNWRITTEN);
}

/** An assignment that declares nothing. Gives the target. */
export function assignTo(script: Script, target: Syntax, value: NodeId): NodeId {
  const { tree, facts, flow } = script;
  const path = tree.type(target) === "shorthand_property_identifier_pattern" ? tree.text(target) : script.pathAt(target);
  if (path) flow.assign(path, 0);
  const lowered = path && !tree.first(target) ? script.nameAt(target) : lowerExpression(script, target);
  if (value) facts.cast(value, lowered);
  const draft = value && path ? draftAt(script, path) : undefined;
  if (draft && script.evolving.get(draft) === "value") {
    draft.value = facts.union([draft.value, value]);
    flow.set(path, value);
  }
  return lowered;
}

/** The variable, or the field of `this`, that a path names. */
function draftAt(script: Script, path: string): Draft | undefined {
  const { self } = script.frame;
  if (!path.startsWith("this.")) return script.lookUp(path);
  return self && script.declaredIn(self.draft.ownScope, path.slice("this.".length))[0];
}

/** `list.push(value)` tells what a list that started empty holds. */
export function notePush(script: Script, callee: Syntax, args: readonly NodeId[]): void {
  const { tree, facts } = script;
  if (!args[0] || !tree.source.endsWith(".push", tree.end(callee))) return;
  const draft = draftAt(script, script.pathAt(tree.first(callee)));
  const elements = draft && script.evolving.get(draft);
  if (!draft || !Array.isArray(elements) || elements.length > MAX_PUSHES) return;
  elements.push(args[0]);
  draft.value = facts.listed(facts.builtin("Array", [facts.union(elements)]), elements);
}

/** Gives the new declaration, true if the assignment was lowered without one, and undefined if it is an ordinary one. */
function declareByAssignment(script: Script, target: Syntax, value: Syntax, head: Head, whole: Syntax): Draft | true | undefined {
  const { tree } = script;
  const isMember = tree.type(target) === "member_expression";
  const at = tree.field(target, isMember ? "property" : "index");
  const name = isMember ? tree.text(at) : (script.stringAt(at) ?? script.constantKeyAt(at));
  if (!name) return undefined;
  if (isExportsObject(script, target)) return (exportWhole(script, whole, head, value), true);
  if (isExportsObject(script, tree.first(target))) {
    exportAs(script, name, at, head, value, whole);
    return true;
  }
  const holdsCode = isFunction(script, script.bare(value)) || tree.type(value) === "class";
  const isNewGlobal = isGlobalObject(script, tree.first(target)) && !script.declaredIn(0, name).length;
  if (isNewGlobal && (holdsCode || tree.type(value) === "object"))
    return define(script, { kind: "variable", name, at, head, whole, value, scope: 0 });
  if (isNewGlobal && script.lookUp(script.pathAt(value))) {
    const options = { scope: 0, flags: Flag.exported, value: lowerEntity(script, value) };
    script.register(script.facts.declare("alias", name, 0, options));
    return true;
  }
  const holder = holderAt(script, name === "prototype" ? target : tree.first(target), holdsCode);
  if (!holder) return undefined;
  if (name === "prototype") return setPrototype(script, holder, value) || undefined;
  if (!isUndeclared(script, holder, name) || tree.source.startsWith(`this.${name}.bind(`, tree.start(value))) return undefined;
  const draft = define(script, { kind: "field", name, at, head, whole, value, holder });
  script.flow.assign(script.pathAt(target), 0);
  return draft;
}

function isUndeclared(script: Script, { draft, flags, reserved }: Holder, name: string): boolean {
  if (name === "constructor" || reserved?.has(name)) return false;
  return !script.declaredIn(script.scopeOf(draft), name).some((other) => (other.flags & Flag.static) === (flags & Flag.static));
}

/** The other targets of `a = b = value` are second names for the first. */
function aliasTarget(script: Script, target: Syntax, value: NodeId): void {
  const { tree, facts } = script;
  const name = tree.text(tree.field(target, "property"));
  if (!value || isExportsObject(script, target)) return;
  if (name && isExportsObject(script, tree.first(target))) return exportLocal(script, name, "", value);
  const holder = name ? holderAt(script, tree.first(target), true) : undefined;
  if (!holder || !isUndeclared(script, holder, name)) return facts.stored(assignTo(script, target, value), value);
  script.register(facts.declare("alias", name, tree.start(target), { ...placeIn(script, holder), value, flags: holder.flags }));
}

/** `var app = module.exports = value` */
export function lowerChainedTargets(script: Script, targets: readonly Syntax[], variable: Draft): void {
  for (const target of targets) {
    const value = script.facts.name(variable.name, UNWRITTEN, Meaning.any);
    if (script.pathAt(target) === "module.exports") exportLocal(script, Hidden.exports, variable.name, value);
    else {
      if (isExportsObject(script, script.tree.first(target)) && !variable.scope) script.exports.locals.add(variable.name);
      notePrototypeAlias(script, variable, target);
      aliasTarget(script, target, value);
    }
  }
}

/** After `const proto = A.prototype`, what is assigned to `proto` is a member of A. */
export function notePrototypeAlias(script: Script, variable: Draft, value: Syntax): void {
  const holder = script.isJavaScript && script.pathAt(value).endsWith(".prototype") && holderAt(script, value, false);
  if (holder && holder.draft.kind === "class") script.holders.set(variable, holder);
}

/** `A.prototype = {…}`, `= Object.create(B.prototype)` or `= new B()`. False for any other value. */
function setPrototype(script: Script, holder: Holder, value: Syntax): boolean {
  const { tree } = script;
  if (tree.type(value) === "object") return (lowerObject(script, value, holder), true);
  if (tree.type(value) === "new_expression") {
    lowerExpression(script, value);
    return inherit(script, holder, tree.first(value));
  }
  if (tree.type(value) !== "call_expression" || script.pathAt(tree.first(value)) !== "Object.create") return false;
  const [base = 0, ...descriptors] = tree.children(tree.field(value, "arguments"));
  if (!script.pathAt(base).endsWith(".prototype")) return false;
  for (const node of descriptors) lowerExpression(script, node);
  return inherit(script, holder, tree.first(base));
}

function inherit(script: Script, { draft }: Holder, base: Syntax): true {
  const { facts } = script;
  const value = facts.owning(draft, () => facts.withRole(lowerExpression(script, base), Role.extends));
  draft.bases = [facts.same(facts.custom(Operator.base, [value]), value), ...draft.bases];
  return true;
}

/** The calls that declare members, exports or bases. Undefined for any other call. */
export function lowerDefiningCall(script: Script, call: Syntax): NodeId | undefined {
  const { tree, facts } = script;
  const callee = script.isJavaScript ? script.pathAt(tree.first(call)) : "";
  if (!DEFINING_CALL.test(callee)) return undefined;
  const args = tree.children(tree.field(call, "arguments"));
  const [target = 0, second = 0] = args;
  const verb = callee.slice(callee.lastIndexOf(".") + 1);
  if (verb.startsWith("__export")) return (exportAll(script, lowerArguments(script, tree.field(call, "arguments"))[0] ?? 0), 0);
  if (verb === "defineProperty") return defineProperty(script, call, args);
  if (verb === "defineProperties") return defineProperties(script, target, second);
  if (verb === "assign" && isExportsObject(script, target)) {
    for (const source of args.slice(1)) exportAll(script, lowerExpression(script, source));
    return 0;
  }
  const holder = holderAt(script, target, verb === "assign" && script.pathAt(target).endsWith(".prototype"));
  if (holder?.draft.kind !== "class" && holder?.draft.kind !== "extension") return undefined;
  if (verb === "assign") {
    for (const source of args.slice(1)) {
      if (tree.type(source) === "object") lowerObject(script, source, holder);
      else holder.draft.bases = [...holder.draft.bases, lowerExpression(script, source)];
    }
  } else if (verb === "inherits") inherit(script, holder, second);
  else if (script.pathAt(second).endsWith(".prototype")) inherit(script, holder, tree.first(second));
  else return undefined;
  for (const node of verb === "assign" ? [] : args.slice(2)) lowerExpression(script, node);
  return facts.call(lowerExpression(script, tree.first(call)), [lowerExpression(script, target)]);
}

/** `Object.defineProperty(target, "name", { value })`, or with a getter. */
function defineProperty(script: Script, call: Syntax, [target, at, descriptor]: readonly Syntax[]): NodeId | undefined {
  const { tree } = script;
  const name = script.stringAt(at ?? 0);
  const parts = tree.type(descriptor ?? 0) === "object" ? tree.children(descriptor) : [];
  const partNamed = (key: string): Syntax => parts.find((part) => tree.text(tree.first(part)) === key) ?? 0;
  const getter = tree.field(partNamed("get"), "value") || partNamed("get");
  const body = tree.field(getter, "body");
  const isForwarding = tree.type(body) !== "statement_block" || tree.type(tree.first(body)) === "return_statement";
  const forwarded = tree.type(body) === "statement_block" ? tree.first(tree.first(body)) : body;
  const value = tree.field(partNamed("value"), "value");
  if (!name || name === "__esModule" || partNamed("set")) return undefined;
  if (isExportsObject(script, target) && (value || (forwarded && isForwarding)))
    return (exportAs(script, name, at, alone(call), value || forwarded), 0);
  const holder = value ? holderAt(script, target, isFunction(script, value)) : undefined;
  if (!holder || !isUndeclared(script, holder, name)) return undefined;
  define(script, { kind: "field", name, at, head: alone(call), whole: call, value, holder });
  return 0;
}

/** `Object.defineProperties(target, { name: descriptor })`. The accessors in a descriptor are listed under its name. */
function defineProperties(script: Script, target: Syntax, descriptors: Syntax): NodeId | undefined {
  const { tree, facts } = script;
  const parts = tree.type(descriptors) === "object" ? tree.children(descriptors) : [];
  const isWrittenOut = parts.length > 0 && parts.every((part) => tree.type(tree.field(part, "value")) === "object");
  const holder = isWrittenOut ? holderAt(script, target, true) : undefined;
  if (!holder) return undefined;
  for (const part of parts) {
    const [at, descriptor] = [tree.field(part, "key"), tree.field(part, "value")];
    const name = script.keyAt(at);
    const value = tree.field(tree.children(descriptor).find((entry) => tree.text(tree.first(entry)) === "value") ?? 0, "value");
    if (!name || !isUndeclared(script, holder, name)) lowerExpression(script, descriptor);
    else if (value) define(script, { kind: "field", name, at, head: alone(part), whole: part, value, holder });
    else {
      const field = script.declare("field", name, at, alone(part, holder.flags), { ...placeIn(script, holder), signature: name });
      facts.owning(field, () => lowerExpression(script, descriptor));
    }
  }
  return lowerExpression(script, target);
}

/** Whether a statement adds to a function that is declared further down, and so must be lowered after it. */
export function waitsForDeclaration(script: Script, statement: Syntax, hoisted: () => ReadonlySet<string>): boolean {
  const { tree } = script;
  if (tree.type(statement) !== "expression_statement" || script.facts.scopeAt().kind === "block") return false;
  const node = tree.first(statement);
  const isCall = tree.type(node) === "call_expression" && DEFINING_CALL.test(script.pathAt(tree.first(node)));
  if (!isCall && (tree.type(node) !== "assignment_expression" || tree.type(tree.first(node)) !== "member_expression"))
    return false;
  const [name] = script.pathAt(isCall ? tree.first(tree.field(node, "arguments")) : tree.first(node)).split(".", 1);
  if (!name || name === "this" || name === "exports" || name === "module" || script.lookUp(name)) return false;
  return hoisted().has(name);
}
