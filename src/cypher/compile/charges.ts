// DuckDB works on 2,048 rows at a time, cannot be stopped within a batch, and does not count the lists and strings that it
// builds there. One list may even stand for all the rows until something copies it. So before a batch copies or builds
// values, its SQL reports their size to the meter, which may refuse.
import type { Context, Parameter } from "./context.js";
import { type Type, type Value, itemOf } from "./types.js";

export const METER_FUNCTION = "cypher_meter";

/** A place in the SQL that reports sizes. */
export interface Charge {
  /** `batch` holds the values of one batch, `repeated` may repeat any one in every row of a batch, and `all` keeps them all. */
  readonly holds: "batch" | "repeated" | "all";
  readonly copies: number;
}

/** Small values of known size need no report, up to this many bytes in each row. Most queries then report nothing. */
const FREE_BYTES = 16_000;
/** A string's or a list's own place in a column. */
const SLOT_BYTES = 16;
/** An operation packs its operands, makes its result, and unpacks that. */
const BUFFERS_PER_COPY = 3;

/** A condition that is true, or ends the query. */
export function report(context: Context, bytes: string, copies: number, holds: Charge["holds"] = "batch"): string {
  const site = context.charges.push({ holds, copies: holds === "batch" ? copies * BUFFERS_PER_COPY : copies }) - 1;
  return `${METER_FUNCTION}(${site}, CAST(coalesce(${bytes}, 0) AS DOUBLE))`;
}

export function after(condition: string, value: Value): Value {
  return { ...value, sql: `(CASE WHEN ${condition} THEN ${value.sql} END)` };
}

/** For a loop whose steps are small and whose results pile up: the meter gets a look at the time and the process. */
export function checkpoint(context: Context, value: Value): Value {
  return after(report(context, "0", 0), value);
}

export function isScalar({ kind }: Type): boolean {
  return !["string", "list", "tuple", "map", "path"].includes(kind);
}

/** For a value whose SQL is cheap to repeat. */
export function charged(context: Context, value: Value, copies: number): Value {
  return copies && !isScalar(value.type) ? after(report(context, bytesOf(context, value, true), copies), value) : value;
}

/** For a value whose size is known before the query runs. */
export function chargedAt(context: Context, value: Value, bytes: number, copies: number): Value {
  if (!copies || isScalar(value.type)) return value;
  if (context.freeBytes + bytes * copies > FREE_BYTES) return after(report(context, String(bytes), copies), value);
  context.freeBytes += bytes * copies;
  return value;
}

/** A condition for making a number or a truth value from each element of a list. */
export function reportLength(context: Context, list: Value): string {
  return report(context, `8 * len(${list.sql})`, 1 / BUFFERS_PER_COPY);
}

/** For what `collect` takes in, which it holds once while it gathers and once as its result. */
export function reportGathered(context: Context, value: Value): string {
  return report(context, bytesOf(context, value, true), 2, "all");
}

/** A join may copy a row's lists for each match, though not the text of their strings. Undefined if there are none. */
export function reportJoined(context: Context, values: Iterable<Value>): string | undefined {
  const hasList = (type: Type): boolean => type.kind === "list" || ("items" in type && type.items.some(hasList));
  const sizes = [...values].filter(({ type }) => hasList(type)).map((value) => `coalesce(${bytesOf(context, value, false)}, 0)`);
  return sizes.length > 0 ? report(context, sizes.join(" + "), 1, "repeated") : undefined;
}

export function bytesOfConstant(constant: Parameter): number {
  if (typeof constant === "string") return SLOT_BYTES + Buffer.byteLength(constant);
  if (typeof constant !== "object" || constant === null) return 8;
  return Object.values(constant).reduce((sum: number, item) => sum + bytesOfConstant(item), SLOT_BYTES);
}

/** A plain number when every value of the type has the same size. */
function bytesOf(context: Context, value: Value, withText: boolean): string {
  const { sql, type } = value;
  if (type.kind === "string") return withText ? `(${SLOT_BYTES} + strlen(${sql}))` : String(SLOT_BYTES);
  if (type.kind === "path") return `${SLOT_BYTES} * (2 + len(struct_extract(${sql}, 'nodes')))`;
  if ("items" in type) {
    const parts = type.items.map((_, index) => bytesOf(context, itemOf(value, index), withText));
    const fixed = parts.filter(isFixed).reduce((sum, part) => sum + Number(part), 1);
    const varying = parts.filter((part) => !isFixed(part)).map((part) => `coalesce(${part}, 0)`);
    return varying.length > 0 ? `(${[fixed, ...varying].join(" + ")})` : String(fixed);
  }
  if (type.kind !== "list") return "8";
  const name = context.fresh("e");
  const each = bytesOf(context, { sql: name, type: type.element }, withText);
  if (isFixed(each)) return `(${SLOT_BYTES} + ${each} * len(${sql}))`;
  // Measuring takes room too.
  return `(CASE WHEN ${reportLength(context, value)} THEN list_sum(list_transform(${sql}, lambda ${name}: ${each})) END)`;
}

function isFixed(bytes: string): boolean {
  return /^\d+$/.test(bytes);
}
