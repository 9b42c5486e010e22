// Lowers assignments: the variables, attributes and type aliases that they declare, and what each then holds.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { looksLikeType, lowerAnnotation } from "./annotations.js";
import { lowerLambda } from "./definitions.js";
import { setDetails } from "./details.js";
import { elementOf, lowerExpression } from "./expressions.js";
import { type Frame, type PythonExtractor, visibilityOf } from "./extractor.js";
import { docstringAt, keywordArgument } from "./literals.js";

const SEQUENCE_PATTERNS: ReadonlySet<string> = new Set([
  "pattern_list",
  "tuple_pattern",
  "list_pattern",
  "tuple",
  "list",
  "expression_list",
]);

export function lowerAssignment(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const target = tree.field(node, "left");
  const annotation = tree.field(node, "type");
  const right = tree.field(node, "right");
  if (tree.type(target) !== "identifier") {
    const type = lowerAnnotation(python, annotation);
    const value = lowerExpression(python, right);
    assign(python, target, value, node, type);
    return value;
  }
  const name = tree.text(target);
  if (tree.type(right) === "lambda" && !annotation && !python.frame.variables.has(name))
    return lowerLambda(python, right, target);
  const isNew = !(python.frame.borrowed?.get(name) ?? python.frame).variables.has(name);
  const { draft } = python.variableAt(target, node);
  const isListed = draft.container!.kind === "file" || draft.kind === "field";
  if (isNew && isListed) draft.doc = docOf(python, tree.parent(node));
  if (tree.type(right) === "call") noteSpecialCall(python, name, right);
  const value = facts.owning(isNew ? draft : facts.owner, () => {
    if (!(annotation ? tree.text(annotation).endsWith("TypeAlias") : isListed && looksLikeType(python, right))) {
      draft.type = lowerAnnotation(python, annotation, true, draft) || draft.type;
      return lowerExpression(python, right);
    }
    makeAlias(draft);
    // The type variables that it mentions are its parameters.
    if (isListed && mentionsTypeVariable(python, right))
      python.inFrame(draft, () => (draft.type = lowerAnnotation(python, right, true, draft)));
    else draft.type = lowerAnnotation(python, right, true, draft);
    return 0;
  });
  if (right && draft.kind !== "type") assign(python, target, value, node, 0, isNew);
  return value;
}

function mentionsTypeVariable({ tree, typeVariables }: PythonExtractor, node: Syntax): boolean {
  return (
    typeVariables.size > 0 &&
    tree
      .text(node)
      .split(/\W+/)
      .some((word) => typeVariables.has(word))
  );
}

function makeAlias(draft: Draft): void {
  draft.kind = "type";
  draft.meaning = Meaning.value | Meaning.type;
}

function docOf({ tree }: PythonExtractor, statement: Syntax): string {
  return docstringAt(tree, tree.next(statement)) || commentAbove(tree, statement);
}

function noteSpecialCall(python: PythonExtractor, name: string, call: Syntax): void {
  if (python.lastNameOf(python.tree.firstToken(call)) === "TypeVar")
    python.typeVariables.set(name, keywordArgument(python.tree, call, "bound"));
}

/** Stores `value` in a name, an attribute, an element or a pattern of those. */
export function assign(
  python: PythonExtractor,
  target: Syntax,
  value: NodeId,
  statement: Syntax,
  type: NodeId = 0,
  isDeclaration?: boolean,
): void {
  const { tree, facts, frame } = python;
  const kind = tree.type(target);
  if (kind === "identifier") {
    const name = tree.text(target);
    const isFirst = isDeclaration ?? !(frame.borrowed?.get(name) ?? frame).variables.has(name);
    const { draft, values } = python.variableAt(target, statement);
    if (draft.kind !== "parameter") values.push(value);
    if (!isFirst && draft.container!.kind === "file") python.nameAt(target);
    frame.flow.assign(name, draft.type && value ? assigned(python, value, facts.name(name, UNWRITTEN)) : value);
  } else if (kind === "attribute") {
    const path = python.pathOf(target);
    frame.flow.assign(path, 0);
    const member = lowerExpression(python, target);
    if (path && value) frame.flow.set(path, assigned(python, value, member));
    facts.stored(member, value);
    noteAttribute(python, target, value, statement, type);
  } else if (SEQUENCE_PATTERNS.has(kind)) {
    forEachElement(python, target, value, (element, part) => assign(python, element, part, statement));
  } else if (kind === "parenthesized_expression" || kind === "as_pattern_target") {
    assign(python, tree.first(target), value, statement);
  } else facts.stored(lowerExpression(python, target), value);
}

function assigned({ facts }: PythonExtractor, value: NodeId, target: NodeId): NodeId {
  return facts.same(facts.custom("assigned", [value, target]), value);
}

/** `paths += more` keeps its type, and holds both. */
export function lowerAugmented(python: PythonExtractor, node: Syntax): NodeId {
  const { tree } = python;
  const target = tree.field(node, "left");
  const [before, added] = [target, tree.field(node, "right")].map((side) => lowerExpression(python, side));
  if (tree.type(target) === "attribute") python.facts.stored(before, added);
  if (added && tree.type(tree.field(node, "operator")) === "+=") extend(python, target, before, added);
  return 0;
}

/** Says that a variable holds more than it did `before`. */
export function extend({ tree, facts, frame }: PythonExtractor, target: Syntax, before: NodeId, added: NodeId): void {
  const variable = tree.type(target) === "identifier" ? frame.variables.get(tree.text(target)) : undefined;
  if (!variable) return;
  const sum = facts.joined(before, [before, added]);
  frame.flow.assign(variable.draft.name, sum);
  // Other files see a module's variable as it is at the end.
  if (variable.draft.kind !== "parameter") variable.values.push(facts.joined(0, [before, added]));
}

/** Declares the names of a comprehension's target in the current block. */
export function declareLoopNames(python: PythonExtractor, target: Syntax, value: NodeId): void {
  if (python.tree.type(target) !== "identifier")
    return forEachElement(python, target, value, (element, part) => declareLoopNames(python, element, part));
  python.frame.flow.assign(python.declareAt("variable", target, target, { value }).name, 0);
}

function forEachElement(
  python: PythonExtractor,
  pattern: Syntax,
  value: NodeId,
  visit: (element: Syntax, value: NodeId) => void,
): void {
  const { tree, facts } = python;
  const elements = tree.children(pattern);
  if (elements.length === 1 && tree.type(pattern) === "tuple_pattern" && !tree.child(pattern, ","))
    return visit(elements[0], value);
  let isPastRest = false;
  elements.forEach((element, index) => {
    const isRest = tree.type(element).startsWith("list_splat");
    isPastRest ||= isRest;
    if (isRest) visit(tree.first(element), facts.builtin("list", [elementOf(python, value)]));
    else visit(element, isPastRest ? elementOf(python, value) : facts.pick(value, index));
  });
}

function noteAttribute(python: PythonExtractor, target: Syntax, value: NodeId, statement: Syntax, type: NodeId): void {
  const { tree } = python;
  let frame: Frame | undefined = python.frame;
  while (frame && !frame.receiver) frame = frame.outer;
  if (!frame || tree.text(tree.firstToken(target)) !== frame.receiver!.name) return;
  const name = tree.field(target, "attribute");
  const attributes = frame.receiver!.owner.attributes!;
  const attribute = attributes.get(tree.text(name)) ?? { name, statement, type, values: [] };
  attributes.set(tree.text(name), attribute);
  attribute.type ||= type;
  attribute.values.push(value);
}

/** Runs at the end of a class, when it is known which names its body defines: assigning to a property declares nothing. */
export function declareAttributes(python: PythonExtractor, frame: Frame): void {
  for (const [name, attribute] of frame.attributes!) {
    if (frame.definitions.has(name) || name === "__class__" || name === "__dict__") continue;
    const isNew = !frame.variables.has(name);
    const { draft, values } = python.variableAt(attribute.name, attribute.statement);
    draft.type ||= attribute.type;
    values.push(...attribute.values);
    if (!isNew) continue;
    draft.doc = docOf(python, python.tree.parent(attribute.statement));
    draft.flags = visibilityOf(name, frame.draft);
    setDetails(draft, { isSetOnInstance: true });
  }
}
