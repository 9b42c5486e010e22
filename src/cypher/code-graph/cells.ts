// A result's values, as JSON and as text.
import { ResultEntity, ResultPath, type ResultValue } from "../results.js";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** A whole node costs many tokens, so a symbol shows what identifies it, and properties() gives the rest. */
const SYMBOL_FIELDS = ["id", "name", "kind", "file", "line"];

export function toJson(value: ResultValue): Json {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (value instanceof Map) return objectOf([...value]);
  if (value instanceof ResultPath) return { nodes: value.nodes.map(toJson), relationships: value.relationships.map(toJson) };
  if (!(value instanceof ResultEntity)) return value;
  const properties = [...value.properties];
  if (value.kind === "relationship") return objectOf([["type", value.labels[0]], ...properties]);
  return objectOf([
    ["labels", value.labels],
    ...properties.filter(([name]) => !value.properties.has("kind") || SYMBOL_FIELDS.includes(name)),
  ]);
}

function objectOf(entries: readonly (readonly [string, ResultValue])[]): Json {
  return Object.fromEntries(entries.map(([key, item]) => [key, toJson(item)]));
}

export function toText(value: ResultValue): string {
  // Quotes appear only where the bare text would break the layout or read as something else.
  if (typeof value === "string") return /^(null)?$|[\n\r\t]|, |^["\s]|\s$/.test(value) ? JSON.stringify(value) : value;
  if (typeof value === "number") return String(Math.abs(value) < 1 ? Number(value.toPrecision(6)) : Number(value.toFixed(6)));
  if (Array.isArray(value)) return `[${value.map(toText).join(", ")}]`;
  if (value instanceof Map) return `{${[...value].map(([key, item]) => `${key}: ${toText(item)}`).join(", ")}}`;
  if (value instanceof ResultPath) {
    const { nodes, relationships } = value;
    const arrows = relationships.map(({ source, labels }, index) =>
      source === nodes[index].key ? ` -${labels[0]}-> ` : ` <-${labels[0]}- `,
    );
    return nodes.map((node, index) => toText(node) + (arrows[index] ?? "")).join("");
  }
  if (!(value instanceof ResultEntity)) return String(value);
  const { kind, labels, properties } = value;
  if (kind === "relationship") return `[:${labels[0]} ${toText(properties)}]`;
  if (properties.has("kind"))
    return `${properties.get("id")}${labels.includes("File") ? "" : ` (${properties.get("kind")}, line ${properties.get("line")})`}`;
  return `(:${labels[0]} ${toText(properties.get("name") ?? properties)})`;
}
