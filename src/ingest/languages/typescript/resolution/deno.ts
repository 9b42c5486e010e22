// Deno's import maps and workspaces: https://docs.deno.com/runtime/fundamentals/configuration/
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { FAMILY } from "../conventions.js";
import { exportsOf } from "./entry-maps.js";
import { asObject, asStrings, firstOf, type Json, readJson } from "./files.js";
import type { Asker } from "./importer.js";
import { mayFit } from "./versions.js";
import { memberMatcher } from "./workspaces.js";

interface Config {
  readonly folder: string;
  readonly json: Json;
}

const NAMES = ["deno.json", "deno.jsonc"];
const RELATIVE = /^\.\.?\//;

function configIn({ binder, site }: Asker, folder: string): Config | undefined {
  const json = firstOf(NAMES, (name) => readJson(binder, site, joinPath(folder, name)));
  return json && { folder, json };
}

function membersOf({ folder, json }: Config): (folder: string) => boolean {
  return memberMatcher(folder, [json.workspace, asObject(json.workspace).members].flatMap(asStrings));
}

/** The nearest configuration, and then that of the workspace which lists it. */
export function denoConfigsOf(asker: Asker): readonly Config[] {
  const { binder, site, folder } = asker;
  if (!usesDeno(binder)) return [];
  return binder.memo<readonly Config[]>(site, `${FAMILY} deno ${folder}`, [], () => {
    const [own, ...above] = foldersUpFrom(folder).flatMap((holder) => configIn(asker, holder) ?? []);
    const root = above.find((config) => membersOf(config)(own.folder));
    return own ? [own, ...(root ? [root] : [])] : [];
  });
}

/** What the import maps make of a specifier: a path in the workspace, or another specifier. */
export function byImportMap(asker: Asker, specifier: string): { path: string } | { specifier: string } | undefined {
  return firstOf(denoConfigsOf(asker), ({ folder: home, json }) => {
    const [file] = json.imports || json.scopes ? [] : asStrings(json.importMap).map((path) => joinPath(home, path));
    const map = file === undefined ? json : (readJson(asker.binder, asker.site, file) ?? {});
    const start = file === undefined ? home : folderOf(file);
    // Keys and specifiers that are paths are compared as the places that they name.
    const placed = (from: string, written: string): string =>
      RELATIVE.test(written) ? `/${joinPath(from, written)}${written.endsWith("/") ? "/" : ""}`.replace("//", "/") : written;
    const wanted = placed(asker.folder, specifier);
    const scopes = Object.entries(asObject(map.scopes))
      .map(([scope, imports]) => ({ scope: placed(start, scope), imports }))
      .filter(({ scope }) => (scope.endsWith("/") ? `/${asker.path}`.startsWith(scope) : scope === `/${asker.path}`))
      .sort((a, b) => b.scope.length - a.scope.length);
    return firstOf([...scopes.map(({ imports }) => imports), map.imports], (imports) => {
      const matches = Object.entries(asObject(imports)).flatMap(([written, target]) => {
        const key = placed(start, written);
        if (typeof target !== "string") return [];
        // In deno.json itself, a package's entry stands for its subpaths too.
        const isPackage = file === undefined && /^(?:jsr|npm):/.test(target);
        const fits = wanted === key || (key.endsWith("/") ? wanted.startsWith(key) : isPackage && wanted.startsWith(`${key}/`));
        return fits ? { key, target: target + wanted.slice(key.length) } : [];
      });
      const [best] = matches.sort((a, b) => b.key.length - a.key.length);
      return best && (RELATIVE.test(best.target) ? { path: joinPath(start, best.target) } : { specifier: best.target });
    });
  });
}

/** The path that a member of the importer's workspace, or a package that it links, exports. Null if that member has no such entry. */
export function denoEntry(asker: Asker, name: string, subpath: string, range?: string): string | null | undefined {
  const configs = denoConfigsOf(asker);
  const root = configs.at(-1);
  if (!root) return undefined;
  const { binder, site } = asker;
  const packages = binder.memo<readonly Config[]>(site, `${FAMILY} deno members ${root.folder}`, [], () => {
    const members = NAMES.flatMap((file) => binder.files.named(file).map(folderOf)).filter(membersOf(root));
    const linked = [root.json.links, root.json.patch].flatMap(asStrings).map((path) => joinPath(root.folder, path));
    return [root.folder, ...members, ...linked].flatMap((folder) => configIn(asker, folder) ?? []);
  });
  const home = packages.find(({ json }) => json.name === name && mayFit(json.version, range));
  if (!home) return undefined;
  const [target] = asStrings(exportsOf(home.json)?.[subpath]);
  return target === undefined ? null : joinPath(home.folder, target);
}

export function usesDeno(binder: Binder): boolean {
  return NAMES.some((name) => binder.files.named(name).length > 0);
}
