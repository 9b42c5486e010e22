// The links and forms of pages and templates, as `languages/web/requests.ts` lowers them.
import { constantsOf } from "../bind/values/value.js";
import type { Framework } from "./core/framework.js";
import { namedRoute } from "./core/named-routes.js";

export const markup: Framework = {
  name: "markup",
  families: ["typescript", "ruby", "php"],
  signs: ["markup.request", "markup.route"],
  rules: [
    {
      on: "markup.request",
      wire: (call, out) => out.request({ method: call.argument(0), url: call.argument(1), isOffer: true }),
    },
    namedRoute("markup.route", (call) => constantsOf(call.argument(0))),
  ],
};
