// Lowers written types, bounds and generic parameters. `&T` is lowered as `T`, since members are found through references.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { ANY_TYPE } from "../../../facts/keys.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Operator, TUPLE, WHERE_PREFIX } from "../vocabulary.js";
import { lowerExpression } from "./expressions.js";
import { lowerMacro } from "./macros.js";
import { lowerPath } from "./paths.js";
import type { Source } from "./source.js";

export function lowerType(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "type_identifier":
      return tree.text(node) === "_" ? 0 : lowerPath(source, node, Meaning.type);
    case "identifier":
    case "scoped_identifier":
    case "scoped_type_identifier":
    case "generic_type":
      return lowerPath(source, node, Meaning.type);
    case "primitive_type":
      return source.standard(tree.text(node));
    case "reference_type":
    case "higher_ranked_trait_bound":
      return lowerType(source, tree.field(node, "type"));
    case "pointer_type":
      return source.standard("RawPointer", lowerType(source, tree.field(node, "type")));
    case "array_type":
      lowerExpression(source, tree.field(node, "length"));
      return source.standard("Slice", lowerType(source, tree.field(node, "element")));
    case "unit_type":
      return facts.tuple([]);
    case "tuple_type": {
      const elements = tree.children(node).map((element) => lowerType(source, element));
      return elements.length === 1 && !tree.child(node, ",") ? elements[0] : facts.tuple(elements);
    }
    case "abstract_type":
    case "dynamic_type":
      return lowerType(source, tree.field(node, "trait"));
    case "bounded_type":
    case "trait_bounds":
      return facts.intersection(lowerBounds(source, node));
    case "function_type":
      return lowerFunctionType(source, node);
    case "bracketed_type":
      return lowerType(source, tree.first(node));
    case "qualified_type":
      return facts.custom(Operator.qualified, [
        lowerType(source, tree.field(node, "type")),
        lowerType(source, tree.field(node, "alias")),
      ]);
    case "block":
      lowerExpression(source, node);
      return 0;
    case "macro_invocation":
      lowerMacro(source, node);
      return 0;
    default:
      return 0;
  }
}

export function lowerBounds(source: Source, node: Syntax): NodeId[] {
  return source.tree
    .children(node)
    .map((bound) => lowerType(source, bound))
    .filter(Boolean);
}

function lowerFunctionType(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const lambda = source.declareAt("lambda", 0, node);
  facts.inside(lambda, () => {
    for (const parameter of tree.children(tree.field(node, "parameters"))) {
      const type = lowerType(source, tree.type(parameter) === "parameter" ? tree.field(parameter, "type") : parameter);
      facts.declare("parameter", "", tree.start(parameter), { type });
    }
    const result = lowerType(source, tree.field(node, "return_type")) || facts.tuple([]);
    lambda.type = tree.text(tree.field(node, "trait")).startsWith("AsyncFn") ? futureOf(source, result) : result;
  });
  return facts.declared(lambda, Meaning.type);
}

export function futureOf(source: Source, output: NodeId): NodeId {
  return source.standard("Future", source.facts.custom(Operator.binding, [output], "Output"));
}

export function withTypeArguments(source: Source, generic: NodeId, list: Syntax): NodeId {
  return source.facts.apply(generic, lowerTypeArguments(source, list));
}

export function lowerTypeArguments(source: Source, list: Syntax): NodeId[] {
  const { tree, facts } = source;
  const args: NodeId[] = [];
  for (let node = tree.first(list); node; node = tree.next(node)) {
    if (tree.type(node) === "lifetime") continue;
    if (tree.type(node) === "type_binding") {
      args.push(
        facts.custom(Operator.binding, [lowerType(source, tree.field(node, "type"))], tree.text(tree.field(node, "name"))),
      );
    } else if (tree.type(tree.next(node)) === "trait_bounds") {
      args.push(facts.custom(Operator.bound, [lowerType(source, tree.next(node))], tree.text(node)));
      node = tree.next(node);
    } else args.push(lowerType(source, node));
  }
  return args;
}

/** Declares an item's type parameters in the current scope, with their bounds from both `<…>` and `where`. */
export function lowerGenerics(source: Source, item: Syntax): void {
  const { tree, facts } = source;
  const list = tree.field(item, "type_parameters");
  const clause = tree.child(item, "where_clause");
  if (!list && !clause) return;
  const bounds = new Map<string, { readonly draft: Draft; readonly nodes: NodeId[] }>();
  for (const node of tree.children(list)) {
    const isConstant = tree.type(node) === "const_parameter";
    if (!isConstant && tree.type(node) !== "type_parameter") continue;
    const draft = source.declareAt("type_parameter", tree.field(node, "name"), node, {
      meaning: isConstant ? Meaning.type | Meaning.value : Meaning.type,
      value: lowerType(source, tree.field(node, "default_type")),
    });
    bounds.set(draft.name, { draft, nodes: lowerBounds(source, tree.field(node, "bounds")) });
  }
  for (const predicate of tree.children(clause)) {
    const written = tree.field(predicate, "left");
    const left = tree.type(written) === "higher_ranked_trait_bound" ? tree.field(written, "type") : written;
    const nodes = lowerBounds(source, tree.field(predicate, "bounds"));
    lowerType(source, left);
    const isProjection = tree.type(left) === "scoped_type_identifier";
    const subject = isProjection ? tree.field(left, "path") : left;
    const qualified = tree.type(subject) === "bracketed_type" ? tree.field(tree.first(subject), "type") : subject;
    if (!tree.type(qualified).endsWith("identifier")) continue;
    const name = tree.text(qualified);
    if (!bounds.has(name)) {
      const draft = facts.declare("type", WHERE_PREFIX + name, tree.start(left), { flags: Flag.unlisted });
      bounds.set(name, { draft, nodes: [] });
    }
    const added = isProjection
      ? [facts.custom(Operator.bound, [facts.intersection(nodes)], tree.text(tree.field(left, "name")))]
      : nodes;
    bounds.get(name)!.nodes.push(...added);
  }
  for (const { draft, nodes } of bounds.values()) draft.type = facts.intersection(nodes);
}

/** The name under which impls for a written type are filed. `generics` are the impl's own parameters. */
export function filedName(source: Source, node: Syntax, generics: Syntax): string {
  const { tree } = source;
  switch (tree.type(node)) {
    case "reference_type":
    case "generic_type":
      return filedName(source, tree.field(node, "type"), generics);
    case "dynamic_type":
      return filedName(source, tree.field(node, "trait"), generics);
    case "bounded_type":
      return filedName(source, tree.first(node), generics);
    case "scoped_type_identifier":
      return source.nameOf(tree.field(node, "name"));
    case "array_type":
      return "Slice";
    case "pointer_type":
      return "RawPointer";
    case "tuple_type":
    case "unit_type":
      return TUPLE;
    case "function_type":
      return "fn";
    default: {
      const name = source.nameOf(node);
      const isParameter = tree.children(generics).some((parameter) => tree.text(tree.field(parameter, "name")) === name);
      return isParameter ? ANY_TYPE : (source.realNames.get(name) ?? name);
    }
  }
}
