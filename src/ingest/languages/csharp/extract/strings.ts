// Lowers string literals, with what they interpolate.
import type { NodeId } from "../../../facts/facts.js";
import { unescaped } from "../../../facts/forms.js";
import type { Syntax } from "../../../syntax/tree.js";
import { holeAt, textBetween } from "../../written-values.js";
import { Literal, STRING } from "../vocabulary.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";

const OPENING = /([$@]*)("{3,}|")/y;

export function lowerString(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  if (tree.source[tree.end(node) - 1] === "8") return facts.builtin("System.ReadOnlySpan", [facts.builtin("System.Byte")]);
  OPENING.lastIndex = tree.start(node);
  const [, prefix = "", quotes = '"'] = OPENING.exec(tree.source) ?? [];
  const isVerbatim = prefix.includes("@");
  const isRaw = quotes.length > 1 && !isVerbatim;
  const isInterpolated = tree.type(node) === "interpolated_string_expression";
  const holes = tree.childrenOfType(node, "interpolation").map((hole) => {
    const parts = tree.children(hole).filter((part) => tree.type(part) !== "interpolation_brace");
    return holeAt(cs, hole, parts.map((part) => lowerExpression(cs, part))[0] ?? 0);
  });
  const read = (written: string): string => {
    if (isRaw) return written;
    const plain = isInterpolated ? written.replace(/([{}])\1/g, "$1") : written;
    return isVerbatim ? plain.replaceAll('""', '"') : unescaped(plain);
  };
  const width = isRaw ? quotes.length : 1;
  const start = tree.start(node) + prefix.length + width;
  const isBlock = isRaw && tree.text(node).includes("\n");
  const end = isBlock ? tree.source.lastIndexOf("\n", tree.end(node) - 1) : tree.end(node) - width;
  const typed = facts.builtin(STRING, [], isInterpolated ? Literal.interpolated : "");
  const value = textBetween(cs, typed, start, end, holes, { read, isBlock });
  if (!isInterpolated) cs.texts.add(value);
  return value;
}
