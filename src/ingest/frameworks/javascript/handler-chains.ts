// The calls that Express, Koa and Hono share: a path and then a row of functions, of which the last is the handler.
import type { Call } from "../../bind/values/call.js";
import { flatten, list, type Value } from "../../bind/values/value.js";
import type { Given, Router, Wirer } from "../core/wirer.js";
import { functionsIn, hasText } from "./scripts.js";

/** A function with this many parameters handles errors, and so is not on the way to a handler. */
const ERROR_HANDLER_PARAMETERS = 4;

export const methodOf = ({ name }: Call): string => (name === "del" ? "delete" : name);

export function addChain(out: Wirer, router: Router, method: Given, path: Given, functions: readonly Value[]): void {
  const before = functions.flatMap((value) => (value.kind === "list" ? value.items() : [value]));
  const handler = before.pop();
  if (handler) out.route(router, { method, path, handler, before });
}

/** `use([path], ...middlewareAndRouters)` */
export function use(out: Wirer, router: Router, args: readonly Value[]): void {
  const prefix = args.length > 1 && isPath(args[0]) ? args[0] : undefined;
  for (const value of flatten(list(args.slice(prefix ? 1 : 0)))) {
    if (out.isRouter(value) || (value.kind === "opaque" && value.holder)) out.mount(value, router, { prefix });
    else if (!functionsIn(value).some(({ parameters }) => parameters.length === ERROR_HANDLER_PARAMETERS))
      out.middleware(router, { before: value, prefix, isOrdered: true });
  }
}

/** What is not known may be a path. What a library gives is middleware, unless it is a setting. */
export function isPath(value: Value): boolean {
  if (value.kind !== "opaque") return hasText(value);
  if (value.origin) return /^get(?:OrThrow)?$/.test(value.origin.name);
  return !value.names.length || value.names.some((name) => name.startsWith("process.env.") || name === "String");
}
