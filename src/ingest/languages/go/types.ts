// Lowers Go's written types. Pointers are dropped, since a pointer has the members of what it points to.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerExpression } from "./expressions.js";
import type { GoExtractor } from "./extractor.js";

const PREDECLARED = /^(?:u?int(?:8|16|32|64|ptr)?|float(?:32|64)|complex(?:64|128)|string|bool|byte|rune|error|any|comparable)$/;

export function lowerType(go: GoExtractor, node: Syntax): NodeId {
  const { tree, facts } = go;
  const inner = (field: string): NodeId => lowerType(go, tree.field(node, field));
  switch (tree.type(node)) {
    case "":
      return 0;
    case "type_identifier":
    case "identifier":
      return isPredeclaredType(tree.text(node)) ? facts.builtin(tree.text(node)) : go.nameAt(node, Meaning.type);
    case "qualified_type":
    case "selector_expression":
      return go.memberAt(go.nameAt(tree.first(node)), tree.last(node), Meaning.type);
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
      return lowerType(go, tree.first(node));
    case "type_elem":
    case "type_constraint":
      return facts.union(tree.children(node).map((option) => lowerType(go, option)));
    case "generic_type":
      return facts.apply(inner("type"), lowerTypeArguments(go, node));
    case "array_type":
    case "slice_type":
    case "implicit_length_array_type":
      lowerExpression(go, tree.field(node, "length"));
      return facts.builtin("_slice", [inner("element")]);
    case "map_type":
      return facts.builtin("_map", [inner("key"), inner("value")]);
    case "channel_type":
      return facts.builtin("_channel", [inner("value")]);
    case "function_type": {
      const draft = go.declareAt("lambda", 0, node);
      facts.inside(draft, () => lowerSignature(go, node, draft));
      return facts.declared(draft, Meaning.type);
    }
    case "interface_type":
    case "struct_type": {
      if (tree.type(node) === "interface_type" && !tree.first(node)) return facts.builtin("any");
      const draft = go.declareAt("object", 0, node);
      facts.inside(draft, () => lowerMembers(go, node, draft));
      return facts.declared(draft, Meaning.type);
    }
    default:
      return facts.instanceOf(lowerExpression(go, node));
  }
}

export function isPredeclaredType(name: string): boolean {
  return PREDECLARED.test(name);
}

export function lowerTypeArguments(go: GoExtractor, node: Syntax): NodeId[] {
  return go.tree.children(go.tree.field(node, "type_arguments")).map((argument) => lowerType(go, argument));
}

export function lowerTypeParameters(go: GoExtractor, node: Syntax): void {
  const { tree } = go;
  for (const group of tree.children(tree.field(node, "type_parameters"))) {
    const constraint = tree.field(group, "type");
    const type = tree.text(constraint) === "any" || tree.text(constraint) === "comparable" ? 0 : lowerType(go, constraint);
    for (const name of namesOf(go, group))
      go.declareAt("type_parameter", name, group, { type, meaning: Meaning.value | Meaning.type });
  }
}

/** Declares the parameters and named results of the function that is open. */
export function lowerSignature(go: GoExtractor, node: Syntax, draft: Draft): void {
  const { tree, facts } = go;
  const result = tree.field(node, "result");
  // The types come first, since in `url *url.URL` the parameter does not hide the package.
  const lowerGroups = (list: Syntax): { group: Syntax; name: Syntax; type: NodeId }[] =>
    tree.children(list).flatMap((group) => {
      const type = lowerType(go, tree.field(group, "type"));
      const names = namesOf(go, group);
      return (names.length ? names : [0]).map((name) => ({ group, name, type }));
    });
  const parameters = lowerGroups(tree.field(node, "parameters"));
  const results = tree.type(result) === "parameter_list" ? lowerGroups(result) : [];
  draft.type =
    results.length > 1
      ? facts.tuple(results.map(({ type }) => type))
      : (results[0]?.type ?? (tree.type(result) === "parameter_list" ? 0 : lowerType(go, result)));
  for (const { group, name, type } of parameters) {
    go.declareAt("parameter", name, group, {
      type,
      flags: Flag.sequential | (tree.type(group) === "variadic_parameter_declaration" ? Flag.rest : 0),
    });
  }
  for (const { group, name, type } of results) if (name) go.declareAt("variable", name, group, { type, flags: Flag.sequential });
}

/** The fields of a struct, or the methods of an interface. What is embedded is a base. */
export function lowerMembers(go: GoExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = go;
  for (const member of tree.children(tree.type(node) === "struct_type" ? tree.first(node) : node)) {
    const declare = (kind: "field" | "method", name: Syntax, flags: number = 0): Draft =>
      go.declareAt(kind, name, member, {
        flags: go.flagsOf(name) | flags,
        signature: tree.text(member).split("\n", 1)[0],
        doc: commentAbove(tree, member),
      });
    const written = tree.field(member, "type");
    const names = namesOf(go, member);
    if (tree.type(member) === "method_elem") {
      const method = declare("method", names[0] ?? 0, Flag.abstract);
      facts.inside(method, () => lowerSignature(go, member, method));
    } else if (names.length) {
      // The columns of a table of test cases are of no interest on their own.
      const isPlain =
        owner.kind === "object" && facts.scopeAt(owner.scope).kind !== "type" && tree.type(written) !== "function_type";
      const fields = names.map((name) => declare("field", name, isPlain ? Flag.unlisted : 0));
      const type = facts.owning(fields[0], () => lowerType(go, written));
      for (const field of fields) field.type = type;
    } else {
      const type = lowerType(go, written || member);
      facts.addBase(owner, type);
      const named = tree.field(written, "type") || written;
      if (written) declare("field", tree.field(named, "name") || named, Flag.embedded).type = type;
    }
  }
}

function namesOf({ tree }: GoExtractor, group: Syntax): Syntax[] {
  return tree.fields(group, "name").filter((name) => tree.isNamed(name));
}
