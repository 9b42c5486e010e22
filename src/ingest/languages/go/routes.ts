// The routes of net/http and Gin, and of the routers that are written like them.
import type { NodeId } from "../../facts/facts.js";
import { ANY_METHOD, declareRoute, HTTP_METHODS } from "../../facts/routes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerExpression } from "./expressions.js";
import type { GoExtractor } from "./extractor.js";

const HANDLER_FORMS: ReadonlySet<string> = new Set(["identifier", "selector_expression", "func_literal", "call_expression"]);

/** `v1 := router.Group("/v1")` */
export function noteRouteGroup(go: GoExtractor, name: Syntax, value: Syntax): void {
  const prefix = go.tree.type(value) === "call_expression" ? prefixOf(go, value) : "";
  if (prefix) go.routePrefixes.set(go.tree.text(name), prefix);
  else if (go.routePrefixes.size) go.routePrefixes.delete(go.tree.text(name));
}

function prefixOf(go: GoExtractor, router: Syntax): string {
  const { tree } = go;
  if (tree.type(router) !== "call_expression") return go.routePrefixes.get(tree.text(router)) ?? "";
  const callee = tree.field(router, "function");
  const own =
    tree.text(tree.field(callee, "field")) === "Group" ? go.stringAt(tree.first(tree.field(router, "arguments"))) : undefined;
  return own === undefined ? "" : `${prefixOf(go, tree.field(callee, "operand"))}/${own}`;
}

/** If the call registers a route, declares it and returns the lowered arguments. */
export function lowerRoute(go: GoExtractor, call: Syntax, args: readonly Syntax[]): NodeId[] | undefined {
  const { tree } = go;
  const first = args.length > 1 ? go.stringAt(args[0]) : undefined;
  if (first === undefined || !HANDLER_FORMS.has(tree.type(args.at(-1)!))) return undefined;
  const callee = tree.field(call, "function");
  const verb = tree.text(tree.field(callee, "field"));
  const prefix = prefixOf(go, tree.field(callee, "operand"));
  let method = verb === "Any" ? ANY_METHOD : verb;
  let path = first;
  if (verb === "Handle" || verb === "HandleFunc") {
    // Gin takes the method as an argument, and net/http as part of the pattern.
    const parts = go.stringAt(args[1]) === undefined ? first.split(/\s+/) : [first, go.stringAt(args[1])!];
    [method, path] = parts.length > 1 ? parts : [ANY_METHOD, first];
  } else if (verb !== "Any" && !HTTP_METHODS.has(verb.toLowerCase())) return undefined;
  // A client's `Get("/path", options)` is written alike, but its result is used.
  const isRegistration = verb === verb.toUpperCase() || tree.type(tree.parent(call)) === "expression_statement";
  if (!isRegistration || !(path.startsWith("/") || prefix)) return undefined;
  const lowered = args.slice(0, -1).map((argument) => lowerExpression(go, argument));
  declareRoute(go.facts, { method, path: [prefix, path], start: tree.start(call), end: tree.end(call) }, () => {
    lowered.push(lowerExpression(go, args.at(-1)!));
    return lowered.at(-1)!;
  });
  return lowered;
}
