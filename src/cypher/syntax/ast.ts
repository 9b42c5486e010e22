// The syntax tree of a query. `at` is an offset into its text.

/** Integers are bigints and floats are numbers. */
export type Scalar = null | boolean | bigint | number | string;

/** Every group must hold, and a group holds when one of its labels does: `:A|B:C` is `[[A, B], [C]]`. */
export type Labels = readonly (readonly string[])[];
export type Entry = { readonly key: string; readonly value: Expression };
export type Quantifier = "all" | "any" | "none" | "single";

export type Expression = { readonly at: number } & (
  | { kind: "literal"; value: Scalar }
  | { kind: "parameter"; name: string }
  | { kind: "variable"; name: string }
  | { kind: "property"; target: Expression; key: string }
  | { kind: "index"; target: Expression; index: Expression }
  | { kind: "slice"; target: Expression; from?: Expression; to?: Expression }
  | { kind: "list"; items: Expression[] }
  | { kind: "map"; entries: Entry[] }
  | { kind: "unary"; operator: "NOT" | "-" | "+" | "IS NULL" | "IS NOT NULL"; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "hasLabels"; target: Expression; labels: Labels }
  | { kind: "case"; branches: { when: Expression; then: Expression }[]; otherwise?: Expression }
  /** The name is in lower case. `count(*)` has no arguments. */
  | { kind: "call"; name: string; args: Expression[]; distinct: boolean }
  | { kind: "comprehension"; form: "list" | Quantifier; variable: string; list: Expression; where?: Expression; map?: Expression }
  /** A `predicate` is a bare pattern, which may stand only where a condition does. */
  | { kind: "subquery"; form: "exists" | "count" | "collect" | "predicate"; clauses: Clause[] }
);
export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export interface NodePattern {
  readonly at: number;
  readonly variable?: string;
  readonly labels: Labels;
  readonly properties: readonly Entry[];
  readonly where?: Expression;
}

export type Direction = "out" | "in" | "both";

export interface RelationshipPattern {
  readonly at: number;
  readonly variable?: string;
  readonly types: readonly string[];
  readonly direction: Direction;
  readonly hops?: { readonly min: number; readonly max?: number };
  readonly properties: readonly Entry[];
}

export interface Pattern {
  readonly at: number;
  readonly variable?: string;
  readonly shortest?: "one" | "all";
  /** One more than there are relationships. */
  readonly nodes: readonly NodePattern[];
  readonly relationships: readonly RelationshipPattern[];
}

export interface Match {
  readonly kind: "match";
  readonly at: number;
  readonly optional: boolean;
  readonly patterns: readonly Pattern[];
  readonly where?: Expression;
}

export interface Unwind {
  readonly kind: "unwind";
  readonly at: number;
  readonly list: Expression;
  readonly variable: string;
}

export interface Item {
  readonly expression: Expression;
  /** The alias, or else the expression as written. */
  readonly name: string;
}

export interface Projection {
  readonly kind: "with" | "return";
  readonly at: number;
  readonly distinct: boolean;
  readonly star: boolean;
  readonly items: readonly Item[];
  readonly order: readonly { readonly expression: Expression; readonly descending: boolean }[];
  readonly skip?: Expression;
  readonly limit?: Expression;
  readonly where?: Expression;
}

export type Clause = Match | Unwind | Projection;

export interface Query {
  /** The sides of a union. Each ends in RETURN. */
  readonly parts: readonly (readonly Clause[])[];
  readonly unionAll: boolean;
}

/** Any part of the tree, as `visit` sees it. */
export type Syntax = Expression | Clause | ((Pattern | NodePattern | RelationshipPattern | Entry | Item) & { kind?: undefined });

/** Calls `enter` on every part of `tree`, parents first. It returns false to skip a part's children. */
export function visit(tree: unknown, enter: (part: Syntax) => boolean | void): void {
  if (typeof tree !== "object" || tree === null) return;
  if (!Array.isArray(tree) && enter(tree as Syntax) === false) return;
  for (const child of Object.values(tree)) visit(child, enter);
}

/** Every name that `tree` reads or declares. */
export function variablesIn(tree: unknown): Set<string> {
  const names = new Set<string>();
  visit(tree, (part) => {
    if (part.kind === "variable") names.add(part.name);
    else if ("variable" in part && part.variable !== undefined) names.add(part.variable);
  });
  return names;
}

/** Equal for two expressions that differ only in layout. */
export function fingerprint(expression: Expression): string {
  return JSON.stringify(expression, (key, value: unknown) =>
    key === "at" ? undefined : typeof value === "bigint" ? { integer: String(value) } : value,
  );
}
