import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_NESTING } from "../limits.js";
import type { Clause, Entry, Expression, ExpressionOf, Match, Quantifier } from "./ast.js";
import { parseClauses, parseMatch } from "./clauses.js";
import { parseLabels, parsePattern, seesPattern } from "./patterns.js";
import type { Tokens } from "./tokens.js";

const NOT_LEVEL = 3;
const COMPARISON_LEVEL = 4;
const PREDICATE_LEVEL = 5;
/** Loosest first. */
const LEVELS: readonly (readonly string[])[] = [
  ["OR"],
  ["XOR"],
  ["AND"],
  [],
  ["=", "<>", "!=", "<", "<=", ">", ">="],
  ["STARTS WITH", "ENDS WITH", "CONTAINS", "IN", "=~", "IS NULL", "IS NOT NULL"],
  ["+", "-"],
  ["*", "/", "%"],
  ["^"],
];
/** A run of operators is a tree as deep as it is long. */
const MAX_CHAIN = MAX_NESTING * 5;
const CONSTANTS = new Map([
  ["NULL", null],
  ["TRUE", true],
  ["FALSE", false],
]);
const RESERVED = new Set("MATCH RETURN WITH WHERE UNWIND UNION AND OR XOR NOT AS WHEN THEN ELSE DISTINCT".split(" "));

/** `beforeBar` is set in a comprehension's filter, which a `|` ends. */
export function parseExpression(tokens: Tokens, beforeBar = false): Expression {
  return tokens.nested(() => parseLevel(tokens, 0, beforeBar));
}

export function parseWhere(tokens: Tokens, beforeBar = false): Expression | undefined {
  return tokens.take("WHERE") ? parseExpression(tokens, beforeBar) : undefined;
}

/** The inside of a map and its closing brace. */
export function parseEntries(tokens: Tokens): Entry[] {
  return tokens.until("}", () => parseEntry(tokens));
}

function parseEntry(tokens: Tokens): Entry {
  const key = tokens.name("a property name");
  tokens.expect(":");
  return { key, value: parseExpression(tokens) };
}

function parseLevel(tokens: Tokens, level: number, beforeBar: boolean): Expression {
  if (level === LEVELS.length) return parseSigned(tokens, beforeBar);
  const start = tokens.at;
  if (level === NOT_LEVEL && tokens.take("NOT")) {
    return { kind: "unary", at: start, operator: "NOT", operand: tokens.nested(() => parseLevel(tokens, level, beforeBar)) };
  }
  let left = parseLevel(tokens, level + 1, beforeBar);
  let previous: Expression | undefined;
  for (let length = 0; ; length++) {
    const at = tokens.at;
    checkChain(length, at);
    if (level === PREDICATE_LEVEL && tokens.sees("NOT", "IN")) throw invalid("Write NOT x IN list.", at);
    const operator = LEVELS[level].find((candidate) => tokens.take(...candidate.split(" ")));
    if (operator === undefined) return left;
    if (operator === "IS NULL" || operator === "IS NOT NULL") {
      left = { kind: "unary", at, operator, operand: left };
      continue;
    }
    const right = parseLevel(tokens, level + 1, beforeBar);
    const step: Expression = { kind: "binary", at, operator: operator === "!=" ? "<>" : operator, left: previous ?? left, right };
    // a < b < c means a < b AND b < c.
    left = previous ? { kind: "binary", at, operator: "AND", left, right: step } : step;
    if (level === COMPARISON_LEVEL) previous = right;
  }
}

function checkChain(length: number, at: number): void {
  if (length > MAX_CHAIN) throw overLimit(`More than ${MAX_CHAIN} operators follow each other. Use IN with a list.`, at);
}

function parseSigned(tokens: Tokens, beforeBar: boolean): Expression {
  const at = tokens.at;
  const operator = tokens.take("-") ? "-" : tokens.take("+") ? "+" : undefined;
  if (!operator) return parsePostfix(tokens, beforeBar);
  if (operator === "-" && tokens.peek().kind === "integer") return integer(-BigInt(tokens.next().text), at);
  return { kind: "unary", at, operator, operand: tokens.nested(() => parseSigned(tokens, beforeBar)) };
}

function integer(value: bigint, at: number): Expression {
  if (BigInt.asIntN(64, value) !== value) throw invalid("This integer does not fit in 64 bits.", at);
  return { kind: "literal", at, value };
}

function parsePostfix(tokens: Tokens, beforeBar: boolean): Expression {
  let target = parseAtom(tokens);
  for (let length = 0; ; length++) {
    const at = tokens.at;
    checkChain(length, at);
    if (tokens.take(".")) {
      target = { kind: "property", at, target, key: tokens.name("a property name") };
    } else if (tokens.take("[")) {
      const from = tokens.sees("..") ? undefined : parseExpression(tokens);
      if (!tokens.take("..") && from) target = { kind: "index", at, target, index: from };
      else target = { kind: "slice", at, target, from, to: tokens.sees("]") ? undefined : parseExpression(tokens) };
      tokens.expect("]");
    } else {
      return tokens.sees(":") ? { kind: "hasLabels", at, target, labels: parseLabels(tokens, beforeBar) } : target;
    }
  }
}

function parseAtom(tokens: Tokens): Expression {
  const { kind, at } = tokens.peek();
  if (kind === "integer") return integer(BigInt(tokens.next().text), at);
  if (kind === "string") return { kind: "literal", at, value: tokens.next().text };
  if (kind === "parameter") return { kind: "parameter", at, name: tokens.next().text };
  if (kind === "float") {
    const value = Number(tokens.next().text);
    if (!Number.isFinite(value)) throw invalid("This number is too large.", at);
    return { kind: "literal", at, value };
  }
  if (seesPattern(tokens)) {
    const match: Match = { kind: "match", at, optional: false, patterns: [parsePattern(tokens)] };
    return { kind: "subquery", at, form: "predicate", clauses: [match] };
  }
  if (tokens.take("(")) {
    const inner = parseExpression(tokens);
    tokens.expect(")");
    return inner;
  }
  if (tokens.take("[")) return parseBrackets(tokens, at);
  if (tokens.take("{")) return { kind: "map", at, entries: parseEntries(tokens) };
  if (tokens.take("CASE")) return parseCase(tokens, at);
  for (const form of ["exists", "count", "collect"] as const) {
    if (tokens.take(form.toUpperCase(), "{")) return { kind: "subquery", at, form, clauses: parseSubquery(tokens) };
  }
  const constant = CONSTANTS.get(tokens.spelling());
  if (constant !== undefined) {
    tokens.next();
    return { kind: "literal", at, value: constant };
  }
  if (RESERVED.has(tokens.spelling())) throw tokens.expected("an expression");
  return parseNamed(tokens, at);
}

function parseNamed(tokens: Tokens, at: number): Expression {
  let ahead = 1;
  while (tokens.spelling(ahead) === "." && tokens.seesName(ahead + 1)) ahead += 2;
  let name = tokens.name("an expression");
  if (tokens.spelling(ahead - 1) === "(") {
    while (tokens.take(".")) name += `.${tokens.next().text}`;
    if (ahead > 1) throw unsupported(`The function ${name}()`, at);
    tokens.next();
    return parseCall(tokens, name.toLowerCase(), at);
  }
  const variable: Expression = { kind: "variable", at, name };
  return tokens.take("{") ? parseMapProjection(tokens, variable) : variable;
}

function parseCall(tokens: Tokens, name: string, at: number): Expression {
  if (["all", "any", "none", "single"].includes(name)) return parseComprehension(tokens, name as Quantifier, at);
  if (name === "reduce") throw unsupported("reduce()", at, "Use UNWIND and an aggregate.");
  if (name === "shortestpath" || name === "allshortestpaths") throw unsupported("A shortest path outside MATCH", at);
  if (name === "count" && tokens.take("*", ")")) return { kind: "call", at, name, args: [], distinct: false };
  if (name === "count" && tokens.sees(")")) throw tokens.expected("* or an expression");
  const distinct = tokens.take("DISTINCT");
  const args = tokens.until(")", () => parseExpression(tokens));
  if (name !== "exists" || args.length !== 1) return { kind: "call", at, name, args, distinct };
  const [operand] = args;
  return operand.kind === "subquery" ? { ...operand, form: "exists" } : { kind: "unary", at, operator: "IS NOT NULL", operand };
}

/** `n {.name, size: 1, other}` */
function parseMapProjection(tokens: Tokens, target: Expression): Expression {
  const entries = tokens.until("}", (): Entry => {
    const at = tokens.at;
    if (tokens.sees(".", "*")) throw unsupported(".* in a map projection", at, "Use properties().");
    if (tokens.spelling(1) === ":") return parseEntry(tokens);
    const isProperty = tokens.take(".");
    const key = tokens.name("a property name");
    return { key, value: isProperty ? { kind: "property", at, target, key } : { kind: "variable", at, name: key } };
  });
  const { at } = target;
  const when: Expression = { kind: "unary", at, operator: "IS NOT NULL", operand: target };
  return { kind: "case", at, branches: [{ when, then: { kind: "map", at, entries } }] };
}

function parseBrackets(tokens: Tokens, at: number): Expression {
  if (tokens.seesName() && tokens.spelling(1) === "IN" && !CONSTANTS.has(tokens.spelling())) {
    return parseComprehension(tokens, "list", at);
  }
  if (!seesPattern(tokens, tokens.seesName() && tokens.spelling(1) === "=" ? 2 : 0)) {
    return { kind: "list", at, items: tokens.until("]", () => parseExpression(tokens)) };
  }
  const match: Match = { kind: "match", at, optional: false, patterns: [parsePattern(tokens)], where: parseWhere(tokens, true) };
  tokens.expect("|");
  const items = [{ expression: parseExpression(tokens), name: "item" }];
  tokens.expect("]");
  return {
    kind: "subquery",
    at,
    form: "collect",
    clauses: [match, { kind: "return", at, distinct: false, star: false, items, order: [] }],
  };
}

function parseComprehension(tokens: Tokens, form: "list" | Quantifier, at: number): Expression {
  const variable = tokens.name("a variable");
  tokens.expect("IN");
  const list = parseExpression(tokens);
  const where = parseWhere(tokens, form === "list");
  if (form !== "list" && !where) throw tokens.expected("WHERE");
  const map = form === "list" && tokens.take("|") ? parseExpression(tokens) : undefined;
  tokens.expect(form === "list" ? "]" : ")");
  return { kind: "comprehension", at, form, variable, list, where, map };
}

function parseCase(tokens: Tokens, at: number): Expression {
  const subject = tokens.sees("WHEN") ? undefined : parseExpression(tokens);
  const branches: ExpressionOf<"case">["branches"] = [];
  do {
    tokens.expect("WHEN");
    const right = parseExpression(tokens);
    tokens.expect("THEN");
    const when: Expression = subject ? { kind: "binary", at: right.at, operator: "=", left: subject, right } : right;
    branches.push({ when, then: parseExpression(tokens) });
  } while (tokens.sees("WHEN"));
  const otherwise = tokens.take("ELSE") ? parseExpression(tokens) : undefined;
  tokens.expect("END");
  return { kind: "case", at, branches, otherwise };
}

function parseSubquery(tokens: Tokens): Clause[] {
  const clauses = tokens.sees("(") || tokens.spelling(1) === "=" ? [parseMatch(tokens, tokens.at, false)] : parseClauses(tokens);
  if (tokens.sees("UNION")) throw unsupported("UNION inside a subquery", tokens.at);
  tokens.expect("}");
  return clauses;
}
