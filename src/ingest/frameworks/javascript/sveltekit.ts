// https://svelte.dev/docs/kit/routing, /advanced-routing and /form-actions
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom } from "../../bind/file-tree.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { named, type Value } from "../../bind/values/value.js";
import type { Framework } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { fetchMethod, fetchUrl } from "./clients.js";
import { addFileRoute, addMethodRoutes, atExport, siteFileOf, SITES, visit, withoutGroups } from "./file-routes.js";
import { exportOf, families } from "./scripts.js";

const CANDIDATE = /\/(?:\+(?:page|layout|server)[^/]*|hooks\.server\.[jt]s)$/;
const EVENT = "@sveltejs/kit.RequestEvent";
const loadKey = (sort: string, folder: string): string => `sveltekit ${sort} ${folder}`;

function readFile(unit: Unit, out: Wirer): void {
  const file = CANDIDATE.test(unit.path) ? siteFileOf(unit, out, SITES.svelteKit) : undefined;
  if (!file) return;
  const { values } = out;
  if (file.path === "src/hooks.server") return out.middleware(file.app, { before: exportOf(values, unit, "handle") });
  const [, folders, sort] = /^src\/routes\/(.*)\+(page|layout|server)[^/]*$/.exec(file.path) ?? [];
  if (!sort) return;
  const path = withoutGroups(folders);
  const folder = folderOf(unit.path);
  if (sort === "server") {
    addMethodRoutes(out, file, path);
    return atExport(out, "fallback", (handler) => addFileRoute(out, file, "ANY", path, handler));
  }
  const isComponent = unit.path.endsWith(".svelte");
  out.serve(loadKey(sort, folder), exportOf(values, unit, isComponent ? "default" : "load"));
  if (sort === "layout") return;
  const layouts = foldersUpFrom(folder).map((outer) => loadKey("layout", outer));
  const addPage = (): void => addFileRoute(out, file, "GET", path, loadKey(sort, folder), layouts.toReversed());
  if (isComponent) return addPage();
  if (!values.binder.files.inFolder(folder).some((other) => /\/\+page[^/]*\.svelte$/.test(other))) atExport(out, "load", addPage);
  atExport(out, "actions", (actions) => {
    const handlers = actions?.kind === "fields" ? actions.keys().map((name) => actions.get(name)) : [];
    addFileRoute(out, file, "POST", path, handlers);
  });
}

/** Loaders, handlers and actions get an event, which has a `fetch` of its own. */
function argumentFor(parameter: Decl): Value | undefined {
  const { owner, unit } = parameter;
  const isEvent = CANDIDATE.test(unit.path) && !parameter.type && owner.parameters[0] === parameter;
  return isEvent && (/^(?:load|[A-Z]+)$/.test(owner.name) || owner.kind === "method") ? named(EVENT) : undefined;
}

export const svelteKit: Framework = {
  name: "sveltekit",
  families,
  file: readFile,
  argumentFor,
  rules: [
    { on: `${EVENT}.fetch`, request: { method: fetchMethod, url: fetchUrl } },
    { on: "$app/navigation.goto", wire: (call, out) => visit(call, out, call.argument(0)) },
    { on: "@sveltejs/kit.redirect", wire: (call, out) => visit(call, out, call.argument(1)) },
  ],
};
