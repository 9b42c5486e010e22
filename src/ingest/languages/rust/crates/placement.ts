// Places each file in its crate by following `mod` lines from the crate roots. A file's place is its environment.
import { posix } from "node:path";
import { HOST, type Platform } from "../../../../config/platform.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import { Flag } from "../../../facts/facts.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { type Package, readPackages, targetOf } from "./cargo.js";
import { flagsUnder } from "./conditions.js";
import { type ModuleLine, type ModuleScan, pathIn, scanModules } from "./module-scan.js";

export type Placement = {
  /** The crate's root file. */
  readonly root: string;
  /** The modules from the root down to the file. */
  readonly modulePath: readonly string[];
  /** The file with its `mod` line, then the inline modules around that line. Empty for a root. */
  readonly parent: readonly string[];
  /** Where the files of its own modules lie. */
  readonly folder: string;
  /** `test`, `inactive` and `optIn`, from the conditions on the way to it. */
  readonly flags: number;
  readonly is2015: boolean;
  readonly libraries: Readonly<Record<string, string>>;
  /** For each macro of the package that takes items, the flags that its condition gives them. */
  readonly wrappers: Readonly<Record<string, number>>;
  /** The definitions of the macros that the crate shares, or that its package's library does. */
  readonly macros: Readonly<Record<string, string>>;
  readonly platform: Platform;
  readonly defines: readonly string[];
  readonly features: readonly string[];
};

/** Every file of a crate carries its shared macros, so their size in characters is capped. */
const MAX_SHARED_MACROS_LENGTH = 48_000;

const NO_PACKAGE: Package = { folder: "", is2015: false, roots: [], libraries: {}, features: [] };

/** The place of a file that is a crate by itself. */
export function standalone(
  path: string,
  { is2015, libraries, features }: Package = NO_PACKAGE,
  { defines = [], platform = HOST }: Partial<BuildSettings> = {},
): Placement {
  return {
    root: path,
    modulePath: [],
    parent: [],
    folder: folderOf(path),
    flags: 0,
    is2015,
    libraries,
    wrappers: {},
    macros: {},
    platform,
    defines,
    features,
  };
}

/** The files that `mod name;` may mean, in a file whose modules lie in `folder`, inside the inline modules `folders`. */
export function moduleFiles(file: string, folder: string, folders: readonly string[], name: string, path?: string): string[] {
  if (path !== undefined) return [joinPath(folders.length ? joinPath(folder, ...folders) : folderOf(file), path)];
  return [joinPath(folder, ...folders, `${name}.rs`), joinPath(folder, ...folders, name, "mod.rs")];
}

export function placeFiles(files: WorkspaceFiles, build: BuildSettings): (path: string) => Placement {
  const placed = new Placer(files, build).placeAll();
  return (path) => placed.get(path) ?? standalone(path, NO_PACKAGE, build);
}

/** A file that was reached, before the conditions of wrapper macros are known. */
interface Reached {
  readonly path: string;
  readonly folder: string;
  readonly parent?: Reached;
  readonly line?: ModuleLine;
}

class Placer {
  private readonly sources = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly manifests: string[] = [];
  private readonly scans = new Map<string, ModuleScan>();
  private readonly platforms = new Map<string, Platform>();
  private readonly placed = new Map<string, Placement>();

  constructor(
    private readonly files: WorkspaceFiles,
    private readonly build: BuildSettings,
  ) {
    for (const path of [...files.paths()].sort()) {
      if (path.endsWith(".rs")) this.sources.add(path);
      else if (posix.basename(path) === "Cargo.toml") this.manifests.push(path);
    }
    for (const path of this.sources) for (const folder of foldersUpFrom(folderOf(path))) this.folders.add(folder);
  }

  placeAll(): ReadonlyMap<string, Placement> {
    const packages = new Map(
      readPackages(this.files, this.manifests, this.sources, this.build).map((found) => [found.folder, found]),
    );
    const packageOf = (path: string): Package =>
      packages.get(foldersUpFrom(folderOf(path)).find((folder) => packages.has(folder)) ?? "") ?? NO_PACKAGE;
    for (const found of packages.values()) for (const root of found.roots) this.placeCrate(root, found);
    const rest = [...this.sources].filter((path) => !this.placed.has(path));
    for (const path of rest) if (/(^|\/)(lib|main)\.rs$/.test(path)) this.placeCrate(path, packageOf(path));
    // Files that others may declare come last, so that they are reached before they are taken for roots.
    const depthOf = (path: string): number =>
      path.replace(/\/mod\.rs$/, "").split("/").length * 2 + Number(path.endsWith("/mod.rs"));
    for (const path of rest.sort((a, b) => depthOf(a) - depthOf(b))) {
      if (!this.placed.has(path) && !this.placeByFolder(path)) this.placeCrate(path, packageOf(path));
    }
    return this.placed;
  }

  private platformOf({ folder }: Package): Platform {
    if (!this.platforms.has(folder)) this.platforms.set(folder, this.build.platform ?? targetOf(this.files, folder) ?? HOST);
    return this.platforms.get(folder)!;
  }

  private placeCrate(root: string, owner: Package): void {
    if (this.placed.has(root)) return;
    const alone = standalone(root, owner, { defines: this.build.defines, platform: this.platformOf(owner) });
    let reached = this.reach(alone, false);
    // Every file that is read here makes an edit to it cost a new placement, so files without a folder of their own are
    // read only if some file beside or below a library's root is still unexplained.
    if (root === owner.roots[0]) {
      const known = new Set([...reached.map(({ path }) => path), ...owner.roots]);
      const prefix = `${folderOf(root)}/`;
      if ([...this.sources].some((path) => path.startsWith(prefix) && !known.has(path))) reached = this.reach(alone, true);
    }
    const wrappers: Record<string, number> = {};
    for (const { path } of reached) {
      for (const [name, condition] of this.scans.get(path)?.wrappers ?? []) wrappers[name] ??= flagsUnder(condition, alone);
    }
    const macros = { ...this.libraryMacros(owner), ...this.sharedMacros(reached) };
    const libraries = { ...owner.libraries };
    for (const [name, original] of this.scan(root).renamedCrates) {
      if (original === "self" || Object.hasOwn(libraries, original))
        libraries[name] = original === "self" ? root : libraries[original];
    }
    const places = new Map<Reached, Placement>();
    for (const file of reached) {
      const { parent, line, path, folder } = file;
      let place: Placement = { ...alone, libraries, wrappers, macros };
      if (parent && line) {
        const above = places.get(parent)!;
        let { flags } = above;
        for (const condition of line.conditions) flags |= flagsUnder(condition, alone);
        for (const name of line.wrappers) flags |= Object.hasOwn(wrappers, name) ? wrappers[name] : 0;
        const modulePath = [...above.modulePath, ...line.inline, line.name];
        place = { ...above, modulePath, parent: [parent.path, ...line.inline], folder, flags };
      }
      places.set(file, place);
      const earlier = this.placed.get(path);
      if (!earlier || earlier.flags & ~place.flags & Flag.inactive) this.placed.set(path, place);
    }
  }

  /** For a package's tests, examples and programs, where `$crate` means the library. */
  private libraryMacros({ roots, libraries }: Package): Record<string, string> {
    const library = Object.keys(libraries).find((name) => libraries[name] === roots[0]);
    const macros = Object.entries((library && this.placed.get(roots[0])?.macros) || {});
    return Object.fromEntries(macros.map(([name, rules]) => [name, rules.replaceAll("$crate", `::${library}`)]));
  }

  private sharedMacros(reached: readonly Reached[]): Record<string, string> {
    const macros: Record<string, string> = {};
    let length = 0;
    for (const { path } of reached.filter(mayShareMacros)) {
      for (const [name, definition] of this.scan(path).macros) {
        if ((length += definition.length) <= MAX_SHARED_MACROS_LENGTH) macros[name] ??= definition;
      }
    }
    return macros;
  }

  /** Parents come before their modules. */
  private reach(crate: Placement, readsLeaves: boolean): Reached[] {
    const { root } = crate;
    const reached: Reached[] = [{ path: root, folder: folderOf(root) }];
    const opened = new Set<string>();
    for (const parent of reached) {
      if (opened.has(parent.path) || !(readsLeaves || mayShareMacros(parent) || this.folders.has(parent.folder))) continue;
      opened.add(parent.path);
      for (const line of this.scan(parent.path).modules) {
        const holds = (condition: string): boolean => flagsUnder(condition, crate) === 0;
        const chosen = line.attributes.map((attribute) => pathIn(attribute, holds)).find(Boolean);
        const all = new Set([chosen, ...line.attributes.map((attribute) => pathIn(attribute, () => true)).filter(Boolean)]);
        for (const written of all) {
          const path = moduleFiles(parent.path, parent.folder, line.folders, line.name, written).find((file) =>
            this.sources.has(file),
          );
          if (!path || path === root) continue;
          const folder = written === undefined ? ownFolder(path) : folderOf(path);
          reached.push({ path, folder, parent, line: written === chosen ? line : { ...line, conditions: ["false"] } });
        }
      }
    }
    return reached;
  }

  /** A file whose `mod` line a macro writes, or nobody has written yet, belongs to the module that owns its folder. */
  private placeByFolder(path: string): boolean {
    const folder = ownFolder(path);
    const above = folderOf(folder);
    const candidates = [`${above}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(above, name))];
    const parent = candidates.find((file) => this.placed.has(file));
    if (!parent) return false;
    const place = this.placed.get(parent)!;
    this.placed.set(path, { ...place, modulePath: [...place.modulePath, posix.basename(folder)], parent: [parent], folder });
    return true;
  }

  private scan(path: string): ModuleScan {
    let scan = this.scans.get(path);
    if (!scan) this.scans.set(path, (scan = scanModules(this.files.read(path) ?? "")));
    return scan;
  }
}

function mayShareMacros({ path, line }: Reached): boolean {
  return !line || /macro[^/]*(?:\/[^/]*)?$/.test(path) || line.attributes.includes("macro_use");
}

function ownFolder(path: string): string {
  return posix.basename(path) === "mod.rs" ? folderOf(path) : path.slice(0, -".rs".length);
}
