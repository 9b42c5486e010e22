// https://django-ninja.dev/guides/routers/ and https://django-ninja.dev/guides/urls
import type { Call } from "../../bind/values/call.js";
import { constantsOf, text, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { keyword } from "../core/picks.js";
import { declared, decoratorsOf, imported, withSlash } from "./code.js";

const APIS = ["ninja.NinjaAPI", "ninja.main.NinjaAPI"];
const PARTS = ["ninja.Router", "ninja.router.Router"];
const ROUTERS = [...APIS, ...PARTS];
const before = keyword("auth");

function namespaceOf(call: Call): Value {
  const [version = "1.0.0"] = constantsOf(call.argument(undefined, "version"));
  return text(`${constantsOf(call.argument(undefined, "urls_namespace"))[0] ?? `api-${version}`}:`);
}

export const ninja: Framework = {
  name: "ninja",
  families: ["python"],
  signs: ["ninja"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, "part"])),
  runs: ["authenticate", "__call__"],
  routing: { takesFirst: true, concatenates: true },
  rules: [
    { on: APIS, router: { before, name: namespaceOf } },
    { on: PARTS, router: { before } },
    {
      on: members(ROUTERS, "add_router"),
      mount: {
        child: (call) => imported(call.argument(1, "router"), call.unit, call.values),
        prefix: (call) => withSlash(call.argument(0, "prefix")),
        before,
      },
    },
    {
      on: members(ROUTERS, [...HTTP_METHODS, "api_operation"]),
      wire(call, out) {
        if (!out.annotated) return;
        const isListed = call.name === "api_operation";
        out.route(call.receiver, {
          method: isListed ? call.argument(0, "methods") : call.name,
          path: withSlash(call.argument(Number(isListed), "path")),
          handler: declared(out.annotated),
          before: [call.argument(undefined, "auth"), decoratorsOf([out.annotated], out.values)],
          name: call.argument(undefined, "url_name") ?? out.annotated.name,
        });
      },
    },
  ],
};
