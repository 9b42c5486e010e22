import { posix } from "node:path";
import type { Binder } from "./binder.js";
import { sharedFolders } from "./names.js";
import type { Site } from "./unit.js";

/** For a file that is found along a search path which only the running program knows: the one nearest that ends so. */
export function nearestFileEndingWith(binder: Binder, relativePath: string, site: Site): string | undefined {
  const ending = `/${relativePath.replace(/^\/+/, "")}`;
  const paths = binder.files
    .named(posix.basename(ending))
    .filter((path) => `/${path}`.endsWith(ending) && path !== site.unit.path);
  const [first, second] = paths
    .map((path) => ({ path, nearness: sharedFolders(path, site.unit.path) * 100 - path.split("/").length }))
    .sort((a, b) => b.nearness - a.nearness);
  return first && first.nearness !== second?.nearness ? first.path : undefined;
}
