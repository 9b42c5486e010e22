// Lowers macro invocations, with the code in their arguments, and `macro_rules!` definitions.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { flagsUnder, wrapperCondition } from "../crates/conditions.js";
import { ASSERTS_VARIANT, KnownMacro, VALUE_MACROS } from "../ecosystems.js";
import { isCapitalized, MACROS, Operator } from "../vocabulary.js";
import { awaited, elementOf, lowerExpression } from "./expressions.js";
import { type Fragment, macroName, tokensIn } from "./macro-arguments.js";
import { lowerPath, lowerQualifier } from "./paths.js";
import { declareVariable, lowerPattern } from "./patterns.js";
import type { Source } from "./source.js";
import { either, lowerStatements } from "./statements.js";
import { lowerFormat, lowerString } from "./strings.js";
import { noteFormat } from "./protocols.js";

const KEYWORDS: ReadonlySet<string> = new Set(["in", "else", "move", "ref", "dyn", "box"]);

export function lowerMacro(source: Source, node: Syntax, isStatement: boolean = false): NodeId {
  const { tree, facts } = source;
  const name = macroName(tree, node);
  facts.withRole(lowerPath(source, tree.field(node, "macro"), Meaning.macro), Role.call);
  const fragments = source.fragments.get(node) ?? [];
  const outer = source.wrapper;
  const flags = source.wrappers.get(name);
  if (flags === undefined && name !== KnownMacro.conditionalBranches && fragments[0]?.kind !== "expansion") source.wrapper = name;
  const lower = (): NodeId[] => fragments.flatMap((fragment) => lowerFragment(source, fragment));
  const hasArms = fragments.some(({ kind }) => kind === "arm");
  const values = source.under(flags ?? 0, () => (hasArms ? facts.block(lower) : lower()));
  source.wrapper = outer;
  const expansion = fragments.find((fragment) => fragment.kind === "value");
  if (expansion) return source.unwritten(() => facts.block(() => lowerStatements(source, expansion.node)));
  // Arguments that hold no code are not parsed, and are still tokens.
  const written = (): Syntax[] =>
    fragments[0]?.kind === "expressions"
      ? tree.children(fragments[0].node)
      : tokensIn(tree, tree.child(node, "token_tree")).filter((token) => tree.type(token) !== ",");
  const parts = (): NodeId[] =>
    fragments[0]?.kind === "expressions"
      ? values
      : written().map((token) => (tree.type(token).endsWith("string_literal") ? lowerString(source, token) : 0));
  noteFormat(source, name, written, values);
  switch (name) {
    case "vec":
      return facts.listed(
        source.standard("Vec", elementOf(source, values, tree.child(tree.child(node, "token_tree"), ";") !== 0)),
        parts(),
      );
    case "format":
      return lowerFormat(source, written(), parts());
    case "concat":
      return facts.joined(source.standard("str"), parts());
    case "env":
    case "option_env": {
      const variable = /"(\w+)"/.exec(tree.text(node))?.[1];
      if (variable) facts.implied("rust.env", [facts.constant(0, variable)], tree.start(node));
      return name === "env" ? source.standard("str") : 0;
    }
    case "stringify":
    case "include_str":
      return source.standard("str");
    case "matches":
    case "cfg":
      return source.standard("bool");
    case "dbg":
    case KnownMacro.conditionalBranches:
      return either(source, values);
    case "try":
    case "r#try":
      return facts.custom(Operator.try, values.slice(0, 1));
    case "addr_of":
    case "addr_of_mut":
      return source.standard("RawPointer", values[0] ?? 0);
  }
  switch (VALUE_MACROS.get(name)) {
    case "ready":
      return facts.unwrap(values[0] ?? 0, source.standard("Poll"));
    case "joined":
      return facts.tuple(values.map((value) => awaited(source, value)));
    case "pinned":
      if (isStatement && fragments[0]?.kind === "expressions") repin(source, fragments[0].node, values);
      return source.standard("Pin", values[0] ?? 0);
    default:
      if (ASSERTS_VARIANT.test(name))
        return name
          .split("_")
          .slice(1)
          .reduce((value, variant) => inside(source, value, variant), values[0] ?? 0);
      return 0;
  }
}

function inside(source: Source, value: NodeId, variant: string): NodeId {
  const wrapper = variant === "ready" ? "Poll" : variant === "some" ? "Option" : "Result";
  return source.facts.unwrap(value, source.standard(wrapper), Number(variant === "err"));
}

/** As a statement, `pin!(a, b)` shadows each variable with a pinned one. */
function repin(source: Source, list: Syntax, values: readonly NodeId[]): void {
  source.tree.children(list).forEach((name, i) => {
    if (source.tree.type(name) === "identifier") declareVariable(source, name, source.standard("Pin", values[i]));
  });
}

function lowerFragment(source: Source, fragment: Fragment): NodeId[] {
  const { tree } = source;
  switch (fragment.kind) {
    case "statements": {
      const flags = fragment.condition ? flagsUnder(fragment.condition, source.place) : 0;
      const value = source.under(flags, () => lowerStatements(source, fragment.node));
      return flags & Flag.inactive ? [] : [value];
    }
    case "value":
      return [];
    case "expansion":
      lowerStatements(source, fragment.node);
      return [];
    case "expressions":
      // The left of `name = value` or `a.b = value` labels an argument.
      return tree
        .children(fragment.node)
        .map((node) =>
          lowerExpression(
            source,
            tree.type(node) === "assignment_expression" && isLabel(source, node) ? tree.field(node, "right") : node,
          ),
        );
    case "arm":
      lowerPattern(
        source,
        tree.field(fragment.node, "pattern"),
        awaited(source, lowerExpression(source, tree.field(fragment.node, "value"))),
      );
      return [];
    case "tokens":
      lowerTokens(source, fragment.tokens);
      return [];
  }
}

function isLabel({ tree }: Source, assignment: Syntax): boolean {
  return /^(?!self\b)[\w.]+$/.test(tree.text(tree.field(assignment, "left")));
}

/** Finds the calls and macro invocations in tokens that do not parse. Nothing is known of the receivers of methods. */
function lowerTokens(source: Source, outermost: readonly Syntax[]): void {
  const { tree, facts } = source;
  const lists = [outermost];
  for (const tokens of lists) {
    const typeAt = (index: number): string => tree.type(tokens[index] ?? 0);
    tokens.forEach((token, i) => {
      const type = typeAt(i);
      if (type === "token_repetition") lists.push(allTokens(source, token));
      else if (type === "token_tree" && typeAt(i - 1) !== "#") lists.push(tokensIn(tree, token));
      if (type !== "identifier" || typeAt(i - 1) === "fn" || KEYWORDS.has(tree.text(token))) return;
      if (typeAt(i + 1) === "!" && typeAt(i + 2) === "token_tree")
        facts.withRole(tokenPath(source, tokens, i, Meaning.macro), Role.call);
      else if (isCapitalized(tree.text(token))) {
        const isKnownPath = typeAt(i - 1) === "::" && !/^(?:Self|\$(?!crate)|>)/.test(tree.text(tokens[i - 2] ?? 0));
        if (isKnownPath && typeAt(i + 1) !== "::") tokenPath(source, tokens, i, Meaning.value | Meaning.type);
      } else if (typeAt(i + 1) === "token_tree" && tree.source[tree.start(tokens[i + 1])] === "(" && typeAt(i - 1) !== "@") {
        facts.call(typeAt(i - 1) === "." ? source.memberAt(0, token) : tokenPath(source, tokens, i, Meaning.value));
      }
    });
  }
}

function allTokens({ tree }: Source, parent: Syntax): Syntax[] {
  const tokens: Syntax[] = [];
  for (let token = tree.firstToken(parent); token; token = tree.nextToken(token)) tokens.push(token);
  return tokens;
}

/** The path that ends with the token at `last`. */
export function tokenPath(source: Source, tokens: readonly Syntax[], last: number, meaning: number): NodeId {
  const { tree, facts } = source;
  const isName = (index: number): boolean =>
    /^(?:identifier|metavariable|crate|self|super|primitive_type)$/.test(tree.type(tokens[index] ?? 0));
  let first = last;
  while (tree.type(tokens[first - 1] ?? 0) === "::" && isName(first - 2)) first -= 2;
  if (first === last)
    return tree.type(tokens[last - 1] ?? 0) === "::"
      ? source.memberAt(0, tokens[last], meaning)
      : source.nameAt(tokens[last], meaning);
  let path = lowerQualifier(source, tokens[first]);
  for (let i = first + 2; i < last; i += 2) {
    path = source.memberAt(path, tokens[i], Meaning.type);
    if (!isCapitalized(tree.text(tokens[i]))) facts.withRole(path, Role.none);
  }
  return source.memberAt(path, tokens[last], meaning);
}

export function lowerMacroDefinition(source: Source, node: Syntax, draft: Draft): void {
  const { tree, facts } = source;
  const text = tree.text(node);
  const condition = wrapperCondition(text);
  if (condition) source.wrappers.set(draft.name, flagsUnder(condition, source.place));
  facts.owning(draft, () => {
    for (const rule of tree.childrenOfType(node, "macro_rule")) lowerTokens(source, tokensIn(tree, tree.field(rule, "right")));
  });
  if (facts.scopeAt().kind !== "module") return;
  source.macroHolder ??= facts.at(0, facts.file, () => {
    const holder = facts.declare("namespace", "", 0, { meaning: 0 });
    facts.inside(holder, () => facts.joinNamespace(MACROS));
    return holder;
  });
  facts.inside(source.macroHolder, () => facts.alias(draft.name, facts.declared(draft, Meaning.macro), Flag.exported));
}
