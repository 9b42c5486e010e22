// https://nextjs.org/docs/app/api-reference/file-conventions and https://nextjs.org/docs/pages/building-your-application/routing
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom } from "../../bind/file-tree.js";
import type { Unit } from "../../bind/unit.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { type Framework, members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import {
  addFileRoute,
  addMethodRoutes,
  atExport,
  baseKey,
  type SiteFile,
  siteFileOf,
  SITES,
  visit,
  withoutGroups,
} from "./file-routes.js";
import { exportOf, families, option, originsOf, returnedBy } from "./scripts.js";

const CANDIDATE = /(?:^|\/)(?:pages\/.*|route|page|layout|template|middleware|proxy|next\.config)\.[cm]?[jt]sx?$/;
const MAX_CONFIG_WRAPPERS = 8;
const layoutKey = (folder: string): string => `next layout ${folder}`;

function readFile(unit: Unit, out: Wirer): void {
  const file = CANDIDATE.test(unit.path) ? siteFileOf(unit, out, SITES.next) : undefined;
  if (!file) return;
  const [top, ...steps] = file.path.replace(/^src\//, "").split("/");
  if (top === "app") readAppFile(file, steps, out);
  else if (top === "pages") readPage(file, steps, out);
  else if (steps.length) return;
  else if (top === "middleware" || top === "proxy") readMiddleware(file, top, out);
  else if (top === "next.config") out.define(baseKey(file.root), basePathIn(exportOf(out.values, unit, "default"), out, 0));
}

function readAppFile(file: SiteFile, steps: readonly string[], out: Wirer): void {
  const folders = steps.slice(0, -1);
  // A private folder has no routes, and an intercepting one shows another route's page.
  if (folders.some((step) => /^_|^\(\.+\)/.test(step))) return;
  const path = withoutGroups(folders.filter((step) => !step.startsWith("@")).join("/")).replace(/%5F/gi, "_");
  const folder = folderOf(out.unit.path);
  const name = steps.at(-1);
  if (name === "route") addMethodRoutes(out, file, path);
  else if (name === "page")
    atExport(out, "default", (page) =>
      addFileRoute(out, file, "GET", path, page, foldersUpFrom(folder).reverse().map(layoutKey)),
    );
  else if (name === "layout" || name === "template") out.serve(layoutKey(folder), exportOf(out.values, out.unit, "default"));
}

function readPage(file: SiteFile, steps: readonly string[], out: Wirer): void {
  const path = steps.join("/").replace(/(?:^|\/)index$/, "");
  if (/^_(?:app|document|error)$/.test(path)) return;
  const before = ["getServerSideProps", "getStaticProps"].map((name) => exportOf(out.values, out.unit, name));
  atExport(out, "default", (handler) => addFileRoute(out, file, steps[0] === "api" ? "ANY" : "GET", path, handler, before));
}

function readMiddleware({ app }: SiteFile, name: string, out: Wirer): void {
  const { values, unit } = out;
  const before = exportOf(values, unit, name) ?? exportOf(values, unit, "default");
  const config = exportOf(values, unit, "config");
  const matchers = flatten(config?.kind === "fields" ? config.get("matcher") : undefined).flatMap((matcher) =>
    constantsOf(matcher.kind === "fields" ? matcher.get("source") : matcher),
  );
  for (const matcher of matchers.length ? matchers : ["/:all*"]) {
    // The usual pattern names what it leaves out: `/((?!api|_next/static).*)`.
    const left = /\(\?!(.*)\)\.\*/.exec(matcher)?.[1].split("|") ?? [];
    const exceptRoutes = left.filter((path) => /^[\w/-]+$/.test(path)).map((path) => ({ path: `${path}/*` }));
    const prefix = matcher.replace(/\/(?::\w+[*+?]|\().*/, "");
    out.middleware(app, { before, prefix, exceptRoutes, isWhole: prefix === matcher });
  }
}

/** Plugins wrap the settings: `withPlugin({ basePath })`. */
function basePathIn(config: Value | undefined, out: Wirer, depth: number): string[] {
  return (depth > MAX_CONFIG_WRAPPERS ? [] : flatten(returnedBy(config, out.values))).flatMap((one) =>
    one.kind === "fields"
      ? constantsOf(one.get("basePath"))
      : originsOf(one).flatMap((call) => basePathIn(call.argument(0), out, depth + 1)),
  );
}

export const next: Framework = {
  name: "next",
  families,
  file: readFile,
  rules: [
    { on: "next/link", wire: (call, out) => visit(call, out, option(call, call.argument(0), "href")) },
    { on: "next/form", wire: (call, out) => visit(call, out, option(call, call.argument(0), "action")) },
    {
      on: [
        ...members("next/navigation", ["redirect", "permanentRedirect"]),
        ...members(["next/navigation.useRouter", "next/router.useRouter", "next/router"], ["push", "replace"]),
      ],
      wire: (call, out) => visit(call, out, call.argument(0)),
    },
  ],
};
