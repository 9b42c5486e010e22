// One pass of binding, as its rules see it: the symbol index, the cycle cache and the look-up log behind one object.
// The rules themselves are plain functions in the files beside this one. They see no syntax tree and no language name.
import type { ScopeId } from "../facts/facts.js";
import { contentsKey, pieceKey, readingKey } from "../facts/keys.js";
import { CycleCache, type Table } from "./cycle-cache.js";
import { FileTree } from "./file-tree.js";
import { INSTALLED_KEY, type InstalledFiles, isInstalledPath } from "./installed.js";
import type { BuildSettings } from "./language.js";
import { LookupLog, type Recorded } from "./lookup-log.js";
import { pieceOf, REST } from "./pieces.js";
import type { FamilyProjects } from "./projects.js";
import type { Wire } from "./references.js";
import type { Sources } from "./sources.js";
import { SymbolIndex } from "./symbol-index.js";
import type { Decl, Unit } from "./unit.js";

type Memos = Map<string, Table<Recorded<unknown>>>;

export class Binder {
  readonly files: FileTree;
  readonly build: BuildSettings;
  private readonly log = new LookupLog();
  private readonly cache = new CycleCache<Binder>(this, this.log);
  private readonly symbols: SymbolIndex;
  private readonly memos: Memos = new Map();
  /** By family, and then by sort. */
  private readonly memosByName = new Map<string, Map<string, Memos>>();

  /** Without `wire`, no template is given anything. */
  constructor(
    private readonly sources: Sources,
    readonly wire?: Wire,
  ) {
    this.build = sources.build;
    this.symbols = new SymbolIndex(sources, this.log);
    this.files = new FileTree(
      sources.files,
      () => sources.listing,
      (key) => this.note(key),
      () => this.installed,
    );
  }

  /** By which a pass judges the memory in use. */
  get weight(): number {
    return this.symbols.weight;
  }

  /** V8's optimised code may keep a binder alive long after its pass, so it lets go of what it holds. */
  close(): void {
    this.symbols.close();
    this.memos.clear();
    this.memosByName.clear();
  }

  get installed(): InstalledFiles {
    this.log.note(INSTALLED_KEY);
    return this.sources.installed;
  }

  // Files and declarations. See SymbolIndex.

  unit(path: string): Unit | undefined {
    if (isInstalledPath(path)) return this.files.has(path) ? this.symbols.installedUnit(path) : undefined;
    const unit = this.symbols.unit(path);
    const real = unit ? undefined : this.files.behindLink(path);
    return real === undefined ? unit : this.symbols.unit(real);
  }

  libraryUnit(family: string, path: string): Unit | undefined {
    return this.symbols.libraryUnit(family, path);
  }

  publishers(family: string, key: number, globalName?: string): readonly Unit[] {
    return this.symbols.publishers(family, key, globalName);
  }

  publisherPaths(key: number, globalName?: string): readonly string[] {
    return this.symbols.publisherPaths(key, globalName);
  }

  globals(family: string, namespace: string, name: string): readonly Decl[] {
    return this.symbols.globals(family, namespace, name);
  }

  isPublished(key: number, family?: string): boolean {
    return this.symbols.isPublished(key, family);
  }

  /** Whether the family's stubs publish a key, whatever is installed. */
  isInStubs(family: string, key: number): boolean {
    return this.sources.stubs.of(family).isPublished(key);
  }

  declared(unit: Unit, scope: ScopeId, name: string): readonly Decl[] {
    return this.symbols.declared(unit, scope, name);
  }

  release(unit: Unit): void {
    this.symbols.release(unit);
  }

  somePublisher(key: number, fits: (path: string) => boolean): boolean {
    return this.symbols.somePublisher(key, fits);
  }

  /** The files that give values to the template with that key. What they give is in their surfaces under the same key. */
  giversOf(key: number): readonly string[] {
    this.log.note(key);
    return this.sources.givers.byKey.get(key) ?? [];
  }

  /** Whether a file has that key among those that it gives under. Its reader must note `giverKey`. */
  isGivenUnder(key: number): boolean {
    return this.sources.givers.byKey.has(key);
  }

  /** The projects of a file's family. sight.ts has the usual questions about them. */
  projects({ language }: Unit): FamilyProjects | undefined {
    const projects = this.sources.projects.in(language.family);
    if (projects) this.log.note(projects.key);
    return projects;
  }

  // Look-ups. See LookupLog.

  /** Everything that is declared in a declaration's own scope. */
  contents(decl: Decl): readonly Decl[] {
    this.log.noteIn(decl.unit, contentsKey(decl.key));
    return decl.unit.declsIn(decl.ownScope);
  }

  /** Says that a declaration's flags, parameters, bases or type are being read. */
  touch(decl: Decl): void {
    this.log.noteIn(decl.unit, decl.key);
  }

  /** Whether look-ups go to that file's own record at the moment. */
  isReadingFor(unit: Unit): boolean {
    return unit.lookups === this.log.current;
  }

  /** Says that the nodes or declarations in a scope are being read for their values. */
  readPiece(unit: Unit, scope: ScopeId): void {
    if (unit.isLibrary) return;
    unit.onSearch ??= (): void => this.log.noteIn(unit, readingKey(unit.path));
    this.log.noteIn(unit, pieceKey(unit.pathHash, REST));
    this.log.noteIn(unit, pieceKey(unit.pathHash, pieceOf(unit, scope)));
  }

  note(key: number): void {
    this.log.note(key);
  }

  reading<T>(unit: Unit, body: () => T): T {
    return this.log.reading(unit, body);
  }

  // Results. See CycleCache.

  cached<T>(
    unit: Unit,
    table: Table<T>,
    index: number,
    inCycle: T,
    compute: (binder: Binder, unit: Unit, subject: number) => T,
    subject: number,
  ): T {
    return this.cache.cached(unit, table, index, inCycle, compute, subject);
  }

  shared<T>(unit: Unit, table: Table<Recorded<T>>, index: number, inCycle: T, compute: () => T): T {
    return this.cache.shared(unit, table, index, inCycle, compute);
  }

  settled<T>(table: Table<Recorded<T>> | undefined, index: number): T | undefined {
    return this.cache.settled(table, index);
  }

  /** Works something out once a pass, such as a parsed manifest. Start the key with the language's name. */
  memo<T>(site: { readonly unit: Unit }, key: string, inCycle: T, compute: () => T): T {
    return this.cache.shared(site.unit, tableIn(this.memos, key) as Table<Recorded<T>>, 0, inCycle, compute);
  }

  /** The same for one name in the site's family, where it is asked too often to spell a key each time. */
  memoByName<T>(site: { readonly unit: Unit }, sort: string, name: string, inCycle: T, compute: () => T): T {
    const table = tableIn(mapIn(mapIn(this.memosByName, site.unit.language.family), sort), name);
    return this.cache.shared(site.unit, table as Table<Recorded<T>>, 0, inCycle, compute);
  }
}

function tableIn(memos: Memos, key: string): Table<Recorded<unknown>> {
  let table = memos.get(key);
  if (!table) memos.set(key, (table = [undefined]));
  return table;
}

function mapIn<T>(maps: Map<string, Map<string, T>>, key: string): Map<string, T> {
  let map = maps.get(key);
  if (!map) maps.set(key, (map = new Map()));
  return map;
}
