// How Fastify's plugins are mounted, one at a time or a folder at once: https://github.com/fastify/fastify-autoload
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, isSupplied, text, textsOf, type Value } from "../../bind/values/value.js";
import { Flag, isFunctionLike } from "../../facts/facts.js";
import { idOfCall } from "../core/places.js";
import type { Given, Router, Wirer } from "../core/wirer.js";
import { exportOf, isSet, option } from "./scripts.js";

const SUFFIXES = [".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"];
const HOOKS_FILE = /^[_.]?auto_?hooks\.\w+$/i;
const MAX_WRAPPERS = 4;

/** Stands for the hooks that are added to an instance. */
export const hooksKey = (router: string): string => `fastify hooks ${router}`;

interface Plugin {
  /** The parameter that gets the instance. */
  readonly instance: Decl;
  /** Whether it works on its parent's instance, as `fastify-plugin` makes it. It then takes no prefix. */
  readonly isShared: boolean;
}

function pluginsIn(value: Value | undefined, out: Wirer, isShared: boolean = false, depth: number = 0): Plugin[] {
  return (depth > MAX_WRAPPERS ? [] : flatten(value)).flatMap((one) => {
    if (one.kind === "opaque" && one.origin?.names.some((name) => name.startsWith("fastify-plugin"))) {
      const isEncapsulated = isSet(option(one.origin, one.origin.argument(1), "encapsulate"));
      return pluginsIn(one.origin.argument(0), out, !isEncapsulated, depth + 1);
    }
    if (one.kind !== "declared") return [];
    if (one.decl.kind === "file") return pluginsIn(exportOf(out.values, one.decl.unit, "default"), out, isShared, depth + 1);
    out.values.binder.touch(one.decl);
    const instance = isFunctionLike(one.decl) && one.decl.parameters.find((parameter) => !parameter.is(Flag.receiver));
    return instance ? [{ instance, isShared }] : [];
  });
}

/** A plugin that passes its own options on adds no prefix by that. */
export function prefixIn(call: Call, options: Value | undefined): Value | undefined {
  const prefix = option(call, options, "prefix");
  return prefix?.kind === "opaque" && isSupplied(prefix) && prefix.member === "prefix" ? undefined : prefix;
}

export function register(out: Wirer, parent: Router, plugin: Value | undefined, prefix: Given, before?: Given): void {
  for (const { instance, isShared } of pluginsIn(plugin, out)) {
    out.mount(instance, parent, { prefix: isShared ? undefined : prefix, before });
    if (!isShared) continue;
    const hooks = out.idsOf(instance).map(hooksKey);
    out.middleware(parent, { before: hooks });
    for (const id of out.idsOf(parent)) out.serve(hooksKey(id), hooks);
  }
}

export function autoload(call: Call, out: Wirer): void {
  const { values } = out;
  const get = (key: string): Value | undefined => option(call, call.argument(1), key);
  const root = folderNamed(get("dir"), call);
  if (root === undefined) return;
  // The command line makes the application itself, and hands it to a plugin like this one.
  out.on({ ...out.current, isTentative: false }, () => out.router(call.receiver, { isApp: true }));
  const loader = idOfCall(call);
  out.mount(loader, call.receiver, { prefix: prefixIn(call, get("options")) });
  const paths = SUFFIXES.flatMap((suffix) => values.binder.files.withSuffix(suffix)).filter(
    (path) => path.startsWith(`${root}/`) && !/\.d\.[cm]?ts$/.test(path),
  );
  const hookFiles = isSet(get("autoHooks")) ? paths.filter((path) => HOOKS_FILE.test(nameOf(path))) : [];
  const indexed = new Set(paths.filter(isIndex).map(folderOf));
  const exported = (path: string, name: string): Value | undefined => {
    const unit = values.binder.unit(path);
    return unit && exportOf(values, unit, name);
  };
  const naming = get("dirNameRoutePrefix");
  for (const path of paths) {
    const folder = folderOf(path);
    if (hookFiles.includes(path) || (indexed.has(folder) && !isIndex(path)) || !isSet(exported(path, "autoload"), true)) continue;
    const steps = folder.slice(root.length);
    const byFolder = naming && naming.kind !== "flag" ? steps && `/${GAP}` : isSet(naming, true) ? steps : "";
    const own = constantsOf(exported(path, "autoPrefix"))[0] ?? byFolder;
    const prefix = isSet(get("routeParams")) ? own.replaceAll("__", ":").replaceAll("/_", "/:") : own;
    const hooked = isSet(get("cascadeHooks")) ? foldersUpFrom(folder) : [folder];
    const hooks = hookFiles
      .filter((file) => hooked.includes(folderOf(file)))
      .flatMap((file) => pluginsIn(exported(file, "default"), out))
      .flatMap(({ instance }) => out.idsOf(instance).map(hooksKey));
    const [override] = constantsOf(exported(path, "prefixOverride"));
    const plugin = exported(path, "default");
    const isPlain = override === undefined && !pluginsIn(plugin, out).some(({ isShared }) => isShared);
    register(out, isPlain ? loader : call.receiver, plugin, text(override ?? prefix), hooks);
  }
}

const isIndex = (path: string): boolean => nameOf(path).startsWith("index.");

/** What is not known of the folder's path is the file's own folder, or the one in which the program is started. */
function folderNamed(dir: Value | undefined, { unit, values }: Call): string | undefined {
  const known = dir && textsOf(dir)[0].split(GAP).at(-1)!.replace(/^\//, "");
  if (!known) return undefined;
  return foldersUpFrom(folderOf(unit.path))
    .map((folder) => joinPath(folder, known))
    .find((folder) => values.binder.files.hasFolder(folder));
}
