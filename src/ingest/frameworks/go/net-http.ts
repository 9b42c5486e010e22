// https://pkg.go.dev/net/http#ServeMux
import type { Call } from "../../bind/values/call.js";
import { namesOf, text, textsOf, UNKNOWN_VALUE } from "../../bind/values/value.js";
import { isStandardLibrary } from "../../languages/go/packages.js";
import { type Framework, members } from "../core/framework.js";
import type { Router, Wirer } from "../core/wirer.js";
import { handlerAt, listen, register, routerOf, SERVE } from "./handlers.js";
import { readStoredRouters, ROUTER_MODULES } from "./stored-routers.js";

const MUX = "net/http.ServeMux";
const DEFAULT_MUX = "net/http.DefaultServeMux";

/** A pattern is `[METHOD ][HOST]/PATH`. */
export function registerPattern(call: Call, out: Wirer, router: Router): void {
  for (const pattern of textsOf(call.argument(0) ?? UNKNOWN_VALUE)) {
    const [, method, path] = /^(?:(\S+)[ \t]+)?(?:[\w.:-]+(?=\/))?(.*)$/s.exec(pattern)!;
    register(out, router, { method, path, handler: handlerAt(1)(call) });
  }
}

export const netHttp: Framework = {
  name: "net/http",
  families: ["go"],
  signs: ROUTER_MODULES,
  isWorkspace: isStandardLibrary,
  routers: { [MUX]: "app" },
  runs: [SERVE],
  routing: { concatenates: true, hasSubtrees: true },
  file: readStoredRouters,
  memberValue({ names }) {
    const method = /^net\/http\.Method(\w+)$/.exec(names[0])?.[1];
    return method ? text(method.toUpperCase()) : undefined;
  },
  rules: [
    { on: "net/http.NewServeMux", gives: MUX, router: {} },
    { on: "net/http.HandlerFunc", value: (call) => call.argument(0) },
    {
      on: members([MUX, DEFAULT_MUX, "net/http"], ["Handle", "HandleFunc"]),
      wire(call, out) {
        const isDefault = namesOf(call.receiver).some((name) => name === DEFAULT_MUX || name === "net/http");
        registerPattern(call, out, isDefault ? out.application() : routerOf(call));
      },
    },
    { on: members("net/http", ["ListenAndServe", "Serve", "ServeTLS"]), wire: (call, out) => listen(out, call.argument(1)) },
    { on: "net/http.ListenAndServeTLS", wire: (call, out) => listen(out, call.argument(3)) },
  ],
};
