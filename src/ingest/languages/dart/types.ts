// Lowers Dart's written types and parameters. A nullable type is lowered as the type itself.
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { lowerRun } from "./expressions.js";
import { type DartExtractor, VARIABLE } from "./extractor.js";

const PARAMETERS: ReadonlySet<string> = new Set(["formal_parameter", "normal_parameter_type", "typed_identifier"]);

/** The one type that is written in a run of tokens, or 0. */
export function lowerType(dart: DartExtractor, tokens: readonly Syntax[]): NodeId {
  const { tree, facts } = dart;
  let type = 0;
  for (const token of tokens) {
    switch (tree.type(token)) {
      case "type_identifier":
        if (tree.text(token) === "dynamic") return 0;
        type = type ? dart.memberAt(type, token, Meaning.type) : dart.nameAt(token, Meaning.type);
        break;
      case "type_arguments":
        type = facts.apply(type, lowerTypes(dart, token));
        break;
      case "void_type":
        return facts.builtin("void");
      case "function_type":
        return lowerFunctionType(dart, dart.tokens(token));
      case "record_type":
        return recordOf(
          dart,
          tree.children(token).map((field) => {
            const named = tree.child(field, "typed_identifier");
            return [named && tree.last(named), typeIn(dart, named || field)];
          }),
        );
    }
  }
  return type;
}

export function typeIn(dart: DartExtractor, node: Syntax): NodeId {
  return lowerType(dart, dart.tokens(node));
}

/** The types of a list with commas. */
export function lowerTypes(dart: DartExtractor, list: Syntax): NodeId[] {
  return list ? dart.split(dart.tokens(list), ",").map((run) => lowerType(dart, run)) : [];
}

/** The type arguments before a call or a member, from the tree or, where they were blanked, from the text. */
export function lowerTypeArguments(dart: DartExtractor, suffix: Syntax): NodeId[] {
  const { tree, facts } = dart;
  const start = dart.blankedTypeArguments.get(tree.start(suffix));
  if (start === undefined) return lowerTypes(dart, tree.child(suffix, "type_arguments"));
  const lists: NodeId[][] = [[]];
  for (const { 0: word, index } of facts.text.slice(start + 1, tree.start(suffix) - 1).matchAll(/\.?\w+|[<>]/g)) {
    const inner = word === ">" && lists.length > 1 ? lists.pop() : undefined;
    const list = lists.at(-1)!;
    const offset = start + 1 + index;
    if (word === "<") lists.push([]);
    else if (word === ">") list.push(facts.apply(list.pop() ?? 0, inner ?? []));
    else if (word[0] === ".") list.push(facts.member(list.pop() ?? 0, word.slice(1), offset + 1, Meaning.type));
    else list.push(word === "dynamic" ? 0 : facts.name(word, offset, Meaning.type));
  }
  return lists[0];
}

/** A record or its type, from the name and the type of each field. Those without a name are `$1`, `$2` and so on. */
export function recordOf({ tree, facts }: DartExtractor, fields: readonly (readonly [Syntax, NodeId])[]): NodeId {
  if (fields.length && fields.every(([name]) => !name)) return facts.tuple(fields.map(([, type]) => type));
  const draft = facts.declare("object", "", 0);
  let count = 0;
  facts.inside(draft, () => {
    for (const [name, type] of fields)
      facts.declare("field", tree.text(name) || `$${++count}`, 0, { type, flags: Flag.unlisted });
  });
  return facts.declared(draft);
}

/** `R Function(A) Function(B)` is a function of B. The older form, `R name(A a)`, ends in its parameters too. */
export function lowerFunctionType(dart: DartExtractor, tokens: readonly Syntax[]): NodeId {
  const { tree, facts } = dart;
  const end = tokens.findLastIndex((token) => /^(?:parameter_type|formal_parameter)_list$/.test(tree.type(token)));
  if (end < 0) return lowerType(dart, tokens);
  const isGeneric = tree.type(tokens[end - 1] ?? 0) === "type_parameters";
  const draft = facts.declare("lambda", "", tree.start(tokens[end]));
  facts.inside(draft, () => {
    if (isGeneric) lowerTypeParameters(dart, tokens[end - 1]);
    lowerParameters(dart, tokens[end]);
    draft.type = lowerFunctionType(dart, tokens.slice(0, end));
  });
  return facts.declared(draft, Meaning.type);
}

export function lowerTypeParameters(dart: DartExtractor, list: Syntax): void {
  const { tree } = dart;
  for (const parameter of tree.childrenOfType(list, "type_parameter")) {
    const type = typeIn(dart, tree.child(parameter, "type_bound"));
    dart.declareAt("type_parameter", tree.child(parameter, "type_identifier"), parameter, { type });
  }
}

export function lowerParameters(dart: DartExtractor, list: Syntax, flags: number = 0): void {
  const { tree } = dart;
  const tokens = dart.tokens(list);
  const isNamed = tree.type(tokens[0] ?? 0) === "{";
  for (const run of dart.split(tokens, ",")) {
    const parameter = run.find((token) => PARAMETERS.has(tree.type(token)));
    const group = run.find((token) => /^(?:optional|named)_/.test(tree.type(token)));
    if (group) lowerParameters(dart, group, Flag.optional);
    else if (parameter) {
      const isRequired = run.slice(0, run.indexOf(parameter) + 1).some((token) => /^required\b/.test(tree.text(token)));
      const own = isRequired ? flags & ~Flag.optional : flags;
      lowerParameter(dart, parameter, run.slice(run.indexOf(parameter) + 1), isNamed ? own | Flag.keyword : own);
    }
  }
}

function lowerParameter(dart: DartExtractor, node: Syntax, initial: readonly Syntax[], flags: number): void {
  const { tree, facts } = dart;
  const initializing = tree.child(node, "constructor_param") || tree.child(node, "super_formal_parameter");
  const tokens = dart.tokens(initializing || tree.child(node, "typed_identifier") || node);
  const name = dart.find(tokens, "identifier");
  let type = lowerFunctionType(dart, tokens);
  if (initializing) {
    // A `super.name` is the base constructor's parameter, which mostly has a field of its name and type.
    const field = dart.find(tokens, "this")
      ? dart.memberAt(facts.this(), name)
      : facts.member(facts.super(), tree.text(name), UNWRITTEN);
    type ||= field;
  }
  facts.cast(lowerRun(dart, initial), type);
  dart.flow.set(tree.text(name), 0);
  const parameter = dart.declareAt("parameter", name, node, { type, meaning: VARIABLE, flags });
  if (initializing) setDetails(parameter, { isInitializing: true });
}
