// HTTP routes, named alike whatever the framework.
import type { Draft, FactsBuilder } from "./builder.js";
import { type NodeId, Role } from "./facts.js";

export const HTTP_METHODS: ReadonlySet<string> = new Set(["get", "post", "put", "patch", "delete", "head", "options"]);
export const ANY_METHOD = "ANY";

export interface Route {
  readonly method: string;
  /** The prefixes, then the route's own path. */
  readonly path: readonly string[];
  /** The span of the code that registers it. */
  readonly start: number;
  readonly end: number;
}

/** Declares `POST /orders`. `handler` lowers the handler's name, or an inline handler, which the route then owns. */
export function declareRoute(facts: FactsBuilder, { method, path, start, end }: Route, handler: () => NodeId): Draft {
  const joined = `/${path.filter(Boolean).join("/")}`.replace(/\/{2,}/g, "/");
  const signature = facts.text.slice(start, end).split("\n", 1)[0];
  const route = facts.declare("route", `${method.toUpperCase()} ${joined}`, start, { start, end, signature });
  facts.owning(route, () => facts.withRole(handler(), Role.handles));
  return route;
}
