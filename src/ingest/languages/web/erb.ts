// Finds the URLs and requests that Rails' helpers write in an ERB template. Its Ruby is not parsed, since the page's scripts are.
// https://api.rubyonrails.org/classes/ActionView/Helpers/UrlHelper.html
import type { FactsBuilder } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { type Hole, routeNamed } from "./requests.js";

export const ERB_TAG = /<%(?!%).*?(?:%>|$)/gs;
const STRING = /"(?:[^"\\#]|\\.|#\{[^{}]*\}|#(?!\{[^{}]*\}))*"|'(?:[^'\\]|\\.)*'/gs;
const HELPER =
  /(?<![\w.@:$])(?:(?:main_app|helpers|[\w.]*url_helpers|Routes)\.)?([a-z]\w*)_(?:path|url)\b(?!:(?!:)|\s*=[^=>]|[?!])/g;
const REQUESTER = /(?<![\w.])(link_to|button_to|form_with|form_for|form_tag)\b[ (]/;
const METHOD = /\b(?:turbo[_-])?method["']?(?::|\s*=>)\s*(?:[:"'](\w+))?/;

export function lowerErb(facts: FactsBuilder): Hole[] {
  return [...facts.text.matchAll(ERB_TAG)].map(({ 0: code, index: start }): Hole => {
    const span = { start, end: start + code.length };
    if (code[2] === "#") return span;
    // Only the code in a string's holes counts.
    const bare = code.replace(STRING, (string) => string.replace(/#\{[^{}]*\}|./gs, (part) => (part.length > 1 ? part : " ")));
    const routes = [...bare.matchAll(HELPER)].map(({ 1: name, index }) => ({
      index,
      node: routeNamed(facts, name, start + index),
    }));
    const requester = REQUESTER.exec(bare);
    const valueOf = (from: number, to: number): NodeId => {
      const own = routes.filter(({ index }) => index >= from && index < to && depthAt(bare, from, index) === 0);
      const path = /^\s*(["'])(\/(?!\/).*)\1\s*$/s.exec(code.slice(from, to))?.[2];
      if (path === undefined) return facts.union(own.map(({ node }) => node));
      return facts.joined(
        0,
        path.split(/(#\{[^{}]*\})/).map((part, index) => (index % 2 ? 0 : facts.constant(0, part))),
      );
    };
    if (requester) lowerRequest(facts, requester, code, start, valueOf);
    return code[2] === "=" ? { ...span, value: requester ? 0 : valueOf(3, code.length - 2) } : { ...span, isStatement: true };
  });
}

function lowerRequest(
  facts: FactsBuilder,
  { 0: opening, 1: helper, index, input: bare }: RegExpExecArray,
  code: string,
  start: number,
  valueOf: (from: number, to: number) => NodeId,
): void {
  const args = argumentsAt(bare, index + opening.length);
  const isFirst = helper === "form_tag" || /\bdo\b|\{\s*-?%>$/.test(bare.slice(args.at(-1)![1]));
  const keyed = args.flatMap(([from, to]) => {
    const key = /^\s*(?:url:|:url\s*=>)/.exec(bare.slice(from, to));
    return key ? [[from + key[0].length, to] as const] : [];
  });
  const takesRecord = helper === "form_with" || helper === "form_for";
  const place = takesRecord ? keyed[0] : args[isFirst ? 0 : 1];
  const url = place ? valueOf(place[0], place[1]) : 0;
  const written = METHOD.exec(code);
  // The form of a record that is saved is sent with PATCH.
  const hasRecord = helper === "form_for" ? !/^\s*:/.test(bare.slice(args[0][0])) : /\bmodel(?::|\s*=>)/.test(bare);
  const methods = written
    ? [written[1]]
    : helper === "link_to"
      ? ["GET"]
      : takesRecord && hasRecord
        ? ["POST", "PATCH"]
        : ["POST"];
  const method = facts.union(methods.map((one) => (one ? facts.constant(0, one) : 0)));
  if (url) facts.implied("markup.request", [method, url], start + index);
}

/** The stretch of each argument, from the start of the first. */
function argumentsAt(bare: string, start: number): [number, number][] {
  const args: [number, number][] = [];
  let from = start;
  let depth = 0;
  for (const { 0: sign, index } of bare.slice(start).matchAll(/[,()[\]{}]|\s(?:do|if|unless)\b|-?%>$|$/g)) {
    if (/^[([{]$/.test(sign)) depth++;
    else if (depth > 0 && sign) depth -= Number(/^[)\]}]$/.test(sign));
    else {
      args.push([from, start + index]);
      from = start + index + 1;
      if (sign !== ",") break;
    }
  }
  return args;
}

/** How many brackets are open at `at` that were opened since `from` by a call. */
function depthAt(bare: string, from: number, at: number): number {
  const open: boolean[] = [];
  for (const [sign] of bare.slice(from, at).matchAll(/\w?[([{]|[)\]}]/g))
    if (/[)\]}]/.test(sign)) open.pop();
    else open.push(sign !== "(");
  return open.filter(Boolean).length;
}
