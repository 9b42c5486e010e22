// Finds the crates that Cargo has unpacked or vendored, at the versions in Cargo.lock.
import os from "node:os";
import { folderOf } from "../../../../base/paths.js";
import { HOST } from "../../../../config/platform.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { type Dependencies, type InstalledFiles, isInstalled, isInstalledPath } from "../../../bind/installed.js";
import { projectOf } from "../../../bind/sight.js";
import { addTo, type Site, type Unit } from "../../../bind/unit.js";
import { readTomlFile, type Table, tableOf, textOf, textsIn } from "../../manifests.js";
import { asIdentifier, dependenciesIn } from "./cargo.js";
import { placeFiles } from "./placement.js";

const MANIFEST = "Cargo.toml";
const VENDOR = "vendor";
const PLAIN_NAME = /^\w[\w.+-]*$/;
/** Beside a library's root file, these are other crates. */
const OTHER_TARGETS = ["tests", "examples", "benches", "target"];

interface Locked {
  readonly name: string;
  readonly version: string;
  /** Missing for the workspace's own. */
  readonly source: string | undefined;
  /** Each is a name, with a version after it where the lock has several. */
  readonly dependencies: readonly string[];
}

interface Lock {
  readonly folder: string;
  readonly byName: ReadonlyMap<string, readonly Locked[]>;
}

/** A package with a library, as it is installed. */
export interface Crate {
  readonly folder: string;
  readonly manifest: Table;
  readonly root: string;
}

export const dependencies: Dependencies = {
  installer: "cargo fetch",
  isPackage: (binder, name, site) =>
    declaredBy(binder, site).some(({ key, spec, folder }) => (spec.package ?? key) === name && folder === undefined),
  isInstalled(binder, name, site) {
    const lock = lockAbove(binder, folderOf(site.unit.path), site);
    return lock?.byName.get(name)?.some((locked) => folderOfLocked(binder, lock, locked)) ?? false;
  },
  packageOf(binder, { path }) {
    const { name, version } = tableOf(crateHolding(binder.installed, path)?.manifest.package);
    return typeof name === "string" ? { name, version: textOf(version) } : undefined;
  },
  sourceOf(installed, path) {
    const text = installed.read(path);
    const crate = crateHolding(installed, path);
    if (text === undefined || !crate) return undefined;
    // What is read serves every workspace, so it is read for this machine and with the crate's usual features.
    const placeOf = installed.memo(`rust places ${crate.folder}`, () =>
      placeFiles(
        { paths: () => [`${crate.folder}/${MANIFEST}`, ...sourcesOf(installed, crate)], read: (file) => installed.read(file) },
        { root: "", name: "", includePaths: [], defines: [], platform: HOST },
      ),
    );
    return { text, environment: placeOf(path) };
  },
};

/** The root file of the installed crate that a file knows by a name. */
export function installedCrate(binder: Binder, name: string, site: Site): Unit | undefined {
  const { unit } = site;
  if (unit.isStandard) return undefined;
  const home = isInstalled(unit) ? crateHolding(binder.installed, unit.path)?.folder : projectOf(binder, unit)?.root;
  if (home === undefined) return undefined;
  const root = binder
    .memo(site, `rust crates of ${home}`, new Map<string, string>(), () => cratesOf(binder, home, site))
    .get(name);
  return root === undefined ? undefined : binder.unit(root);
}

export function crateHolding(installed: InstalledFiles, path: string): Crate | undefined {
  return installed.memo(`rust crate around ${folderOf(path)}`, () => {
    const folder = foldersUpFrom(folderOf(path)).find((above) => installed.entries(above).has(MANIFEST));
    return folder === undefined ? undefined : crateAt(installed, folder);
  });
}

export function sourcesOf(installed: InstalledFiles, crate: Crate): string[] {
  const under = (folder: string): string[] =>
    [...installed.entries(folder)].flatMap(([name, isFolder]) => {
      if (!isFolder) return name.endsWith(".rs") ? `${folder}/${name}` : [];
      return folder === crate.folder && OTHER_TARGETS.includes(name) ? [] : under(`${folder}/${name}`);
    });
  return under(folderOf(crate.root));
}

/** From the name that code uses to the library's root file. */
function cratesOf(binder: Binder, home: string, site: Site): Map<string, string> {
  const roots = new Map<string, string>();
  const [lock, user] = lockedAs(binder, home, site) ?? [];
  if (!lock || !user) return roots;
  const declared = declaredBy(binder, site);
  for (const written of user.dependencies) {
    const [name, version] = written.split(" ");
    const locked = lock.byName.get(name)?.find((one) => !version || one.version === version);
    const folder = locked && folderOfLocked(binder, lock, locked);
    const crate = folder && crateAt(binder.installed, folder);
    if (!crate) continue;
    const { name: ownName, "proc-macro": isMacro, proc_macro: isOldMacro } = tableOf(crate.manifest.lib);
    // Such a crate's functions only stand for its macros.
    if (isMacro || isOldMacro) continue;
    const hasSeveral = user.dependencies.some((other) => other !== written && other.startsWith(`${name} `));
    for (const { key, spec } of declared) {
      if ((spec.package ?? key) !== name || (hasSeveral && !isOfSeries(locked.version, textOf(spec.version)))) continue;
      roots.set(asIdentifier((!spec.package && textOf(ownName)) || key), crate.root);
    }
  }
  return roots;
}

/** Cargo keeps one version of each series: 1.x, 0.3.x. */
function isOfSeries(version: string, required: string = ""): boolean {
  const series = /^[\^~=\s]*(0\.\d+|\d+)/.exec(required)?.[1];
  return version.startsWith(`${series}.`);
}

/** The dependencies of the package that a site lies in. */
function declaredBy(binder: Binder, site: Site): ReturnType<typeof dependenciesIn> {
  const crate = isInstalled(site.unit) ? crateHolding(binder.installed, site.unit.path) : undefined;
  if (crate) return dependenciesIn(new Map([[crate.folder, crate.manifest]]), crate.folder);
  const root = projectOf(binder, site.unit)?.root;
  if (root === undefined) return [];
  return dependenciesIn(new Map(foldersUpFrom(root).map((folder) => [folder, manifestIn(binder, folder, site)])), root);
}

function manifestIn(binder: Binder, folder: string, site: Site): Table {
  return binder.memoByName(site, "manifest", folder, {}, () => readTomlFile(binder.files, joinPath(folder, MANIFEST)) ?? {});
}

/** An installed crate has one meaning for the whole workspace: that which the first lock that lists it gives it. */
function lockedAs(binder: Binder, home: string, site: Site): [Lock, Locked] | undefined {
  const isOwn = !isInstalledPath(home);
  const { name, version } = tableOf((isOwn ? manifestIn(binder, home, site) : crateAt(binder.installed, home)!.manifest).package);
  for (const folder of isOwn ? [home] : binder.files.named(MANIFEST).map(folderOf)) {
    const lock = lockAbove(binder, folder, site);
    const locked = lock?.byName.get(String(name))?.find((one) => (isOwn ? !one.source : one.source && one.version === version));
    if (locked) return [lock!, locked];
  }
  return undefined;
}

function lockAbove(binder: Binder, start: string, site: Site): Lock | undefined {
  for (const folder of foldersUpFrom(start)) {
    const lock = binder.memoByName(site, "lock", folder, null, () => {
      const path = joinPath(folder, "Cargo.lock");
      if (!binder.files.has(joinPath(folder, MANIFEST)) || !binder.files.read(path)) return null;
      binder.installed.watch(path);
      const byName = new Map<string, Locked[]>();
      for (const entry of Object.values(tableOf(readTomlFile(binder.files, path)?.package))) {
        const { name, version, source, dependencies: used } = tableOf(entry);
        if (typeof name === "string" && typeof version === "string" && PLAIN_NAME.test(name) && PLAIN_NAME.test(version))
          addTo(byName, name, { name, version, source: textOf(source), dependencies: textsIn(used) });
      }
      return { folder, byName };
    });
    if (lock) return lock;
  }
  return undefined;
}

function folderOfLocked({ installed }: Binder, lock: Lock, { name, version, source }: Locked): string | undefined {
  if (!source) return undefined;
  const vendor = joinPath(lock.folder, VENDOR);
  for (const inner of [`${name}-${version}`, name].filter((one) => installed.namesIn(vendor).includes(one))) {
    const folder = installed.locate({ place: `${vendor}/${inner}`, mark: ".cargo-checksum.json", within: VENDOR });
    if (folder && tableOf(crateAt(installed, folder)?.manifest.package).version === version) return folder;
  }
  if (source.startsWith("git+")) return undefined;
  const registries = `${installed.variable("CARGO_HOME") ?? `${os.homedir()}/.cargo`}/registry/src`;
  // A registry's folder is named after its host, or that of its mirror.
  const host = /\/\/([^/:]+)/.exec(source)?.[1];
  const isItsOwn = (registry: string): number =>
    Number(registry.startsWith(host === "github.com" ? "index.crates.io-" : `${host}-`));
  for (const registry of installed.namesIn(registries).toSorted((a, b) => isItsOwn(b) - isItsOwn(a))) {
    const folder = installed.locate({ place: `${registries}/${registry}/${name}-${version}`, within: registry });
    if (folder) return folder;
  }
  return undefined;
}

function crateAt(installed: InstalledFiles, folder: string): Crate | undefined {
  return installed.memo(`rust crate ${folder}`, () => {
    const manifest = readTomlFile(installed, `${folder}/${MANIFEST}`);
    const root = joinPath(folder, textOf(tableOf(manifest?.lib).path) ?? "src/lib.rs");
    return manifest?.package && root.startsWith(`${folder}/`) ? { folder, manifest, root } : undefined;
  });
}
