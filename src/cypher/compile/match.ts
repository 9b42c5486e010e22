// MATCH as joins. DuckDB orders plain joins itself, but a walk must be told where to start. So a pattern grows from its
// most constrained node, and each condition is applied as soon as its variables are there.
import { type Expression, type Match, variablesIn } from "../syntax/ast.js";
import { type Layout, type Link, layOut, mayCoincide } from "./declarations.js";
import { endTables, entityIn, nodeRelation, relationshipRelation } from "./entities.js";
import { compileCondition, readVariable } from "./expression.js";
import { Frame, hiddenName, isHidden } from "./frame.js";
import { NODE, PATH, RELATIONSHIP, type Value, listOf, nullOf } from "./types.js";
import { type WalkMode, joinWalk } from "./walk.js";

const REVERSED = { out: "in", in: "out", both: "both" } as const;

/** `repeatsMatter` is false when what follows gives the same result however often a row repeats. */
export function compileMatch(frame: Frame, match: Match, repeatsMatter: boolean): void {
  if (!match.optional) return new Matcher(frame, match, repeatsMatter).run();
  frame.seal();
  const inner = new Frame(frame.context, frame.scope);
  new Matcher(inner, match, repeatsMatter).run();
  inner.seal();
  frame.from = [`${frame.from[0]} LEFT JOIN LATERAL ${inner.from[0]} ON true`];
  for (const [name, value] of inner.variables) frame.variables.set(name, value);
}

class Matcher {
  private readonly layout: Layout;
  private readonly declared: ReadonlySet<string>;
  private pending: readonly Expression[];

  constructor(
    private readonly frame: Frame,
    private readonly match: Match,
    private readonly repeatsMatter: boolean,
  ) {
    const { nodes, links, paths, conditions } = (this.layout = layOut(frame, match));
    this.declared = new Set([...nodes.keys(), ...[...links, ...paths].map(({ name }) => name)]);
    this.pending = conditions;
  }

  run(): void {
    const { frame, layout } = this;
    for (const name of layout.nodes.keys()) {
      // A node that a link reaches is compared with the link's end, which already fails for null.
      const canBeLinked = layout.links.some((link) => !link.pattern.hops && (link.left === name || link.right === name));
      if (this.isBound(name) && !canBeLinked) frame.where.push(`${this.read(name).sql} IS NOT NULL`);
    }
    for (const name of this.declared) {
      if (frame.scope.get(name)?.type.kind === "null")
        frame.variables.set(name, nullOf(layout.nodes.has(name) ? NODE : RELATIONSHIP));
    }
    const open = new Set(layout.links);
    for (;;) {
      this.applyConditions();
      const reachable = [...open].filter((link) => this.isBound(link.left) || this.isBound(link.right));
      const link = reachable.find(({ pattern }) => !pattern.hops) ?? reachable.at(0);
      const [start] = [...layout.nodes.keys()]
        .filter((name) => !this.isBound(name))
        .sort((a, b) => this.strength(b) - this.strength(a));
      if (link) {
        open.delete(link);
        this.follow(link);
      } else if (start !== undefined) this.joinNode(start);
      else break;
    }
    this.keepRelationshipsApart();
    for (const path of layout.paths) frame.variables.set(path.name, this.pathValue(path));
    this.applyConditions();
    for (const name of frame.variables.keys()) if (isHidden(name)) frame.variables.delete(name);
  }

  private isBound(name: string): boolean {
    return this.frame.variables.has(name) || this.frame.outer.has(name);
  }

  private read(name: string): Value {
    return readVariable(this.frame, name, this.match.at);
  }

  private awaited(condition: Expression): string[] {
    return [...variablesIn(condition)].filter((name) => this.declared.has(name) && !this.isBound(name));
  }

  private applyConditions(): void {
    const ready = this.pending.filter((condition) => this.awaited(condition).length === 0);
    this.pending = this.pending.filter((condition) => !ready.includes(condition));
    for (const condition of ready) this.frame.where.push(compileCondition(this.frame, condition));
  }

  /** A guess at how few nodes pass the conditions on this one alone. */
  private strength(name: string): number {
    let strength = 0;
    for (const condition of this.pending) {
      const awaited = this.awaited(condition);
      if (awaited.length !== 1 || awaited[0] !== name) continue;
      if (condition.kind !== "binary") strength += 1;
      else strength += ["=", "IN"].includes(condition.operator) && !isFlagTest(condition.right) ? 20 : 4;
    }
    return strength;
  }

  private joinNode(name: string, key?: string): void {
    const { frame, layout } = this;
    const { schema } = frame.context;
    const touching = layout.links.filter((link) => (link.left === name || link.right === name) && link.pattern.hops?.min !== 0);
    const tables = schema.nodes.filter((table) =>
      touching.every((link) => endTables(schema, link.pattern.types).includes(table)),
    );
    const relation = nodeRelation(frame.context, layout.nodes.get(name) ?? [], tables);
    const node = entityIn(relation, frame.join(relation.sql), NODE);
    frame.variables.set(name, node);
    if (key) frame.where.push(`${node.sql} = ${key}`);
  }

  private follow(link: Link): void {
    const { frame } = this;
    const { pattern } = link;
    const forwards = this.isBound(link.left);
    const [near, far] = forwards ? [link.left, link.right] : [link.right, link.left];
    const direction = forwards ? pattern.direction : REVERSED[pattern.direction];
    let alias: string;
    if (pattern.hops) {
      const mode = this.walkMode(link);
      alias = joinWalk(frame, near, pattern, direction, mode);
      const inOrder = (column: string): string => (forwards ? `${alias}.${column}` : `list_reverse(${alias}.${column})`);
      if (mode !== "ends") {
        frame.variables.set(link.name, { sql: inOrder("edges"), type: listOf(RELATIONSHIP) });
        frame.variables.set(nodesName(link), { sql: inOrder("nodes"), type: listOf(NODE) });
      }
    } else {
      const relation = relationshipRelation(frame.context, pattern.types, direction);
      alias = frame.join(relation.sql);
      frame.where.push(`${alias}.near = ${this.read(near).sql}`);
      if (this.isBound(link.name)) frame.where.push(`${alias}.key = ${this.read(link.name).sql}`);
      else frame.variables.set(link.name, entityIn(relation, alias, RELATIONSHIP));
    }
    const isRead = !isHidden(far) || this.pending.some((condition) => variablesIn(condition).has(far));
    if (this.isBound(far)) frame.where.push(`${alias}.far = ${this.read(far).sql}`);
    else if (isRead) this.joinNode(far, `${alias}.far`);
    else frame.variables.set(far, { sql: `${alias}.far`, type: NODE });
  }

  private walkMode(link: Link): WalkMode {
    const { pattern, path } = link;
    if (path.shortest) return path.shortest;
    const isObserved = this.repeatsMatter || pattern.variable !== undefined || path.variable !== undefined;
    const hasRival = this.layout.links.some((other) => other !== link && mayCoincide(pattern, other.pattern));
    // A shortest walk repeats no relationship, unless it must be longer than one hop or may turn straight back.
    const shortestIsTrail = (pattern.hops?.min ?? 1) <= (pattern.direction === "both" ? 0 : 1);
    return shortestIsTrail && !isObserved && !hasRival ? "ends" : "trails";
  }

  private keepRelationshipsApart(): void {
    const { links } = this.layout;
    links.forEach((a, index) => {
      for (const b of links.slice(0, index)) {
        if (!mayCoincide(a.pattern, b.pattern)) continue;
        const areSingle = !a.pattern.hops && !b.pattern.hops;
        this.frame.where.push(
          areSingle
            ? `${this.read(a.name).sql} <> ${this.read(b.name).sql}`
            : `NOT list_has_any(${this.edgesOf(a)}, ${this.edgesOf(b)})`,
        );
      }
    });
  }

  private edgesOf(link: Link): string {
    return link.pattern.hops ? this.read(link.name).sql : `[${this.read(link.name).sql}]`;
  }

  private pathValue({ first, links }: Layout["paths"][number]): Value {
    const joined = (lists: readonly string[]): string => `CAST(${lists.join(" || ") || "[]"} AS BIGINT[])`;
    const later = links.map((link) =>
      link.pattern.hops ? `list_slice(${this.read(nodesName(link)).sql}, 2, -1)` : `[${this.read(link.right).sql}]`,
    );
    const nodes = joined([`[${this.read(first).sql}]`, ...later]);
    return { sql: `struct_pack(nodes := ${nodes}, edges := ${joined(links.map((link) => this.edgesOf(link)))})`, type: PATH };
  }
}

function nodesName(link: Link): string {
  return hiddenName(`nodes of ${link.name}`);
}

function isFlagTest(operand: Expression): boolean {
  return operand.kind === "literal" && typeof operand.value === "boolean";
}
