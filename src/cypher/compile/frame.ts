// The rows that the clauses so far produce, as one SELECT under construction.
import { overLimit } from "../errors.js";
import { MAX_SQL_LENGTH } from "../limits.js";
import type { Context } from "./context.js";
import type { Value } from "./types.js";

export type Scope = ReadonlyMap<string, Value>;

/** What an expression is compiled in. */
export interface Environment {
  readonly context: Context;
  readonly scope: Scope;
  /** How often the operations around the expression copy its value. Once, if not given. */
  readonly copies?: number;
}

export interface SortKey {
  readonly sql: string;
  readonly descending: boolean;
}

const HIDDEN = "`";

/** A name in a scope for something that the query does not name. */
export function hiddenName(name: string): string {
  return HIDDEN + name;
}

export function isHidden(name: string): boolean {
  return name.startsWith(HIDDEN);
}

/** Cypher sorts null as the greatest value. */
export function orderBy(keys: readonly SortKey[]): string {
  const terms = keys.map(({ sql, descending }) => `${sql} ${descending ? "DESC NULLS FIRST" : "ASC NULLS LAST"}`);
  return keys.length > 0 ? ` ORDER BY ${terms.join(", ")}` : "";
}

export function checkSize(sql: string, at?: number): string {
  if (sql.length > MAX_SQL_LENGTH) throw overLimit("The query is too complex. Split it into smaller ones.", at);
  return sql;
}

export class Frame implements Environment {
  definitions: string[] = [];
  from: string[] = [];
  where: string[] = [];
  variables = new Map<string, Value>();
  /** SQL keeps no order between subqueries, so the keys travel with the rows. */
  order: readonly SortKey[] = [];

  constructor(
    readonly context: Context,
    /** The variables of the enclosing query. */
    readonly outer: Scope = new Map(),
  ) {}

  get scope(): Scope {
    return new Map([...this.outer, ...this.variables]);
  }

  /** Returns the alias. */
  join(relation: string): string {
    const alias = this.context.fresh("t");
    this.from.push(`${relation} ${alias}`);
    return alias;
  }

  select(columns: readonly string[], tail = ""): string {
    const definitions = this.definitions.length > 0 ? `WITH RECURSIVE ${this.definitions.join(", ")} ` : "";
    const from = this.from.length > 0 ? ` FROM ${this.from.join(" CROSS JOIN ")}` : "";
    const where = this.where.length > 0 ? ` WHERE ${this.where.join(" AND ")}` : "";
    return checkSize(`${definitions}SELECT ${columns.join(", ") || "true AS present"}${from}${where}${tail}`);
  }

  /**
   * Closes the SELECT and goes on from its rows, in which every variable is a plain column. `tail` follows its WHERE.
   * A `shared` SELECT can be read more than once, under the alias that is returned.
   */
  seal({ tail, shared }: { tail?: string; shared?: boolean } = {}): string {
    const alias = this.context.fresh("s");
    const names = new Map<string, string>();
    const column = (sql: string): string => {
      if (!names.has(sql)) names.set(sql, this.context.fresh("x"));
      return `${alias}.${names.get(sql)}`;
    };
    for (const [name, { sql, type, fields }] of this.variables) {
      const carried = fields && new Map([...fields].map(([field, fieldSql]) => [field, column(fieldSql)]));
      this.variables.set(name, { sql: column(sql), type, fields: carried });
    }
    this.order = this.order.map((key) => ({ ...key, sql: column(key.sql) }));
    const select = this.select(
      [...names].map(([sql, name]) => `${sql} AS ${name}`),
      tail,
    );
    this.definitions = shared ? [`${alias} AS MATERIALIZED (${select})`] : [];
    this.from = [shared ? alias : `(${select}) ${alias}`];
    this.where = [];
    return alias;
  }
}
