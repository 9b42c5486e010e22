// What the names of Laravel's middleware stand for, by the HTTP kernel or by `bootstrap/app.php`.
// https://laravel.com/docs/middleware
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Value } from "../../bind/values/value.js";
import { firstOfChain } from "../core/bodies.js";
import type { Rule } from "../core/framework.js";
import { entriesOf, textOf } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { classesIn } from "./classes.js";
import { applicationOf, isOnRouter, middlewareIn, middlewareKey } from "./laravel-groups.js";

const CONFIGURATION = "Illuminate.Foundation.Configuration.Middleware";

export const middlewareRules: readonly Rule[] = [
  { on: /^(?:alias|append|prepend|use|web|api|group|appendToGroup|prependToGroup)$/, wire: configure },
  {
    on: /^(?:aliasMiddleware|middlewareGroup|pushMiddlewareToGroup|prependMiddlewareToGroup)$/,
    wire: (call, out) => (isOnRouter(call) ? name(textOf(call.argument(0)), [call.argument(1)], out) : undefined),
  },
];

export function wireKernel(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.path.endsWith("Kernel.php") ? classesIn(unit) : []) {
    if (!values.library.basesOf(decl).includes("Illuminate.Foundation.Http.Kernel")) continue;
    const property = (key: string): Value => values.member({ kind: "instance", decl }, key);
    out.middleware(applicationOf(out), { before: middlewareIn([property("middleware")], out) });
    for (const table of ["middlewareGroups", "middlewareAliases", "routeMiddleware"])
      for (const [key, value] of entriesOf(property(table))) name(key, [value], out);
  }
}

/** The calls on the argument of `withMiddleware`. */
function configure(call: Call, out: Wirer): void {
  const { receiver } = firstOfChain(call);
  if (receiver.kind !== "opaque" || !receiver.holder) return;
  if (!receiver.names.includes(CONFIGURATION) && call.around?.call?.name !== "withMiddleware") return;
  if (call.name === "alias") for (const [key, value] of entriesOf(call.argument(0))) name(key, [value], out);
  else if (call.name === "web" || call.name === "api") {
    const replacing = entriesOf(call.argument(3, "replace")).map(([, value]) => value);
    name(call.name, [call.argument(1, "prepend"), ...replacing, call.argument(0, "append")], out);
  } else if (/group/i.test(call.name)) name(textOf(call.argument(0, "group")), [call.argument(1, "middleware")], out);
  else out.middleware(applicationOf(out), { before: middlewareIn([call.argument(0, "middleware")], out) });
}

function name(key: string | undefined, middleware: readonly (Value | undefined)[], out: Wirer): void {
  if (key) out.serve(middlewareKey(key, out), middlewareIn(middleware, out));
}
