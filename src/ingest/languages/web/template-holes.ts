// Finds the template syntax in a page, and the routes that Django's, Jinja's and Twig's tags call by name.
import type { FactsBuilder } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { type Hole, routeNamed } from "./requests.js";

export const TEMPLATE_SYNTAX = /\{\{[^\n]*?\}\}|\{%[^%]*%\}|\{#[^\n]*?#\}|<%[^%]*%>/g;
const URL_TAG = /^(\{%\s*url\s+["'])([^"']+)["']/;
const URL_FUNCTION = /(?<![\w|])((?:url_for|url|path)\(\s*["'])([\w.:-]+)["']\s*[,)]/g;
const SAVED_AS = /\sas\s+(\w+)\s*%\}$|^\{%-?\s*set\s+(\w+)\s*=/;
const STATEMENT = /^\{%-?\s*(?:if|el|end|for|block|with)|^<%(?![=-])|^\{\{[#/^]/;

export function lowerHoles(facts: FactsBuilder): Hole[] {
  const holes: Hole[] = [];
  const saved = new Map<string, NodeId>();
  let isCommentedOut = false;
  for (const { 0: code, index: start } of facts.text.matchAll(TEMPLATE_SYNTAX)) {
    const comment = /^\{%\s*(end)?comment\b/.exec(code);
    if (comment) isCommentedOut = !comment[1];
    const routes = isCommentedOut || !/^\{[{%]/.test(code) ? [] : routesIn(facts, code, start);
    const variable = SAVED_AS.exec(code);
    if (variable) saved.set(variable[1] ?? variable[2], facts.union(routes));
    const value = routes.length ? facts.union(routes) : saved.get(/^\{\{\s*(\w+)\s*\}\}$/.exec(code)?.[1] ?? "");
    holes.push({ start, end: start + code.length, value, isStatement: STATEMENT.test(code) });
  }
  return holes;
}

function routesIn(facts: FactsBuilder, code: string, start: number): NodeId[] {
  const tag = URL_TAG.exec(code);
  return (tag ? [tag] : [...code.matchAll(URL_FUNCTION)]).map(({ 1: before, 2: name, index }) =>
    routeNamed(facts, name, start + index + before.length),
  );
}
