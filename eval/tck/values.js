// Reads the values in the TCK's tables, and writes values in one canonical form in which they can be compared.
import { ResultEntity, ResultPath } from "#dist/cypher/results.js";
import { Tokens } from "#dist/cypher/syntax/tokens.js";

const WORDS = new Map(Object.entries({ NULL: null, TRUE: true, FALSE: false, NAN: NaN, INF: Infinity }));

export function parseValue(text) {
  return value(new Tokens(text));
}

function value(tokens) {
  if (tokens.take("-")) return -value(tokens);
  if (tokens.sees("(") || tokens.sees("[", ":")) return entity(tokens, 0n);
  if (tokens.take("[")) return tokens.until("]", () => value(tokens));
  if (tokens.take("{")) return new Map(entries(tokens));
  if (tokens.take("<")) return path(tokens);
  if (WORDS.has(tokens.spelling())) return WORDS.get(tokens.next().text.toUpperCase());
  const { kind, text } = tokens.next();
  return { integer: BigInt, float: Number, string: String }[kind](text);
}

function entries(tokens) {
  return tokens.until("}", () => {
    const key = tokens.name("a key");
    tokens.expect(":");
    return [key, value(tokens)];
  });
}

function entity(tokens, key) {
  const isNode = tokens.next().text === "(";
  const result = new ResultEntity(isNode ? "node" : "relationship", key);
  while (tokens.take(":")) result.labels.push(tokens.name("a label"));
  if (tokens.take("{")) for (const [name, item] of entries(tokens)) result.properties.set(name, item);
  tokens.expect(isNode ? ")" : "]");
  return result;
}

function path(tokens) {
  const nodes = [entity(tokens, 0n)];
  const relationships = [];
  while (!tokens.take(">")) {
    const backwards = tokens.take("<");
    tokens.expect("-");
    const relationship = entity(tokens, 0n);
    tokens.expect("-");
    if (!backwards) tokens.expect(">");
    relationship.source = BigInt(nodes.length - (backwards ? 0 : 1));
    relationships.push(relationship);
    nodes.push(entity(tokens, BigInt(nodes.length)));
  }
  return new ResultPath(nodes, relationships);
}

/** An integer and the equal float differ. */
export function canonical(item, sortLists) {
  const inner = (child) => canonical(child, sortLists);
  if (Array.isArray(item)) return `[${(sortLists ? item.map(inner).sort() : item.map(inner)).join(", ")}]`;
  if (item instanceof Map)
    return `{${[...item]
      .map(([key, child]) => `${key}: ${inner(child)}`)
      .sort()
      .join(", ")}}`;
  if (item instanceof ResultEntity) return `${item.kind}(${item.labels.toSorted().join(":")} ${inner(item.properties)})`;
  if (item instanceof ResultPath) {
    const steps = item.relationships.map(
      (it, index) => `${it.source === item.nodes[index].key ? ">" : "<"}${inner(it)}${inner(item.nodes[index + 1])}`,
    );
    return `path(${inner(item.nodes[0])}${steps.join("")})`;
  }
  return typeof item === "string" ? JSON.stringify(item) : typeof item === "number" ? `${item}f` : String(item);
}

export function toParameter(item) {
  if (Array.isArray(item)) return item.map(toParameter);
  return item instanceof Map ? Object.fromEntries([...item].map(([key, child]) => [key, toParameter(child)])) : item;
}
