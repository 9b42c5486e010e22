// What the frameworks share whose routes are files: where an application lies, and routes for a module's exports.
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { projectOf } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { textsOf, type Value } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { HTTP_METHODS } from "../core/framework.js";
import { late } from "../core/late-text.js";
import type { Given, Wirer } from "../core/wirer.js";
import { exportOf, startsAtRoot } from "./scripts.js";

/** How the root of an application is known: by a package that it depends on, or by a file of settings. */
export interface Site {
  readonly packages: readonly string[];
  readonly config?: string;
}

export const SITES = {
  next: { packages: ["next"], config: "next.config" },
  svelteKit: { packages: ["@sveltejs/kit"] },
  nuxt: { packages: ["nuxt", "nuxt3", "nitropack", "nitro"], config: "nuxt.config" },
  reactRouter: { packages: ["@react-router/dev", "@remix-run/dev", "@remix-run/react"], config: "react-router.config" },
} satisfies Record<string, Site>;

const NO_ROUTE = /\.(?:d|test|spec|stories)\.\w+$|(?:^|\/)__tests__\//;
const siteId = (root: string): string => `site ${root}`;

function rootOf(unit: Unit, { values: { binder } }: Wirer, { packages, config }: Site): string | undefined {
  const project = projectOf(binder, unit);
  for (const folder of foldersUpFrom(folderOf(unit.path))) {
    if (config && ["js", "mjs", "ts", "mts"].some((suffix) => binder.files.has(joinPath(folder, `${config}.${suffix}`))))
      return folder;
    if (folder === project?.root) return packages.some((name) => project.packages.has(name)) ? folder : undefined;
  }
  return undefined;
}

/** A file in an application. */
export interface SiteFile {
  readonly root: string;
  /** The id of the application's router. */
  readonly app: string;
  /** From the root, without its extension. */
  readonly path: string;
}

export function siteFileOf(unit: Unit, out: Wirer, site: Site): SiteFile | undefined {
  const root = NO_ROUTE.test(unit.path) ? undefined : rootOf(unit, out, site);
  if (root === undefined) return undefined;
  return { root, app: siteId(root), path: unit.path.slice(root ? root.length + 1 : 0).replace(/\.\w+$/, "") };
}

export function addFileRoute(
  out: Wirer,
  { root, app }: SiteFile,
  method: string,
  path: string,
  handler: Given,
  before?: Given,
): void {
  out.router(app, { prefix: late(baseKey(root), ""), isApp: true });
  out.route(app, { method, path: `/${path}`, handler, before });
}

/** Makes facts at the export of that name, if the file has one. */
export function atExport(out: Wirer, name: string, body: (value: Value | undefined) => void): void {
  const { unit, values } = out;
  const own = unit.named(0, name);
  const value = exportOf(values, unit, name);
  if (!value && !own.some((decl) => decl.is(Flag.exported))) return;
  const written = own.find(({ line }) => line) ?? (value?.kind === "declared" && value.decl.line ? value.decl : unit.decl(0));
  out.at(written, () => body(value));
}

/** A route for each export that is named for a method. */
export function addMethodRoutes(out: Wirer, file: SiteFile, path: string): void {
  for (const method of HTTP_METHODS.map((name) => name.toUpperCase()))
    atExport(out, method, (handler) => addFileRoute(out, file, method, path, handler));
}

/** Folders in parentheses only group files. */
export function withoutGroups(path: string): string {
  return path
    .split("/")
    .filter((step) => !/^\(.*\)$/.test(step))
    .join("/");
}

/**
 * A link or a step of navigation. Where the browser's own router takes it, it asks the server for nothing, so it counts only
 * in an application whose pages are routes.
 */
export function visit(call: Call, out: Wirer, url: Value | undefined, method: Given = "GET"): void {
  const paths = (url ? textsOf(url) : []).filter(startsAtRoot);
  for (const site of paths.length ? Object.values(SITES) : []) {
    const root = rootOf(call.unit, out, site);
    if (root !== undefined) return out.request({ method, url: paths, base: late(baseKey(root), ""), app: siteId(root) });
  }
}

/** The path under which a whole application is served. */
export const baseKey = (root: string): string => `site base ${root}`;
