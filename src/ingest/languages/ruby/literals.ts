// Lowers Ruby's literals, and arguments, which may end in a hash without braces.
import type { NodeId } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { type Hole, holeAt, textBetween, verbatim } from "../written-values.js";
import { lowerCall } from "./calls.js";
import { lower } from "./expressions.js";
import type { RubyExtractor } from "./extractor.js";
import { blockOfMethod } from "./methods.js";

const OTHER_CLASSES: ReadonlyMap<string, string> = new Map([
  ["integer", "Integer"],
  ["float", "Float"],
  ["range", "Range"],
]);

/** Undefined for a node that is no literal. */
export function lowerLiteral(ruby: RubyExtractor, node: Syntax): NodeId | undefined {
  const { tree, facts } = ruby;
  const type = tree.type(node);
  switch (type) {
    case "string":
    case "delimited_symbol": {
      const opening = tree.firstToken(node);
      const read = /^(?::?'|%q)/.test(tree.text(opening)) ? verbatim : undefined;
      const typed = type === "string" ? facts.builtin("String") : 0;
      return textBetween(ruby, typed, tree.end(opening), tree.end(node) - 1, holesIn(ruby, node), { read });
    }
    // A pattern's value is its source, as for a constraint on a route.
    case "regex":
      return textBetween(
        ruby,
        facts.builtin("Regexp"),
        tree.end(tree.firstToken(node)),
        tree.start(node) + tree.text(node).search(/\W[a-z]*$/),
        holesIn(ruby, node),
        { read: verbatim },
      );
    case "bare_string":
    case "bare_symbol":
      return textBetween(ruby, 0, tree.start(node), tree.end(node), holesIn(ruby, node));
    case "chained_string":
      return facts.joined(0, lowerArguments(ruby, tree.children(node)));
    case "heredoc_beginning":
      return lowerHeredoc(ruby, node);
    case "simple_symbol":
      return facts.constant(facts.builtin("Symbol"), tree.text(node).slice(1));
    case "hash_key_symbol":
      return facts.constant(0, tree.text(node));
    case "true":
    case "false":
      return facts.flag(0, type === "true");
    case "array":
    case "string_array":
      return facts.listed(facts.builtin("Array"), lowerArguments(ruby, tree.children(node)));
    case "symbol_array":
      return facts.listed(0, lowerArguments(ruby, tree.children(node)));
    case "right_assignment_list": {
      const items = lowerArguments(ruby, tree.children(node));
      return facts.listed(facts.tuple(items), items);
    }
    case "hash":
      return facts.record(
        facts.builtin("Hash"),
        tree.children(node).flatMap((entry) => lowerEntry(ruby, entry)),
      );
    default:
      if (!OTHER_CLASSES.has(type)) return undefined;
      for (const child of tree.children(node)) lower(ruby, child);
      return facts.builtin(OTHER_CLASSES.get(type)!);
  }
}

/** A pair whose key is a symbol or a plain string is an argument of that name, and any other pair is a list of its key and value. */
export function lowerArguments(ruby: RubyExtractor, written: readonly Syntax[]): NodeId[] {
  const { tree, facts } = ruby;
  return written.flatMap((argument) => {
    switch (tree.type(argument)) {
      case "heredoc_body":
        return [];
      case "pair": {
        const key = tree.field(argument, "key");
        const name = tree.type(key) === "hash_key_symbol" ? tree.text(key) : ruby.literalAt(key)?.text;
        if (!name) return facts.listed(0, lowerEntry(ruby, argument));
        return facts.argument(lowerPairValue(ruby, argument), name);
      }
      case "splat_argument":
      case "hash_splat_argument":
        return facts.argument(facts.same(0, lower(ruby, tree.first(argument))), "", SPREAD);
      case "block_argument":
        return facts.argument(
          facts.same(0, tree.first(argument) ? lower(ruby, tree.first(argument)) : blockOfMethod(ruby)),
          "",
          "trailing",
        );
      default:
        return lower(ruby, argument);
    }
  });
}

function lowerEntry(ruby: RubyExtractor, entry: Syntax): NodeId[] {
  const { tree, facts } = ruby;
  if (tree.type(entry) !== "pair") return [0, lower(ruby, tree.first(entry))];
  return [lower(ruby, tree.field(entry, "key")) || facts.same(0), lowerPairValue(ruby, entry)];
}

/** `name:` alone passes the variable of that name, or else what that method gives. */
function lowerPairValue(ruby: RubyExtractor, pair: Syntax): NodeId {
  const { tree, locals } = ruby;
  const value = tree.field(pair, "value");
  if (value) return lower(ruby, value);
  const key = tree.field(pair, "key");
  return locals.has(tree.text(key)) ? locals.read(tree.text(key), UNWRITTEN) : lowerCall(ruby, key, 0, key);
}

function holesIn(ruby: RubyExtractor, node: Syntax): Hole[] {
  const { tree } = ruby;
  const lastValue = (part: Syntax): NodeId => tree.children(part).reduce((_, child) => lower(ruby, child), 0);
  return tree.childrenOfType(node, "interpolation").map((part) => holeAt(ruby, part, lastValue(part)));
}

/** Bodies come in the order of their beginnings, somewhere after the line that holds those. */
function lowerHeredoc(ruby: RubyExtractor, beginning: Syntax): NodeId {
  const { tree, facts } = ruby;
  let body = beginning;
  while (body < tree.limit && (tree.type(body) !== "heredoc_body" || ruby.heredocs.has(body))) body++;
  const typed = facts.builtin("String");
  if (body === tree.limit) return typed;
  ruby.heredocs.add(body);
  const end = tree.source.lastIndexOf("\n", tree.end(body) - 1) + 1;
  const read = tree.text(beginning).includes("'") ? verbatim : undefined;
  return textBetween(ruby, typed, tree.start(body), end, holesIn(ruby, body), { read, isBlock: true });
}
