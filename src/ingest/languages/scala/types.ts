// Lowers Scala's written types, and the expressions that the grammar takes some of them for.
import { Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { isCapitalized } from "../jvm/types.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";

export function lowerType(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const lowerAll = (nodes: readonly Syntax[]): NodeId[] => nodes.map((part) => lowerType(scala, part));
  switch (tree.type(node)) {
    case "identifier":
    case "type_identifier":
      // No value is a Nothing, so it adds nothing to the branches of a condition.
      return /^(?:Nothing|[_?*])$/.test(tree.text(node)) ? 0 : scala.nameAt(node, Meaning.type);
    case "field_expression":
    case "stable_type_identifier":
      return scala.memberAt(lowerQualifier(scala, tree.first(node)), tree.last(node), Meaning.type);
    case "projected_type":
      return scala.memberAt(lowerType(scala, tree.first(node)), tree.last(node), Meaning.type);
    case "generic_function":
    case "generic_type":
      return facts.apply(lowerType(scala, tree.first(node)), lowerAll(tree.children(tree.last(node))));
    case "singleton_type":
      return tree.text(tree.first(node)) === "this" ? facts.selfType() : lowerExpression(scala, tree.first(node));
    case "tuple_type":
      return tree.next(tree.first(node)) ? facts.tuple(lowerAll(tree.children(node))) : lowerType(scala, tree.first(node));
    case "compound_type":
      return facts.intersection(lowerAll(tree.children(node)).filter(Boolean));
    case "infix_type": {
      const [left, operator, right] = tree.children(node);
      const sides = lowerAll([left, right]);
      if (tree.text(operator) === "|") return facts.union(sides);
      return tree.text(operator) === "&" ? facts.intersection(sides) : facts.apply(scala.nameAt(operator, Meaning.type), sides);
    }
    case "function_type": {
      const draft = scala.declareAt("lambda", 0, node);
      facts.inside(draft, () => {
        for (const parameter of tree.children(tree.field(node, "parameter_types")))
          scala.declareAt("parameter", 0, parameter, { type: lowerType(scala, parameter) });
        draft.type = lowerType(scala, tree.field(node, "return_type"));
      });
      return facts.declared(draft, Meaning.type);
    }
    case "lazy_parameter_type":
    case "repeated_parameter_type":
    case "annotated_type":
      return lowerType(scala, tree.first(node));
    default:
      return 0;
  }
}

/** By convention, a qualifier in lower case is a package, to which there is no edge. */
function lowerQualifier(scala: ScalaExtractor, node: Syntax): NodeId {
  const qualifier = lowerExpression(scala, node);
  const last = scala.tree.text(scala.tree.last(node) || node);
  return isCapitalized(last) ? qualifier : scala.facts.withRole(qualifier, Role.none);
}

/** The types in an `extends` clause, or after `new`. */
export function baseTypesOf(scala: ScalaExtractor, clause: Syntax): Syntax[] {
  const { tree } = scala;
  return tree.children(clause).flatMap((node) => {
    if (tree.type(node) === "compound_type") return baseTypesOf(scala, node);
    return /type(?:_identifier)?$/.test(tree.type(node)) ? [node] : [];
  });
}

export function lowerTypeParameters(scala: ScalaExtractor, node: Syntax): void {
  const { tree } = scala;
  const visit = (list: Syntax): void => {
    let last;
    for (const part of tree.children(list)) {
      const type = tree.type(part);
      if (type.endsWith("variant_type_parameter")) visit(part);
      else if (tree.isField(part, "name")) last = scala.declareAt("type_parameter", part, part);
      else if (type === "upper_bound" && last) last.type = lowerType(scala, tree.first(part));
      else if (type.endsWith("_bound")) lowerType(scala, tree.first(part));
    }
  };
  for (const list of tree.childrenOfType(node, "type_parameters")) visit(list);
}

/** The last name of a type, before any arguments. */
export function typeNameOf(scala: ScalaExtractor, type: Syntax): Syntax {
  const { tree } = scala;
  if (/^(?:stable_type_identifier|projected_type)$/.test(tree.type(type))) return tree.last(type);
  return tree.first(type) ? typeNameOf(scala, tree.first(type)) : type;
}

/** A parameter's type as it stands in an id: without packages and type arguments. */
export function erasedName(scala: ScalaExtractor, type: Syntax): string {
  const kind = scala.tree.type(type);
  if (kind === "function_type") return "Function";
  if (kind === "repeated_parameter_type") return `${erasedName(scala, scala.tree.first(type))}...`;
  return kind === "tuple_type" ? "Tuple" : scala.tree.text(typeNameOf(scala, type));
}
