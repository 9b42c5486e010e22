// Builds a scenario's graph. The product cannot write, so the few forms that set-ups use are interpreted here.
import { parseClause } from "#dist/cypher/syntax/clauses.js";
import { parsePattern } from "#dist/cypher/syntax/patterns.js";
import { Tokens } from "#dist/cypher/syntax/tokens.js";

/** Applies a set-up query to `graph`, which is `{nodes, relationships}`. Throws for a form that it does not know. */
export function applySetup(graph, text) {
  const tokens = new Tokens(text);
  let rows = [{}];
  while (tokens.peek().kind !== "end" && !tokens.take(";")) {
    if (tokens.take("CREATE")) {
      const patterns = tokens.commaSeparated(() => parsePattern(tokens));
      for (const row of rows) for (const pattern of patterns) create(graph, pattern, row);
    } else if (tokens.take("DELETE")) {
      const name = tokens.name("a relationship");
      graph.relationships = graph.relationships.filter((relationship) => !rows.some((row) => row[name] === relationship));
    } else rows = read(graph, parseClause(tokens), rows);
  }
}

function create(graph, pattern, row) {
  const propertiesOf = (part) =>
    new Map(part.properties.map(({ key, value }) => [key, evaluate(value, row)]).filter(([, value]) => value !== null));
  const nodes = pattern.nodes.map((part) => {
    if (row[part.variable]) return row[part.variable];
    const node = { key: graph.nodes.length, labels: part.labels.flat(), properties: propertiesOf(part) };
    graph.nodes.push(node);
    if (part.variable) row[part.variable] = node;
    return node;
  });
  pattern.relationships.forEach((part, index) => {
    const [source, target] = part.direction === "in" ? [nodes[index + 1], nodes[index]] : [nodes[index], nodes[index + 1]];
    graph.relationships.push({ source, target, labels: part.types, properties: propertiesOf(part) });
  });
}

function read(graph, clause, rows) {
  if (clause.kind === "unwind")
    return rows.flatMap((row) => evaluate(clause.list, row).map((item) => ({ ...row, [clause.variable]: item })));
  if (clause.kind === "match") {
    const [{ nodes, relationships }] = clause.patterns;
    const parts = [...nodes, ...relationships];
    const candidates =
      relationships.length === 0
        ? graph.nodes.map((node) => [node])
        : graph.relationships.map((it) => [it.source, it.target, it]);
    return candidates
      .filter((found) => nodes.every((part, index) => hasLabels(found[index], part.labels)))
      .map((found) => Object.fromEntries(parts.map((part, index) => [part.variable, found[index]])))
      .filter((row) => !clause.where || evaluate(clause.where, row));
  }
  // A set-up that collects does so over all its rows.
  const collects = clause.items.some(({ expression }) =>
    JSON.stringify(expression, ["name", "left", "right"]).includes('"collect"'),
  );
  return (collects ? rows.slice(0, 1) : rows).map((row) => ({
    ...(clause.star ? row : {}),
    ...Object.fromEntries(clause.items.map(({ name, expression }) => [name, evaluate(expression, row, rows)])),
  }));
}

function hasLabels(node, labels) {
  return labels.flat().every((label) => node.labels.includes(label));
}

function evaluate(expression, row, rows) {
  const inner = (child) => evaluate(child, row, rows);
  switch (`${expression.kind} ${expression.operator ?? (expression.kind === "call" ? expression.name : "")}`.trim()) {
    case "literal":
      return expression.value;
    case "variable":
      return row[expression.name];
    case "list":
      return expression.items.map(inner);
    case "property":
      return inner(expression.target).properties.get(expression.key) ?? null;
    case "index":
      return inner(expression.target)[inner(expression.index)];
    case "hasLabels":
      return hasLabels(inner(expression.target), expression.labels);
    case "unary NOT":
      return !inner(expression.operand);
    case "unary -":
      return -inner(expression.operand);
    case "binary -":
      return inner(expression.left) - inner(expression.right);
    case "binary +": {
      const [left, right] = [inner(expression.left), inner(expression.right)];
      return Array.isArray(left) ? left.concat(right) : left + right;
    }
    case "call size":
      return BigInt(inner(expression.args[0]).length);
    case "call collect":
      return rows.map((other) => evaluate(expression.args[0], other));
    case "call range": {
      const [from, to] = expression.args.map(inner);
      return Array.from({ length: Number(to - from) + 1 }, (_, index) => from + BigInt(index));
    }
    default:
      throw new UnloadableError(`the set-up uses ${expression.name ?? expression.kind}`);
  }
}

export class UnloadableError extends Error {}
