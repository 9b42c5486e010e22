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

const SCRIPT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;

/** The file at a path, with any extension that may be left out or swapped. `suffixes` are tried before a script's extension. */
export function fileAt(binder: Binder, path: string, suffixes?: readonly string[]): string | undefined {
  const { files } = binder;
  const dot = path.lastIndexOf(".");
  const swapped = SOURCES_OF.get(path.slice(dot))?.map((extension) => path.slice(0, dot) + extension) ?? [path];
  const plain = [...swapped, ...EXTENSIONS.map((extension) => path + extension)];
  const all = suffixes?.length
    ? plain.flatMap((file) => suffixes.map((suffix) => file.replace(SCRIPT_EXTENSION, (extension) => suffix + extension)))
    : plain;
  return all.find((file) => files.has(file));
}

export function indexIn(binder: Binder, folder: string, suffixes?: readonly string[]): string | undefined {
  return binder.files.hasFolder(folder) ? fileAt(binder, joinPath(folder, "index"), suffixes) : undefined;
}

/** A manifest's content. One that is malformed is reported, and gives what could be read. */
export function readJson(binder: Binder, site: Site, path: string): Json | undefined {
  return binder.memo(site, `${FAMILY} json ${path}`, undefined, () => {
    return readJsonFile(binder.files, path)?.value;
  });
}

export function manifestIn(binder: Binder, site: Site, folder: string): Json | undefined {
  return readJson(binder, site, joinPath(folder, "package.json"));
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** The strings in a value that should be one string or a list of them. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/**
 * The entry of a map whose keys may hold one `*`, and what that star stands for. The longest prefix wins. By Node's rules the longer
 * key wins a tie, and a star is never empty.
 */
export function matchPattern(
  patterns: Json,
  name: string,
  isNode: boolean = false,
): { value: unknown; star: string } | undefined {
  if (Object.hasOwn(patterns, name)) return { value: patterns[name], star: "" };
  let best: { value: unknown; star: string } | undefined;
  let bestLength = -1;
  for (const pattern in patterns) {
    const at = pattern.indexOf("*");
    if (at < 0 || at < bestLength || name.length < pattern.length - Number(!isNode)) continue;
    const suffix = pattern.slice(at + 1);
    if (!name.startsWith(pattern.slice(0, at)) || !name.endsWith(suffix)) continue;
    const star = name.slice(at, name.length - suffix.length);
    if (at === bestLength && !(isNode && star.length < best!.star.length)) continue;
    best = { value: patterns[pattern], star };
    bestLength = at;
  }
  return best;
}

export function firstOf<Item, Result>(items: Iterable<Item>, find: (item: Item) => Result | undefined): Result | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
