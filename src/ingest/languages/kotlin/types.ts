// Lowers Kotlin's written types. Whether one is nullable makes no difference to what its members are.
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { isCapitalized } from "../jvm/types.js";
import type { KotlinExtractor } from "./extractor.js";

/** The first child that is a type, from `start` on. */
export function typeFrom({ tree }: KotlinExtractor, start: Syntax): Syntax {
  let node = start;
  while (node && !tree.type(node).endsWith("_type")) node = tree.next(node);
  return node;
}

/** The type after a declaration's colon. */
export function typeAfterColon(kotlin: KotlinExtractor, node: Syntax): Syntax {
  return typeFrom(kotlin, kotlin.after(node, ":"));
}

/** The type before a declaration's or a function type's dot. */
export function receiverOf(kotlin: KotlinExtractor, node: Syntax): Syntax {
  const { tree } = kotlin;
  const type = typeFrom(kotlin, tree.first(node));
  return tree.type(tree.nextToken(type)) === "." ? type : 0;
}

export function lowerType(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  switch (tree.type(node)) {
    case "":
      return 0;
    case "identifier":
      return kotlin.nameAt(node, Meaning.type);
    case "user_type": {
      // No value is a Nothing, so it adds nothing to the branches of a condition.
      if (tree.text(node) === "Nothing") return 0;
      let type = 0;
      for (const part of tree.children(node)) {
        if (tree.type(part) === "type_arguments") type = facts.apply(type, lowerTypeArguments(kotlin, part));
        else type = type ? kotlin.memberAt(type, part, Meaning.type) : lowerType(kotlin, part);
        // By convention, a qualifier in lower case is a package, to which there is no edge.
        if (tree.next(part) && tree.type(part) === "identifier" && !isCapitalized(tree.text(part)))
          facts.withRole(type, Role.none);
      }
      return type;
    }
    case "function_type":
      return lowerFunctionType(kotlin, node);
    case "modified_type":
      // The types of a context.
      for (const part of tree.children(tree.child(node, "function_type_parameters"))) lowerType(kotlin, part);
      return lowerType(kotlin, tree.last(node));
    default:
      return lowerType(kotlin, typeFrom(kotlin, tree.first(node)));
  }
}

function lowerFunctionType(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const draft = kotlin.declareAt("lambda", 0, node);
  facts.inside(draft, () => {
    const receiver = receiverOf(kotlin, node);
    if (receiver) kotlin.declareAt("parameter", 0, receiver, { flags: Flag.receiver, type: lowerType(kotlin, receiver) });
    for (const parameter of tree.children(tree.child(node, "function_type_parameters")))
      kotlin.declareAt("parameter", 0, parameter, { type: lowerType(kotlin, parameter) });
    draft.type = lowerType(kotlin, kotlin.after(node, "->"));
  });
  return facts.declared(draft, Meaning.type);
}

export function lowerTypeArguments(kotlin: KotlinExtractor, list: Syntax): NodeId[] {
  return kotlin.tree.children(list).map((argument) => lowerType(kotlin, argument));
}

export function lowerTypeParameters(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree, facts } = kotlin;
  const constraints = tree.children(tree.child(node, "type_constraints"));
  for (const written of tree.children(tree.child(node, "type_parameters"))) {
    const parameter = kotlin.declareAt("type_parameter", tree.child(written, "identifier"), written);
    const own = constraints.filter((constraint) => tree.text(tree.child(constraint, "identifier")) === parameter.name);
    const bounds = [written, ...own].map((holder) => lowerType(kotlin, typeAfterColon(kotlin, holder)));
    parameter.type = facts.intersection(bounds.filter(Boolean));
  }
}

/** A parameter's type as it stands in an id: without packages and type arguments. */
export function erasedName(kotlin: KotlinExtractor, type: Syntax): string {
  const { tree } = kotlin;
  if (!type) return "";
  if (tree.type(type) === "function_type") return "Function";
  if (tree.type(type) === "user_type") return tree.text(tree.childrenOfType(type, "identifier").at(-1) ?? 0);
  return erasedName(kotlin, typeFrom(kotlin, tree.first(type)));
}
