// Finds the file that a path stands for, and reads the JSON files that steer this.
import type { Binder } from "../../../bind/binder.js";
import { joinPath } from "../../../bind/file-tree.js";
import type { Site } from "../../../bind/unit.js";
import { readJsonFile } from "../../manifests.js";
import { FAMILY } from "../conventions.js";

export type Json = Readonly<Record<string, unknown>>;

const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte", ".json"];
/** An import names the file that will be emitted. These are the sources that it may come from. */
const SOURCES_OF = new Map([
  [".js", [".ts", ".tsx", ".d.ts", ".js", ".jsx"]],
  [".jsx", [".tsx", ".jsx"]],
  [".mjs", [".mts", ".d.mts", ".mjs"]],
  [".cjs", [".cts", ".d.cts", ".cjs"]],
]);

/** The file at a path, with any extension that may be left out or swapped. */
export function fileAt(binder: Binder, path: string): string | undefined {
  const { files } = binder;
  const dot = path.lastIndexOf(".");
  const swapped = SOURCES_OF.get(path.slice(dot))?.map((extension) => path.slice(0, dot) + extension) ?? [path];
  return [...swapped, ...EXTENSIONS.map((extension) => path + extension)].find((file) => files.has(file));
}

export function indexIn(binder: Binder, folder: string): string | undefined {
  return binder.files.hasFolder(folder) ? fileAt(binder, joinPath(folder, "index")) : undefined;
}

/** A manifest's content. One that is malformed is reported, and gives what could be read. */
export function readJson(binder: Binder, site: Site, path: string): Json | undefined {
  return binder.memo(site, `${FAMILY} json ${path}`, undefined, () => {
    return readJsonFile(binder.files, path)?.value;
  });
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** The strings in a value that should be one string or a list of them. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** The entry of a map whose keys may hold one `*`, and what that star stands for. The longest prefix wins. */
export function matchPattern(patterns: Json, name: string): { value: unknown; star: string } | undefined {
  if (Object.hasOwn(patterns, name)) return { value: patterns[name], star: "" };
  let best: { value: unknown; star: string } | undefined;
  let bestLength = -1;
  for (const [pattern, value] of Object.entries(patterns)) {
    const [prefix, suffix] = pattern.split("*");
    const fits = suffix !== undefined && name.length >= pattern.length - 1 && name.startsWith(prefix) && name.endsWith(suffix);
    if (!fits || prefix.length <= bestLength) continue;
    best = { value, star: name.slice(prefix.length, name.length - suffix.length) };
    bestLength = prefix.length;
  }
  return best;
}

export function firstOf<Item>(items: Iterable<Item>, find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
