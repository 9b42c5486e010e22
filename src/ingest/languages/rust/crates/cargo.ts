// Reads Cargo manifests: each package's crate roots, edition, and the workspace's libraries that it can name.
import { parsePlatform, type Platform } from "../../../../config/platform.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { publisherAmong, readTomlFile, type Table, tableOf, textOf, textsIn } from "../../manifests.js";

export interface Package {
  readonly folder: string;
  readonly is2015: boolean;
  /** The features that are on by default. */
  readonly features: readonly string[];
  /** The root files of its crates, the library's first. */
  readonly roots: readonly string[];
  /** From the name that code uses to the library's root file. */
  readonly libraries: Readonly<Record<string, string>>;
}

interface Dependency {
  readonly key: string;
  readonly spec: Table;
  /** Where it is, if a path or a patch says, or another repository publishes it. */
  readonly folder: string | undefined;
  /** Whether `spec` is the workspace's. */
  readonly isInherited: boolean;
}

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];
const TARGET_TABLES = ["bin", "test", "example", "bench"];
const UNREADABLE: Table = { package: { edition: "" } };
const FOUND_BY_CARGO = /^(?:src\/main|build|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

export const asIdentifier = (name: string): string => name.replaceAll("-", "_");

export function readPackages(
  files: WorkspaceFiles,
  manifestPaths: readonly string[],
  sources: ReadonlySet<string>,
  build: BuildSettings,
): Package[] {
  const manifests = new Map(manifestPaths.map((path) => [folderOf(path), readTomlFile(files, path) ?? UNREADABLE]));
  const libraryIn = (folder: string): { name: string; root: string; isRenamed: boolean } | undefined => {
    const manifest = manifests.get(folder);
    const root = joinPath(folder, textOf(tableOf(manifest?.lib).path) ?? "src/lib.rs");
    const packageName = textOf(tableOf(manifest?.package).name);
    const name = textOf(tableOf(manifest?.lib).name);
    return packageName && sources.has(root) ? { name: asIdentifier(name ?? packageName), root, isRenamed: !!name } : undefined;
  };
  const found = new Map<string, string[]>();
  for (const path of sources) {
    const folder = foldersUpFrom(folderOf(path)).find((above) => manifests.has(above));
    if (folder === undefined || !FOUND_BY_CARGO.test(path.slice(folder ? folder.length + 1 : 0))) continue;
    if (!found.get(folder)?.push(path)) found.set(folder, [path]);
  }

  const packages: Package[] = [];
  for (const [folder, manifest] of manifests) {
    if (!manifest.package) continue;
    const workspace = tableOf(manifests.get(topOf(manifests, folder))?.workspace);
    const libraries: Record<string, string> = {};
    for (const { key, spec, folder: place } of dependenciesIn(manifests, folder, build)) {
      const library = place === undefined ? undefined : libraryIn(place);
      if (library) libraries[library.isRenamed && !spec.package ? library.name : asIdentifier(key)] = library.root;
    }
    const own = libraryIn(folder);
    if (own) libraries[own.name] ??= own.root;
    const { edition, build: script } = tableOf(manifest.package);
    const listed = TARGET_TABLES.flatMap((kind) => Object.values(tableOf(manifest[kind])).map((target) => tableOf(target).path));
    const written = [...listed, script].flatMap((path) => (typeof path === "string" ? [joinPath(folder, path)] : []));
    packages.push({
      folder,
      is2015: ((tableOf(edition).workspace ? (tableOf(workspace.package).edition ?? "") : edition) ?? "2015") === "2015",
      roots: [...(own ? [own.root] : []), ...written, ...(found.get(folder) ?? [])].filter((root) => sources.has(root)),
      libraries,
      features: usualFeatures(tableOf(manifest.features)),
    });
  }
  return packages;
}

/** The platform that Cargo's configuration builds a folder's package for, if it names one that is known. */
export function targetOf(files: WorkspaceFiles, folder: string): Platform | undefined {
  for (const above of foldersUpFrom(folder)) {
    const [target] = textsIn(tableOf(readTomlFile(files, joinPath(above, ".cargo/config.toml"))?.build).target);
    if (target) return parsePlatform(target);
  }
  return undefined;
}

/** `default`. A package that has nothing on by default is by convention developed with `full`. */
function usualFeatures(table: Table): string[] {
  const names = textsIn(table.default).length ? ["default"] : ["default", "full"];
  const features = new Set(names.filter((name) => Object.hasOwn(table, name)));
  for (const feature of features) {
    for (const implied of Object.values(tableOf(table[feature]))) {
      if (typeof implied === "string" && !implied.includes("?")) features.add(implied.split("/")[0]);
    }
  }
  return [...features];
}

/** The dependencies of the package in a folder. `manifests` is by folder. */
export function dependenciesIn(manifests: ReadonlyMap<string, Table>, folder: string, build?: BuildSettings): Dependency[] {
  const top = topOf(manifests, folder);
  const { workspace, patch } = manifests.get(top)!;
  const patches = Object.values(tableOf(patch)).map(tableOf);
  const publisherOf = (name: string): string | undefined => {
    if (!build?.members?.length) return undefined;
    const named = [...manifests].flatMap(([other, manifest]) => (tableOf(manifest.package).name === name ? other : []));
    return publisherAmong(build, folder, named);
  };
  return dependenciesOf(manifests.get(folder)!).map(([key, written]) => {
    const isInherited = Boolean(written.workspace);
    const spec = isInherited ? tableOf(tableOf(tableOf(workspace).dependencies)[key]) : written;
    const patched = patches.map((table) => textOf(tableOf(table[textOf(spec.package) ?? key]).path)).find(Boolean);
    const path = textOf(spec.path);
    const place = path !== undefined ? joinPath(isInherited ? top : folder, path) : patched && joinPath(top, patched);
    return { key, spec, folder: place ?? publisherOf(textOf(spec.package) ?? key), isInherited };
  });
}

function topOf(manifests: ReadonlyMap<string, Table>, folder: string): string {
  return foldersUpFrom(folder).find((above) => manifests.get(above)?.workspace) ?? folder;
}

function dependenciesOf(manifest: Table): [string, Table][] {
  return [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)]
    .flatMap((table) => DEPENDENCY_TABLES.flatMap((kind) => Object.entries(tableOf(table[kind]))))
    .map(([key, spec]) => [key, tableOf(spec)]);
}
