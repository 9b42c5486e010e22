// Lowers calls, their arguments, and lambdas.
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { STRING, VALUE_MEANING } from "../vocabulary.js";
import { lowerExpression, lowerValue } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerAttributes, modifiersOf } from "./modifiers.js";
import { endsInPattern, lowerMisreadPositions } from "./patterns.js";
import { lowerBody } from "./statements.js";
import { declareParameters, lowerType, readParameters } from "./types.js";

/** These may stand as statements, so a lambda of one fits a delegate with or without a result. */
const STATEMENT_EXPRESSION = /^(?:invocation|(?:implicit_)?object_creation|assignment|await|throw|p(?:re|ost)fix_unary)_/;

export function lowerCall(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const written = tree.field(node, "function");
  const list = tree.field(node, "arguments");
  if (tree.type(written) === "identifier" && tree.text(written) === "nameof") {
    lowerArguments(cs, list);
    const name = facts.constant(facts.builtin(STRING), /(\w*)(?:<.*>)?\s*\)$/s.exec(tree.text(list))?.[1] ?? "");
    cs.texts.add(name);
    return name;
  }
  const callee = lowerExpression(cs, written, endsInPattern(cs, written) ? Meaning.value : Meaning.method);
  if (endsInPattern(cs, written)) {
    lowerMisreadPositions(cs, cs.lastConstant, list);
    return callee;
  }
  return facts.call(callee, lowerArguments(cs, list));
}

export function lowerArguments(cs: CSharpExtractor, list: Syntax): NodeId[] {
  return cs.tree.children(list).map((argument) => lowerArgument(cs, argument));
}

export function lowerArgument(cs: CSharpExtractor, argument: Syntax): NodeId {
  const { tree, facts } = cs;
  // The grammar may read the `[key]` of an initialiser as a collection, whose elements lie one level deeper.
  const written = tree.last(tree.type(argument) === "collection_element" ? tree.first(argument) : argument);
  if (written === tree.firstToken(argument)) return lowerValue(cs, written);
  const mode = ["out", "ref", "in"].find((word) => tree.child(argument, word)) ?? "";
  const value = tree.type(written) === "declaration_expression" ? declareOutput(cs, written) : lowerValue(cs, written);
  return facts.argument(mode && tree.text(written) === "_" ? 0 : value, cs.nameOf(tree.field(argument, "name")), mode);
}

/** `out var x` has the type of the parameter that takes it. */
function declareOutput(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const variable = cs.declareLocal(tree.field(node, "name"), lowerType(cs, tree.field(node, "type")));
  const argument = facts.cast(0, variable.type);
  if (!variable.type) cs.later(() => (variable.value = facts.custom("expected", [argument])));
  return argument;
}

/** A constructor that runs without `new`: for `this(…)`, `base(…)` and the base of a primary constructor. */
export function lowerConstructorCall(cs: CSharpExtractor, word: Syntax, type: NodeId, args: readonly NodeId[]): void {
  cs.facts.call(cs.facts.custom("class", [type], cs.nameOf(word), cs.offsetOf(word)), args);
}

export function lowerLambda(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const body = tree.last(node);
  const list = tree.child(node, "parameter_list");
  const names = tree.childrenOfType(node, "implicit_parameter");
  const draft = cs.declareAt("lambda", 0, node, { flags: modifiersOf(cs, node).includes("async") ? Flag.async : 0 });
  facts.inside(draft, () => {
    for (const attributes of tree.childrenOfType(node, "attribute_list")) lowerAttributes(cs, attributes, draft);
    declareParameters(cs, readParameters(cs, list));
    for (const name of names) cs.declareAt("parameter", name, name, { meaning: VALUE_MEANING });
    draft.type = lowerType(cs, tree.field(node, "type"));
    lowerBody(cs, body);
  });
  if (!list && !names.length) setDetails(draft, { takesAnyParameters: true });
  else if (tree.type(body) !== "block")
    setDetails(draft, { gives: STATEMENT_EXPRESSION.test(tree.type(body)) && !tree.child(body, "!") ? undefined : "value" });
  else if (draft.returns) setDetails(draft, { gives: "value" });
  else if (tree.type(tree.last(body)) !== "throw_statement" && !tree.text(body).includes("return default"))
    setDetails(draft, { gives: "void" });
  return facts.declared(draft);
}
