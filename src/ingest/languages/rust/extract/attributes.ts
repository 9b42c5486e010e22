// Reads attributes and doc comments.
import { commentAbove, withoutMarkers } from "../../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { flagsUnder } from "../crates/conditions.js";
import type { Draft } from "../../../facts/builder.js";
import { TEST_ATTRIBUTE } from "../ecosystems.js";
import type { Source } from "./source.js";
import { tokensIn } from "./macro-arguments.js";
import { tokenPath } from "./macros.js";
import { lowerPath } from "./paths.js";
import { lowerString } from "./strings.js";

export interface Attributes {
  /** Bits of Flag. */
  readonly flags: number;
  /** The `attribute` nodes. */
  readonly nodes: readonly Syntax[];
}

export const NO_ATTRIBUTES: Attributes = { flags: 0, nodes: [] };
/** The flags that everything inside an item has too. */
export const INHERITED = Flag.test | Flag.inactive | Flag.conditional;
/** These speak to the compiler alone. Derives are bases. */
const BUILT_IN = /^(?:cfg|cfg_attr|derive|doc|inline|cold|allow|warn|deny|expect|must_use|repr|track_caller)$/;

/** Calls `visit` with each named child that is no attribute, under the conditions of the attributes before it. */
export function forEachAttributed(source: Source, parent: Syntax, visit: (node: Syntax, attributes: Attributes) => void): void {
  const { tree } = source;
  let attributes = NO_ATTRIBUTES;
  for (let node = tree.first(parent); node; node = tree.next(node)) {
    const type = tree.type(node);
    if (type === "attribute_item") {
      const attribute = tree.first(node);
      attributes = { flags: attributes.flags | flagsOf(source, attribute), nodes: [...attributes.nodes, attribute] };
    } else if (type !== "inner_attribute_item" && type !== "visibility_modifier") {
      const own = attributes;
      attributes = NO_ATTRIBUTES;
      if (own.flags & INHERITED) source.under(own.flags & INHERITED, () => visit(node, own));
      else visit(node, own);
    }
  }
}

/** The conditions that a file or a module's body puts on itself with `#![cfg(…)]`. */
export function innerFlags(source: Source, body: Syntax): number {
  const { tree } = source;
  let flags = 0;
  for (let node = tree.first(body); tree.type(node) === "inner_attribute_item"; node = tree.next(node))
    flags |= flagsOf(source, tree.first(node));
  return flags & INHERITED;
}

export function attributeName(source: Source, attribute: Syntax): string {
  const path = source.tree.first(attribute);
  return source.tree.text(source.tree.field(path, "name") || path);
}

export function hasAttribute(source: Source, { nodes }: Attributes, name: string): boolean {
  return nodes.some((attribute) => attributeName(source, attribute) === name);
}

function flagsOf(source: Source, attribute: Syntax): number {
  const name = attributeName(source, attribute);
  switch (name) {
    case "cfg":
      return flagsUnder(source.tree.text(attribute), source.place);
    case "deprecated":
      return Flag.deprecated;
    case "macro_export":
      return Flag.exported;
    default:
      return TEST_ATTRIBUTE.test(name) ? Flag.test : 0;
  }
}

/** Attributes make no references. */
export function lowerAnnotations(source: Source, attributes: readonly Syntax[], annotated: Draft): void {
  const { tree, facts } = source;
  for (const attribute of attributes) {
    if (BUILT_IN.test(attributeName(source, attribute))) continue;
    source.unwritten(() => {
      const value = tree.field(attribute, "value");
      const args = value ? [lowerTokenValue(source, [value])] : lowerTokenArguments(source, tree.field(attribute, "arguments"));
      facts.annotate(annotated, facts.annotation(lowerPath(source, tree.first(attribute), Meaning.macro), args));
    });
  }
}

/** `name = value` is an argument of that name, and so is `name(…)`, whose value is a list. */
function lowerTokenArguments(source: Source, group: Syntax): NodeId[] {
  const { tree, facts } = source;
  const runs: Syntax[][] = [[]];
  for (const token of tokensIn(tree, group)) {
    if (tree.type(token) === ",") runs.push([]);
    else runs.at(-1)!.push(token);
  }
  return runs
    .filter((run) => run.length)
    .map((run) => {
      const second = tree.type(run[1] ?? 0);
      if (second !== "=" && second !== "token_tree") return lowerTokenValue(source, run);
      return facts.argument(lowerTokenValue(source, run.slice(second === "=" ? 2 : 1)), tree.text(run[0]));
    });
}

function lowerTokenValue(source: Source, tokens: readonly Syntax[]): NodeId {
  const { tree, facts } = source;
  const last = tokens.at(-1) ?? 0;
  if (tree.type(last) === "identifier") return tokenPath(source, tokens, tokens.length - 1, Meaning.any);
  if (tokens.length !== 1) return 0;
  if (tree.type(last) === "token_tree") return facts.listed(0, lowerTokenArguments(source, last));
  if (tree.type(last) === "boolean_literal") return facts.flag(0, tree.text(last) === "true");
  return tree.type(last).endsWith("string_literal") ? lowerString(source, last) : 0;
}

export function docOf(source: Source, item: Syntax): string {
  const { tree } = source;
  // `//!` speaks of the module around it.
  if (tree.source.startsWith("//!", tree.start(tree.previousToken(item)))) return "";
  return commentAbove(tree, item, (type) => type === "attribute_item");
}

/** The `//!` comments at the top of a file or a module's body. */
export function innerDoc({ tree }: Source, body: Syntax): string {
  const lines: string[] = [];
  for (let node = tree.firstToken(body); node; node = tree.nextToken(node)) {
    if (tree.isNamed(node) && tree.type(node) !== "inner_attribute_item") break;
    if (tree.type(node).endsWith("comment") && tree.source[tree.start(node) + 2] === "!")
      lines.push(withoutMarkers(tree.text(node)));
  }
  return lines.join("\n").trim();
}
