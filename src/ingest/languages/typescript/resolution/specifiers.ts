// Finds the file that a module specifier names, with no build and no installed dependencies.
import { isBuiltin } from "node:module";
import { joinPath } from "../../../bind/file-tree.js";
import { sharedFolders } from "../../../bind/names.js";
import { repositoryOf } from "../../../bind/sight.js";
import { type Setup, type Target, toolsFor } from "./aliases.js";
import { byImportMap, denoEntry } from "./deno.js";
import { targetsOf } from "./entry-maps.js";
import { asObject, asStrings, fileAt, firstOf, indexIn, manifestIn, matchPattern } from "./files.js";
import { type Asker, packageScope } from "./importer.js";
import { conditionsOf, entryOf, mainOf, mappedSource, sourceOfOutput } from "./packages.js";
import type { Project } from "./tsconfig.js";
import { isDeclared, packageFolder, packageFor, splitSpecifier } from "./workspaces.js";

/** The path of a file; null if it should be in the workspace and is not; or a library, by the name that it is installed under. */
export type Resolution = string | null | { readonly library: string };

/** Aliases that frameworks set up in configuration that is generated or computed, and where they point in a package. */
const USUAL_ALIASES = { "@/*": ["src/*", "*"], "~/*": ["src/*", "app/*", "*"], $lib: ["src/lib"], "$lib/*": ["src/lib/*"] };
const RELATIVE = /^\.\.?(?:\/|$)/;
const FROM_REGISTRY = /^(jsr|npm):\/?(@?[^@/]+(?:(?<=@[^@/]+)\/[^@/]+)?)(?:@([^/]*))?(\/.*)?$/;

export function isLibrary(resolution: Resolution): resolution is { readonly library: string } {
  return typeof resolution === "object" && resolution !== null;
}

export function resolveSpecifier(asker: Asker, written: string): Resolution {
  // Bundlers take loaders before the path, and options after it.
  const specifier = written.replace(/^.*!(?=[.@~])/, "").replace(/\?.*/, "");
  const mapped = byImportMap(asker, specifier);
  if (mapped) return "path" in mapped ? (moduleAt(asker, mapped.path) ?? null) : byName(asker, mapped.specifier);
  if (RELATIVE.test(specifier)) return relative(asker, specifier) ?? null;
  if (specifier.startsWith("node:")) return { library: specifier };
  const inCharge = toolsFor(asker).filter(({ isInCharge }) => isInCharge);
  const listed = byProjects(asker, specifier, byPaths);
  const configured = listed === undefined ? byAliases(asker, inCharge, specifier) : listed;
  if (configured !== undefined) return configured;
  // The runtime's own modules go before any folder that is searched.
  if (isBuiltin(specifier)) return { library: specifier };
  const searched = byProjects(asker, specifier, byBaseUrl) ?? bySearch(asker, inCharge, specifier);
  if (searched) return searched;
  const named = specifier.startsWith("#") ? privateImport(asker, specifier) : byName(asker, specifier);
  const isOpen = named === null || (isLibrary(named) && named.library === specifier);
  return isOpen ? guessed(asker, specifier, named) : named;
}

/** What the tools that are not in charge of a file, or else custom, make of a name that nothing explains. */
function guessed(asker: Asker, specifier: string, otherwise: Resolution): Resolution {
  const hints = toolsFor(asker).filter(({ isInCharge }) => !isInCharge);
  const usual = specifier.startsWith("/") ? { value: "*", star: `.${specifier}` } : matchPattern(USUAL_ALIASES, specifier);
  if ((!usual && !hints.length) || isDeclared(asker.binder, asker.site, asker.folder, splitSpecifier(specifier).name))
    return otherwise;
  const scope = packageScope(asker.binder, asker.site, asker.folder) ?? repositoryOf(asker.binder, asker.site.unit);
  const isOwn = (setup: Setup): boolean => setup.scope.length >= scope.length;
  const hinted = (setups: readonly Setup[]): string | undefined => {
    const found = byAliases(asker, setups, specifier);
    return typeof found === "string" ? found : bySearch(asker, setups, specifier);
  };
  return (
    hinted(hints.filter(isOwn)) ??
    firstOf(asStrings(usual?.value), (target) => moduleAt(asker, joinPath(scope, target.split("*").join(usual!.star)))) ??
    hinted(hints.filter((setup) => !isOwn(setup))) ??
    (usual ? null : otherwise)
  );
}

function moduleAt(asker: Asker, path: string): string | undefined {
  const { binder, site, project } = asker;
  return fileAt(binder, path, project.moduleSuffixes) ?? folderModule(asker, path) ?? sourceOfOutput(binder, site, path);
}

function folderModule(asker: Asker, folder: string): string | undefined {
  const { binder, project } = asker;
  return binder.files.has(joinPath(folder, "package.json"))
    ? mainOf(asker, folder)
    : indexIn(binder, folder, project.moduleSuffixes);
}

function relative(asker: Asker, specifier: string): string | undefined {
  const path = joinPath(asker.folder, specifier);
  if (path.startsWith("..")) return undefined;
  const direct = /(?:^|\/)\.{0,2}$/.test(specifier) ? folderModule(asker, path) : moduleAt(asker, path);
  return direct ?? byProjects(asker, path, byRootDirs) ?? undefined;
}

/** The one answer that some give and none contradicts. Null if they differ, since either might be the wrong one. */
function agreed<T extends Resolution>(answers: readonly (T | undefined)[]): T | null | undefined {
  const given = answers.filter((answer) => answer !== undefined);
  const files = new Set(given.filter((answer) => typeof answer === "string"));
  return files.size > 1 ? null : ([...files][0] ?? given[0]);
}

function byProjects(
  asker: Asker,
  name: string,
  find: (asker: Asker, project: Project, name: string) => string | undefined,
): string | null | undefined {
  return find(asker, asker.project, name) ?? agreed(asker.otherProjects.map((project) => find(asker, project, name)));
}

function byPaths(asker: Asker, { paths = {} }: Project, specifier: string): string | undefined {
  const match = matchPattern(paths, specifier);
  // `*` alone is a folder to search.
  if (!match || (match.star === specifier && isBuiltin(specifier))) return undefined;
  return firstOf(asStrings(match.value), (target) => moduleAt(asker, joinPath(target.replace("*", () => match.star))));
}

function byBaseUrl(asker: Asker, { baseUrl }: Project, specifier: string): string | undefined {
  return baseUrl === undefined ? undefined : moduleAt(asker, joinPath(baseUrl, specifier));
}

/** `rootDirs` lays several folders over each other. */
function byRootDirs(asker: Asker, { rootDirs = [] }: Project, path: string): string | undefined {
  const [own] = rootDirs.filter((root) => !root || path.startsWith(`${root}/`)).sort((a, b) => b.length - a.length);
  return own === undefined ? own : firstOf(rootDirs, (root) => moduleAt(asker, joinPath(root, path.slice(own.length))));
}

/** The nearest setups that know the name decide. Those of one folder may be for different builds. */
function byAliases(asker: Asker, setups: readonly Setup[], specifier: string): Resolution | undefined {
  const first = setups.find(({ targetsOf }) => targetsOf(specifier));
  if (!first) return undefined;
  const peers = setups.filter(({ scope, isForTests }) => scope === first.scope && isForTests === first.isForTests);
  const found = agreed(peers.map(({ targetsOf }) => aliased(asker, specifier, targetsOf(specifier))));
  if (!isBuiltin(specifier)) return found;
  // A package often holds a server beside what it bundles, and only the latter gets a stand-in for one of Node's modules.
  return typeof found === "string" && sharedFolders(found, asker.path) > sharedFolders(`${first.scope}/x`, asker.path)
    ? found
    : undefined;
}

function aliased(asker: Asker, specifier: string, targets: readonly Target[] | undefined): Resolution | undefined {
  if (!targets) return undefined;
  const found = firstOf(targets, (target) => {
    if ("path" in target) return moduleAt(asker, target.path);
    const file = RELATIVE.test(target.specifier) ? relative(asker, target.specifier) : byName(asker, target.specifier);
    return typeof file === "string" ? file : undefined;
  });
  // A library that stands in for another is still described by the typings of the name that is written.
  const isMissing = (target: Target): boolean =>
    "path" in target ? !target.path.includes("node_modules") : RELATIVE.test(target.specifier);
  return found ?? (targets.length && targets.every(isMissing) ? null : { library: specifier });
}

function bySearch(asker: Asker, setups: readonly Setup[], specifier: string): string | undefined {
  const folders = setups.flatMap(({ searched }) => searched);
  const found = firstOf(folders, (folder) => moduleAt(asker, joinPath(folder, specifier)));
  // `node_modules` mostly comes first among such folders.
  return found && !isDeclared(asker.binder, asker.site, asker.folder, splitSpecifier(specifier).name) ? found : undefined;
}

/** `#name`, by the nearest package.json. */
function privateImport(asker: Asker, specifier: string): Resolution {
  const { binder, site } = asker;
  const folder = packageScope(binder, site, asker.folder);
  if (folder === undefined) return { library: specifier };
  const map = asObject(manifestIn(binder, site, folder)!.imports);
  const [target] = targetsOf(map, specifier, conditionsOf(asker));
  if (target && !target.startsWith(".")) return byName({ ...asker, folder }, target);
  return mappedSource(asker, folder, map, specifier) ?? (matchPattern(map, specifier) ? null : { library: specifier });
}

/** A package, also as Deno writes it: `npm:name@range/subpath`. */
function byName(asker: Asker, specifier: string): Resolution {
  const { binder, site, folder } = asker;
  if (isBuiltin(specifier)) return { library: specifier };
  const [, registry, registered, range, rest = ""] = FROM_REGISTRY.exec(specifier) ?? [];
  const library = registry === "npm" ? registered + rest : specifier;
  const { name, subpath } = splitSpecifier(registry ? registered + rest : specifier);
  const member = registry === "npm" ? undefined : denoEntry(asker, name, subpath, range);
  if (member !== undefined) return member && (moduleAt(asker, member) ?? null);
  if (registry === "jsr") return { library };
  const home = registry
    ? packageFor(binder, site, folder, name, { name, range, source: "registry" })
    : packageFolder(binder, site, folder, name);
  const entry = home === undefined ? undefined : entryOf(asker, home, subpath);
  return entry === undefined ? { library } : entry;
}
