// React Router as a framework, and Remix: https://reactrouter.com/start/framework/routing and /how-to/file-route-conventions
import { folderOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import { projectOf } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import { constantsOf, textsOf, type Value } from "../../bind/values/value.js";
import { type Framework, members } from "../core/framework.js";
import type { Given, Wirer } from "../core/wirer.js";
import { addFileRoute, type SiteFile, siteFileOf, SITES, visit } from "./file-routes.js";
import { exportOf, families, option, originsOf } from "./scripts.js";

const CANDIDATE = /(?:^|\/)routes(?:\/.*)?\.[jt]sx?$/;
const MODULES = ["react-router", "react-router-dom", "@remix-run/react", "@remix-run/node"];
const BY_FILE_NAMES = ["@react-router/fs-routes", "@remix-run/dev", "@remix-run/react", "remix-flat-routes"];
const MAX_NESTING = 16;

/** An action takes every method but GET. */
function addModule(out: Wirer, file: SiteFile, path: string, module: Unit, before: Given): void {
  const all = (...names: string[]): Value[] => names.flatMap((name) => exportOf(out.values, module, name) ?? []);
  const [readers, writers] = [all("loader", "clientLoader", "default"), all("action", "clientAction")];
  const middleware = [before, all("middleware")];
  if (readers.length) addFileRoute(out, file, "GET", path, readers, middleware);
  if (writers.length) addFileRoute(out, file, "ANY", path, writers, middleware);
}

function addEntries(out: Wirer, file: SiteFile, entries: Value | undefined, outer: string, before: Given, depth: number): void {
  for (const call of depth > MAX_NESTING ? [] : originsOf(entries)) {
    const helper = /^@react-router\/dev\/routes\.(route|index|layout|prefix)$/.exec(call.names[0] ?? "")?.[1];
    if (!helper) continue;
    const args = call.positional;
    const own = helper === "route" || helper === "prefix" ? args.shift() : undefined;
    const path = own ? `${outer}/${textsOf(own)[0]}` : outer;
    const [name] = helper === "prefix" ? [] : constantsOf(args.shift());
    const module = name === undefined ? undefined : out.values.binder.unit(joinPath(folderOf(out.unit.path), name));
    const children = args.find(({ kind }) => kind !== "fields");
    const hasIndex = originsOf(children).some((child) => child.name === "index");
    if (module && helper !== "layout" && !hasIndex) out.at(call, () => addModule(out, file, path, module, before));
    const around = module ? ["middleware", "loader", "default"].map((key) => exportOf(out.values, module, key)) : [];
    addEntries(out, file, children, path, [before, around], depth + 1);
  }
}

/** The path that a file's name spells, or undefined for a layout that has none. */
function pathOfName(name: string): string | undefined {
  const steps = name.match(/(?:\[[^\]]*\]|[^./])+/g) ?? [];
  if (/^_(?!index$)/.test(steps.at(-1) ?? "")) return undefined;
  const spelled = (step: string): string => {
    const [, inner] = /^\((.*)\)$/.exec(step) ?? [];
    if (inner) return inner.startsWith("$") ? `${spelled(inner)}?` : `(${inner})`;
    return step === "$" ? "*" : step.replace(/^\$/, ":").replace(/_$|[[\]]/g, "");
  };
  return steps.flatMap((step) => (step.startsWith("_") ? [] : [spelled(step)])).join("/");
}

function readFile(unit: Unit, out: Wirer): void {
  const file = CANDIDATE.test(unit.path) ? siteFileOf(unit, out, SITES.reactRouter) : undefined;
  if (!file) return;
  if (/^(?:\w+\/)+routes$/.test(file.path)) return addEntries(out, file, exportOf(out.values, unit, "default"), "", [], 0);
  const packages = projectOf(out.values.binder, unit)?.packages;
  const [, own] = /^app\/routes\/(.*)(?<!\.server|\.client)$/.exec(file.path) ?? [];
  if (!own || !packages) return;
  const isFlat = BY_FILE_NAMES.some((one) => packages.has(one));
  const name = packages.has("react-router-auto-routes") ? nestedName(own) : isFlat ? flatName(own) : undefined;
  const path = name && pathOfName(name);
  if (path !== undefined) addModule(out, file, path, unit, []);
}

/** A folder's own module is `route`. One whose name ends in `+` holds more routes. */
function flatName(path: string): string | undefined {
  return /^([^/]+)(?:\/(?:route|index))?$/.exec(path.replace(/\+\/_?index$/, "._index").replaceAll("+/", "."))?.[1];
}

/** Every folder holds routes, but for what starts with `+`. */
function nestedName(path: string): string | undefined {
  return /(?:^|\/)\+/.test(path) ? undefined : path.replace(/(?<=^|[/.])index$/, "_index");
}

export const reactRouter: Framework = {
  name: "react-router",
  families,
  signs: ["react-router", "@react-router", "@remix-run"],
  file: readFile,
  rules: [
    { on: members(MODULES, ["Link", "NavLink"]), wire: (call, out) => visit(call, out, option(call, call.argument(0), "to")) },
    {
      on: members(MODULES, ["Form", "useFetcher.Form"]),
      wire: (call, out) => visit(call, out, option(call, call.argument(0), "action"), option(call, call.argument(0), "method")),
    },
    {
      on: members(MODULES, ["redirect", "useNavigate", "useFetcher.load"]),
      wire: (call, out) => visit(call, out, call.argument(0)),
    },
    {
      on: members(MODULES, ["useSubmit", "useFetcher.submit"]),
      wire: (call, out) => visit(call, out, option(call, call.argument(1), "action"), option(call, call.argument(1), "method")),
    },
  ],
};
