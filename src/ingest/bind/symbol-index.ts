// Opens the files of the workspace and of its libraries, and finds declarations in them by key and by name.
import { posix } from "node:path";
import type { ScopeId } from "../facts/facts.js";
import {
  confirmationKey,
  declarationKey,
  existenceKey,
  fileKey,
  globalKey,
  hashOfName,
  includesKey,
  isPublic,
  MAX_UNCONFIRMED_KEYS,
  publicationKey,
} from "../facts/keys.js";
import { INSTALLED_LIBRARY } from "./installed.js";
import type { LookupLog, Recorded } from "./lookup-log.js";
import type { Catalog, Program, SourceFile } from "./program.js";
import type { Sources } from "./sources.js";
import { type Decl, Unit } from "./unit.js";

interface Publishers {
  readonly name: string;
  readonly paths: readonly string[];
  /** The second key, if a large file was asked for it. */
  readonly confirmation: number | undefined;
}

interface Globals extends Recorded<readonly Decl[]> {
  readonly family: string;
  readonly namespace: string;
  readonly name: string;
}

const NO_UNITS: readonly Unit[] = [];
const NO_DECLS: readonly Decl[] = [];
const NO_PATHS: readonly string[] = [];
const NO_KEYS = new Int32Array();
const WEIGHT_OF_KNOWN_NAME = 2;

export class SymbolIndex {
  /** The nodes and declarations of the opened files. */
  weight: number = 0;
  private readonly program: Program;
  private readonly units = new Map<string, Unit>();
  /** By family. */
  private readonly catalogs = new Map<string, Catalog>();
  private readonly knownPublishers = new Map<number, Publishers>();
  private readonly knownGlobals = new Map<number, Globals>();

  constructor(
    private readonly sources: Sources,
    private readonly log: LookupLog,
  ) {
    this.program = sources.program;
  }

  /** An extracted file of the workspace. */
  unit(path: string): Unit | undefined {
    this.log.note(fileKey(path));
    return this.open(path, this.program.get(path));
  }

  /** A file of a package that has been located. */
  installedUnit(path: string): Unit | undefined {
    if (this.units.has(path)) return this.open(path, undefined);
    const extension = posix.extname(path);
    const language = this.sources.languages.find(
      ({ extensions, dependencies }) => extensions.includes(extension) || dependencies?.compiledExtension === extension,
    );
    const facts = language && this.sources.installed.facts(path, language);
    return facts && this.open(path, { language, library: INSTALLED_LIBRARY, published: NO_KEYS, facts: () => facts });
  }

  /** A file of a family's libraries, by its whole path: `stub:python/builtins.pyi`. */
  libraryUnit(family: string, path: string): Unit | undefined {
    return this.open(path, this.catalogOf(family).get(path));
  }

  /**
   * The files that publish a key, those of libraries last. A colliding key may bring files that do not have what is wanted, and fewer
   * large ones when a global's key comes with its name.
   */
  publishers(family: string, key: number, globalName?: string): readonly Unit[] {
    this.log.note(key);
    const catalog = this.catalogOf(family);
    if (!this.program.isPublished(key) && !catalog.isPublished(key)) return NO_UNITS;
    const units = this.publisherPaths(key, globalName).map((path) => this.open(path, this.program.get(path))!);
    for (const path of catalog.publishers(key)) units.push(this.open(path, catalog.get(path))!);
    return units;
  }

  /** The same files of the workspace, unopened, for a reader that can tell from their paths which it needs. */
  publisherPaths(key: number, globalName?: string): readonly string[] {
    this.log.note(key);
    if (globalName === undefined) return this.program.publishers(key);
    let known = this.knownPublishers.get(key);
    if (known?.name !== globalName) {
      if (!this.program.isPublished(key)) return NO_PATHS;
      this.knownPublishers.set(key, (known = this.confirmedPublishers(key, globalName)));
    }
    if (known.confirmation !== undefined) this.log.note(known.confirmation);
    return known.paths;
  }

  /** Whether any file of the workspace that publishes a key fits. While one does, the others may come and go unrecorded. */
  somePublisher(key: number, fits: (path: string) => boolean): boolean {
    const path = this.program.findPublisher(key, fits);
    this.log.note(path === undefined ? key : publicationKey(key, path));
    return path !== undefined;
  }

  /** Every declaration of a name that any file of the family makes public in a namespace, by path. */
  globals(family: string, namespace: string, name: string): readonly Decl[] {
    const key = globalKey(family, namespace, name);
    const known = this.knownGlobals.get(key);
    if (known?.name === name && known.namespace === namespace && known.family === family) return this.log.takeOver(known);
    const units = this.publishers(family, key, name);
    if (!units.length) return NO_DECLS;
    const decls: Decl[] = [];
    for (const unit of units) {
      for (const scope of unit.scopesOf(namespace)) {
        for (const decl of this.declared(unit, scope, name)) if (isPublic(decl.kind, decl.flags)) decls.push(decl);
      }
    }
    // A file that is not shared is closed once it is bound.
    if (!units.every((unit) => unit.isShared)) return decls;
    const keys = [key];
    const confirmation = this.knownPublishers.get(key)?.confirmation;
    if (confirmation !== undefined) keys.push(confirmation);
    for (const { library, pathHash } of units) {
      if (!library) keys.push(declarationKey(pathHash, hashOfName(name)));
      else if (library.versionKey !== undefined) keys.push(library.versionKey);
    }
    // A copy has no room to spare.
    this.knownGlobals.set(key, { family, namespace, name, value: decls.slice(), keys: keys.slice(), lastReader: undefined });
    return decls;
  }

  /** Whether a file of the workspace, or with `family` one of its libraries, publishes a key. */
  isPublished(key: number, family?: string): boolean {
    this.log.note(existenceKey(key));
    return this.program.isPublished(key) || (family !== undefined && this.catalogOf(family).isPublished(key));
  }

  /** The declarations of one name in a scope of any file. */
  declared(unit: Unit, scope: ScopeId, name: string): readonly Decl[] {
    this.log.noteIn(unit, declarationKey(unit.pathHash, hashOfName(name)));
    return unit.named(scope, name);
  }

  /** Frees what is no longer needed of a file that has been bound: all of it, if nothing else has opened it. */
  release(unit: Unit): void {
    if (unit.isShared) return unit.forgetNodes();
    this.units.delete(unit.path);
    this.weight -= weightOf(unit);
  }

  close(): void {
    for (const unit of this.units.values()) unit.close();
    for (const known of [this.units, this.knownPublishers, this.knownGlobals]) known.clear();
  }

  private confirmedPublishers(key: number, name: string): Publishers {
    let confirmation: number | undefined;
    const paths = this.program.publishers(key).filter((path) => {
      const { published } = this.program.get(path)!;
      return published.length <= MAX_UNCONFIRMED_KEYS || includesKey(published, (confirmation ??= confirmationKey(name)));
    });
    this.weight += WEIGHT_OF_KNOWN_NAME;
    return { name, paths: paths.slice(), confirmation };
  }

  private catalogOf(family: string): Catalog {
    return this.catalogs.get(family) ?? this.sources.stubs.of(family);
  }

  private open(path: string, source: SourceFile | undefined): Unit | undefined {
    let unit = this.units.get(path);
    if (!unit) {
      if (!source) return undefined;
      this.units.set(path, (unit = new Unit(path, source.language, source.facts(), source.library)));
      this.weight += weightOf(unit);
      const { family } = source.language;
      if (unit.policy.libraries && !unit.isLibrary && !this.catalogs.has(family)) {
        const { files, build, stubs } = this.sources;
        this.catalogs.set(family, unit.policy.libraries(unit, stubs.of(family), files, build));
      }
    }
    unit.isShared ||= this.log.isForAnother(unit);
    return unit;
  }
}

export function weightOf(unit: Unit): number {
  return unit.nodeCount + 4 * unit.declCount;
}
