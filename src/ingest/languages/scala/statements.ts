// Lowers Scala's blocks, lambdas and comprehensions.
import type { Draft } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerOperator } from "../jvm/operators.js";
import { lowerFunction, lowerTypeMember, lowerValue } from "./definitions.js";
import { setDetails } from "./details.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { Custom } from "./marks.js";
import { lowerImport } from "./packages.js";
import { bindPattern, lowerCases } from "./patterns.js";
import { lowerGiven, lowerTemplate } from "./templates.js";
import { lowerType } from "./types.js";

const DEFINITIONS: Readonly<Record<string, (scala: ScalaExtractor, node: Syntax) => void>> = {
  import_declaration: lowerImport,
  export_declaration: lowerImport,
  class_definition: lowerTemplate,
  trait_definition: lowerTemplate,
  object_definition: lowerTemplate,
  enum_definition: lowerTemplate,
  given_definition: lowerGiven,
  function_definition: lowerFunction,
  function_declaration: lowerFunction,
  val_definition: lowerValue,
  val_declaration: lowerValue,
  var_definition: lowerValue,
  var_declaration: lowerValue,
  type_definition: lowerTypeMember,
  extension_definition: lowerExtension,
};

export function lowerStatement(scala: ScalaExtractor, node: Syntax): NodeId {
  const define = DEFINITIONS[scala.tree.type(node)];
  if (!define) return lowerExpression(scala, node);
  define(scala, node);
  return 0;
}

function lowerExtension(scala: ScalaExtractor, extension: Syntax): void {
  const { tree } = scala;
  for (const part of scala.namedFields(extension, "body")) {
    for (const node of /^(?:template_body|block)$/.test(tree.type(part)) ? tree.children(part) : [part])
      if (tree.type(node).startsWith("function_")) lowerFunction(scala, node, extension);
  }
}

/** Lowers `first` and its later siblings in the current scope, and gives the value of the last. */
export function lowerStatements(scala: ScalaExtractor, first: Syntax): NodeId {
  const { tree } = scala;
  let value = 0;
  for (let node = first; node; node = tree.next(node)) {
    // In a block, a lambda's body runs to the end.
    if (tree.type(node) === "lambda_expression" && tree.type(tree.parent(node)) === "block")
      return lowerLambda(scala, node, tree.next(node));
    value = lowerStatement(scala, node);
  }
  return value;
}

/** `body` declares the parameters, and gives the result. */
export function inLambda(scala: ScalaExtractor, node: Syntax, body: (draft: Draft) => NodeId): NodeId {
  const draft = scala.declareAt("lambda", 0, node);
  draft.value = scala.facts.inside(draft, () => body(draft));
  return scala.facts.declared(draft);
}

/** `rest` is the first of any statements that the grammar left outside it. */
export function lowerLambda(scala: ScalaExtractor, node: Syntax, rest: Syntax = 0): NodeId {
  const { tree } = scala;
  const arrow = tree.child(node, "=>") || tree.child(node, "?=>");
  return inLambda(scala, node, () => {
    const head = tree.children(node).filter((part) => part < arrow && tree.type(part) !== "type_parameters");
    for (const parameter of tree.type(head[0] ?? 0) === "bindings" ? tree.children(head[0]) : head.slice(0, 1)) {
      const name = tree.type(parameter) === "binding" ? tree.first(parameter) : parameter;
      const type = lowerType(scala, tree.field(parameter, "type") || (head[1] ?? 0));
      scala.declareAt("parameter", tree.type(name) === "identifier" ? name : 0, parameter, { type });
    }
    const value = lowerStatements(scala, tree.next(arrow));
    return rest ? lowerStatements(scala, rest) : value;
  });
}

/** A block of cases is a function of as many arguments as are wanted of it. */
export function lowerCaseLambda(scala: ScalaExtractor, node: Syntax): NodeId {
  const { facts } = scala;
  return inLambda(scala, node, (draft) => {
    setDetails(draft, { takesAnyArity: true });
    return lowerCases(scala, node, facts.custom(Custom.subject, [facts.declared(facts.declare("parameter", "", draft.start))]));
  });
}

/** A comprehension is the calls of `flatMap`, `map` and `foreach` that the compiler makes of it. */
export function lowerFor(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const steps = tree.children(tree.child(node, "enumerators"));
  const lastGenerator = steps.findLast((step) => tree.child(step, "<-"));
  const lowerFrom = (index: number): NodeId => {
    if (index === steps.length) return lowerExpression(scala, scala.namedFields(node, "body")[0] ?? 0);
    const step = steps[index];
    const arrow = tree.child(step, "<-");
    const source = tree.next(arrow || tree.child(step, "="));
    const value = lowerExpression(scala, source);
    const goOn = (element: NodeId): NodeId => {
      if (source) bindPattern(scala, tree.first(step), element);
      for (const guard of tree.childrenOfType(step, "guard")) lowerExpression(scala, guard);
      return lowerFrom(index + 1);
    };
    if (!arrow) return goOn(value);
    const body = inLambda(scala, step, (draft) => goOn(facts.declared(facts.declare("parameter", "", draft.start))));
    const method = !tree.child(node, "yield") ? "foreach" : step === lastGenerator ? "map" : "flatMap";
    return lowerOperator(facts, value, method, [body], tree.start(arrow));
  };
  return lowerFrom(0);
}
