// Lowers C#'s written types, type parameters and parameters.
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { ARRAY, KEYWORD_TYPES, POINTER, TUPLE, TYPE_MEANING, VALUE_MEANING } from "../vocabulary.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerAttributes, modifiersOf } from "./modifiers.js";

/** 0 for `var` and `dynamic`. With Meaning.value, a name that may also be a constant or a value. */
export function lowerType(cs: CSharpExtractor, node: Syntax, meaning: number = Meaning.type): NodeId {
  const { tree, facts } = cs;
  const inner = (): NodeId => lowerType(cs, tree.field(node, "type"));
  switch (tree.type(node)) {
    case "identifier":
      return tree.text(node) === "var"
        ? 0
        : tree.text(node) === "dynamic"
          ? facts.custom("dynamic", [])
          : cs.nameAt(node, meaning);
    case "generic_name":
      return lowerSimpleName(cs, undefined, node, meaning);
    case "qualified_name":
      return lowerSimpleName(cs, lowerType(cs, tree.field(node, "qualifier"), meaning), tree.field(node, "name"), meaning);
    case "alias_qualified_name": {
      const alias = tree.field(node, "alias");
      const outer = tree.text(alias) === "global" ? facts.namespace("") : cs.nameAt(alias, Meaning.type);
      return lowerSimpleName(cs, outer, tree.field(node, "name"), meaning);
    }
    case "predefined_type":
      return facts.builtin(KEYWORD_TYPES.get(tree.text(node)) ?? "");
    case "array_type":
      for (const size of tree.children(tree.field(node, "rank"))) lowerExpression(cs, size);
      return facts.builtin(ARRAY, [inner()]);
    case "nullable_type":
      return facts.custom("nullable", [inner()]);
    case "pointer_type":
      return facts.builtin(POINTER, [inner()]);
    case "ref_type":
    case "scoped_type":
      return inner();
    case "tuple_type":
      return tupleOf(
        cs,
        node,
        tree.children(node).map((element) => [tree.field(element, "name"), lowerType(cs, tree.field(element, "type"))]),
      );
    default:
      return 0;
  }
}

/** `Name` or `Name<T>`, alone or as a member of `receiver`. */
export function lowerSimpleName(cs: CSharpExtractor, receiver: NodeId | undefined, node: Syntax, meaning: number): NodeId {
  const isGeneric = cs.tree.type(node) === "generic_name";
  const name = isGeneric ? cs.tree.first(node) : node;
  const named = receiver === undefined ? cs.nameAt(name, meaning) : cs.memberAt(receiver, name, meaning);
  return isGeneric ? cs.facts.apply(named, lowerTypeArguments(cs, node)) : named;
}

export function lowerTypeArguments(cs: CSharpExtractor, generic: Syntax): NodeId[] {
  const list = cs.tree.child(generic, "type_argument_list");
  const written = cs.tree.children(list);
  // `Dictionary<,>` leaves its arguments out.
  return written.length ? written.map((type) => lowerType(cs, type)) : [0, ...cs.tree.childrenOfType(list, ",").map(() => 0)];
}

/** The last identifier of a name or of a member access. */
export function simpleNameOf({ tree }: CSharpExtractor, node: Syntax): Syntax {
  const last = tree.field(node, "name") || node;
  return tree.type(last) === "generic_name" ? tree.first(last) : last;
}

/** A tuple with named elements is an anonymous type that derives from the plain tuple. */
export function tupleOf(cs: CSharpExtractor, node: Syntax, elements: readonly (readonly [name: Syntax, type: NodeId])[]): NodeId {
  const plain = cs.facts.builtin(
    TUPLE,
    elements.map(([, type]) => type),
  );
  return elements.some(([name]) => name) ? anonymousType(cs, node, elements, [plain]) : plain;
}

export function anonymousType(
  cs: CSharpExtractor,
  node: Syntax,
  members: readonly (readonly [name: Syntax, type: NodeId])[],
  bases: readonly NodeId[] = [],
): NodeId {
  const draft = cs.declareAt("object", 0, node);
  draft.bases = bases;
  cs.facts.inside(draft, () => {
    for (const [name, type] of members)
      if (name) cs.declareAt("field", name, name, { type, flags: Flag.unlisted, meaning: VALUE_MEANING });
  });
  return cs.facts.declared(draft);
}

/** Declares the type parameters of `node` with their constraints, and returns them as they stand in an id: `<K,V>`. */
export function lowerTypeParameters(cs: CSharpExtractor, node: Syntax): string {
  const { tree, facts } = cs;
  const parameters = tree.children(tree.child(node, "type_parameter_list")).map((written) =>
    setDetails(cs.declareAt("type_parameter", tree.field(written, "name"), written, { meaning: TYPE_MEANING }), {
      variance: tree.child(written, "in") ? "in" : tree.child(written, "out") ? "out" : undefined,
    }),
  );
  if (!parameters.length) return "";
  for (const clause of tree.childrenOfType(node, "type_parameter_constraints_clause")) {
    const [name, ...constraints] = tree.children(clause);
    const parameter = parameters.find((other) => other.name === cs.nameOf(name));
    if (!parameter) continue;
    const bounds = constraints.flatMap((constraint) => {
      const text = tree.text(constraint);
      if (text === "struct" || text === "unmanaged") setDetails(parameter, { isValueTypeOnly: true });
      else if (/^class\b/.test(text)) setDetails(parameter, { isReferenceTypeOnly: true });
      else if (text !== "notnull" && text !== "default") return lowerType(cs, tree.field(constraint, "type")) || [];
      return [];
    });
    parameter.type = facts.intersection(bounds);
  }
  return `<${parameters.map(({ name }) => name).join(",")}>`;
}

export interface Parameter {
  readonly name: Syntax;
  readonly whole: Syntax;
  /** As written, so for `params` that of the whole collection. */
  readonly type: NodeId;
  readonly flags: number;
  /** `ref`, `out`, `in` or "". */
  readonly mode: string;
  /** As it stands in an id. */
  readonly label: string;
  /** Its default, without a type. */
  readonly value: NodeId;
  readonly annotations: readonly NodeId[];
}

/** Lowers the types, attributes and defaults of a parameter list. */
export function readParameters(cs: CSharpExtractor, list: Syntax): Parameter[] {
  const { tree } = cs;
  return tree.children(list).flatMap((node) => {
    // The grammar spreads a `params` parameter over the list itself.
    if (tree.isField(node, "name")) return readParameter(cs, list, Flag.rest);
    if (tree.type(node) === "attribute_list") lowerAttributes(cs, node);
    return tree.type(node) === "parameter" ? readParameter(cs, node) : [];
  });
}

export function readParameter(cs: CSharpExtractor, node: Syntax, flags: number = 0): Parameter {
  const { tree, facts } = cs;
  const written = tree.field(node, "type");
  const type = lowerType(cs, written);
  const name = tree.field(node, "name");
  const words = modifiersOf(cs, node);
  const isByReference = words.includes("ref") || /^(?:scoped\s+)?ref\s/.test(tree.text(written));
  const mode = words.includes("readonly")
    ? "in"
    : isByReference
      ? "ref"
      : (words.find((word) => word === "out" || word === "in") ?? "");
  const hasDefault = tree.child(node, "=") !== 0;
  const initial = hasDefault ? facts.cast(lowerExpression(cs, tree.last(node)), type) : 0;
  const annotated = { annotations: [] };
  if (!(flags & Flag.rest))
    for (const attributes of tree.childrenOfType(node, "attribute_list")) lowerAttributes(cs, attributes, annotated);
  return {
    value: initial && facts.same(0, initial),
    annotations: annotated.annotations,
    name,
    whole: flags & Flag.rest ? name : node,
    type,
    flags: flags | (hasDefault ? Flag.optional : 0) | (words.includes("this") ? Flag.receiver : 0),
    mode,
    label: (mode && `${mode} `) + typeLabel(cs, written),
  };
}

/** Declares the parameters, and returns them as they stand in an id. */
export function declareParameters(cs: CSharpExtractor, parameters: readonly Parameter[]): string {
  for (const { name, whole, type, flags, mode, value, annotations } of parameters) {
    // A `params` parameter's type is that of one argument, and its value has the type of them all.
    const types = flags & Flag.rest ? { type: cs.facts.custom("element", [type]), value: type } : { type, value };
    setDetails(cs.declareAt("parameter", name, whole, { ...types, flags, meaning: VALUE_MEANING }), { mode }).annotations =
      annotations;
  }
  return `(${parameters.map(({ label }) => label).join(",")})`;
}

/** A type without its namespaces, spaces and the names of tuple elements. */
export function typeLabel({ tree }: CSharpExtractor, type: Syntax): string {
  const text = tree.text(type);
  return /^\w*$/.test(text)
    ? text
    : text.replace(/^(?:(?:scoped|ref|readonly)\s+)+|(?<=[\w>?\])])\s+@?\w+(?=\s*[,)])|\w+(?:\.|::)|[\s@]+/g, "");
}
