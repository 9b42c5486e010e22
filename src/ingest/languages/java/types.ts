// Lowers Java's written types.
import { Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import type { JavaExtractor } from "./extractor.js";
import { ARRAY, primitive } from "../jvm/primitives.js";

export function lowerType(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  switch (tree.type(node)) {
    case "type_identifier":
    case "identifier":
      return tree.text(node) === "var" ? 0 : java.nameAt(node, Meaning.type);
    case "scoped_type_identifier":
    case "scoped_identifier": {
      const qualifier = lowerType(java, tree.first(node));
      // By convention, a qualifier in lower case is a package, to which there is no edge.
      if (/(?:^|\.)[a-z]\w*$/.test(tree.text(tree.first(node)))) facts.withRole(qualifier, Role.none);
      return java.memberAt(qualifier, tree.last(node), Meaning.type);
    }
    case "generic_type":
      return facts.apply(lowerType(java, tree.first(node)), lowerTypeArguments(java, tree.last(node)));
    case "array_type":
      return withDimensions(java, lowerType(java, tree.field(node, "element")), tree.field(node, "dimensions"));
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
    case "void_type":
      return facts.builtin(primitive(tree.text(node)));
    case "annotated_type":
    case "wildcard":
      return lowerType(java, tree.last(node));
    default:
      return 0;
  }
}

export function lowerTypeArguments(java: JavaExtractor, list: Syntax): NodeId[] {
  return java.tree.children(list).map((argument) => lowerType(java, argument));
}

export function withDimensions({ tree, facts }: JavaExtractor, element: NodeId, dimensions: Syntax): NodeId {
  return tree.childrenOfType(dimensions, "[").reduce((type) => facts.builtin(ARRAY, [type]), element);
}

export function lowerTypeParameters(java: JavaExtractor, node: Syntax): void {
  const { tree, facts } = java;
  for (const written of tree.children(tree.child(node, "type_parameters"))) {
    const parameter = java.declareAt("type_parameter", tree.child(written, "type_identifier"), written);
    parameter.type = facts.intersection(tree.children(tree.child(written, "type_bound")).map((bound) => lowerType(java, bound)));
  }
}

/** A parameter's type as it stands in an id: without packages, type arguments and annotations. */
export function erasedName({ tree }: JavaExtractor, type: Syntax): string {
  let text = tree.text(type).replace(/@[\w.]+(?:\([^)]*\))?|\s+/g, "");
  while (/<[^<>]*>/.test(text)) text = text.replace(/<[^<>]*>/g, "");
  return text.replace(/^(?:[a-z]\w*\.)+/, "");
}
