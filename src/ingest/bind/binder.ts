// The state of one pass of binding: the opened files, what has been worked out, and what each file has looked up.
// The rules themselves are plain functions in the files beside this one. They see no syntax tree and no language name.
import type { ScopeId } from "../facts/facts.js";
import {
  confirmationKey,
  contentsKey,
  declarationKey,
  existenceKey,
  fileKey,
  globalKey,
  hashOfName,
  includesKey,
  isPublic,
  MAX_UNCONFIRMED_KEYS,
} from "../facts/keys.js";
import type { BuildSettings, WorkspaceFiles } from "./language.js";
import { FileTree, type Listing } from "./file-tree.js";
import type { Library, Program, SourceFile } from "./program.js";
import { stubsOf } from "./stubs.js";
import { type Decl, Unit } from "./unit.js";

/** A result that is being worked out, or that rests on one and so may yet change. */
class Pending<T> {
  constructor(
    /** The number of the oldest unfinished computation that it rests on. */
    public restsOn: number,
    public value: T,
  ) {}
}

export type Table<T> = (T | Pending<T> | undefined)[];

/** A shared result, with the look-ups that everyone who reads it takes over. */
export interface Recorded<T> {
  readonly value: T;
  readonly keys: readonly number[];
  lastReader: ReadonlySet<number> | undefined;
}

type Memos = Map<string, Table<Recorded<unknown>>>;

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

// Each level costs about ten stack frames. Past this depth a result is unknown, because a missing edge misleads a reader
// less than a crash.
const MAX_DEPTH = 250;
const NO_KEYS: readonly number[] = [];
/** What a result rests on when it rests on nothing unfinished. Infinity would make every such number a double. */
const NOTHING = 2 ** 30 - 1;
const NO_UNITS: readonly Unit[] = [];
const NO_DECLS: readonly Decl[] = [];
const NO_PATHS: readonly string[] = [];
const WEIGHT_OF_KNOWN_NAME = 2;

export class Binder {
  readonly files: FileTree;
  /** The nodes and declarations of the opened files, by which the linker judges the memory in use. */
  weight: number = 0;
  private readonly units = new Map<string, Unit>();
  private readonly libraries = new Map<string, Library>();
  private readonly memos: Memos = new Map();
  /** By family, and then by sort. */
  private readonly memosByName = new Map<string, Map<string, Memos>>();
  private readonly knownPublishers = new Map<number, Publishers>();
  private readonly knownGlobals = new Map<number, Globals>();
  /** Where look-ups are recorded: with the file whose node or declaration is being worked out. */
  private lookups = new Set<number>();
  private readonly idleLookups = this.lookups;
  private depth: number = 0;
  private started: number = 0;
  private restsOn: number = NOTHING;
  /** By depth. Nearly every computation is done with its marker when it ends, and the next one takes it over. */
  private readonly sparePendings: (Pending<unknown> | undefined)[] = [];
  private readonly provisional: [Table<unknown>, number][] = [];

  constructor(
    private readonly program: Program,
    private readonly inputs: WorkspaceFiles,
    listing: () => Listing,
    readonly build: BuildSettings,
  ) {
    this.files = new FileTree(inputs, listing, (key) => this.note(key));
  }

  /** An extracted file of the workspace. */
  unit(path: string): Unit | undefined {
    this.note(fileKey(path));
    return this.open(path, this.program.get(path));
  }

  /** A file of a family's stubs, by its whole path: `stub:python/builtins.pyi`. */
  stub(family: string, path: string): Unit | undefined {
    return this.open(path, this.libraryOf(family).get(path));
  }

  /**
   * The files that publish a key, stubs last. A colliding key may bring files that do not have what is wanted, and fewer
   * large ones when a global's key comes with its name.
   */
  publishers(family: string, key: number, globalName?: string): readonly Unit[] {
    this.note(key);
    const stubs = this.libraryOf(family);
    if (!this.program.isPublished(key) && !stubs.isPublished(key)) return NO_UNITS;
    const units = this.publisherPaths(key, globalName).map((path) => this.open(path, this.program.get(path))!);
    for (const path of stubs.publishers(key)) units.push(this.open(path, stubs.get(path))!);
    return units;
  }

  /** The same files of the workspace, unopened, for a reader that can tell from their paths which it needs. */
  publisherPaths(key: number, globalName?: string): readonly string[] {
    this.note(key);
    if (globalName === undefined) return this.program.publishers(key);
    let known = this.knownPublishers.get(key);
    if (known?.name !== globalName) {
      if (!this.program.isPublished(key)) return NO_PATHS;
      this.knownPublishers.set(key, (known = this.confirmedPublishers(key, globalName)));
    }
    if (known.confirmation !== undefined) this.note(known.confirmation);
    return known.paths;
  }

  /** Every declaration of a name that any file of the family makes public in a namespace, by path. */
  globals(family: string, namespace: string, name: string): readonly Decl[] {
    const key = globalKey(family, namespace, name);
    const known = this.knownGlobals.get(key);
    if (known?.name === name && known.namespace === namespace && known.family === family) return this.takeOver(known);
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
    for (const unit of units) if (!unit.isStub) keys.push(declarationKey(unit.pathHash, hashOfName(name)));
    // A copy has no room to spare.
    this.knownGlobals.set(key, { family, namespace, name, value: decls.slice(), keys: keys.slice(), lastReader: undefined });
    return decls;
  }

  /** Whether a file of the workspace, or with `family` a stub, publishes a key. */
  isPublished(key: number, family?: string): boolean {
    this.note(existenceKey(key));
    return this.program.isPublished(key) || (family !== undefined && this.libraryOf(family).isPublished(key));
  }

  /** The declarations of one name in a scope of any file. */
  declared(unit: Unit, scope: ScopeId, name: string): readonly Decl[] {
    if (this.isForeign(unit)) this.note(declarationKey(unit.pathHash, hashOfName(name)));
    return unit.named(scope, name);
  }

  /** Everything that is declared in a declaration's own scope. */
  contents(decl: Decl): readonly Decl[] {
    if (this.isForeign(decl.unit)) this.note(contentsKey(decl.key));
    return decl.unit.declsIn(decl.ownScope);
  }

  /** Says that a declaration's flags, parameters, bases or type are being read. */
  touch(decl: Decl): void {
    if (this.isForeign(decl.unit)) this.note(decl.key);
  }

  note(key: number): void {
    this.lookups.add(key);
  }

  /** Frees what is no longer needed of a file that has been bound: all of it, if nothing else has opened it. */
  release(unit: Unit): void {
    if (unit.isShared) return unit.forgetNodes();
    this.units.delete(unit.path);
    this.weight -= weightOf(unit);
  }

  /** Runs `body` with its look-ups recorded for `unit`. */
  reading<T>(unit: Unit, body: () => T): T {
    const outer = this.lookups;
    this.lookups = unit.lookups;
    const result = body();
    this.lookups = outer;
    return result;
  }

  /**
   * Works out an entry of one of a unit's tables once. While it is under way it reads as `inCycle`, and whatever reads
   * it then is kept only until the cycle closes, so that no result depends on which file was bound first. `compute` gets
   * `subject`: the node or declaration that the entry is for.
   */
  cached<T>(
    unit: Unit,
    table: Table<T>,
    index: number,
    inCycle: T,
    compute: (binder: Binder, unit: Unit, subject: number) => T,
    subject: number,
  ): T {
    const known = table[index];
    if (known !== undefined) {
      if (!(known instanceof Pending)) return known;
      this.restsOn = Math.min(this.restsOn, known.restsOn);
      return known.value;
    }
    if (this.depth >= MAX_DEPTH) return inCycle;
    // Only computations that overlap are ever compared.
    const number = (this.started = this.depth ? this.started + 1 : 1);
    const pending = (table[index] = (this.sparePendings[this.depth] ??= new Pending(number, inCycle)) as Pending<T>);
    pending.restsOn = number;
    pending.value = inCycle;
    const { restsOn: outerRestsOn, lookups: outerLookups } = this;
    const firstProvisional = this.provisional.length;
    this.restsOn = NOTHING;
    this.lookups = unit.lookups;
    this.depth++;
    const value = compute(this, unit, subject);
    this.depth--;
    this.lookups = outerLookups;
    if (this.restsOn < number) {
      this.sparePendings[this.depth] = undefined;
      pending.restsOn = this.restsOn;
      pending.value = value;
      this.provisional.push([table, index]);
      this.restsOn = Math.min(this.restsOn, outerRestsOn);
      return value;
    }
    while (this.provisional.length > firstProvisional) {
      const [provisionalTable, provisionalIndex] = this.provisional.pop()!;
      provisionalTable[provisionalIndex] = undefined;
    }
    this.restsOn = outerRestsOn;
    return (table[index] = value);
  }

  /** Like `cached`, for a result that is not part of a file's surface: each reader takes over its look-ups. */
  shared<T>(unit: Unit, table: Table<Recorded<T>>, index: number, inCycle: T, compute: () => T): T {
    const known = table[index];
    return this.takeOver(
      known !== undefined && !(known instanceof Pending) ? known : this.record(unit, table, index, inCycle, compute),
    );
  }

  /** A shared result if it is settled, for a caller whose `inCycle` or `compute` costs something to make. */
  settled<T>(table: Table<Recorded<T>> | undefined, index: number): T | undefined {
    const known = table?.[index];
    return known === undefined || known instanceof Pending ? undefined : this.takeOver(known);
  }

  /** Works something out once a pass, such as a parsed manifest. Start the key with the language's name. */
  memo<T>(site: { readonly unit: Unit }, key: string, inCycle: T, compute: () => T): T {
    return this.shared(site.unit, tableIn(this.memos, key) as Table<Recorded<T>>, 0, inCycle, compute);
  }

  /** The same for one name in the site's family, where it is asked too often to spell a key each time. */
  memoByName<T>(site: { readonly unit: Unit }, sort: string, name: string, inCycle: T, compute: () => T): T {
    const table = tableIn(mapIn(mapIn(this.memosByName, site.unit.language.family), sort), name);
    return this.shared(site.unit, table as Table<Recorded<T>>, 0, inCycle, compute);
  }

  private record<T>(unit: Unit, table: Table<Recorded<T>>, index: number, inCycle: T, compute: () => T): Recorded<T> {
    const withKeys = (): Recorded<T> => {
      const keys = (this.lookups = new Set());
      const value = compute();
      return { value, keys: [...keys], lastReader: undefined };
    };
    return this.cached(unit, table, index, { value: inCycle, keys: NO_KEYS, lastReader: undefined }, withKeys, 0);
  }

  private takeOver<T>(recorded: Recorded<T>): T {
    const { lookups } = this;
    if (recorded.lastReader !== lookups) {
      recorded.lastReader = lookups;
      const { keys } = recorded;
      for (let index = 0; index < keys.length; index++) lookups.add(keys[index]);
    }
    return recorded.value;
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

  private libraryOf(family: string): Library {
    return this.libraries.get(family) ?? stubsOf(family);
  }

  private isForeign(unit: Unit): boolean {
    return unit.lookups !== this.lookups && !unit.isStub;
  }

  private open(path: string, source: SourceFile | undefined): Unit | undefined {
    let unit = this.units.get(path);
    if (!unit) {
      if (!source) return undefined;
      this.units.set(path, (unit = new Unit(path, source.language, source.facts())));
      this.weight += weightOf(unit);
      const { family } = source.language;
      if (unit.policy.library && !unit.isStub && !this.libraries.has(family))
        this.libraries.set(family, unit.policy.library(unit, this.inputs, this.build) ?? stubsOf(family));
    }
    unit.isShared ||= unit.lookups !== this.lookups && this.lookups !== this.idleLookups;
    return unit;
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

function weightOf(unit: Unit): number {
  return unit.nodeCount + 4 * unit.declCount;
}
