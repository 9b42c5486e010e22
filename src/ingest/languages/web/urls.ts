// Finds the file behind a `src`, an `href` or an `@import`.
import { posix } from "node:path";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";

export const URL_MODE = "url";
export const STYLESHEET_MODE = "stylesheet";
const PUBLIC_FOLDERS = ["", "public", "static", "src"];

/** Undefined for any other sort of import. */
export function resolveUrl(binder: Binder, specifier: string, site: Site, mode: string): Found | undefined {
  if (mode !== URL_MODE && mode !== STYLESHEET_MODE) return undefined;
  if (/^(?:[a-z]+:|\/\/|~(?!\/))/i.test(specifier)) return FOUND_EXTERNAL;
  const url = specifier.replace(/[?#].*/, "").replace(/^[@~]\//, "/");
  const spellings = mode === STYLESHEET_MODE ? stylesheetSpellings(url) : [url];
  const folder = folderOf(site.unit.path);
  const bases = url.startsWith(".")
    ? [folder]
    : foldersUpFrom(folder).flatMap((above) => PUBLIC_FOLDERS.map((name) => joinPath(above, name)));
  const paths = bases.flatMap((base) => spellings.map((spelling) => joinPath(base, spelling)));
  const path =
    paths.find((path) => binder.files.has(path)) ?? (url.startsWith(".") ? undefined : nearestFileEndingWith(binder, url, site));
  const unit = path === undefined ? undefined : binder.unit(path);
  return unit ? foundType(moduleType(unit)) : url.startsWith(".") && path === undefined ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}

function stylesheetSpellings(url: string): string[] {
  const partial = joinPath(posix.dirname(url), `_${posix.basename(url)}`);
  if (/\.(?:css|scss|less)$/.test(url)) return [url, partial];
  return [`${url}.scss`, `${partial}.scss`, `${url}.less`, `${url}.css`, `${url}/_index.scss`, `${url}/index.scss`];
}
