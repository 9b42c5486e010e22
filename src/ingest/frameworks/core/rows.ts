// Carries out the rows of a rule for one call.
import type { Call } from "../../bind/values/call.js";
import { flatten, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { Flag, isFunctionLike } from "../../facts/facts.js";
import { emit, listen } from "./events.js";
import type { Framework, Rule } from "./framework.js";
import { type Pick, picked, RECEIVER } from "./picks.js";
import { render } from "./templates.js";
import type { Router, Wirer } from "./wirer.js";

export function applyRule(framework: Framework, rule: Rule, call: Call, out: Wirer): void {
  const { router, mount, route, middleware, request, provides, consumes, attaches, renders } = rule;
  out.reading = call;
  const get = (pick: Pick | undefined): Value | undefined => picked(pick, call, out.annotated);
  const holder = (row: { readonly router?: Pick }): Router =>
    typeof row.router === "string" ? row.router : get(row.router ?? RECEIVER);
  if (router) {
    const types = rule.gives ? [rule.gives] : call.names;
    const isApp = !router.under && types.some((type) => framework.routers?.[type] === "app");
    out.router(call, { prefix: get(router.prefix), before: get(router.before), name: get(router.name), isApp });
    if (router.under) out.mount(call, get(router.under));
    handOver(get(router.body), call, out);
  }
  if (mount) {
    const prefix = get(mount.prefix);
    const replacesPrefix = mount.replacesPrefix && prefix !== undefined;
    out.mount(get(mount.child), holder(mount), { prefix, before: get(mount.before), name: get(mount.name), replacesPrefix });
  }
  if (middleware)
    out.middleware(holder(middleware), {
      before: get(middleware.before),
      prefix: get(middleware.prefix),
      isOrdered: middleware.isOrdered,
    });
  const handler = get(route?.handler);
  if (route && handler)
    out.route(holder(route), {
      method: get(route.method),
      path: get(route.path),
      handler,
      before: get(route.before),
      name: get(route.name),
    });
  if (request)
    out.request({ method: get(request.method), url: get(request.url), base: get(request.base), app: get(request.app) });
  const through = (pick: Pick | undefined): Value | undefined => (pick === undefined ? undefined : (get(pick) ?? UNKNOWN_VALUE));
  if (provides) listen(out, { ...provides, key: get(provides.key), through: through(provides.through) }, get(provides.handler));
  if (consumes) emit(out, { ...consumes, key: get(consumes.key), through: through(consumes.through) });
  if (attaches) out.runs(attaches.as, get(attaches.code));
  if (renders) render(out, get(renders.template), { ...renders, values: get(renders.values) });
  rule.wire?.(call, out);
}

/** Says that these functions are called with the router as their first argument. */
export function handOver(functions: Value | undefined, router: Router, out: Wirer): void {
  for (const value of flatten(functions)) {
    if (value.kind !== "declared" || !isFunctionLike(value.decl)) continue;
    out.values.binder.touch(value.decl);
    out.mount(
      value.decl.parameters.find((parameter) => !parameter.is(Flag.receiver)),
      router,
    );
  }
}
