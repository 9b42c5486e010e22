// Notes the places where Rust runs a trait's method by itself. Each protocol has the name of its trait.
import type { NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { OPERATOR_TRAITS } from "../vocabulary.js";
import type { Source } from "./source.js";

const FORMATTING = /^(?:format|format_args|e?print(?:ln)?|write(?:ln)?|panic|unreachable|todo|unimplemented)$/;
const PLACEHOLDER = /\{\{|\{(\w*)(?::([^{}]*))?\}/g;

export function noteTrait(source: Source, trait: string, subject: NodeId, at: Syntax, other: NodeId = 0): void {
  const offset = source.offsetOf(at);
  if (offset !== UNWRITTEN) source.facts.protocol(trait, subject, offset, other);
}

/** A binary expression or a compound assignment. */
export function noteOperator(source: Source, node: Syntax, left: NodeId, right: NodeId): void {
  const token = source.tree.field(node, "operator");
  const sign = source.tree.type(token);
  const assigning = sign.endsWith("=") && OPERATOR_TRAITS.get(sign.slice(0, -1));
  const comparing = /^[=!]=$/.test(sign) ? "PartialEq" : /^[<>]=?$/.test(sign) && "PartialOrd";
  const trait = OPERATOR_TRAITS.get(sign) ?? (assigning ? `${assigning}Assign` : comparing);
  if (trait) noteTrait(source, trait, left, token, right);
}

export function noteIndex(source: Source, node: Syntax, [holder, key = 0]: readonly NodeId[]): void {
  const { tree } = source;
  const whole = tree.parent(node);
  const isWritten =
    (tree.type(whole).includes("assignment") && tree.isField(node, "left")) || tree.child(whole, "mutable_specifier");
  noteTrait(
    source,
    isWritten && tree.type(whole) !== "let_declaration" ? "IndexMut" : "Index",
    holder,
    tree.child(node, "["),
    key,
  );
}

/** `values` are those of the macro's arguments. */
export function noteFormat(source: Source, macro: string, argumentsOf: () => readonly Syntax[], values: readonly NodeId[]): void {
  if (!FORMATTING.test(macro)) return;
  const { tree, facts } = source;
  const written = argumentsOf();
  const first = macro.startsWith("write") ? 1 : 0;
  const template = written[first] ?? 0;
  if (!tree.type(template).endsWith("string_literal")) return;
  // A named argument hides a variable, and `.*` takes an argument of its own.
  if (written.some((node) => tree.type(node) === "assignment_expression") || tree.text(template).includes(".*")) return;
  let next = 0;
  for (const [whole, name, style = ""] of tree.text(template).matchAll(PLACEHOLDER)) {
    if (whole === "{{") continue;
    const position = /^\d*$/.test(name) ? first + 1 + (name ? Number(name) : next++) : -1;
    const value = position < 0 ? facts.name(name, UNWRITTEN) : (values[position] ?? 0);
    if (!/[a-zA-Z]$/.test(style))
      noteTrait(source, style.endsWith("?") ? "Debug" : "Display", value, written[position] ?? template);
  }
}
