// What an expression is known to hold without running anything: texts with gaps, lists, the workspace's declarations, and
// things of libraries under their full names.
import { flatMap } from "../../../base/arrays.js";
import type { NodeId } from "../../facts/facts.js";
import type { Decl, Unit } from "../unit.js";
import type { Call } from "./call.js";
import type { Frame } from "./frame.js";

export type Value = Text | Flag | List | Fields | Choice | Declared | Instance | Opaque;

/** An unknown part of a text. */
export const GAP = "\u0000";
/** An unknown part that the callers of the function around it supply. */
export const PARAMETER_GAP = "\u0001";

export interface Text {
  readonly kind: "text";
  readonly text: string;
}

export interface Flag {
  readonly kind: "flag";
  readonly isSet: boolean;
}

export interface List {
  readonly kind: "list";
  items(): readonly Value[];
}

/** A map, an object literal or a structure. */
export interface Fields {
  readonly kind: "fields";
  keys(): readonly string[];
  get(key: string): Value | undefined;
  /** The record's literal, or the call whose named arguments it holds. */
  readonly written?: Written;
  /** Where its keys are declarations. */
  readonly literal?: { readonly object: Decl; readonly frame: Frame };
}

/** A node, as it is read in one frame. */
export interface Written {
  readonly unit: Unit;
  readonly node: NodeId;
  readonly frame: Frame;
}

/** One of several values, none of which is a choice. */
export interface Choice {
  readonly kind: "choice";
  readonly options: readonly Value[];
}

/** A function, class or module of the workspace. */
export interface Declared {
  readonly kind: "declared";
  readonly decl: Decl;
  /** What a closure sees. */
  readonly frame?: Frame;
  /** What a method was taken from. */
  readonly receiver?: () => Value;
  /** The call that returned it. */
  readonly origin?: Call;
}

/** An object of one of the workspace's classes. */
export interface Instance {
  readonly kind: "instance";
  readonly decl: Decl;
  readonly origin?: Call;
  readonly holder?: Decl;
  /** What its literal or initialiser sets. `Values.member` reads these too. */
  readonly fields?: Fields;
}

/** Something of a library's, or with no names something unknown. */
export interface Opaque {
  readonly kind: "opaque";
  /**
   * The full names that it may have, dotted in every language: `fastapi.APIRouter`. What a call gives, and a value of a written
   * type, go by the name of the callee or the type, so that a method is `fastapi.APIRouter.get`.
   */
  readonly names: readonly string[];
  /** The call that gave it. */
  readonly origin?: Call;
  /** The parameter or field that it was read from, where nothing says what was put there. */
  readonly holder?: Decl;
  /** What it is a member of, and under which name. */
  readonly receiver?: Value;
  readonly member?: string;
  /** As for an instance. */
  readonly fields?: Fields;
}

export const UNKNOWN_VALUE: Opaque = { kind: "opaque", names: [] };

// More alternatives than this are a table of data. The rest are stood for by an unknown one.
const MAX_OPTIONS = 32;
// A list that spreads another twice doubles.
const MAX_ITEMS = 10_000;
const UNKNOWN_PREFIXES = [`${GAP}/`, `/${GAP}`];
// A list may hold itself while someone is mid-edit.
const MAX_NESTING = 8;

export const text = (content: string): Text => ({ kind: "text", text: content });
export const list = (items: readonly Value[]): List => ({ kind: "list", items: () => items });
export const named = (...names: string[]): Opaque => ({ kind: "opaque", names });

/** A list that is read when first asked for. It may spread itself, through a variable that is assigned again. */
export function lazyList(read: () => readonly Value[]): List {
  let known: readonly Value[] | undefined;
  const items = (): readonly Value[] => {
    if (known) return known;
    known = [UNKNOWN_VALUE];
    const all = read();
    return (known = all.length > MAX_ITEMS ? [...all.slice(0, MAX_ITEMS), UNKNOWN_VALUE] : all);
  };
  return { kind: "list", items };
}

export function isUnknown(value: Value): boolean {
  return value.kind === "opaque" && !value.names.length && !value.holder && !isSupplied(value);
}

/** Whether it is a parameter, or a part of one. */
export function isSupplied(value: Value | undefined): boolean {
  return value?.kind === "opaque" && (value.holder?.kind === "parameter" || isSupplied(value.receiver));
}

/** Unknown alternatives give way to known ones, so that `setting || "/api"` is its default. So does an unknown prefix to none. */
export function choice(values: readonly Value[]): Value {
  if (values.length === 1 && values[0].kind !== "choice") return values[0];
  const all = [...new Set(flatMap(values, optionsOf))];
  const mayBeEmpty = all.some((value) => value.kind === "text" && !value.text);
  const isPrefix = (value: Value): boolean => value.kind === "text" && UNKNOWN_PREFIXES.includes(value.text);
  const known = all.filter((value) => !isUnknown(value) && !(mayBeEmpty && isPrefix(value)));
  const options = known.filter(
    (value, index) =>
      value.kind !== "text" || known.findIndex((other) => other.kind === "text" && other.text === value.text) === index,
  );
  if (options.length > MAX_OPTIONS) options.splice(MAX_OPTIONS, Infinity, text(GAP));
  return options.length > 1 ? { kind: "choice", options } : (options[0] ?? all[0] ?? UNKNOWN_VALUE);
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "choice" ? value.options : [value];
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.kind === "choice" ? choice(value.options.map(change)) : change(value);
}

/** The single values in lists and choices, however they are nested. */
export function flatten(value: Value | undefined, depth: number = 0): Value[] {
  if (!value || depth > MAX_NESTING) return [];
  if (value.kind !== "list" && value.kind !== "choice") return [value];
  return flatMap(value.kind === "list" ? value.items() : value.options, (inner) => flatten(inner, depth + 1));
}

/** The texts that it may be. Whatever is no text is one gap. */
export function textsOf(value: Value): string[] {
  if (value.kind === "text") return [value.text];
  const texts = flatMap(optionsOf(value), (option) =>
    option.kind === "text" ? [option.text] : isSupplied(option) ? [PARAMETER_GAP] : [],
  );
  return texts.length ? [...new Set(texts)] : [GAP];
}

export function hasGap(content: string): boolean {
  return content.includes(GAP) || content.includes(PARAMETER_GAP);
}

/** The texts without gaps that it is or lists. */
export function constantsOf(value: Value | undefined): string[] {
  return flatMap(flatten(value), (item) => (item.kind === "text" && !hasGap(item.text) ? [item.text] : []));
}

export function namesOf(value: Value): readonly string[] {
  return value.kind === "choice" ? flatMap(value.options, namesOf) : value.kind === "opaque" ? value.names : [];
}

/** Texts in a row, or lists if any part is one. */
export function join(parts: readonly Value[]): Value {
  const isList = (part: Value): boolean => optionsOf(part).some(({ kind }) => kind === "list");
  if (parts.some(isList))
    return lazyList(() => parts.flatMap(optionsOf).flatMap((part) => (part.kind === "list" ? part.items() : [part])));
  let heads = [""];
  for (const part of parts) {
    const tails = textsOf(part);
    heads = heads.flatMap((head) => (heads.length * tails.length > MAX_OPTIONS ? [GAP] : tails).map((tail) => head + tail));
  }
  return heads.every((head) => !head.replaceAll(GAP, "") && head) ? UNKNOWN_VALUE : choice(heads.map(text));
}

const PLACEHOLDER = /(%%|\{\{|\}\}|%(?:\(\w+\))?[-+#\d.$]*[a-zA-Z]|\{\w*(?:[:!][^{}]*)?\})/;

/** Fills placeholders of either style, `%s` and `{}`, in order, by number or by name. */
export function format(
  template: Value,
  args: readonly Value[],
  byName: (name: string) => Value | undefined,
  sign: "%" | "{",
): Value {
  return mapOptions(template, (option) => {
    if (option.kind !== "text") return UNKNOWN_VALUE;
    let next = 0;
    const parts = option.text.split(PLACEHOLDER).map((part, index) => {
      if (index % 2 === 0 || (part[0] === "%") !== (sign === "%")) return text(part);
      if (part.length === 2 && part[0] === part[1]) return text(part[0]);
      const key = /^(?:\{|%\()(\w+)/.exec(part)?.[1];
      return (key === undefined ? args[next++] : (args[Number(key)] ?? byName(key))) ?? UNKNOWN_VALUE;
    });
    return join(parts.map((part) => choice(textsOf(part).map(text))));
  });
}

/** For tests and debugging. */
export function describeValue(value: Value, depth: number = 0): string {
  const inner = (other: Value): string => (depth > MAX_NESTING ? "…" : describeValue(other, depth + 1));
  switch (value.kind) {
    case "text":
      return JSON.stringify(value.text.replaceAll(GAP, "{?}").replaceAll(PARAMETER_GAP, "{parameter}"));
    case "flag":
      return String(value.isSet);
    case "list":
      return `[${value.items().map(inner).join(", ")}]`;
    case "fields":
      return `{${value
        .keys()
        .map((key) => `${key}: ${inner(value.get(key) ?? UNKNOWN_VALUE)}`)
        .join(", ")}}`;
    case "choice":
      return value.options.map(inner).join(" | ");
    case "declared":
      return `${value.decl.kind} ${value.decl.name || (value.decl.index ? "" : value.decl.unit.path)}`.trim();
    case "instance":
      return `a ${value.decl.name}`;
    default:
      return value.names.length ? `<${value.names.join(" or ")}>` : isSupplied(value) ? "parameter" : "unknown";
  }
}
