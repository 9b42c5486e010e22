// Lowers Dart's statements and patterns, and follows the promotions that `is` makes.
import { Flag, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerDeclarations } from "./declarations.js";
import { lowerAll, lowerRun } from "./expressions.js";
import type { DartExtractor } from "./extractor.js";
import { lowerType } from "./types.js";

type LowerPart = (tokens: readonly Syntax[]) => NodeId;

const TEST_RUNNERS: ReadonlySet<string> = new Set(["test", "testWidgets", "group"]);
const MAX_TITLE_LENGTH = 80;
const JUMP = /^(?:return|throw|rethrow|break|continue)\b/;

/** The body of the function that owns the current scope. `rest` goes on with its expression. */
export function lowerBody(dart: DartExtractor, body: Syntax, rest: readonly Syntax[] = []): void {
  const { tree, facts } = dart;
  const draft = facts.scopeOwner();
  if (tree.text(tree.firstToken(body)).startsWith("async")) draft.flags |= Flag.async;
  const value = lowerRun(dart, [...dart.tokens(body), ...rest]);
  if (tree.child(body, "=>")) addReturn(dart, value);
  if (draft.flags & Flag.async && !draft.type) draft.value = facts.builtin("Future", [facts.union(draft.returns ?? [])]);
}

function addReturn({ facts }: DartExtractor, value: NodeId): void {
  const { type, flags } = facts.scopeOwner();
  if (!type) facts.addReturn(value);
  else facts.cast(value, flags & Flag.async ? facts.unwrap(type, facts.builtin("Future"), 0, true) : type);
}

/** False if the node is no statement with a rule of its own. */
export function lowerStatement(dart: DartExtractor, node: Syntax): boolean {
  const { tree } = dart;
  const tokens = dart.tokens(node);
  const lowerPart: LowerPart = (part) => lowerRun(dart, part);
  switch (tree.type(node)) {
    case "block":
      dart.scoped(() => tokens.forEach((statement) => lowerTestOrStatement(dart, statement)));
      break;
    case "local_function_declaration":
      lowerDeclarations(dart, node);
      break;
    case "initialized_variable_definition": {
      const [first, ...others] = dart.split(tokens, ",");
      const type = lowerType(dart, dart.split(first, "=")[0]);
      for (const run of [first, ...others.map(([item]) => dart.tokens(item ?? 0))]) {
        const [left, initial] = dart.split(run, "=");
        dart.declareLocal(dart.find(left, "identifier"), lowerRun(dart, initial ?? []), type);
      }
      break;
    }
    case "pattern_variable_declaration": {
      const [pattern, initial] = dart.split(tokens, "=");
      lowerPattern(dart, pattern, lowerRun(dart, initial ?? []), true);
      break;
    }
    case "return_statement":
      addReturn(dart, lowerRun(dart, tokens));
      break;
    case "if_statement":
      lowerIf(dart, node, lowerPart);
      break;
    case "while_statement":
      lowerRun(dart, [tree.field(node, "condition")]);
      dart.scoped(() => (assume(dart, [tree.field(node, "condition")], true), lowerPart(tokens.slice(-1))));
      break;
    case "for_statement":
      lowerFor(dart, node, lowerPart);
      break;
    case "switch_statement":
      lowerSwitch(dart, node);
      break;
    case "try_statement":
      lowerTry(dart, tokens);
      break;
    case "break_statement":
    case "continue_statement":
      break;
    default:
      return false;
  }
  return true;
}

/** `test("title", …)` is a symbol, so that what it calls is not all the file's `main`. */
function lowerTestOrStatement(dart: DartExtractor, statement: Syntax): void {
  const { tree, facts } = dart;
  const isTest = tree.type(statement) === "expression_statement" && TEST_RUNNERS.has(tree.text(tree.first(statement)));
  const args = isTest ? tree.child(tree.first(tree.next(tree.first(statement))), "arguments") : 0;
  const title = tree.first(tree.first(args));
  if (tree.type(title) !== "string_literal" || !tree.next(tree.first(args))) return void lowerRun(dart, [statement]);
  const draft = dart.declareAt("test", title, statement, { flags: Flag.test });
  draft.name = draft.name.replace(/^r?["']+|["']+$|["']\s+["']/g, "").slice(0, MAX_TITLE_LENGTH);
  draft.signature = `${tree.text(tree.first(statement))}(${tree.text(title)})`;
  facts.owning(draft, () => lowerRun(dart, [statement]));
}

/** Promotes the variables that a condition, which has been lowered, tests. */
export function assume(dart: DartExtractor, condition: readonly Syntax[], holds: boolean): void {
  const { tree } = dart;
  if (condition.length !== 1) return;
  const [node] = condition;
  const tokens = dart.tokens(node);
  const type = tree.type(node);
  if (type === "parenthesized_expression") assume(dart, tree.children(node), holds);
  else if (type === "unary_expression" && tree.text(tokens[0]) === "!") assume(dart, tokens.slice(1), !holds);
  else if (type === (holds ? "logical_and_expression" : "logical_or_expression"))
    for (const operand of dart.split(tokens, type.replace("expression", "operator"))) assume(dart, operand, holds);
  else if (type === "type_test_expression" && tokens.length === 2 && tree.text(tree.first(tokens[1])).endsWith("!") !== holds)
    dart.flow.set(tree.text(tokens[0]), dart.promotions.get(node) ?? 0);
}

/** A statement, or an element of a collection. */
export function lowerIf(dart: DartExtractor, node: Syntax, lowerPart: LowerPart): NodeId {
  const { tree, facts } = dart;
  const [head, otherwise] = dart.split(dart.tokens(node), "else");
  const close = head.findIndex((token) => tree.type(token) === ")");
  const [condition, pattern] = dart.split(head.slice(2, close), "case");
  const subject = lowerRun(dart, condition);
  const values = [
    dart.scoped(() => {
      if (pattern) lowerGuardedPattern(dart, pattern, subject, condition);
      else assume(dart, condition, true);
      return lowerPart(head.slice(close + 1));
    }),
    otherwise ? dart.scoped(() => (assume(dart, condition, false), lowerPart(otherwise))) : 0,
  ];
  const jumps = (branch: Syntax): boolean => JUMP.test(tree.text(tree.type(branch) === "block" ? tree.last(branch) : branch));
  if (jumps(head.at(-1)!)) assume(dart, condition, false);
  else if (jumps(otherwise?.[0] ?? 0)) assume(dart, condition, true);
  return facts.union(values);
}

export function lowerFor(dart: DartExtractor, node: Syntax, lowerPart: LowerPart): NodeId {
  const { tree, facts } = dart;
  const parts = tree.child(node, "for_loop_parts");
  const [variable, collection] = dart.split(dart.tokens(parts), "in");
  return dart.scoped(() => {
    if (collection) {
      const source = lowerRun(dart, collection);
      if (!tree.child(node, "await")) facts.protocol("iterate", source, tree.start(collection[0] ?? node));
      const element = facts.unwrap(source, facts.builtin(tree.child(node, "await") ? "Stream" : "Iterable"));
      const name = dart.find(variable, "identifier");
      if (name) dart.declareLocal(name, element, lowerType(dart, variable));
      else lowerPattern(dart, variable, element, true);
    } else lowerAll(dart, variable);
    return lowerPart(dart.split(dart.tokens(node), "for_loop_parts").at(-1)!);
  });
}

export function lowerSwitch(dart: DartExtractor, node: Syntax): NodeId {
  const { tree, facts } = dart;
  const condition = tree.field(node, "condition");
  const subject = lowerRun(dart, [condition]);
  const cases = tree.children(tree.child(node, "switch_block") || node).filter((child) => child !== condition);
  const lowerCase = (entry: Syntax): NodeId => {
    const [pattern, body] = dart.split(dart.tokens(entry), ":", "=>");
    lowerGuardedPattern(dart, pattern, subject, tree.children(condition));
    return lowerRun(dart, body ?? []);
  };
  return facts.union(cases.map((entry) => dart.scoped(() => lowerCase(entry))));
}

function lowerTry(dart: DartExtractor, tokens: readonly Syntax[]): void {
  const { tree } = dart;
  let start = 0;
  tokens.forEach((token, i) => {
    if (tree.type(token) !== "block" && tree.type(token) !== "finally_clause") return;
    const header = tokens.slice(start, (start = i + 1));
    dart.scoped(() => {
      const type = lowerType(dart, header);
      const names = tree.children(tree.child(dart.find(header, "catch_clause"), "catch_parameters"));
      names.forEach((name, at) => dart.declareLocal(name, 0, at ? dart.facts.builtin("StackTrace") : type));
      lowerRun(dart, [token]);
    });
  });
}

/** A pattern that tests a type also promotes the variable that is `matched`. */
function lowerGuardedPattern(dart: DartExtractor, tokens: readonly Syntax[], subject: NodeId, matched: readonly Syntax[]): void {
  const [pattern, guard] = dart.split(tokens, "when");
  const type = lowerPattern(dart, pattern, subject, false);
  if (type && matched.length === 1) dart.flow.set(dart.tree.text(matched[0]), dart.facts.narrow(subject, type));
  lowerRun(dart, guard ?? []);
  assume(dart, guard ?? [], true);
}

/** `binds` is true under `var` or `final`, where a plain name is a new variable. Returns the type that is tested for. */
function lowerPattern(dart: DartExtractor, tokens: readonly Syntax[], subject: NodeId, binds: boolean): NodeId {
  const isPattern = (token: Syntax): boolean => dart.tree.type(token).endsWith("_pattern");
  // The operand of a relational pattern is a plain expression.
  if (!tokens.some(isPattern)) lowerAll(dart, tokens);
  return dart.facts.union(tokens.filter(isPattern).map((node) => lowerOnePattern(dart, node, subject, binds)));
}

function lowerOnePattern(dart: DartExtractor, node: Syntax, subject: NodeId, binds: boolean): NodeId {
  const { tree, facts } = dart;
  const tokens = dart.tokens(node);
  const type = tree.type(node) === "list_pattern" || tree.type(node) === "map_pattern" ? 0 : lowerType(dart, tokens);
  const value = type ? facts.narrow(subject, type) : subject;
  switch (tree.type(node)) {
    case "constant_pattern":
      if (binds) dart.declareLocal(tokens[0] ?? 0, subject);
      else if (tree.text(node) !== "_") facts.cast(lowerRun(dart, tokens), subject);
      break;
    case "variable_pattern":
      dart.declareLocal(dart.find(tokens, "identifier"), value);
      break;
    case "object_pattern":
    case "record_pattern":
      lowerFields(dart, dart.split(tokens, "(", ",", ")").slice(1), value, binds);
      break;
    case "list_pattern":
      for (const item of tree.children(node)) {
        const isRest = tree.type(item) === "rest_pattern";
        lowerPattern(dart, [item], isRest ? subject : facts.unwrap(subject, facts.builtin("Iterable")), binds);
      }
      break;
    case "map_pattern":
      lowerPattern(dart, tokens, facts.unwrap(subject, facts.builtin("Map"), 1), binds);
      break;
    default:
      lowerPattern(dart, tokens, value, binds);
  }
  return type;
}

/** `name: pattern`, `:pattern` with the name of its variable, or a record's next positional field. */
function lowerFields(dart: DartExtractor, fields: readonly (readonly Syntax[])[], subject: NodeId, binds: boolean): void {
  const { tree, facts } = dart;
  let count = 0;
  for (const field of fields.filter((run) => run.length)) {
    const [label, pattern] = dart.split(field, ":");
    let name = label[0] ?? pattern?.[0] ?? 0;
    while (name && tree.type(name) !== "identifier") name = tree.child(name, "identifier") || tree.first(name);
    const value = pattern ? dart.memberAt(subject, name) : facts.member(subject, `$${++count}`, UNWRITTEN);
    lowerPattern(dart, pattern ?? label, value, binds);
  }
}
