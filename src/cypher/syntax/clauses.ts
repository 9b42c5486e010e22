import { CypherError, invalid, overLimit, unsupported } from "../errors.js";
import { MAX_QUERY_LENGTH } from "../limits.js";
import type { Clause, Item, Match, Projection, Query } from "./ast.js";
import { parseExpression, parseWhere } from "./expressions.js";
import { parsePattern } from "./patterns.js";
import { Tokens } from "./tokens.js";

const WRITES = ["CREATE", "MERGE", "SET", "DETACH DELETE", "DELETE", "REMOVE", "FOREACH", "INSERT", "DROP", "ALTER"];
const REFUSED = [
  "CALL",
  "OPTIONAL CALL",
  "LOAD CSV",
  "USE",
  "USING",
  "SHOW",
  "EXPLAIN",
  "PROFILE",
  "START",
  "FINISH",
  "LET",
  "FILTER",
];

export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    throw overLimit(`The query has ${text.length} characters; the limit is ${MAX_QUERY_LENGTH}. Pass long lists as parameters.`);
  }
  const tokens = new Tokens(text);
  const parts: Clause[][] = [];
  let unionAll: boolean | undefined;
  for (;;) {
    const clauses = parseClauses(tokens);
    if (clauses.at(-1)?.kind !== "return") throw tokens.expected("RETURN or another clause");
    parts.push(clauses);
    const at = tokens.at;
    if (!tokens.take("UNION")) break;
    const all = tokens.take("ALL");
    if (all !== (unionAll ??= all)) throw invalid("UNION and UNION ALL cannot be mixed. Use one of them throughout.", at);
  }
  const ended = tokens.take(";");
  refuseByName(tokens);
  if (tokens.peek().kind !== "end")
    throw ended ? unsupported("A second statement", tokens.at) : tokens.expected("the end of the query");
  return { parts, unionAll: unionAll ?? true };
}

/** At least one, and none after a RETURN. */
export function parseClauses(tokens: Tokens): Clause[] {
  const clauses: Clause[] = [];
  while (clauses.at(-1)?.kind !== "return") {
    const clause = parseClause(tokens);
    if (!clause) break;
    clauses.push(clause);
  }
  if (clauses.length === 0) throw tokens.expected("MATCH, OPTIONAL MATCH, UNWIND, WITH or RETURN");
  return clauses;
}

export function parseClause(tokens: Tokens): Clause | undefined {
  refuseByName(tokens);
  const at = tokens.at;
  if (tokens.take("MATCH")) return parseMatch(tokens, at, false);
  if (tokens.take("OPTIONAL", "MATCH")) return parseMatch(tokens, at, true);
  if (tokens.take("WITH")) return parseProjection(tokens, "with", at);
  if (tokens.take("RETURN")) return parseProjection(tokens, "return", at);
  if (!tokens.take("UNWIND")) return undefined;
  const list = parseExpression(tokens);
  tokens.expect("AS");
  return { kind: "unwind", at, list, variable: tokens.name("a variable") };
}

export function parseMatch(tokens: Tokens, at: number, optional: boolean): Match {
  return { kind: "match", at, optional, patterns: tokens.commaSeparated(() => parsePattern(tokens)), where: parseWhere(tokens) };
}

function refuseByName(tokens: Tokens): void {
  const seen = (phrase: string): boolean => tokens.sees(...phrase.split(" "));
  const write = WRITES.find(seen);
  if (write) throw new CypherError("unsupported", `${write} is refused: the graph is read-only.`, tokens.at);
  const refused = REFUSED.find(seen);
  if (refused)
    throw unsupported(refused, tokens.at, "Use MATCH, UNWIND, WITH and RETURN; leave the query out to see the schema.");
  if (tokens.sees("GROUP", "BY"))
    throw invalid("Cypher has no GROUP BY: it groups by the columns that are not aggregates.", tokens.at);
}

function parseProjection(tokens: Tokens, kind: Projection["kind"], at: number): Projection {
  const distinct = tokens.take("DISTINCT");
  const star = tokens.take("*");
  const items = !star || tokens.take(",") ? tokens.commaSeparated(() => parseItem(tokens, kind)) : [];
  const order = tokens.take("ORDER", "BY") ? tokens.commaSeparated(() => parseSortKey(tokens)) : [];
  const skip = tokens.take("SKIP") || tokens.take("OFFSET") ? parseExpression(tokens) : undefined;
  const limit = tokens.take("LIMIT") ? parseExpression(tokens) : undefined;
  return { kind, at, distinct, star, items, order, skip, limit, where: kind === "with" ? parseWhere(tokens) : undefined };
}

function parseItem(tokens: Tokens, kind: Projection["kind"]): Item {
  const at = tokens.at;
  const expression = parseExpression(tokens);
  if (tokens.take("AS")) return { expression, name: tokens.name("an alias") };
  if (expression.kind === "variable") return { expression, name: expression.name };
  if (kind === "with") throw invalid("An expression in WITH needs a name. Add AS and an alias.", at);
  return { expression, name: tokens.textSince(at) };
}

function parseSortKey(tokens: Tokens): Projection["order"][number] {
  const expression = parseExpression(tokens);
  const direction = ["DESC", "DESCENDING", "ASC", "ASCENDING"].find((word) => tokens.take(word));
  return { expression, descending: direction?.startsWith("DESC") ?? false };
}
