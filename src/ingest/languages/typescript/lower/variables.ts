// Variable declarations and destructuring.
import type { NodeId, ScopeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Operator } from "../conventions.js";
import { noteAssignment } from "../../written-values.js";
import { assignTo, lowerChainedTargets, notePrototypeAlias, splitChain } from "./assignments.js";
import { asValue, elementOf, lowerExpression } from "./expressions.js";
import { isExportsObject } from "./holders.js";
import { lowerRequireDeclarator } from "./imports.js";
import { documentedType } from "./jsdoc-types.js";
import { define } from "./members.js";
import type { Head, Script } from "./script.js";
import { lowerType } from "./types.js";

/** How the names in a pattern are declared. */
export interface Binding {
  readonly kind: "variable" | "constant";
  readonly head: Head;
  readonly scope?: ScopeId;
  readonly signature?: string;
}

const MAX_PATTERN_SIGNATURE = 120;

export function lowerVariables(script: Script, node: Syntax, head: Head): void {
  const { tree } = script;
  const keyword = tree.type(tree.firstToken(node));
  const kind = keyword === "const" || tree.type(node) === "using_declaration" ? "constant" : "variable";
  const scope = keyword === "var" ? script.frame.scope : undefined;
  const declarators = tree.childrenOfType(node, "variable_declarator");
  for (const whole of declarators) {
    const own = whole === declarators[0] ? head : { outer: whole, flags: head.flags };
    if (lowerRequireDeclarator(script, whole, own.flags)) continue;
    const at = tree.field(whole, "name");
    const annotation = tree.field(whole, "type");
    const { targets, value } = splitChain(script, tree.field(whole, "value"));
    if (tree.type(at) === "identifier") {
      const name = tree.text(at);
      const draft = define(script, { kind, name, at, head: own, whole, value, annotation, scope, keyword: `${keyword} ` });
      if (declarators.length > 1) draft.end = tree.end(whole);
      script.flow.assign(name, 0);
      lowerChainedTargets(script, targets, draft);
      notePrototypeAlias(script, draft, value);
      if (isExportsObject(script, value)) script.exports.variables.add(draft);
      continue;
    }
    const source = lowerExpression(script, tree.field(whole, "value"));
    const type = annotation ? lowerType(script, annotation) : documentedType(script, own.outer);
    const isShort = tree.end(whole) - tree.start(whole) <= MAX_PATTERN_SIGNATURE;
    const signature = isShort ? `${keyword} ${tree.text(whole)}` : undefined;
    bindPattern(script, at, type === undefined ? source : script.facts.cast(source, type), { kind, head: own, scope, signature });
  }
}

/** Gives each name in a pattern its part of `value`. Without a binding, the names are assigned and not declared. */
export function bindPattern(script: Script, pattern: Syntax, value: NodeId, binding: Binding | undefined): void {
  const { tree, facts } = script;
  switch (tree.type(pattern)) {
    case "":
      return;
    case "object_pattern":
      for (const part of tree.children(pattern)) bindProperty(script, part, asValue(script, value), binding);
      return;
    case "array_pattern":
      return bindElements(script, pattern, value, binding);
    case "assignment_pattern":
    case "object_assignment_pattern": {
      const fallback = lowerExpression(script, tree.field(pattern, "right"));
      const either = value && facts.fallback(facts.custom(Operator.orDefault, [value, fallback]), value, fallback);
      return bindPattern(script, tree.first(pattern), either, binding);
    }
    case "identifier":
    case "shorthand_property_identifier_pattern": {
      if (!binding) break;
      const name = tree.text(pattern);
      const { kind, head, scope, signature = name } = binding;
      script.declare(kind, name, pattern, head, { scope, value, signature });
      return script.flow.assign(name, 0);
    }
  }
  noteAssignment(script, pattern, assignTo(script, pattern, value), value);
}

function bindProperty(script: Script, part: Syntax, source: NodeId, binding: Binding | undefined): void {
  const { tree, facts } = script;
  const type = tree.type(part);
  if (type === "rest_pattern") return bindPattern(script, tree.first(part), source, binding);
  const key = type === "shorthand_property_identifier_pattern" ? part : tree.first(part);
  const value =
    tree.type(key) === "computed_property_name"
      ? facts.custom(Operator.index, [source, lowerExpression(script, tree.first(key))])
      : facts.member(source, script.keyAt(key), source ? tree.start(key) : UNWRITTEN);
  bindPattern(script, type === "pair_pattern" ? tree.field(part, "value") : part, value, binding);
}

function bindElements(script: Script, pattern: Syntax, source: NodeId, binding: Binding | undefined): void {
  const { tree, facts } = script;
  let position = 0;
  for (let part = tree.firstToken(pattern); part; part = tree.nextToken(part)) {
    if (tree.type(part) === ",") position++;
    else if (tree.type(part) === "rest_pattern")
      bindPattern(script, tree.first(part), facts.builtin("Array", [elementOf(script, source)]), binding);
    else if (tree.isNamed(part)) bindPattern(script, part, facts.pick(source, position), binding);
  }
}
