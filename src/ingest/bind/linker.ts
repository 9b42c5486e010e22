// Decides which files must be bound after a change, and binds them. A file is bound again when something that it looked
// up has changed, and what it shows to others then tells whether the change goes further.
import { hashText } from "../../base/hash.js";
import type { BindTrace, BoundFile } from "../../graph/bound-file.js";
import { existenceKey, fileKey, includesKey, pieceKey, publicationKey, readingKey, textKey } from "../facts/keys.js";
import type { BuildSettings, Language, WorkspaceFiles } from "./language.js";
import { Binder } from "./binder.js";
import { foldersUpFrom, presenceKeys } from "./file-tree.js";
import { folderOf } from "../../base/paths.js";
import { Pass } from "./pass.js";
import { changedPieces, REST } from "./pieces.js";
import type { Program, SourceFile } from "./program.js";
import type { Project } from "./project.js";
import type { Wire } from "./references.js";
import { Sources } from "./sources.js";
import type { GiversByKey } from "./templates/givers.js";
import { Unit } from "./unit.js";

const NO_NUMBERS = new Int32Array();
/** Which templates a file renders hardly ever depends on what it is given, so two sweeps are the rule. */
const MAX_SWEEPS = 5;
/** In a larger job, comparing versions would save few files from being bound. */
const MAX_COMPARED_FILES = 20;

export interface Round {
  /** Sorted. */
  readonly paths: readonly string[];
  /** For binding them in this thread. */
  readonly pass: Pass;
  /** Takes the results in any order, and returns what it was given. */
  accept(path: string, bound: BoundFile): BoundFile;
}

export class Linker {
  private input: Sources;
  private readonly traces = new Map<string, BindTrace>();
  private readonly unbound = new Set<string>();
  private changedKeys = new Set<number>();
  /** The keys under which nodes were read for their values. Their readers' own types stay as they are. */
  private changedReadings = new Set<number>();
  /**
   * The files of this sweep in which no name can be bound otherwise than before, but in the pieces that were edited: with the keys of
   * those, which is all that their readers need to hear of. A file leaves when its surface, or anything that it looked up, changes.
   */
  private readonly steady = new Map<string, readonly number[]>();
  /** For keys whose publishers changed: whether any file published them before. */
  private readonly wasPublished = new Map<number, boolean>();
  private readonly cameOrWent = new Set<string>();

  constructor(
    files: WorkspaceFiles,
    build: BuildSettings,
    languages: readonly Language[],
    private readonly wire: Wire,
  ) {
    this.input = new Sources(languages, files, build);
  }

  private get program(): Program {
    return this.input.program;
  }

  /** A linker that starts where this one stands, for trying out changes. It is of no use once this one has changed. */
  branch(files: WorkspaceFiles): Linker {
    const other = new Linker(files, this.input.build, [], this.wire);
    other.input = this.input.branch(files);
    for (const [path, trace] of this.traces) other.traces.set(path, trace);
    return other;
  }

  /** A file that was bound before, with the same text. Restore all of these before any other change. */
  restoreFile(path: string, source: SourceFile, trace: BindTrace): void {
    this.program.set(path, source);
    this.traces.set(path, trace);
    this.input.givers.restore(path, trace.gives);
  }

  /** Whether `setFile` has a use for the file's facts as they are now. */
  comparesFactsOf(path: string): boolean {
    return this.traces.has(path) && !this.unbound.has(path) && this.unbound.size < MAX_COMPARED_FILES;
  }

  /** A new or changed file. */
  setFile(path: string, source: SourceFile, earlierFacts?: Uint8Array): void {
    const before = this.program.get(path);
    this.steady.delete(path);
    if (before?.language !== source.language) this.inputChanged(path, "added");
    else if (earlierFacts) {
      const [old, current] = [earlierFacts, source.facts()].map((facts) => new Unit(path, source.language, facts));
      this.steady.set(path, [readingKey(path), ...changedPieces(old, current).map((piece) => pieceKey(current.pathHash, piece))]);
    }
    this.republish(path, before?.published ?? NO_NUMBERS, source.published);
    this.program.set(path, source);
    this.unbound.add(path);
    this.inputChanged(path, "changed");
  }

  removeFile(path: string): void {
    this.republish(path, this.program.get(path)?.published ?? NO_NUMBERS, NO_NUMBERS);
    this.noteDifferences(this.traces.get(path)?.surface ?? NO_NUMBERS, NO_NUMBERS);
    this.unsettle(path);
    this.input.givers.noteChange(path, this.traces.get(path)?.gives, undefined);
    this.program.delete(path);
    this.traces.delete(path);
    this.unbound.delete(path);
    this.inputChanged(path, "removed");
  }

  /** Any file of the workspace, extracted or not: a manifest, say. */
  inputChanged(path: string, change: "added" | "removed" | "changed"): void {
    if (change !== "changed") this.input.forgetListing();
    const projectKeys = this.input.projects.noteChange(path);
    if (!this.traces.size) return;
    for (const key of [textKey(path), ...projectKeys]) this.changedKeys.add(key);
    if (change !== "changed") this.cameOrWent.add(path);
  }

  /** Has a file bound again, whatever its trace says. */
  invalidate(path: string): void {
    this.steady.delete(path);
    if (this.program.get(path)) this.unbound.add(path);
  }

  /** How many files are known to need binding. */
  get pendingCount(): number {
    return this.unbound.size;
  }

  /** The extracted files. */
  sources(): Iterable<[path: string, source: SourceFile]> {
    return this.program.entries();
  }

  traceOf(path: string): BindTrace {
    return this.traces.get(path)!;
  }

  /** Whether the manifests let a value pass between two extracted files. */
  meet(a: string, b: string): boolean {
    const [family, other] = [a, b].map((path) => this.program.get(path)?.language.family);
    const projects = family && family === other ? this.input.projects.in(family) : undefined;
    return !projects || projects.meet(projects.of(a), projects.of(b));
  }

  /** For a file that no manifest claims, undefined. */
  projectOf(path: string): Project | undefined {
    const family = this.program.get(path)?.language.family;
    return family === undefined ? undefined : this.input.projects.in(family)?.of(path);
  }

  publishedBy(path: string): Int32Array {
    return this.program.get(path)!.published;
  }

  /** Binds every file that needs it, one for each step. A template may come twice. No change may be made until it is done. */
  *link(): Generator<[path: string, bound: BoundFile]> {
    for (const { paths, pass, accept } of this.rounds()) for (const path of paths) yield [path, accept(path, pass.bind(path))];
  }

  /** The same for a caller that does the binding. It must accept a result for each file of a round before it takes the next. */
  *rounds(): Generator<Round> {
    this.noteListingChanges();
    for (const [key, was] of this.wasPublished)
      if (this.program.isPublished(key) !== was) this.changedKeys.add(existenceKey(key));
    this.wasPublished.clear();
    // A sweep shows which files give values to which templates. The next binds those templates, as after an edit.
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      for (const key of this.input.givers.settle()) this.changedKeys.add(key);
      if (sweep && !this.changedKeys.size) return;
      yield* this.sweep();
      this.steady.clear();
    }
  }

  get givers(): GiversByKey {
    return this.input.givers.byKey;
  }

  private *sweep(): Generator<Round> {
    const pass = this.newPass();
    const done = new Set<string>();
    for (this.markReaders(done); this.unbound.size; this.markReaders(done)) {
      const hasReaders = [...this.traces.keys()].some((path) => !this.unbound.has(path) && !done.has(path));
      const accept = (path: string, bound: BoundFile): BoundFile => {
        if (hasReaders) this.noteBinding(path, bound);
        this.input.givers.noteChange(path, this.traces.get(path)?.gives, bound.trace.gives);
        this.traces.set(path, bound.trace);
        this.unbound.delete(path);
        done.add(path);
        return bound;
      };
      yield { paths: [...this.unbound].sort(), pass, accept };
    }
  }

  newPass(): Pass {
    return new Pass(() => new Binder(this.input, this.wire), this.wire);
  }

  private noteListingChanges(): void {
    for (const path of this.cameOrWent) {
      for (const key of presenceKeys(path)) this.changedKeys.add(key);
      // A folder that holds another file, which did not come or go, was there before and still is.
      for (const folder of foldersUpFrom(folderOf(path))) {
        if (this.input.listing.byFolder.get(folder)?.some((other) => !this.cameOrWent.has(other))) break;
        this.changedKeys.add(fileKey(`${folder}/`));
      }
    }
    this.cameOrWent.clear();
  }

  private republish(path: string, before: Int32Array, after: Int32Array): void {
    if (!this.traces.size) return;
    for (const [keys, others] of [
      [before, after],
      [after, before],
    ]) {
      for (const key of keys) {
        if (includesKey(others, key)) continue;
        this.changedKeys.add(key);
        if (keys === before) this.changedKeys.add(publicationKey(key, path));
        if (!this.wasPublished.has(key)) this.wasPublished.set(key, this.program.isPublished(key));
      }
    }
  }

  private noteBinding(path: string, { trace, failure }: BoundFile): void {
    const isSame = !this.noteDifferences(this.traces.get(path)?.surface ?? NO_NUMBERS, trace.surface);
    const edited = isSame && !failure ? this.steady.get(path) : undefined;
    if (!edited) this.unsettle(path);
    else for (const key of edited) this.changedReadings.add(key);
  }

  /** Any of the file's nodes may now mean something else. */
  private unsettle(path: string): void {
    this.steady.delete(path);
    this.changedReadings.add(readingKey(path)).add(pieceKey(hashText(path), REST));
  }

  /** Returns whether there are any. */
  private noteDifferences(before: Int32Array, after: Int32Array): boolean {
    let differs = false;
    for (let i = 0, j = 0; i < before.length || j < after.length;) {
      const key = Math.min(before[i] ?? Infinity, after[j] ?? Infinity);
      const old = before[i] === key ? before[(i += 2) - 1] : undefined;
      const current = after[j] === key ? after[(j += 2) - 1] : undefined;
      if (old === current) continue;
      this.changedKeys.add(key);
      differs = true;
    }
    return differs;
  }

  /** Files that were bound in this pass already saw every change, since the binder reads the present facts. */
  private markReaders(done: ReadonlySet<string>): void {
    for (const path of this.readersOf(this.changedKeys, (path) => !done.has(path) || this.steady.has(path))) {
      if (done.has(path)) this.unsettle(path);
      else this.invalidate(path);
    }
    for (const path of this.readersOf(this.changedReadings, (path) => !done.has(path) && !this.unbound.has(path))) {
      this.unbound.add(path);
      this.steady.set(path, []);
    }
    this.changedKeys = new Set();
    this.changedReadings = new Set();
  }

  private readersOf(changed: ReadonlySet<number>, isAsked: (path: string) => boolean): string[] {
    if (!changed.size) return [];
    const keys = [...changed];
    const readers: string[] = [];
    this.traces.forEach((trace, path) => {
      if (!isAsked(path)) return;
      const { lookups } = trace;
      const isTouched =
        keys.length * 8 < lookups.length
          ? keys.some((key) => includesKey(lookups, key))
          : lookups.some((key) => changed.has(key));
      if (isTouched) readers.push(path);
    });
    return readers;
  }
}
