// Which of the workspace's packages a name means, as npm, pnpm, Yarn and Bun would link them.
import { publisherAmong } from "../../manifests.js";
import { globMatcher } from "../../../../base/glob.js";
import { folderOf } from "../../../../base/paths.js";
import { yaml } from "../../../../base/yaml.js";
import { messageOf } from "../../../../base/errors.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { sharedFolders } from "../../../bind/names.js";
import { addTo, type Site } from "../../../bind/unit.js";
import { FAMILY } from "../conventions.js";
import { asObject, asStrings, firstOf, type Json, manifestIn, readJson } from "./files.js";
import { DEPENDENCY_LISTS, isPublished } from "./npm.js";
import { mayFit, type Wanted, wantedBy } from "./versions.js";

/** What a folder says about the packages below it. */
interface Workspace {
  readonly lists: (folder: string) => boolean;
  /** Each may have `catalog` and `catalogs`. */
  readonly catalogs: readonly Json[];
  readonly overrides: Json;
}

/** `@scope/name/a/b` as its package and `./a/b`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: [".", ...parts].join("/") };
}

const versionIn = (manifest: Json, name: string): string | undefined =>
  firstOf(DEPENDENCY_LISTS, (list) => asStrings(asObject(manifest[list])[name])[0]);

/** Whether a manifest at or above the folder depends on a package of that name. */
export function isDeclared(binder: Binder, site: Site, from: string, name: string): boolean {
  return foldersUpFrom(from).some((folder) => versionIn(manifestIn(binder, site, folder) ?? {}, name) !== undefined);
}

/** The folder of the workspace's package that a name means from `from`. */
export function packageFolder(binder: Binder, site: Site, from: string, name: string): string | undefined {
  let wanted: Wanted | undefined;
  let isOwn = true;
  for (const folder of foldersUpFrom(from)) {
    const manifest = manifestIn(binder, site, folder);
    if (!manifest) continue;
    const version = wanted ? undefined : versionIn(manifest, name);
    // A package can name itself by its `exports`. Without them it may depend on a release of its own.
    if (manifest.name === name && (version === undefined || (isOwn && manifest.exports))) return folder;
    isOwn = false;
    if (version === undefined) continue;
    const written = inEffect(binder, site, folder, name, version);
    wanted = wantedBy(name, written.version);
    if (wanted.folder !== undefined) {
      // Yarn's `workspace:` paths start at the top.
      const starts = wanted.source === "workspace" ? foldersUpFrom(written.folder) : [written.folder];
      return starts.map((start) => joinPath(start, wanted!.folder!)).find((path) => binder.files.hasFolder(path));
    }
    if (wanted.source === "elsewhere") return publishedElsewhere(binder, site, from, name);
    if (wanted.name !== name) break;
  }
  return packageFor(binder, site, from, name, wanted);
}

/** `wanted` is what a manifest asks for, if any does. */
export function packageFor(
  binder: Binder,
  site: Site,
  from: string,
  name: string,
  wanted: Wanted | undefined,
): string | undefined {
  const above = foldersUpFrom(from);
  const candidates = (packagesByName(binder, site).get(wanted?.name ?? name) ?? []).flatMap((folder) => {
    const top = workspacesRoot(binder, site, folder);
    // The packages of one workspace are linked at its top, where each finds the others without depending on them.
    const isLinked = top !== undefined && above.includes(top);
    // A fixture or an example may be named like a library that the code around it really depends on.
    const projects = binder.projects(site.unit);
    const fits =
      wanted?.source === "registry"
        ? top !== undefined
        : isLinked || !projects || projects.sees(projects.of(from), projects.of(folder));
    return fits ? { folder, isLinked, nearness: sharedFolders(`${folder}/`, `${from}/`) } : [];
  });
  const [best] = candidates.sort(
    (a, b) => Number(b.isLinked) - Number(a.isLinked) || b.nearness - a.nearness || a.folder.length - b.folder.length,
  );
  const own = best && mayFit(manifestIn(binder, site, best.folder)!.version, wanted?.range) ? best.folder : undefined;
  return own ?? (wanted && publishedElsewhere(binder, site, from, wanted.name));
}

/** The package that another of several repositories publishes. Its checkout stands for every version, as it is the next. */
function publishedElsewhere(binder: Binder, site: Site, from: string, name: string): string | undefined {
  if (!binder.build.members?.length) return undefined;
  const named = packagesByName(binder, site).get(name) ?? [];
  return publisherAmong(
    binder.build,
    from,
    named.filter((folder) => isPublished(manifestIn(binder, site, folder)!)),
  );
}

/** A version after overrides and catalogs, with the folder that its paths start from. */
function inEffect(binder: Binder, site: Site, home: string, name: string, version: string): { version: string; folder: string } {
  let written = { version, folder: home };
  const workspaces = foldersUpFrom(home).map((folder) => ({ folder, ...workspaceAt(binder, site, folder) }));
  for (const { folder, overrides, lists } of workspaces) {
    const [override] = asStrings(overrides[name]);
    if (override && !override.startsWith("$") && (folder === home || lists(home))) written = { version: override, folder };
  }
  const catalog = /^catalog:(.*)/.exec(written.version)?.[1].trim();
  for (const { folder, catalogs } of catalog === undefined ? [] : workspaces) {
    const tables = catalogs.flatMap((holder) => [
      asObject(holder.catalogs)[catalog || "default"],
      !catalog || catalog === "default" ? holder.catalog : undefined,
    ]);
    const listed = firstOf(tables, (table) => asStrings(asObject(table)[name])[0]);
    if (listed !== undefined) return { version: listed, folder };
  }
  return written;
}

function packagesByName(binder: Binder, site: Site): ReadonlyMap<string, string[]> {
  return binder.memo(site, `${FAMILY} packages`, new Map<string, string[]>(), () => {
    const folders = new Map<string, string[]>();
    for (const path of binder.files.named("package.json"))
      for (const name of asStrings(readJson(binder, site, path)?.name)) addTo(folders, name, folderOf(path));
    return folders;
  });
}

/** The folder above that lists the package as one of its workspaces. */
function workspacesRoot(binder: Binder, site: Site, folder: string): string | undefined {
  return foldersUpFrom(folderOf(folder)).findLast((root) => workspaceAt(binder, site, root).lists(folder));
}

/** Whether globs that start at `root` take a folder. Those after `!` leave folders out. */
export function memberMatcher(root: string, globs: readonly string[]): (folder: string) => boolean {
  const matchers = (isNegated: boolean): ((path: string) => boolean)[] =>
    globs
      .filter((glob) => glob.startsWith("!") === isNegated)
      .map((glob) => globMatcher(joinPath(glob.slice(Number(isNegated)))));
  const [taken, left] = [matchers(false), matchers(true)];
  return (folder) => {
    if (root && !folder.startsWith(`${root}/`)) return false;
    const inner = folder.slice(root ? root.length + 1 : 0);
    // The tools match a glob against the manifest's path, so `**/test/**` takes the folder `test` too.
    return taken.some((matches) => matches(inner)) && !left.some((matches) => matches(inner) || matches(`${inner}/package.json`));
  };
}

function workspaceAt(binder: Binder, site: Site, root: string): Workspace {
  return binder.memoByName<Workspace>(site, "workspace", root, { lists: () => false, catalogs: [], overrides: {} }, () => {
    const manifest = manifestIn(binder, site, root) ?? {};
    const pnpm = readYaml(binder, joinPath(root, "pnpm-workspace.yaml"));
    const yarn = manifest.workspaces ? readYaml(binder, joinPath(root, ".yarnrc.yml")) : {};
    const lerna = readJson(binder, site, joinPath(root, "lerna.json"));
    const globs = [manifest.workspaces, asObject(manifest.workspaces).packages, lerna?.packages, pnpm.packages].flatMap(
      asStrings,
    );
    const overrides = [manifest.resolutions, manifest.overrides, asObject(manifest.pnpm).overrides, pnpm.overrides];
    return {
      lists: memberMatcher(root, globs),
      catalogs: [pnpm, yarn, asObject(manifest.workspaces), manifest],
      overrides: Object.fromEntries(overrides.flatMap((table) => Object.entries(asObject(table)))),
    };
  });
}

function readYaml(binder: Binder, path: string): Json {
  const text = binder.files.read(path);
  if (!text) return {};
  try {
    // A document with errors still has what could be read. Checking that keys are unique takes quadratic time.
    return asObject(yaml().parseDocument(text, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" }).toJS());
  } catch (error) {
    binder.files.report(path, `is not valid YAML (${messageOf(error)}), so some imports may not resolve`);
    return {};
  }
}
