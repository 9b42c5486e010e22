// Lowers Swift's control flow and patterns. The grammar gives conditions and patterns as flat runs of tokens.
import type { NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lower } from "./expressions.js";
import type { SwiftExtractor } from "./extractor.js";
import { lowerType, typeIn } from "./types.js";

/** A body of one expression returns it. */
export function lowerBody(swift: SwiftExtractor, statements: Syntax): void {
  const values = swift.tree.children(statements).map((statement) => lower(swift, statement));
  if (values.length === 1) addReturn(swift, values[0]);
}

export function addReturn({ facts }: SwiftExtractor, value: NodeId): void {
  const owner = facts.scopeOwner();
  if (owner.type) facts.cast(value, owner.type);
  else facts.addReturn(value);
}

/** The value of a branch that is one expression. */
function lowerBranch(swift: SwiftExtractor, statements: Syntax): NodeId {
  const values = swift.facts.block(() => swift.tree.children(statements).map((statement) => lower(swift, statement)));
  return values.length === 1 ? values[0] : 0;
}

/** `if`, `while` and `guard`. What a guard binds stays in scope after it. */
export function lowerConditional(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  const tokens = swift.tokens(node);
  const open = tokens.findIndex((token) => tree.type(token) === "{" || tree.type(token) === "else");
  const otherwise = tokens.findIndex((token) => tree.type(token) === "else");
  const branches = (part: readonly Syntax[]): NodeId[] =>
    part.map((token) => (tree.type(token) === "statements" ? lowerBranch(swift, token) : lower(swift, token)));
  const values = otherwise < 0 ? [] : branches(tokens.slice(otherwise + 1));
  const conditions = (): void => splitAtCommas(swift, tokens.slice(1, open)).forEach((part) => lowerCondition(swift, part));
  if (tree.type(node) === "guard_statement") conditions();
  else
    facts.block(() => {
      conditions();
      values.push(...branches(tokens.slice(open, otherwise < 0 ? undefined : otherwise)));
    });
  return facts.union(values);
}

function splitAtCommas({ tree }: SwiftExtractor, tokens: readonly Syntax[]): Syntax[][] {
  const parts: Syntax[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    const type = tree.type(token);
    depth += Number(type === "(") - Number(type === ")");
    if (type === "," && !depth) parts.push([]);
    else if (!type.endsWith("comment")) parts.at(-1)!.push(token);
  }
  return parts;
}

function lowerCondition(swift: SwiftExtractor, tokens: readonly Syntax[]): void {
  const { tree } = swift;
  const first = tree.type(tokens[0] ?? 0);
  if (first !== "case" && first !== "value_binding_pattern") return tokens.forEach((token) => lower(swift, token));
  const equals = tokens.findIndex((token) => tree.type(token) === "=");
  // `if let name` unwraps the `name` from further out.
  const value = lower(swift, tokens[equals < 0 ? 1 : equals + 1] ?? 0);
  if (first === "case") return lowerPattern(swift, tokens.slice(1, equals), value, false);
  const annotation = tokens.find((token) => tree.type(token) === "type_annotation") ?? 0;
  if (tree.type(tokens[1] ?? 0) === "(") lowerPattern(swift, tokens.slice(0, equals), value, true);
  else swift.declareLocal(swift.word(tokens[1] ?? 0), value, typeIn(swift, annotation));
}

/** `binds` is true under `let` or `var`, where a name is a new variable. */
export function lowerPattern(swift: SwiftExtractor, all: readonly Syntax[], subject: NodeId, binds: boolean): void {
  const { tree, facts } = swift;
  const isBinding = binds || all.some((token) => tree.type(token) === "value_binding_pattern");
  const tokens = all.filter((token) => !["case", "value_binding_pattern", "?"].includes(tree.type(token)));
  const types = tokens.map((token) => tree.type(token));
  if (types[0] === "is") return void lowerType(swift, tokens[1]);
  if (types.at(-2) === "as") return lowerPattern(swift, tokens.slice(0, -2), lowerType(swift, tokens.at(-1)!), isBinding);
  if (types[0] === "pattern") return lowerPattern(swift, swift.tokens(tokens[0]), subject, isBinding);
  const open = types.indexOf("(");
  const name = tokens[(open < 0 ? tokens.length : open) - 1] ?? 0;
  if (tokens.length === 1) {
    if (isBinding && types[0] === "simple_identifier") swift.declareLocal(swift.word(name), subject);
    else facts.cast(lower(swift, name), subject);
    return;
  }
  const isSome = swift.word(name) === "some";
  const holder = types[0] === "user_type" ? lowerType(swift, tokens[0]) : subject;
  const matched = name && !isSome ? facts.member(facts.staticOf(holder), swift.word(name), tree.start(name)) : 0;
  const items = tokens.filter((_, i) => i > open && types[i] === "pattern");
  items.forEach((item, i) => {
    const part = matched ? facts.custom("payload", [matched], String(i)) : items.length > 1 ? facts.pick(subject, i) : subject;
    lowerPattern(swift, swift.tokens(item), part, isBinding);
  });
}

export function lowerFor(swift: SwiftExtractor, node: Syntax): void {
  const { tree, facts } = swift;
  const written = tree.field(node, "collection");
  const collection = lower(swift, written);
  facts.protocol(tree.child(node, "await") ? "async iterate" : "iterate", collection, tree.start(written));
  const element = facts.unwrap(collection, facts.builtin("Sequence"));
  const item = tree.field(node, "item");
  facts.block(() => {
    const type = typeIn(swift, tree.child(node, "type_annotation"));
    lowerPattern(swift, swift.tokens(item), type || element, !tree.text(item).startsWith("case "));
    lower(swift, tree.child(node, "where_clause"));
    lowerBranch(swift, tree.child(node, "statements"));
  });
}

export function lowerSwitch(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  const subject = lower(swift, tree.field(node, "expr"));
  const lowerPart = (part: Syntax): NodeId => {
    if (tree.type(part) === "statements") return lowerBranch(swift, part);
    if (tree.type(part) === "switch_pattern") lowerPattern(swift, swift.tokens(part), subject, false);
    else lower(swift, part);
    return 0;
  };
  return facts.union(
    tree.childrenOfType(node, "switch_entry").flatMap((entry) => facts.block(() => tree.children(entry).map(lowerPart))),
  );
}

export function lowerCatch(swift: SwiftExtractor, node: Syntax): void {
  const { tree, facts } = swift;
  const pattern = tree.field(node, "error");
  facts.block(() => {
    if (pattern) lowerPattern(swift, [pattern], facts.builtin("Error"), false);
    else swift.declareLocal("error", facts.builtin("Error"));
    lower(swift, tree.child(node, "where_clause"));
    lowerBranch(swift, tree.child(node, "statements"));
  });
}
