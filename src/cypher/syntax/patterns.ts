import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_HOPS } from "../limits.js";
import type { Entry, Labels, NodePattern, Pattern, RelationshipPattern } from "./ast.js";
import { parseEntries, parseWhere } from "./expressions.js";
import type { Tokens } from "./tokens.js";

export function parsePattern(tokens: Tokens): Pattern {
  const at = tokens.at;
  let variable: string | undefined;
  if (tokens.seesName() && tokens.spelling(1) === "=") {
    variable = tokens.next().text;
    tokens.next();
  }
  if (["SHORTEST", "ANY", "ALL"].includes(tokens.spelling()))
    throw unsupported("A path selector", tokens.at, "Use shortestPath().");
  const shortest = tokens.take("SHORTESTPATH", "(") ? "one" : tokens.take("ALLSHORTESTPATHS", "(") ? "all" : undefined;
  const nodes = [parseNode(tokens)];
  const relationships: RelationshipPattern[] = [];
  while (tokens.sees("-") || tokens.sees("<", "-")) {
    relationships.push(parseRelationship(tokens));
    nodes.push(parseNode(tokens));
  }
  if (shortest) tokens.expect(")");
  return { at, variable, shortest, nodes, relationships };
}

/** Tells `(a)-->(b)` from `(a) - b` by looking past the closing parenthesis. */
export function seesPattern(tokens: Tokens, ahead = 0): boolean {
  if (tokens.spelling(ahead) !== "(") return false;
  if (![")", ":", "{"].includes(tokens.spelling(ahead + (tokens.seesName(ahead + 1) ? 2 : 1)))) return false;
  for (let depth = 1; depth > 0;) {
    if (tokens.peek(++ahead).kind === "end") return false;
    depth += Number(tokens.spelling(ahead) === "(") - Number(tokens.spelling(ahead) === ")");
  }
  return /^(< )?- (\[|- [(>])/.test([1, 2, 3, 4].map((step) => tokens.spelling(ahead + step)).join(" "));
}

/** Inside a comprehension a bar may also start the result, so there it joins labels only when another bar follows. */
export function parseLabels(tokens: Tokens, beforeBar = false): Labels {
  const groups: string[][] = [];
  while (tokens.take(":") || (groups.length > 0 && tokens.take("&"))) {
    const group = [parseLabel(tokens)];
    while (tokens.sees("|") && (!beforeBar || tokens.spelling(2) === "|")) {
      tokens.next();
      tokens.take(":");
      group.push(parseLabel(tokens));
    }
    groups.push(group);
  }
  if (groups.length > 1 && groups.some((group) => group.length > 1)) {
    throw unsupported("Mixing | with : or & in labels", tokens.at, "Test the other labels in WHERE.");
  }
  return groups;
}

function parseLabel(tokens: Tokens): string {
  if (["!", "%", "("].includes(tokens.spelling()))
    throw unsupported("This label expression", tokens.at, "Use WHERE NOT n:Label.");
  return tokens.name("a label or a relationship type");
}

function parseNode(tokens: Tokens): NodePattern {
  const at = tokens.at;
  tokens.expect("(");
  if (tokens.sees("(")) throw unsupported("A quantified path pattern", at, "Use -[:TYPE*1..3]->.");
  const variable = tokens.seesName() ? tokens.next().text : undefined;
  const node = { at, variable, labels: parseLabels(tokens), properties: parseProperties(tokens), where: parseWhere(tokens) };
  tokens.expect(")");
  return node;
}

function parseRelationship(tokens: Tokens): RelationshipPattern {
  const at = tokens.at;
  const left = tokens.take("<");
  tokens.expect("-");
  let detail: Omit<RelationshipPattern, "at" | "direction"> = { types: [], properties: [] };
  if (tokens.take("[")) {
    const variable = tokens.seesName() ? tokens.next().text : undefined;
    const [types = [], ...more] = parseLabels(tokens);
    if (more.length > 0) throw invalid("A relationship has one type. Write alternatives as [:A|B].", at);
    detail = { variable, types, hops: parseHops(tokens), properties: parseProperties(tokens) };
    if (tokens.sees("WHERE")) throw unsupported("WHERE inside a relationship", tokens.at, "Put it after the pattern.");
    tokens.expect("]");
  }
  tokens.expect("-");
  const right = tokens.take(">");
  if (["{", "+", "*"].includes(tokens.spelling()))
    throw unsupported("A quantified relationship", tokens.at, "Use -[:TYPE*1..3]->.");
  return { at, ...detail, direction: left === right ? "both" : right ? "out" : "in" };
}

function parseHops(tokens: Tokens): RelationshipPattern["hops"] {
  if (!tokens.take("*")) return undefined;
  const bound = (): number | undefined => {
    if (tokens.peek().kind !== "integer") return undefined;
    if (Number(tokens.peek().text) > MAX_HOPS) throw overLimit(`A path may have at most ${MAX_HOPS} hops.`, tokens.at);
    return Number(tokens.next().text);
  };
  const min = bound();
  return { min: min ?? 1, max: tokens.take("..") ? bound() : min };
}

function parseProperties(tokens: Tokens): Entry[] {
  if (tokens.peek().kind === "parameter")
    throw invalid("A parameter cannot be a pattern's whole map. Write {name: $name}.", tokens.at);
  return tokens.take("{") ? parseEntries(tokens) : [];
}
