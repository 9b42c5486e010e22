// Parts of a text that only the join can fill in, since any file may give them: a setting, or the path of a named route.
import { GAP, text, type Text } from "../../bind/values/value.js";

const START = "\u0002";
const END = "\u0003";
const OTHERWISE = "\u0004";
const WRITTEN_AT = "\u0005";
const WITH = "\u0006";
/** In a definition: where the argument of `late` goes. */
export const LATE_ARGUMENT = "\u0007";
const LATE_PART = new RegExp(`${START}([^${END}${OTHERWISE}]*)(?:${OTHERWISE}([^${END}]*))?${END}`, "g");
const ROUTE = "route ";

/** Stands for what a `define` gives that key. */
export function late(key: string, otherwise?: string, argument?: string): Text {
  const part = (mark: string, content: string | undefined): string =>
    content === undefined ? "" : mark + fillLateParts(content, (_, inner) => inner ?? GAP);
  return text(START + key + part(WITH, argument) + part(OTHERWISE, otherwise) + END);
}

/** The key of a text that is one late part. */
export function keyOfLate(content: string): string | undefined {
  const [first] = content.matchAll(LATE_PART);
  return first?.[0] === content ? first[1] : undefined;
}

export function withoutArgument(key: string): [key: string, argument?: string] {
  return key.split(WITH) as [string, string?];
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
