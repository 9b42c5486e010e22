// Lowers Swift's written types. An optional is lowered as what it wraps, and `some P` and `any P` as P.
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { type SwiftExtractor, WHERE } from "./extractor.js";

export function isType(type: string): boolean {
  return type.endsWith("_type") || type === "metatype";
}

/** The first type among a node's children. */
export function typeIn(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree } = swift;
  return lowerType(swift, tree.children(node).find((child) => isType(tree.type(child))) ?? 0);
}

export function lowerType(swift: SwiftExtractor, node: Syntax): NodeId {
  if (!node) return 0;
  const { tree, facts } = swift;
  const inner = (): NodeId[] => tree.children(node).map((child) => lowerType(swift, child));
  switch (tree.type(node)) {
    case "user_type":
      return lowerPath(swift, node);
    case "array_type":
      return facts.builtin("Array", inner().slice(-1));
    case "dictionary_type":
      return facts.builtin("Dictionary", inner());
    case "protocol_composition_type":
      return facts.intersection(inner());
    case "tuple_type": {
      const items = inner();
      return items.length === 1 ? items[0] : facts.tuple(items);
    }
    case "metatype":
      return facts.staticOf(typeIn(swift, node));
    case "function_type": {
      const draft = swift.declareAt("lambda", 0, node);
      facts.inside(draft, () => {
        const list = tree.field(node, "params");
        for (const item of tree.type(list) === "tuple_type" ? tree.children(list) : [list])
          facts.declare("parameter", "", 0, { type: lowerType(swift, item) });
        draft.type = lowerType(swift, tree.last(node));
      });
      return facts.declared(draft, Meaning.type);
    }
    case "suppressed_constraint":
      return 0;
    default:
      return typeIn(swift, node);
  }
}

function lowerPath(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  let type = 0;
  for (const part of tree.children(node)) {
    if (tree.type(part) === "type_arguments") {
      const args = tree
        .children(part)
        .flatMap((argument) =>
          isType(tree.type(argument)) || tree.type(argument) === "integer_literal" ? [lowerType(swift, argument)] : [],
        );
      type = facts.apply(type, args);
      continue;
    }
    const name = swift.word(part);
    if (name === "Void") return facts.tuple([]);
    if (!type) type = name === "Self" ? facts.custom("Self", [facts.selfType()]) : swift.selectedName(part, Meaning.type);
    else type = name === "Type" ? facts.staticOf(type) : facts.member(type, name, tree.start(part), Meaning.type);
  }
  return type;
}

/** Declares a declaration's type parameters and what its `where` clause says. */
export function lowerGenerics(swift: SwiftExtractor, node: Syntax): void {
  const { tree, facts } = swift;
  const own = tree
    .childrenOfType(tree.child(node, "type_parameters"), "type_parameter")
    .map((parameter) => swift.declareAt("type_parameter", tree.first(parameter), parameter, { type: typeIn(swift, parameter) }));
  for (const constraint of tree.childrenOfType(tree.child(node, "type_constraints"), "type_constraint")) {
    const name = tree.text(tree.field(tree.first(constraint), "constrained_type"));
    const type = lowerType(swift, tree.last(tree.first(constraint)));
    const isSameType = tree.type(tree.first(constraint)) === "equality_constraint";
    const parameter = own.find((draft) => draft.name === name);
    if (parameter) parameter.type = facts.intersection([parameter.type, type].filter(Boolean));
    else setDetails(facts.declare("variable", WHERE + name, 0, { type, flags: Flag.unlisted }), { isSameType });
  }
}
