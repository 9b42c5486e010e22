// What all parts of one compilation share. No text of the query ever enters the SQL: values are bound, and every
// name in the SQL is made here or comes from the schema.
import { nearest } from "../../base/nearest.js";
import type { GraphSchema } from "../schema.js";
import { type Query, type Scalar, visit } from "../syntax/ast.js";
import type { Charge } from "./charges.js";
import { BOOLEAN, FLOAT, INTEGER, STRING, type Value, nullOf, sqlType } from "./types.js";

export type Parameter = Scalar | readonly Parameter[] | { readonly [key: string]: Parameter };

export interface CompileOptions {
  readonly parameters?: Readonly<Record<string, Parameter>>;
}

/** Starts the message of an error that the SQL raises on purpose. */
export const RAISED = { invalid: "cypher invalid: ", limit: "cypher limit: " } as const;

export class Context {
  readonly bound: Exclude<Scalar, null>[] = [];
  readonly warnings = new Set<string>();
  /** The fields that the query may read. A matched entity brings them along as columns. */
  readonly mentioned = new Set<string>();
  readonly charges: Charge[] = [];
  /** What each row holds in values that are too small to be charged. */
  freeBytes = 0;
  clauseCount = 0;
  walkCount = 0;
  subqueryDepth = 0;
  private names = 0;

  constructor(
    readonly schema: GraphSchema,
    readonly options: CompileOptions,
    query: Query,
  ) {
    visit(query, (part) => {
      if ("key" in part) this.mentioned.add(`.${part.key}`);
      if ("labels" in part) for (const label of part.labels.flat()) this.mentioned.add(`:${label}`);
      if (part.kind === "call") this.mentioned.add(part.name);
    });
  }

  fresh(prefix: string): string {
    return `${prefix}${++this.names}`;
  }

  constant(constant: Scalar): Value {
    if (constant === null) return { ...nullOf(), constant };
    const type = { boolean: BOOLEAN, bigint: INTEGER, number: FLOAT }[typeof constant as string] ?? STRING;
    return { sql: `CAST($p${this.bound.push(constant) - 1} AS ${sqlType(type)})`, type, constant };
  }

  /** Lets `body` use each value many times, while SQL spells it out and computes it once. */
  share(values: readonly Value[], body: (...values: Value[]) => string): string {
    // Packing copies a value for each row, so those that are at hand stay where they are.
    const isAtHand = (value: Value): boolean => value.constant !== undefined || /^[\w.]+$/.test(value.sql);
    if (values.every(isAtHand)) return body(...values);
    const name = this.fresh("v");
    const packed = values.flatMap((value, index) => (isAtHand(value) ? [] : `f${index} := ${value.sql}`)).join(", ");
    const shared = values.map((value, index) => (isAtHand(value) ? value : { sql: `${name}.f${index}`, type: value.type }));
    return `list_transform([struct_pack(${packed})], lambda ${name}: ${body(...shared)})[1]`;
  }

  warnUnknown(what: string, name: string, known: readonly string[]): void {
    if (known.includes(name)) return;
    const closest = nearest(name, known, 3);
    this.warnings.add(
      `Unknown ${what} "${name}". ${closest.length > 0 ? "Nearest" : "Known"}: ${(closest.length > 0 ? closest : known).join(", ")}.`,
    );
  }
}

/** Only for text of ours or of the schema. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function raise(reason: keyof typeof RAISED, message: string): string {
  return `error(${quote(RAISED[reason] + message)})`;
}
