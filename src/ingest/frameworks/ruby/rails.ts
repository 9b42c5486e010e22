// https://guides.rubyonrails.org/routing.html
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf } from "../../bind/values/value.js";
import { callsIn, previousCall } from "../core/bodies.js";
import type { Framework } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import type { Wirer } from "../core/wirer.js";
import { isBare } from "./blocks.js";
import { wireCallbacks } from "./rails-controllers.js";
import { drawRoutes } from "./rails-routes.js";
import { viewRules, wireImplicitViews } from "./rails-views.js";
import { letFor } from "./test-clients.js";

const HELPER = /^(\w+)_(?:path|url)$/;
const NO_PROXY = /^(?:subject|described_class|request|response|last_\w+|current_\w+|page)$/;
const HOLDS_HELPERS = /^(?:url_helpers|main_app|helpers|view_context|controller|app|h|routes)$/;

export const rails: Framework = {
  name: "rails",
  families: ["ruby"],
  signs: ["Rails", "ActionController", "ActionDispatch", "ActionMailer", "ApplicationController"],
  runs: ["call"],
  routing: { takesFirst: true, ending: "(.:format)" },
  file(unit, out) {
    if (unit.path.endsWith("_controller.rb")) wireCallbacks(unit, out);
    else wireDrawnFile(unit, out);
    wireImplicitViews(unit, out);
  },
  rules: [
    { on: /^(?:draw|append|prepend)$/, wire: drawRoutes },
    namedRoute(HELPER, routeNamesOf),
    ...viewRules,
    {
      on: /^redirect_to$/,
      wire(call, out) {
        const url = constantsOf(call.argument(0)).filter((path) => path.startsWith("/"));
        if (isBare(call) && url.length) out.request({ method: "GET", url, isMention: true });
      },
    },
  ],
};

/** A file under `config/routes` means what it does where the main file draws it. */
function wireDrawnFile({ path }: Unit, out: Wirer): void {
  const config = /^(?:.*\/)?config(?=\/routes\/)/.exec(path)?.[0];
  const main = config && out.values.binder.unit(`${config}/routes.rb`);
  if (main) for (const call of callsIn(main.decl(0), out.values)) drawRoutes(call, out);
}

/** The helpers of a mounted engine are called on a method of its name, and its routes have that before their names too. */
function routeNamesOf(call: Call): string[] {
  const name = HELPER.exec(call.name)![1];
  if (/^(?:current|redirect|redirect_to|original|polymorphic|asset|image)$/.test(name)) return [];
  if (isHelper(call)) return [name];
  const proxy = previousCall(call);
  const isProxy = proxy && isBare(proxy) && proxy.callee.kind === "opaque" && !NO_PROXY.test(proxy.name) && !letFor(proxy);
  return isProxy ? [`${proxy.name}.${name}`] : [];
}

/** A record's `avatar_url` is none. */
function isHelper(call: Call): boolean {
  if (isBare(call)) return !letFor(call);
  if (HOLDS_HELPERS.test(previousCall(call)?.name ?? "")) return true;
  const { receiver, values } = call;
  if (receiver.kind === "opaque") return receiver.origin?.name === "url_helpers";
  return receiver.kind === "declared" && callsIn(receiver.decl, values).some(({ name }) => name === "url_helpers");
}
