// https://nuxt.com/docs/guide/directory-structure/server and /pages
import type { Unit } from "../../bind/unit.js";
import { list } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { addFileRoute, atExport, siteFileOf, SITES, visit, withoutGroups } from "./file-routes.js";
import { exportOf, families } from "./scripts.js";

const CANDIDATE = /(?:^|\/)(?:server\/(?:api|routes|middleware)\/.*\.m?[jt]s|pages\/.*\.vue)$/;
const METHOD_SUFFIX = new RegExp(`\\.(${HTTP_METHODS.join("|")})$`);
const HANDLERS = ["defineEventHandler", "eventHandler", "defineCachedEventHandler", "cachedEventHandler"];

function readFile(unit: Unit, out: Wirer): void {
  const file = CANDIDATE.test(unit.path) ? siteFileOf(unit, out, SITES.nuxt) : undefined;
  const [, sort, rest] = /^(?:app\/|src\/)?(?:server\/)?(api|routes|middleware|pages)\/(.*)$/.exec(file?.path ?? "") ?? [];
  if (!file || !sort) return;
  if (sort === "middleware") return out.middleware(file.app, { before: exportOf(out.values, unit, "default") });
  const method = sort === "pages" ? "GET" : (METHOD_SUFFIX.exec(rest)?.[1] ?? "ANY");
  const own = withoutGroups(rest.replace(METHOD_SUFFIX, "")).replace(/(?:^|\/)index$/, "");
  atExport(out, "default", (handler) => addFileRoute(out, file, method, sort === "api" ? `api/${own}` : own, handler));
}

export const nuxt: Framework = {
  name: "nuxt",
  families,
  file: readFile,
  rules: [
    {
      on: [...HANDLERS, ...members(["h3", "#imports"], HANDLERS)],
      value(call) {
        const given = call.argument(0);
        return given?.kind === "fields" ? list(["onRequest", "handler"].flatMap((key) => given.get(key) ?? [])) : given;
      },
    },
    { on: ["navigateTo", "#imports.navigateTo", "#app.navigateTo"], wire: (call, out) => visit(call, out, call.argument(0)) },
    { on: "component.link", wire: (call, out) => visit(call, out, call.argument(0)) },
  ],
};
