// The functions that work on one row.
import { invalid, unsupported } from "../errors.js";
import { MAX_LIST_LENGTH, MAX_STRING_BYTES } from "../limits.js";
import { nearest } from "../../base/nearest.js";
import { AGGREGATES } from "./aggregates.js";
import { chargedAt, report } from "./charges.js";
import { makeList, readIndex, readSlice, sizeOf } from "./collections.js";
import { type Context, raise } from "./context.js";
import { readField } from "./entities.js";
import { LIST_TOO_LONG, STRING_TOO_LONG } from "./operators.js";
import {
  BOOLEAN,
  FLOAT,
  INTEGER,
  NODE,
  NUMERIC,
  RELATIONSHIP,
  STRING,
  type Type,
  type Value,
  coerce,
  commonType,
  expectKind,
  listOf,
  nullOf,
} from "./types.js";

type Kinds = readonly Type["kind"][];

interface Definition {
  readonly takes: readonly Kinds[];
  /** How many of the last arguments may be left out. */
  readonly optional?: number;
  /** Gets no argument of the null type: such a call is null. `copies` counts the result and the copies that are made of it. */
  readonly compile: (args: readonly Value[], context: Context, at: number, copies: number) => Value;
}

const TEXT: Kinds = ["string"];
const COUNT: Kinds = ["integer"];
const LIST: Kinds = ["list", "tuple"];
const ENTITY: Kinds = ["node", "relationship"];
const SHORT_RANGE = 1000n;
const DECIMAL = String.raw`'\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*'`;

/** `template` uses each argument once. */
function plain(takes: readonly Kinds[], type: Type, template: (...args: string[]) => string): Definition {
  return { takes, compile: (args) => ({ sql: template(...args.map((arg) => arg.sql)), type }) };
}

/** `template` may repeat its arguments. */
function shared(takes: readonly Kinds[], type: Type, template: (...args: string[]) => string, optional = 0): Definition {
  const compile: Definition["compile"] = (args, context) => ({
    sql: context.share(args, (...values) => `(${template(...values.map((value) => value.sql))})`),
    type,
  });
  return { takes, optional, compile };
}

function field(kind: Type["kind"], name: string): Definition {
  return { takes: [[kind]], compile: ([entity], context, at) => readField(context, entity, name, at) };
}

function conversion(type: Type, templates: Partial<Record<Type["kind"], (value: string) => string>>): Definition {
  const takes = [Object.keys(templates) as Type["kind"][]];
  return {
    takes,
    compile: (args, ...rest) => shared(takes, type, templates[args[0].type.kind] ?? String).compile(args, ...rest),
  };
}

function cast(to: string): (value: string) => string {
  return (value) => `CAST(${value} AS ${to})`;
}

function math(name: string): Definition {
  return plain([NUMERIC], FLOAT, (x) => `${name}(CAST(${x} AS DOUBLE))`);
}

function notNegative(count: string): string {
  return `CASE WHEN ${count} < 0 THEN ${raise("invalid", "A position or length in a string cannot be negative.")} ELSE ${count} END`;
}

// In these two the checks guard an argument and not the call, since DuckDB works out a call on constants wherever it stands.
function range(args: readonly Value[], context: Context, _: number, copies: number): Value {
  const type = listOf(INTEGER);
  const [first, last] = args.map(({ constant }) => constant);
  if (args.length === 2 && typeof first === "bigint" && typeof last === "bigint" && last - first < SHORT_RANGE) {
    const sql = `generate_series(${args[0].sql}, ${args[1].sql})`;
    return chargedAt(context, { sql, type }, 8 * Math.max(0, Number(last - first) + 1), copies);
  }
  const sql = context.share(args, ({ sql: from }, { sql: to }, { sql: step } = { sql: "1", type: INTEGER }) => {
    const steps = `(CAST(${to} AS DOUBLE) - ${from}) / ${step}`;
    const zero = `WHEN ${step} = 0 THEN ${raise("invalid", "The step of range() cannot be 0.")}`;
    const long = `WHEN ${steps} >= ${MAX_LIST_LENGTH} THEN ${LIST_TOO_LONG}`;
    return `generate_series(${from}, CASE ${zero} ${long} WHEN ${report(context, `8 * greatest(${steps}, 0)`, copies)} THEN ${to} END, ${step})`;
  });
  return { sql, type };
}

function replace(args: readonly Value[], context: Context, _: number, copies: number): Value {
  const sql = context.share(args, ({ sql: text }, { sql: search }, { sql: replacement }) => {
    const growth = `(strlen(${text}) - strlen(replace(${text}, ${search}, ''))) / greatest(strlen(${search}), 1) * strlen(${replacement})`;
    const checked = `CASE WHEN ${growth} > ${MAX_STRING_BYTES} THEN ${STRING_TOO_LONG} WHEN ${report(context, growth, copies)} THEN ${replacement} END`;
    return `replace(${text}, ${search}, ${checked})`;
  });
  return { sql, type: STRING };
}

const DEFINITIONS: Readonly<Record<string, Definition>> = {
  id: plain([ENTITY], INTEGER, cast("BIGINT")),
  labels: field("node", "labels"),
  type: field("relationship", "type"),
  startNode: field("relationship", "startnode"),
  endNode: field("relationship", "endnode"),
  keys: {
    takes: [[...ENTITY, "map", "properties"]],
    compile: ([value], context, at) => {
      if (value.type.kind !== "map") return readField(context, value, "keys", at);
      const keys = makeList(value.type.keys.map((key) => context.constant(key)));
      return { sql: `(CASE WHEN ${value.sql} IS NOT NULL THEN ${keys.sql} END)`, type: keys.type };
    },
  },
  properties: {
    takes: [[...ENTITY, "map", "properties"]],
    compile: ([value]) => {
      const { kind } = value.type;
      return kind === "node" || kind === "relationship" ? { ...value, type: { kind: "properties", of: kind } } : value;
    },
  },
  nodes: plain([["path"]], listOf(NODE), (path) => `struct_extract(${path}, 'nodes')`),
  relationships: plain([["path"]], listOf(RELATIONSHIP), (path) => `struct_extract(${path}, 'edges')`),
  length: {
    takes: [["path", "string", ...LIST]],
    compile: ([value], _, at) =>
      value.type.kind === "path" ? { sql: `len(struct_extract(${value.sql}, 'edges'))`, type: INTEGER } : sizeOf(value, at),
  },

  size: { takes: [["string", ...LIST]], compile: ([value], _, at) => sizeOf(value, at) },
  isEmpty: {
    takes: [["string", ...LIST]],
    compile: ([value], _, at) => ({ sql: `(${sizeOf(value, at).sql} = 0)`, type: BOOLEAN }),
  },
  head: { takes: [LIST], compile: ([list], context, at) => readIndex(context, list, context.constant(0n), at) },
  last: { takes: [LIST], compile: ([list], context, at) => readIndex(context, list, context.constant(-1n), at) },
  tail: { takes: [LIST], compile: ([list], context, at) => readSlice(context, list, context.constant(1n), undefined, at) },
  range: { takes: [COUNT, COUNT, COUNT], optional: 1, compile: range },
  reverse: {
    takes: [["string", "list"]],
    compile: ([{ sql, type }]) => ({ sql: `${type.kind === "list" ? "list_reverse" : "reverse"}(${sql})`, type }),
  },

  toLower: plain([TEXT], STRING, (text) => `lower(${text})`),
  toUpper: plain([TEXT], STRING, (text) => `upper(${text})`),
  trim: plain([TEXT], STRING, (text) => String.raw`regexp_replace(${text}, '^[\s\pZ]+|[\s\pZ]+$', '', 'g')`),
  ltrim: plain([TEXT], STRING, (text) => String.raw`regexp_replace(${text}, '^[\s\pZ]+', '')`),
  rtrim: plain([TEXT], STRING, (text) => String.raw`regexp_replace(${text}, '[\s\pZ]+$', '')`),
  left: shared([TEXT, COUNT], STRING, (text, count) => `left(${text}, ${notNegative(count)})`),
  right: shared([TEXT, COUNT], STRING, (text, count) => `right(${text}, ${notNegative(count)})`),
  substring: shared(
    [TEXT, COUNT, COUNT],
    STRING,
    (text, start, count = `length(${text})`) => `substring(${text}, ${notNegative(start)} + 1, ${notNegative(count)})`,
    1,
  ),
  replace: { takes: [TEXT, TEXT, TEXT], compile: replace },
  split: shared(
    [TEXT, TEXT],
    listOf(STRING),
    (text, mark) => `CASE WHEN ${mark} IS NOT NULL THEN string_split(${text}, ${mark}) END`,
  ),

  toString: conversion(STRING, { string: String, boolean: cast("VARCHAR"), integer: cast("VARCHAR"), float: cast("VARCHAR") }),
  toBoolean: conversion(BOOLEAN, {
    boolean: String,
    integer: (value) => `${value} <> 0`,
    string: (text) => `CASE lower(trim(${text})) WHEN 'true' THEN true WHEN 'false' THEN false END`,
  }),
  toFloat: conversion(FLOAT, {
    float: String,
    number: String,
    integer: cast("DOUBLE"),
    string: (text) => `CASE WHEN regexp_full_match(${text}, ${DECIMAL}) THEN TRY_CAST(${text} AS DOUBLE) END`,
  }),
  toInteger: conversion(INTEGER, {
    integer: String,
    boolean: cast("BIGINT"),
    float: (value) => `TRY_CAST(trunc(${value}) AS BIGINT)`,
    number: (value) => `TRY_CAST(trunc(${value}) AS BIGINT)`,
    string: (text) =>
      String.raw`CASE WHEN regexp_full_match(${text}, '[+-]?\d+') THEN TRY_CAST(${text} AS BIGINT)` +
      ` WHEN regexp_full_match(${text}, ${DECIMAL}) THEN TRY_CAST(trunc(TRY_CAST(${text} AS DOUBLE)) AS BIGINT) END`,
  }),

  abs: { takes: [NUMERIC], compile: ([{ sql, type }]) => ({ sql: `abs(${sql})`, type }) },
  sign: plain([NUMERIC], INTEGER, (x) => `CAST(sign(${x}) AS BIGINT)`),
  ceil: math("ceil"),
  floor: math("floor"),
  exp: math("exp"),
  sqrt: shared([NUMERIC], FLOAT, (x) => `CASE WHEN ${x} < 0 THEN CAST('NaN' AS DOUBLE) ELSE sqrt(${x}) END`),
  log: math("ln"),
  log10: math("log10"),
  // Without a precision Cypher rounds a half upwards; with one, away from zero.
  round: shared(
    [NUMERIC, COUNT],
    FLOAT,
    (x, digits?: string) =>
      digits ? `round(CAST(${x} AS DOUBLE), CAST(${digits} AS INTEGER))` : `floor(CAST(${x} AS DOUBLE) + 0.5)`,
    1,
  ),
};

const BY_LOWER_CASE = new Map(
  Object.entries(DEFINITIONS).map(([name, definition]) => [name.toLowerCase(), { name, ...definition }]),
);

export function callFunction(context: Context, name: string, args: readonly Value[], at: number, copies: number): Value {
  if (name === "coalesce") return coalesce(args, at);
  const definition = BY_LOWER_CASE.get(name);
  if (!definition) {
    const closest = nearest(name, [...Object.keys(DEFINITIONS), "coalesce", ...AGGREGATES], 3);
    throw unsupported(`The function ${name}()`, at, closest.length > 0 ? `Nearest: ${closest.join(", ")}.` : "");
  }
  const { takes, optional = 0 } = definition;
  if (args.length > takes.length || args.length < takes.length - optional) {
    const count = optional > 0 ? `${takes.length - optional} or ${takes.length}` : takes.length;
    throw invalid(`${definition.name}() takes ${count} argument${count === 1 ? "" : "s"}, but got ${args.length}.`, at);
  }
  args.forEach((arg, index) => expectKind(arg, takes[index], `${definition.name}()`, at));
  return args.some((arg) => arg.type.kind === "null") ? nullOf() : definition.compile(args, context, at, copies);
}

function coalesce(args: readonly Value[], at: number): Value {
  if (args.length === 0) throw invalid("coalesce() takes at least one argument.", at);
  const type = commonType(
    args.map((arg) => arg.type),
    "coalesce()",
    at,
  );
  return { sql: `coalesce(${args.map((arg) => coerce(arg, type)).join(", ")})`, type };
}
