// https://angular.dev/guide/http/making-requests and /interceptors
import { projectRootOf } from "../../bind/sight.js";
import type { Call } from "../../bind/values/call.js";
import { hasGap, text, textsOf, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { late } from "../core/late-text.js";
import type { Given, Wirer } from "../core/wirer.js";
import { asBase, send } from "./clients.js";
import { families, injected, option, originsOf, returnedBy } from "./scripts.js";

const HTTP = "@angular/common/http";
const baseKey = ({ values, unit }: Call): string => `angular base ${projectRootOf(values.binder, unit)}`;

function request(call: Call, out: Wirer, method: Given, url: Value | undefined): void {
  send(out, method, url, undefined, late(baseKey(call), ""));
}

export const angular: Framework = {
  name: "angular",
  families,
  signs: [HTTP],
  argumentFor({ owner, unit, index }, values) {
    const type = owner.bases.length && owner.parameters[0].index === index ? values.at(unit, owner.bases[0]) : text("");
    const isInterceptor = type.kind === "opaque" && type.names.includes(`${HTTP}.HttpInterceptorFn`);
    return isInterceptor ? { kind: "opaque", names: [`${HTTP}.HttpRequest`] } : undefined;
  },
  rules: [
    { on: "@angular/core.inject", value: injected },
    { on: members(`${HTTP}.HttpClient`, HTTP_METHODS), wire: (call, out) => request(call, out, call.name, call.argument(0)) },
    {
      on: `${HTTP}.HttpClient.request`,
      wire(call, out) {
        const written = call.positional.length > 1 ? call : (originsOf(call.argument(0))[0] ?? call);
        request(call, out, written.argument(0), written.argument(1));
      },
    },
    { on: `${HTTP}.httpResource`, wire: (call, out) => request(call, out, "GET", returnedBy(call.argument(0), call.values)) },
    {
      // An interceptor that puts a base before each request's URL.
      on: `${HTTP}.HttpRequest.clone`,
      wire(call, out) {
        const url = option(call, call.argument(0), "url");
        for (const whole of url ? textsOf(url) : [])
          if (whole.length > 1 && hasGap(whole.slice(-1)))
            out.define(baseKey(call), asBase(whole.slice(0, -1).replace(/\/$/, "")));
      },
    },
  ],
};
