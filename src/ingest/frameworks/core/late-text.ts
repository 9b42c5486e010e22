// Parts of a text that only the join can fill in, since any file may give them: a setting, or the path of a named route.
import { text, type Text } from "../../bind/values/value.js";

const START = "\u0002";
const END = "\u0003";
const OTHERWISE = "\u0004";
const WRITTEN_AT = "\u0005";
const LATE_PART = new RegExp(`${START}([^${END}${OTHERWISE}]*)(?:${OTHERWISE}([^${END}]*))?${END}`, "g");
const ROUTE = "route ";

/** Stands for what a `define` gives that key. */
export function late(key: string, otherwise?: string): Text {
  return text(`${START}${key}${otherwise === undefined ? "" : OTHERWISE + otherwise}${END}`);
}

/** Stands for the URL of the route with that name. `call` is the id of the call that names it. */
export function urlOfRoute(name: string, call: string = ""): Text {
  return late(ROUTE + name + WRITTEN_AT + call);
}

export function fillLateParts(content: string, fill: (key: string, otherwise: string | undefined) => string | undefined): string {
  return content.includes(START) ? content.replace(LATE_PART, (whole, key, otherwise) => fill(key, otherwise) ?? whole) : content;
}

/** The name of the route that a late part's key stands for. */
export function routeNameIn(key: string): string | undefined {
  return key.startsWith(ROUTE) ? key.slice(ROUTE.length, key.indexOf(WRITTEN_AT)) : undefined;
}

export function latePartsOf(content: string): string[] {
  return content.match(LATE_PART) ?? [];
}
