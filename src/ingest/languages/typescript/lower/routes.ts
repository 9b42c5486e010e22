// HTTP routes of Express and Fastify, and of the routers that are written like them.
import type { Draft } from "../../../facts/builder.js";
import { commentAbove } from "../../../facts/comments.js";
import type { NodeId } from "../../../facts/facts.js";
import { ANY_METHOD, declareRoute, HTTP_METHODS } from "../../../facts/routes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { lowerArguments, lowerExpression } from "./expressions.js";
import { isFunction } from "./functions.js";
import type { Script } from "./script.js";

const METHODS: ReadonlySet<string> = new Set([...HTTP_METHODS, "all"]);
const MAKES_ROUTER = /(?:^|\.)(?:express|[Ff]astify|Router|Hono|polka)$|^require\(["'](?:express|fastify)["']\)(?:\.Router)?$/;
/** A router that is a parameter or an import is known by its name alone. */
const NAMED_LIKE_ROUTER = /(?:^|\.)(?:app|server|fastify|instance|routes?)$|[Rr]outer$|[a-z]App$/;
const MAX_MOUNT_DEPTH = 8;

export class RouteTable {
  readonly routers = new Set<Draft>();
  readonly routes: { readonly draft: Draft; readonly router: string }[] = [];
  /** By router: where `parent.use(prefix, router)` put it. */
  readonly mounts = new Map<string, { readonly parent: string; readonly prefix: string }>();
}

export function noteRouter(script: Script, variable: Draft, value: Syntax): void {
  const { tree } = script;
  if (tree.type(value) !== "call_expression" && tree.type(value) !== "new_expression") return;
  const callee = tree.first(value);
  if (tree.end(callee) - tree.start(callee) < 40 && MAKES_ROUTER.test(tree.text(callee))) script.routes.routers.add(variable);
}

/** `router.post("/orders", handler)`, `router.route("/orders").post(handler)` or `app.route({…})`. Else undefined. */
export function lowerRoute(script: Script, call: Syntax): NodeId | undefined {
  const { tree, facts } = script;
  const callee = tree.first(call);
  const verb = tree.text(tree.field(callee, "property"));
  if (!METHODS.has(verb) && verb !== "route" && verb !== "use") return undefined;
  const list = tree.field(call, "arguments");
  const args = tree.children(list);
  const { router, chainedPath } = routerOf(script, tree.first(callee));
  if (!router || !args.length) return undefined;
  if (verb === "use") return noteMount(script, router, args);
  const options = args.findLast((node) => tree.type(node) === "object") ?? 0;
  const at = verb === "route" ? valueOf(script, options, "url") || valueOf(script, options, "path") : chainedPath || args[0];
  const path = pathOf(script, at);
  const handler = valueOf(script, options, "handler") || args.at(-1)!;
  if (path === undefined || handler === at || !mayHandle(script, handler, router)) return undefined;
  const method = verb === "route" ? (tree.text(valueOf(script, options, "method")).match(/\w+/g) ?? []).join("|") : verb;
  const target = lowerExpression(script, callee);
  const route = {
    method: method === "all" ? ANY_METHOD : method,
    path: [path],
    start: tree.start(chainedPath || tree.type(tree.first(callee)) === "call_expression" ? tree.last(callee) : call),
    end: tree.end(call),
  };
  let result = 0;
  const draft = declareRoute(facts, route, () => {
    result = facts.call(target, lowerArguments(script, list));
    return script.lowered[namedHandler(script, handler)];
  });
  draft.doc = commentAbove(tree, call);
  script.routes.routes.push({ draft, router });
  return result;
}

/** The router at the start of a chain of calls, and the path of any `.route(path)` in it. */
function routerOf(script: Script, receiver: Syntax): { router: string; chainedPath: Syntax } {
  const { tree } = script;
  let node = receiver;
  let chainedPath = 0;
  for (; tree.type(node) === "call_expression"; node = tree.first(tree.first(node))) {
    const verb = tree.text(tree.field(tree.first(node), "property"));
    if (verb === "route") chainedPath ||= tree.first(tree.field(node, "arguments"));
    else if (!METHODS.has(verb) && verb !== "use") return { router: "", chainedPath };
  }
  const router = script.pathAt(node);
  return { router: isMadeRouter(script, router) || NAMED_LIKE_ROUTER.test(router) ? router : "", chainedPath };
}

function isMadeRouter(script: Script, name: string): boolean {
  const variable = script.lookUp(name);
  return variable !== undefined && script.routes.routers.has(variable);
}

function pathOf(script: Script, node: Syntax): string | undefined {
  const type = script.tree.type(node);
  const text = type === "string" || type === "template_string" ? script.tree.text(node).slice(1, -1) : "";
  return /^(?:[/*]|\$\{)/.test(text) ? text : undefined;
}

/** HTTP clients have the same methods, and take data where a router takes a handler. */
function mayHandle(script: Script, handler: Syntax, router: string): boolean {
  const type = script.tree.type(handler);
  if (isFunction(script, handler) || type === "method_definition") return true;
  if (!isMadeRouter(script, router) && /(?:instance|server)$/.test(router)) return script.lookUp(router)?.kind === "parameter";
  return (
    type === "call_expression" || type === "array" || type === "shorthand_property_identifier" || script.pathAt(handler) !== ""
  );
}

/** The handler under `wrap(handler)`, `handler.bind(this)` and `[guard, handler]`. */
function namedHandler(script: Script, handler: Syntax): Syntax {
  const { tree } = script;
  if (tree.type(handler) === "array") return namedHandler(script, tree.last(handler));
  if (tree.type(handler) !== "call_expression") return handler;
  const callee = tree.first(handler);
  if (tree.text(tree.field(callee, "property")) === "bind") return tree.first(callee);
  const args = tree.children(tree.field(handler, "arguments"));
  return args.length === 1 ? namedHandler(script, args[0]) : 0;
}

function valueOf(script: Script, object: Syntax, key: string): Syntax {
  const { tree } = script;
  const part = tree.children(object).find((node) => script.keyAt(tree.first(node) || node) === key) ?? 0;
  return tree.field(part, "value") || part;
}

function noteMount(script: Script, parent: string, args: readonly Syntax[]): undefined {
  const prefix = pathOf(script, args[0]);
  const router = script.pathAt(args.at(-1)!);
  if (prefix !== undefined && isMadeRouter(script, router)) script.routes.mounts.set(router, { parent, prefix });
  return undefined;
}

/** Puts the prefixes that this file mounts its routers at before their routes' paths. */
export function mountRoutes({ routes: { routes, mounts } }: Script): void {
  for (const { draft, router } of routes) {
    let mount = mounts.get(router);
    for (let depth = 0; mount && depth < MAX_MOUNT_DEPTH; depth++, mount = mounts.get(mount.parent)) {
      const prefix = mount.prefix.replace(/\/$/, "");
      if (prefix) draft.name = draft.name.replace(/ (?:\/$)?/, () => ` ${prefix}`);
    }
  }
}
