// https://github.com/koajs/router/blob/master/API.md and https://github.com/koajs/mount
import { constantsOf, textsOf } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { late } from "../core/late-text.js";
import { idOfCall } from "../core/places.js";
import { addChain, methodOf, use } from "./handler-chains.js";
import { families, hasText, option, originsOf } from "./scripts.js";

const ROUTERS = ["@koa/router", "@koa/router.Router", "koa-router"];
const prefixKey = (router: string): string => `koa prefix ${router}`;

export const koa: Framework = {
  name: "koa",
  families,
  signs: ["koa", "@koa/router", "koa-router"],
  routers: { koa: "app", ...Object.fromEntries(ROUTERS.map((type) => [type, "part"])) },
  routing: { takesFirst: true, ignoresCase: true },
  rules: [
    { on: "koa", router: {} },
    {
      on: ROUTERS,
      // `prefix(…)` may set it later.
      router: { prefix: (call) => option(call, call.argument(0), "prefix") ?? late(prefixKey(idOfCall(call)), "") },
    },
    {
      on: members(ROUTERS, "prefix"),
      gives: SAME,
      wire(call, out) {
        const [prefix] = call.positional.flatMap(textsOf);
        for (const id of out.idsOf(call.receiver)) out.define(prefixKey(id), `/${prefix ?? ""}`);
      },
    },
    { on: members(ROUTERS, ["routes", "middleware", "param"]), gives: SAME },
    { on: "koa-compose", value: (call) => call.argument(0) },
    {
      on: members(["koa", ...ROUTERS], "use"),
      gives: SAME,
      wire(call, out) {
        const mount = originsOf(call.argument(0)).find(({ names }) => names.includes("koa-mount"));
        use(out, call.receiver, (mount ?? call).positional);
      },
    },
    {
      on: members(ROUTERS, [...HTTP_METHODS, "del", "all"]),
      gives: SAME,
      wire(call, out) {
        const isNamed = constantsOf(call.argument(0)).length > 0 && hasText(call.argument(1));
        const [path, ...functions] = call.positional.slice(Number(isNamed));
        addChain(out, call.receiver, methodOf(call), path, functions);
      },
    },
  ],
};
