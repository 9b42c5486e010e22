// Lowers patterns: each name that one binds becomes a variable with the type of its part of the subject.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { isCapitalized, Operator } from "../vocabulary.js";
import { lowerMacro } from "./macros.js";
import { lowerPath } from "./paths.js";
import type { Source } from "./source.js";

export function lowerPattern(source: Source, node: Syntax, subject: NodeId): void {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "identifier":
      if (isCapitalized(tree.text(node))) source.nameAt(node);
      else declareVariable(source, node, subject);
      return;
    case "scoped_identifier":
      lowerPath(source, node, Meaning.value);
      return;
    case "tuple_pattern": {
      const elements = elementsOf(source, node);
      if (elements.length === 1 && !tree.child(node, ",")) return lowerPattern(source, elements[0], subject);
      return lowerPositions(source, elements, (index) => facts.pick(subject, index));
    }
    case "tuple_struct_pattern": {
      const path = tree.field(node, "type");
      const holder = lowerFieldHolder(source, lowerPath(source, path, Meaning.value), subject);
      const elements = elementsOf(source, node).filter((element) => element !== path);
      return lowerPositions(source, elements, (index) => facts.member(holder, String(index), UNWRITTEN));
    }
    case "struct_pattern": {
      const holder = lowerFieldHolder(source, lowerPath(source, tree.field(node, "type"), Meaning.type), subject);
      for (const field of tree.childrenOfType(node, "field_pattern")) {
        const name = tree.field(field, "name");
        const pattern = tree.field(field, "pattern");
        const value = source.memberAt(holder, name);
        if (pattern) lowerPattern(source, pattern, value);
        else declareVariable(source, name, value);
      }
      return;
    }
    case "slice_pattern": {
      const element = facts.custom(Operator.index, [subject, source.standard("usize")]);
      for (const part of tree.children(node)) lowerPattern(source, part, tree.text(part).endsWith("..") ? subject : element);
      return;
    }
    case "macro_invocation":
      lowerMacro(source, node);
      return;
    default:
      for (let part = tree.first(node); part; part = tree.next(part)) lowerPattern(source, part, subject);
  }
}

/** The struct or variant that a path names, as the receiver of its fields. The cast says that it was written out. */
export function lowerFieldHolder({ facts }: Source, path: NodeId, subject: NodeId): NodeId {
  return facts.cast(0, facts.custom(Operator.shape, [path, subject]));
}

export function declareVariable(source: Source, name: Syntax, value: NodeId): Draft {
  source.openVariables.delete(source.nameOf(name));
  return source.declareAt("variable", name, name, { value, flags: Flag.sequential | Flag.unlisted });
}

/** `_` is no named node, but it takes a position. */
function elementsOf({ tree }: Source, node: Syntax): Syntax[] {
  const elements: Syntax[] = [];
  for (let child = tree.firstToken(node); child; child = tree.nextToken(child)) {
    if (tree.isNamed(child) || tree.type(child) === "_") elements.push(child);
  }
  return elements;
}

function lowerPositions(source: Source, elements: readonly Syntax[], valueAt: (index: number) => NodeId): void {
  // Positions after a `..` count from an end that is not known here.
  let isCounted = true;
  elements.forEach((element, index) => {
    if (source.tree.type(element) === "remaining_field_pattern") isCounted = false;
    else if (source.tree.isNamed(element)) lowerPattern(source, element, isCounted ? valueAt(index) : 0);
  });
}
