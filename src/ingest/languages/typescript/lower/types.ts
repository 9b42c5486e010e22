// Written types.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { GUARD_TYPE, Hidden, NAMESPACE_MEANING, Operator, PRIMITIVES } from "../conventions.js";
import { lowerExpression } from "./expressions.js";
import { lowerFunction } from "./functions.js";
import { importedType } from "./imports.js";
import { alone, type Script } from "./script.js";
import { lowerObjectType, lowerSignature } from "./type-declarations.js";

const EMPTY_TYPES: ReadonlySet<string> = new Set(["void", "never", "undefined"]);
/** In a doc comment these say no more than `any`. */
const VAGUE_TYPES: ReadonlySet<string> = new Set(["Object", "object", "_", "mixed"]);

export function lowerType(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  switch (tree.type(node)) {
    case "":
      return 0;
    case "type_identifier":
    case "identifier":
    case "predefined_type":
      return lowerTypeName(script, node);
    case "nested_type_identifier":
    case "member_expression":
      return script.memberAt(lowerQualifier(script, tree.first(node)), tree.last(node), Meaning.type);
    case "generic_type": {
      const name = tree.first(node);
      const args = lowerTypeArguments(script, node);
      if (script.isJavaScript && VAGUE_TYPES.has(tree.text(name))) return facts.builtin("Record", args);
      return facts.apply(lowerType(script, name), args);
    }
    case "array_type":
      return facts.builtin("Array", [lowerType(script, tree.first(node))]);
    case "tuple_type":
      return lowerTupleType(script, node);
    case "union_type":
      return facts.union(operandsOf(script, node).map((member) => lowerType(script, member)));
    case "intersection_type": {
      // Omit keeps all members here, so those that replace the omitted ones must be found first.
      const isOmit = (member: Syntax): number => Number(tree.source.startsWith("Omit<", tree.start(member)));
      const members = operandsOf(script, node).sort((a, b) => isOmit(a) - isOmit(b));
      return facts.intersection(members.map((member) => lowerType(script, member)));
    }
    case "literal_type":
      return lowerExpression(script, tree.first(node));
    case "template_literal_type":
      for (const part of tree.childrenOfType(node, "template_type")) lowerType(script, part);
      return facts.builtin("String");
    case "this_type":
    case "this":
      return script.selfType ? facts.at(script.selfType.ownScope, facts.owner, () => facts.selfType()) : facts.selfType();
    case "type_query": {
      const imported = importedType(script, tree.first(node), true);
      if (imported !== undefined) return imported;
      const value = lowerExpression(script, tree.first(node));
      return facts.same(facts.cast(0, value), value);
    }
    case "call_expression":
      return importedType(script, node, true) ?? 0;
    case "index_type_query":
      return facts.custom(Operator.keyOf, [lowerType(script, tree.first(node))]);
    case "lookup_type":
      return facts.custom(Operator.index, [lowerType(script, tree.first(node)), lowerType(script, tree.last(node))]);
    case "object_type":
      return lowerObjectType(script, node);
    case "function_type": {
      const draft = script.declare("lambda", "", node, alone(node));
      lowerFunction(script, node, draft);
      return facts.declared(draft, Meaning.type);
    }
    case "constructor_type":
      return anonymousType(script, node, () => lowerSignature(script, node, Hidden.construct));
    case "conditional_type":
      return lowerConditional(script, node);
    case "infer_type":
      return lowerInfer(script, node);
    case "required_parameter":
    case "optional_parameter":
      return lowerType(script, tree.field(node, "type"));
    default: {
      let type = 0;
      for (let child = tree.first(node); child; child = tree.next(child)) type = lowerType(script, child);
      return type;
    }
  }
}

function lowerTypeName(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const name = tree.text(node);
  const primitive = PRIMITIVES.get(name);
  if (primitive) return facts.builtin(primitive);
  if (EMPTY_TYPES.has(name)) return facts.null();
  if (tree.type(node) === "predefined_type" || (script.isJavaScript && VAGUE_TYPES.has(name))) return 0;
  if (script.isJavaScript && (name === "function" || name === "array"))
    return facts.builtin(name === "array" ? "Array" : "Function");
  return importedType(script, node, true) ?? script.nameAt(node, Meaning.type);
}

/** The `A.B` of the type `A.B.C`. */
export function lowerQualifier(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const imported = importedType(script, node, false);
  if (imported !== undefined) return imported;
  const qualifier = tree.first(node)
    ? script.memberAt(lowerQualifier(script, tree.first(node)), tree.last(node), NAMESPACE_MEANING)
    : script.nameAt(node, NAMESPACE_MEANING);
  return facts.withRole(qualifier, Role.type);
}

/** The members of a union or intersection, which nests to the left. */
function operandsOf({ tree }: Script, outermost: Syntax): Syntax[] {
  const operands: Syntax[] = [];
  let node = outermost;
  while (node && tree.type(node) === tree.type(outermost)) {
    const [left, right] = tree.children(node);
    if (right) operands.push(right);
    node = left;
  }
  return [node ?? 0, ...operands.reverse()];
}

function lowerTupleType(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const isRest = (part: Syntax): boolean => tree.source.startsWith("...", tree.start(part));
  const parts = tree.children(node);
  const types = parts.map((part) => (isRest(part) ? lowerElementType(script, part) : lowerType(script, part)));
  return parts.some(isRest) ? facts.builtin("Array", [facts.union(types)]) : facts.tuple(types);
}

/** The type of one element of a written array type. */
export function lowerElementType(script: Script, written: Syntax): NodeId {
  const { tree, facts } = script;
  let node = written;
  while (["type_annotation", "readonly_type", "rest_type"].includes(tree.type(node))) node = tree.first(node);
  if (tree.type(node) === "array_type") return lowerType(script, tree.first(node));
  return facts.unwrap(lowerType(script, node), facts.builtin("Iterable"));
}

/** A function's result, which may be a predicate on one of `parameters`. */
export function lowerResultType(script: Script, written: Syntax, parameters: readonly string[]): NodeId {
  const { tree, facts } = script;
  let node = written;
  while (tree.type(node).endsWith("annotation") || tree.type(node) === "asserts") node = tree.first(node);
  if (tree.type(node) !== "type_predicate") {
    const isAssertion = tree.type(tree.parent(node)) === "asserts";
    return isAssertion ? facts.null() : lowerType(script, node) || facts.cast(0, 0);
  }
  const subject = tree.text(tree.first(node));
  const position = subject === "this" ? subject : String(parameters.indexOf(subject));
  return facts.builtin(GUARD_TYPE, [lowerType(script, tree.field(node, "type"))], position);
}

/** The type arguments among the children of `node`. */
export function lowerTypeArguments(script: Script, node: Syntax): NodeId[] {
  return script.tree.children(script.tree.child(node, "type_arguments")).map((type) => lowerType(script, type));
}

/** Declares the type parameters among the children of `node` in the current scope. */
export function lowerTypeParameters(script: Script, node: Syntax): void {
  const { tree } = script;
  for (const parameter of tree.children(tree.field(node, "type_parameters"))) {
    const draft = script.declareAt("type_parameter", tree.field(parameter, "name"), parameter);
    draft.type = lowerType(script, tree.field(parameter, "constraint"));
    draft.value = lowerType(script, tree.field(parameter, "value"));
  }
}

/** An object type whose members `body` declares. */
export function anonymousType(script: Script, node: Syntax, body: (draft: Draft) => void): NodeId {
  const { facts } = script;
  const draft = facts.declare("object", "", script.tree.start(node));
  facts.inside(draft, () => body(draft));
  return facts.declared(draft, Meaning.type);
}

export function declareHidden(script: Script, name: string, type: NodeId): Draft {
  return script.facts.declare("field", name, 0, { type, flags: Flag.unlisted | Flag.optional });
}

/** The parts are members of an object, so that only the branch that is taken is ever worked out. */
function lowerConditional(script: Script, node: Syntax): NodeId {
  const { tree, conditional: outer } = script;
  const part = (field: string): NodeId => lowerType(script, tree.field(node, field));
  const checked = tree.text(tree.field(node, "left"));
  const isFilter = ["consequence", "alternative"].some((field) => tree.text(tree.field(node, field)) === checked);
  const parts = anonymousType(script, node, (draft) => {
    declareHidden(script, Hidden.checked, part("left"));
    script.conditional = draft;
    declareHidden(script, Hidden.pattern, part("right"));
    script.conditional = outer;
    declareHidden(script, Hidden.whenTrue, part("consequence"));
    declareHidden(script, Hidden.whenFalse, part("alternative"));
  });
  return script.facts.custom(Operator.conditional, [parts], isFilter ? "filter" : "");
}

function lowerInfer(script: Script, node: Syntax): NodeId {
  const { tree, facts, conditional } = script;
  const [name, bound = 0] = tree.children(node);
  if (!conditional) return 0;
  const options = { scope: conditional.ownScope, type: lowerType(script, bound) };
  const [known] = script.declaredIn(conditional.ownScope, tree.text(name));
  return facts.declared(known ?? script.register(script.declareAt("type_parameter", name, node, options)), Meaning.type);
}
