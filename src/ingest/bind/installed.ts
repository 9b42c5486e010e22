// The packages that are installed on this machine, as the binder sees them. Their files have paths that start with
// INSTALLED_PREFIX, and once a package has been located the Binder and its FileTree take those like any other path.
import { INSTALLED_PREFIX } from "../facts/builder.js";
import { textKey } from "../facts/keys.js";
import type { Binder } from "./binder.js";
import type { Environment, Language } from "./language.js";
import type { Library } from "./library.js";
import type { Decl, Site, Unit } from "./unit.js";

/** All that is installed counts as one input, since packages build on each other and seldom change. */
export const INSTALLED_INPUT = "\0installed";
export const INSTALLED_KEY = textKey(INSTALLED_INPUT);

/** Code makes members at run time, and what a package builds on may be missing, so a name that is not found proves nothing. */
export const INSTALLED_LIBRARY: Library = { isStandard: false, isAbridged: true, versionKey: INSTALLED_KEY };

/** After the path of a zip file, this makes it a folder: `lib.jar!/org/Main.class`. */
export const INSIDE_ARCHIVE = "!";

/** Where a package may be. */
export interface Location {
  /** A folder: absolute, or relative to the workspace. */
  readonly place: string;
  /** The file in it that an installer writes anew with each version. By default, the folder's own listing tells. */
  readonly mark?: string;
  /** A folder name that its real path must hold, so that no link and no manifest of a cloned repository leads to other files. */
  readonly within: string;
}

/** The disk. Whoever provides this keeps track of what was asked, under INSTALLED_INPUT. */
export interface InstalledFiles {
  /** The folder's path, if it is there. */
  locate(location: Location): string | undefined;
  /** The sorted names in a folder on the way to packages, which is given like a Location's place. */
  namesIn(place: string): readonly string[];
  /** The places of that name in the folders above the workspace, the nearest first. */
  above(name: string): readonly string[];
  /** Absolute. Ask only where it matters, since a copy of the index in another worktree is then bound again. */
  workspaceFolder(): string;
  variable(name: string): string | undefined;
  /** Counts a file of the workspace as part of what is installed, such as a lock that says what packages build on. */
  watch(path: string): void;
  /** The rest take paths in located folders, and know nothing of others. This one says which entries are folders. */
  entries(folder: string): ReadonlyMap<string, boolean>;
  read(path: string): string | undefined;
  /** Of a file inside an archive. */
  bytes(path: string): Buffer | undefined;
  /** Of the file's declarations. Undefined if it cannot be read. */
  facts(path: string, language: Language): Uint8Array | undefined;
  /** Keeps plain data that was worked out from installed files alone, until one of them changes. */
  memo<T>(key: string, compute: () => T): T;
}

/** What a language knows of its packages, beside resolving imports to them. */
export interface Dependencies {
  /** What a user runs to get them. */
  readonly installer: string;
  /** Whether a file finds a package that its project declares, by the build tool's name for it. */
  readonly isInstalled: (binder: Binder, name: string, site: Site) => boolean;
  /** False for what a manifest lists beside the packages that an installer fetches. */
  readonly isPackage?: (binder: Binder, name: string, site: Site) => boolean;
  /** What a file that belongs to no project depends on, where a plainer list than a manifest says so. */
  readonly declared?: (
    binder: Binder,
    site: Site,
  ) => { readonly manifest: string; readonly packages: Iterable<string> } | undefined;
  /** The name and version of the package that a file belongs to. */
  readonly packageOf: (binder: Binder, unit: Unit) => InstalledPackage | undefined;
  /** Whether a package has a namespace, or one inside it. */
  readonly hasNamespace?: (binder: Binder, namespace: string, site: Site) => boolean;
  /** The files that may declare a name of a namespace. Asked when the workspace and the stubs have none. */
  readonly declaring?: (binder: Binder, namespace: string, name: string, site: Site) => readonly Unit[];
  /** The files that may hold extension blocks of an installed type. */
  readonly extending?: (binder: Binder, type: Decl) => readonly Unit[];
  /** What is extracted for a file, where that is not just its text. */
  readonly sourceOf?: (installed: InstalledFiles, path: string) => InstalledSource | undefined;
  /** Of the compiled files that `sourceOf` spells in this language. */
  readonly compiledExtension?: string;
}

export interface InstalledSource {
  readonly text: string;
  readonly environment?: Environment;
}

export interface InstalledPackage {
  readonly name: string;
  readonly version?: string;
}

export const NOTHING_INSTALLED: InstalledFiles = {
  locate: () => undefined,
  namesIn: () => [],
  above: () => [],
  workspaceFolder: () => "",
  variable: () => undefined,
  watch: () => {},
  entries: () => new Map(),
  read: () => undefined,
  bytes: () => undefined,
  facts: () => undefined,
  memo: (_key, compute) => compute(),
};

export function sourceOf(installed: InstalledFiles, path: string, { dependencies }: Language): InstalledSource | undefined {
  if (dependencies?.sourceOf) return dependencies.sourceOf(installed, path);
  const text = installed.read(path);
  return text === undefined ? undefined : { text };
}

export const isInstalledPath = (path: string): boolean => path.startsWith(INSTALLED_PREFIX);
export const isInstalled = (unit: Unit): boolean => unit.library === INSTALLED_LIBRARY;
/** The absolute path behind an installed one. */
export const placeOf = (path: string): string => path.slice(INSTALLED_PREFIX.length);
