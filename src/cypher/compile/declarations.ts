// Checks the variables of a MATCH, and lays its patterns out as named nodes, links between them and conditions.
import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_VARIABLES } from "../limits.js";
import { relationshipTypesOf } from "../schema.js";
import {
  type Entry,
  type Expression,
  type Labels,
  type Match,
  type Pattern,
  type RelationshipPattern,
  variablesIn,
} from "../syntax/ast.js";
import { type Environment, hiddenName } from "./frame.js";
import { typeName } from "./types.js";

export interface Link {
  readonly name: string;
  readonly left: string;
  readonly right: string;
  readonly pattern: RelationshipPattern;
  readonly path: Pattern;
}

export interface Layout {
  /** Each node's labels, from all its mentions. */
  readonly nodes: ReadonlyMap<string, Labels>;
  readonly links: readonly Link[];
  readonly paths: readonly { readonly name: string; readonly first: string; readonly links: readonly Link[] }[];
  /** All must hold: labels, property maps, and the operands of WHERE's ANDs. */
  readonly conditions: readonly Expression[];
}

export function layOut({ context, scope }: Environment, match: Match): Layout {
  const kinds = new Map<string, string>();
  const nodes = new Map<string, Labels>();
  const links: Link[] = [];
  const paths: Layout["paths"][number][] = [];
  const conditions = conjuncts(match.where);

  function declare(part: { variable?: string; at: number }, kind: "node" | "relationship" | "list" | "path"): string {
    const { variable: name = hiddenName(context.fresh("anonymous")), at } = part;
    const outer = scope.get(name)?.type;
    const earlier = kinds.get(name);
    if (earlier === "relationship" && kind === earlier)
      throw invalid(`The relationship ${name} cannot be used twice in one MATCH.`, at);
    if (kind === "list" && !earlier && outer?.kind === "list" && outer.element.kind === "relationship") {
      throw unsupported("Matching along a list of relationships", at, "Give the relationship a new name.");
    }
    const reusable = kind === "node" || kind === "relationship";
    if (
      (earlier && (!reusable || earlier !== kind)) ||
      (outer && (!reusable || (outer.kind !== kind && outer.kind !== "null")))
    ) {
      throw invalid(`${name} is already a ${earlier ?? (outer && typeName(outer))}. Give this ${kind} another name.`, at);
    }
    kinds.set(name, kind);
    if (new Set([...scope.keys(), ...kinds.keys()]).size > MAX_VARIABLES) {
      throw overLimit(`More than ${MAX_VARIABLES} variables, nodes and relationships are in use. Drop some with WITH.`, at);
    }
    return name;
  }

  for (const path of match.patterns) {
    checkShortest(path, match);
    const names = path.nodes.map((node) => {
      const { at, labels } = node;
      const name = declare(node, "node");
      nodes.set(name, [...(nodes.get(name) ?? []), ...labels]);
      if (labels.length > 0) conditions.push({ kind: "hasLabels", at, target: { kind: "variable", at, name }, labels });
      conditions.push(...equalities(name, node.properties), ...conjuncts(node.where));
      return name;
    });
    const own = path.relationships.map((pattern, index): Link => {
      const name = declare(pattern, pattern.hops ? "list" : "relationship");
      for (const type of pattern.types) context.warnUnknown("relationship type", type, relationshipTypesOf(context.schema));
      if (!pattern.hops) conditions.push(...equalities(name, pattern.properties));
      return { name, left: names[index], right: names[index + 1], pattern, path };
    });
    links.push(...own);
    if (path.variable !== undefined) paths.push({ name: declare(path, "path"), first: names[0], links: own });
  }
  return { nodes, links, paths, conditions };
}

function checkShortest({ shortest, variable, nodes, relationships, at }: Pattern, match: Match): void {
  if (!shortest) return;
  const [link] = relationships;
  if (relationships.length !== 1 || !link.hops)
    throw invalid("A shortest path takes one variable-length relationship: (a)-[*]->(b).", at);
  if (link.hops.min > 1) throw invalid("A shortest path's least length is 0 or 1.", link.at);
  if (link.direction === "both" && nodes[0].variable !== undefined && nodes[0].variable === nodes[1].variable) {
    throw unsupported("A shortest cycle without a direction", at);
  }
  // Such a condition asks for the shortest path among those that meet it, which a breadth-first search does not find.
  const tested = variablesIn(match.where);
  if ([variable, link.variable].some((name) => name !== undefined && tested.has(name))) {
    throw unsupported("A condition on a shortest path", at, "To filter the paths that were found, put WITH * before WHERE.");
  }
  if (match.patterns.some((other) => other.relationships.some((rival) => rival !== link && mayCoincide(link, rival)))) {
    throw unsupported("A shortest path beside a relationship of the same type", at, "Give it a MATCH of its own.");
  }
}

export function mayCoincide(a: RelationshipPattern, b: RelationshipPattern): boolean {
  return a.types.length === 0 || b.types.length === 0 || a.types.some((type) => b.types.includes(type));
}

function conjuncts(condition: Expression | undefined): Expression[] {
  if (!condition) return [];
  return condition.kind === "binary" && condition.operator === "AND"
    ? [...conjuncts(condition.left), ...conjuncts(condition.right)]
    : [condition];
}

function equalities(name: string, entries: readonly Entry[]): Expression[] {
  return entries.map(({ key, value }) => {
    const { at } = value;
    return {
      kind: "binary",
      at,
      operator: "=",
      left: { kind: "property", at, target: { kind: "variable", at, name }, key },
      right: value,
    };
  });
}
