// Between a client's raw arguments and a tool's typed request: the published schema, leniency, and errors by name.
import { z } from "zod";
import { UsageError } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import type { Tool } from "./tool.js";

export interface FieldSchema {
  type?: string;
  description?: string;
  enum?: string[];
  items?: FieldSchema;
  default?: unknown;
  minimum?: number;
  maximum?: number;
}

export interface InputSchema {
  type: "object";
  properties: Record<string, FieldSchema>;
  required?: string[];
}

export interface ParsedRequest {
  readonly request: Record<string, unknown>;
  readonly json: boolean;
}

const FORMATS = ["text", "json"];
// Bounds are left out: they cost tokens in every request, and an error names them to the few who pass them.
const PUBLISHED_KEYWORDS = ["type", "description", "enum", "items", "default"];
const schemas = new WeakMap<object, InputSchema>();

/** The JSON Schema that clients see. */
export function inputSchema(tool: Pick<Tool, "input">): InputSchema {
  let schema = schemas.get(tool);
  if (!schema) {
    const { properties, required } = z.toJSONSchema(tool.input, { io: "input" }) as InputSchema;
    const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, published(field)]);
    schema = {
      type: "object",
      properties: { ...Object.fromEntries(fields), format: { type: "string", enum: FORMATS } },
      required,
    };
    schemas.set(tool, schema);
  }
  return schema;
}

function published(field: FieldSchema): FieldSchema {
  const kept: FieldSchema = Object.fromEntries(Object.entries(field).filter(([keyword]) => PUBLISHED_KEYWORDS.includes(keyword)));
  if (kept.items) kept.items = published(kept.items);
  return kept;
}

/** Throws UsageError, naming each argument that is wrong. */
export function parseRequest(tool: Pick<Tool, "name" | "input">, args: unknown): ParsedRequest {
  args ??= {};
  if (typeof args !== "object" || Array.isArray(args)) throw new UsageError(`The arguments of ${tool.name} must be an object.`);
  const { properties } = inputSchema(tool);
  const given: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(args as object)) {
    if (!Object.hasOwn(properties, name)) throw unknownArgument(tool.name, name, Object.keys(properties));
    const lenient = coerce(value, properties[name]);
    if (lenient !== undefined) given[name] = lenient;
  }
  const { format = "text", ...rest } = given;
  if (!FORMATS.includes(format as string)) throw new UsageError(`"format" must be text or json, not ${quote(format)}.`);
  const parsed = tool.input.safeParse(rest);
  if (parsed.success) return { request: parsed.data, json: format === "json" };
  throw new UsageError([...new Set(parsed.error.issues.map((issue) => explain(tool.name, issue, rest, properties)))].join(" "));
}

function unknownArgument(tool: string, name: string, known: string[]): UsageError {
  const [guess] = nearest(name, known, 1);
  const hint = guess ? ` Did you mean "${guess}"?` : "";
  return new UsageError(`${tool} has no argument ${quote(name)}.${hint} It takes: ${known.join(", ")}.`);
}

/** Clients send null or "" for what they leave out, and numbers, booleans and lists as strings. */
function coerce(value: unknown, field: FieldSchema): unknown {
  if (value === null || value === undefined) return undefined;
  if (field.type === "array") return coerceList(value)?.map((item) => coerce(item, field.items ?? {}) ?? item);
  if (field.type === "string" && typeof value === "number") return String(value);
  if (typeof value !== "string") return value;
  if (value === "") return undefined;
  const word = value.trim().toLowerCase();
  if (field.type === "integer" || field.type === "number") return /^[-+]?\d+(\.\d+)?$/.test(word) ? Number(word) : value;
  if (field.type === "boolean") return word === "true" ? true : word === "false" ? false : value;
  return field.enum?.find((choice) => choice.toLowerCase() === word) ?? value;
}

function coerceList(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value === "") return undefined;
  if (typeof value === "string" && value.trimStart().startsWith("[")) {
    try {
      return JSON.parse(value) as unknown[];
    } catch {
      // Not JSON, so it is one item that starts with a bracket, such as the path `[id]/page.tsx`.
    }
  }
  return [value];
}

function explain(
  tool: string,
  issue: z.core.$ZodIssue,
  given: Record<string, unknown>,
  fields: InputSchema["properties"],
): string {
  if (!issue.path.length) return issue.message;
  const name = String(issue.path[0]);
  const value = given[name];
  if (value === undefined) return `${tool} needs "${name}".`;
  const expected = expectation(issue, fields[name]);
  return expected ? `"${name}" must be ${expected}, not ${quote(value)}.` : `"${name}": ${issue.message}`;
}

const TYPE_WORDS: Record<string, string> = {
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  string: "text",
  array: "a list of text",
};

function expectation(issue: z.core.$ZodIssue, field: FieldSchema): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return TYPE_WORDS[field.type ?? ""];
    case "invalid_value":
      return `one of ${issue.values.join(", ")}`;
    case "too_small":
      return issue.origin === "number" ? `at least ${issue.minimum}` : Number(issue.minimum) === 1 ? "filled in" : undefined;
    case "too_big":
      return issue.origin === "number" || issue.origin === "int" ? `at most ${issue.maximum}` : undefined;
    default:
      return undefined;
  }
}

function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}
