// Lowers string literals, with what they interpolate.
import type { NodeId } from "../../facts/facts.js";
import { unescaped } from "../../facts/forms.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerExpression } from "./expressions.js";
import type { PythonExtractor } from "./extractor.js";

/** A field, a look-up or a dotted path. */
const NAME = /^[-+=^@$]?[A-Za-z_][\w.:]{0,150}$/;

type Part = string | NodeId;

export function lowerString(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const type = facts.builtin("str");
  const strings = tree.type(node) === "string" ? [node] : tree.childrenOfType(node, "string");
  const parts: Part[] = [];
  for (const string of strings) addParts(python, string, parts);
  // A string that stands alone is a docstring.
  if (tree.type(tree.parent(node)) === "expression_statement") return type;
  for (const string of strings) {
    const inner = parts.length > 1 ? tree.childrenOfType(string, "interpolation") : undefined;
    const holes = inner?.map((hole) => ({ start: tree.start(hole), end: tree.end(hole) }));
    facts.noteText(tree.end(tree.firstToken(string)), tree.start(tree.last(string)), holes);
  }
  if (parts.every((part) => typeof part === "string")) {
    const value = parts.length === 1 ? parts[0] : parts.join("");
    return python.placesNames && NAME.test(value)
      ? facts.placedConstant(type, value, tree.start(node) + 1)
      : facts.constant(type, value);
  }
  return facts.joined(
    type,
    parts.map((part) => (typeof part === "string" ? facts.constant(type, part) : part)),
  );
}

function addParts(python: PythonExtractor, string: Syntax, parts: Part[]): void {
  const { tree } = python;
  const opening = tree.text(tree.firstToken(string));
  const prefix = opening.length > 1 ? opening.toLowerCase() : "";
  for (let part = tree.first(string); part; part = tree.next(part)) {
    if (tree.type(part) === "interpolation") parts.push(lowerInterpolation(python, part));
    if (tree.type(part) !== "string_content") continue;
    const content = prefix.includes("f") ? tree.text(part).replace(/([{}])\1/g, "$1") : tree.text(part);
    parts.push(prefix.includes("r") ? content : unescaped(content));
  }
}

/** A format may interpolate too, as in `{price:{width}}`. */
function lowerInterpolation(python: PythonExtractor, node: Syntax): NodeId {
  const { tree } = python;
  const value = lowerExpression(python, tree.field(node, "expression"));
  for (const inner of tree.children(tree.child(node, "format_specifier"))) lowerInterpolation(python, inner);
  return value;
}
