// One life of the index in memory: restored from the store or begun empty, then brought level with the disk again and again.
// An update that throws leaves it in no known state, and the indexer starts another.
import { withThriftyCompiler } from "../../base/compiler-tuning.js";
import type { Settings } from "../../config/settings.js";
import type { GraphChange } from "../../graph/graph.js";
import type { MemoryGraph, SymbolChanges } from "../../graph/memory-graph.js";
import { OutlineBlock } from "../../graph/outline-block.js";
import { type Allocator, lastingBytes } from "../../graph/packing.js";
import { extractTerms } from "../../text/terms.js";
import type { Store } from "../../store/store.js";
import { Linker } from "../bind/linker.js";
import type { SourceFile } from "../bind/program.js";
import type { BoundFile } from "../../graph/bound-file.js";
import { checkoutNameOf } from "../files/checkout-name.js";
import type { SkippedFile } from "../files/discover.js";
import { workspacePathOf } from "../../base/paths.js";
import type { BuildSettings } from "../bind/language.js";
import { languageNamed, LANGUAGES } from "../languages/registry.js";
import { Archive, type FileRecord, type Stored } from "./archive.js";
import { BindingPool, bindingThreadsFor, type Delivery, snapshotOf } from "./binding-pool.js";
import { Derived } from "./derived.js";
import { Environments } from "./environments.js";
import { extractAll } from "./extraction-pool.js";
import { extract, type Extraction, type ExtractionJob, type Outcome } from "./extraction.js";
import { Inputs, type SavedInputs } from "./inputs.js";
import type { Inventory, Scan } from "./inventory.js";
import type { Pace } from "./pace.js";
import { filesToRehearse } from "./rehearsal.js";
import type { RevisionBase } from "./revision.js";
import { isSameStamp, isUnchanged, stampOf } from "./stamp.js";
import type { WordJob, Words } from "./word-gatherer.js";
import { gatherWords } from "./words.js";

const STATE = "state";
const LINKER_INPUTS = "inputs:linker";
const ENVIRONMENT_INPUTS = "inputs:environments";
const MANY_JOBS = 100;
/** A longer job earns back all that the compiler takes. */
const MAX_THRIFTY_BYTES = 256 << 20;
/** The binding threads load their code while this much source is still being extracted. */
const BYTES_BESIDE_BINDER_START = 2 << 20;
const NO_SUCH_ENVIRONMENT = "?";

interface State {
  readonly shape: string;
  readonly version: number;
  readonly fileCount: number;
  readonly symbolLimit: number;
  readonly unrankedFiles: number;
}

export interface Update extends GraphChange {
  /** Files that still pointed at a removed symbol after binding, and were bound again for that. Always a fault of the linker. */
  readonly overlooked: readonly string[];
}

interface Draft extends SymbolChanges {
  readonly files: { readonly added: string[]; readonly changed: string[]; readonly removed: string[] };
  readonly rebound: Set<string>;
}

/** The settings that every stored fact may depend on. The others only decide which files are found. */
export function shapeOf(settings: Settings): string {
  const { root, extensions, maxFileBytes, includePaths, defines, configuration, platform, projectFile } = settings;
  return JSON.stringify([
    checkoutNameOf(root),
    extensions,
    maxFileBytes,
    includePaths,
    defines,
    configuration,
    platform,
    projectFile,
  ]);
}

export class Build {
  readonly shape: string;
  derived: Derived;
  private readonly graph: MemoryGraph;
  private readonly archive: Archive;
  private readonly records = new Map<string, FileRecord>();
  private readonly linkerInputs: Inputs;
  private readonly environments: Environments;
  private readonly linker: Linker;
  private readonly binders = new BindingPool();
  private hasUpdated = false;
  /** Facts that could not be read. The linker takes any error for one file's failure, and this is the whole index's. */
  private damage: unknown = undefined;

  /** The store's graph must be empty. */
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly inventory: () => Inventory,
  ) {
    this.shape = shapeOf(settings);
    this.graph = store.graph;
    this.archive = new Archive(store.blobs);
    this.derived = new Derived(store);
    const inputsOf = (name: string): Inputs =>
      new Inputs(
        settings.root,
        () => inventory().files.keys(),
        this.archive.value<SavedInputs>(name),
        () => inventory().links,
      );
    const build = buildSettingsOf(settings);
    this.linkerInputs = inputsOf(LINKER_INPUTS);
    this.environments = new Environments(inputsOf(ENVIRONMENT_INPUTS), build, settings.extensions);
    this.linker = new Linker(this.linkerInputs, build, LANGUAGES);
  }

  /** False when what is stored was made with other settings. Throws DamagedIndexError. */
  async restore(pace: Pace, beforeLoading: (fileCount: number) => void): Promise<boolean> {
    const state = this.archive.value<State>(STATE);
    if (!state) return true;
    if (state.shape !== this.shape) return false;
    beforeLoading(state.fileCount);
    await this.restoreFrom(await this.archive.load(), state, pace);
    return true;
  }

  /** `scanMs` is a time from before the scan. */
  async update(scan: Scan, scanMs: number, pace: Pace): Promise<Update> {
    const draft: Draft = {
      files: { added: [], changed: [], removed: [] },
      rebound: new Set(),
      addedSymbols: [],
      removedSymbols: [],
    };
    const onDisk = this.inventory().files;
    // The first scan knows nothing of the files that went while no process was watching.
    const gone = (this.hasUpdated && scan.scopes[0] !== "" ? scan.gone : [...this.records.keys()]).filter(
      (path) => !onDisk.has(path),
    );
    const arrived = scan.files.filter(({ path }) => !this.records.has(path)).map(({ path }) => path);
    this.hasUpdated = true;
    for (const path of gone) this.forget(path, draft);
    for (const path of gone) this.linker.inputChanged(path, "removed");
    for (const path of arrived) this.linker.inputChanged(path, "added");
    for (const path of this.linkerInputs.takeChanged(scan.scopes, scan.named)) this.linker.inputChanged(path, "changed");

    const jobs = this.jobsFor(scan, this.environments.refresh(scan, gone.length + arrived.length > 0));
    const work = (): Promise<void> => this.extractAndBind(jobs, scanMs, draft, pace).finally(() => this.binders.close());
    const isMiddling = jobs.length >= MANY_JOBS && jobs.reduce((bytes, { size }) => bytes + size, 0) < MAX_THRIFTY_BYTES;
    await (isMiddling ? withThriftyCompiler(work) : work());
    const overlooked = new Set<string>();
    for (const { ref } of draft.removedSymbols) this.graph.filesReferringTo(ref, overlooked);
    for (const path of overlooked) this.linker.invalidate(path);
    if (overlooked.size) await this.bind(draft, pace);

    for (const paths of Object.values(draft.files)) paths.sort();
    const update = { ...draft, rebound: [...draft.rebound].sort(), overlooked: [...overlooked].sort() };
    if (draft.rebound.size || draft.files.removed.length) this.graph.finishUpdate();
    this.derived.noteChange(update);
    return update;
  }

  /** Puts the blobs that must agree with the graph that is about to be committed. */
  save(): void {
    this.derived.saveSearch();
    this.archive.putValue(STATE, {
      shape: this.shape,
      version: this.graph.version,
      fileCount: this.records.size,
      symbolLimit: this.graph.symbolLimit,
      unrankedFiles: this.derived.unrankedFiles,
    } satisfies State);
    if (this.linkerInputs.isUnsaved) this.archive.putValue(LINKER_INPUTS, this.linkerInputs.save());
    if (this.environments.inputs.isUnsaved) this.archive.putValue(ENVIRONMENT_INPUTS, this.environments.inputs.save());
  }

  /** Steps that change nothing, to be run between updates. See `rehearsal.ts`. */
  rehearsal(): (() => Promise<void>)[] {
    return filesToRehearse(this.inventory().files.values(), this.records).map((file) => async () => {
      const job = { ...file, environmentKeys: this.environments.keysFor(file.path) };
      await extract(job, this.settings, this.environments.byKey, { findTerms: extractTerms });
      this.linker.newPass().bind(file.path);
    });
  }

  revisionBase(): RevisionBase {
    const { settings, graph, linker, linkerInputs: files, environments } = this;
    const environmentOf: RevisionBase["environmentOf"] = (path, language) =>
      environments.byKey.get(environments.keysFor(path)?.[language] ?? "");
    return { settings, graph, linker, files, environmentOf };
  }

  skipped(): SkippedFile[] {
    const skipped = [...this.linkerInputs.reported(), ...this.environments.inputs.reported()];
    for (const [file, { reason }] of this.records) if (reason) skipped.push({ file, reason });
    return skipped;
  }

  private async restoreFrom(stored: Stored, state: State, pace: Pace): Promise<void> {
    for (const [path, record] of stored.records()) this.records.set(path, record);
    pace.begin("loading", this.records.size);
    this.graph.beginRestoring(state.symbolLimit);
    for (const [path, { description }] of this.records) {
      if (description) {
        const { outline, symbols, references, published, trace } = stored.file(path);
        this.graph.restoreFile(description, new OutlineBlock(outline), symbols, references);
        this.linker.restoreFile(path, this.sourceOf(path, description.language, published), trace);
      }
      if (pace.step()) await pace.pause();
    }
    this.graph.finishRestoring(state.version);
    this.store.adoptTables();
    this.derived = new Derived(this.store, stored.blobs, state.unrankedFiles);
  }

  private jobsFor(scan: Scan, mayHaveOtherEnvironments: boolean): ExtractionJob[] {
    const jobs: ExtractionJob[] = [];
    for (const file of mayHaveOtherEnvironments ? this.inventory().files.values() : scan.files) {
      const record = this.records.get(file.path);
      const isSame = record !== undefined && !scan.named.has(file.path) && isUnchanged(record.stamp, file);
      if (isSame && !mayHaveOtherEnvironments) continue;
      const environmentKeys = this.environments.keysFor(file.path);
      const hasSameEnvironment = record?.environment === joined(environmentKeys);
      if (isSame && hasSameEnvironment) continue;
      jobs.push({ ...file, environmentKeys, knownFingerprint: hasSameEnvironment ? record.description?.fingerprint : undefined });
    }
    return jobs;
  }

  private async extractAndBind(jobs: readonly ExtractionJob[], scanMs: number, draft: Draft, pace: Pace): Promise<void> {
    if (jobs.length) pace.begin("parsing", jobs.length);
    const wordJobs: WordJob[] = [];
    let bytesLeft = 0;
    const nearTheEnd = jobs.length >= MANY_JOBS && jobs.findLast(({ size }) => (bytesLeft += size) > BYTES_BESIDE_BINDER_START);
    let factBytes = 0;
    await extractAll({
      jobs,
      settings: this.settings,
      environments: this.environments.byKey,
      onOutcome: (job, outcome) => {
        this.take(job, outcome, scanMs, draft);
        if (outcome.kind === "extracted") factBytes += outcome.facts.length;
        if (job === nearTheEnd) this.binders.start(bindingThreadsFor(factBytes));
        if (outcome.kind === "extracted" && !outcome.terms) {
          const { path, fingerprint } = outcome.description;
          wordJobs.push({ path, diskPath: job.diskPath, size: job.size, fingerprint, outline: outcome.outline });
        }
        return pace.step() ? pace.pause() : undefined;
      },
    });

    await this.bindBesideWords(wordJobs, draft, pace);
  }

  private take(job: ExtractionJob, outcome: Outcome, scanMs: number, draft: Draft): void {
    const { path } = job;
    const earlier = this.records.get(path);
    const record = { stamp: stampOf(job, scanMs), environment: joined(job.environmentKeys) };
    if (outcome.kind === "extracted") return this.record(path, { ...record, description: this.index(outcome, draft) });
    const reason = outcome.kind === "skipped" ? outcome.reason : outcome.kind === "unchanged" ? earlier!.reason : undefined;
    // A file that vanished or cannot be read may come back with the same size and time.
    const stamp =
      outcome.kind === "missing" || reason?.startsWith("cannot be read") ? { ...record.stamp, isTrusted: false } : record.stamp;
    const description = outcome.kind === "unchanged" ? earlier!.description : undefined;
    if (!description) this.unindex(path, draft);
    const isKnown =
      earlier && earlier.description === description && earlier.reason === reason && earlier.environment === record.environment;
    if (!isKnown || !isSameStamp(earlier.stamp, stamp)) this.record(path, { ...record, stamp, description, reason });
  }

  private takeWords({ segments, changed }: Words): void {
    for (const segment of segments) this.derived.search.add(segment);
    // Such a file is extracted again at the next look, even if its text is back to what it was.
    for (const path of changed) {
      const record = this.records.get(path)!;
      this.record(path, { ...record, stamp: { ...record.stamp, isTrusted: false }, environment: NO_SUCH_ENVIRONMENT });
    }
  }

  private sourceOf(path: string, language: string, published: Int32Array): SourceFile {
    const facts = (): Uint8Array => {
      try {
        return this.archive.facts(path);
      } catch (error) {
        throw (this.damage = error);
      }
    };
    return { language: languageNamed(language)!, published, facts };
  }

  private record(path: string, record: FileRecord): void {
    this.records.set(path, record);
    this.archive.putRecord(path, record);
  }

  private index({ description, outline, facts, published, terms }: Extraction, draft: Draft): FileRecord["description"] {
    const { path, language } = description;
    const revised = { ...description, revision: this.graph.version + 1 };
    draft.files[this.graph.file(path) ? "changed" : "added"].push(path);
    this.graph.setFile(revised, new OutlineBlock(outline), draft);
    this.archive.putExtraction(path, outline, facts);
    if (terms) this.derived.search.set(path, terms);
    else this.derived.search.remove(path);
    this.linker.setFile(path, this.sourceOf(path, language, published));
    return revised;
  }

  private unindex(path: string, draft: Draft): void {
    const file = this.graph.file(path);
    if (!file) return;
    draft.files.removed.push(path);
    this.linker.removeFile(path);
    this.derived.search.remove(path);
    this.graph.removeFile(file, draft);
    this.archive.deleteParts(path);
    this.store.tables.markFile(file.symbols[0]);
  }

  private forget(path: string, draft: Draft): void {
    this.unindex(path, draft);
    this.records.delete(path);
    this.archive.deleteRecord(path);
  }

  private async bindBesideWords(jobs: readonly WordJob[], draft: Draft, pace: Pace): Promise<void> {
    const ended = new AbortController();
    const end = (): void => ended.abort();
    pace.signal.addEventListener("abort", end, { signal: ended.signal });
    const onWords = (words: Words): void => this.takeWords(words);
    const gathering = gatherWords({ jobs, settings: this.settings, onWords, signal: ended.signal });
    const binding = this.bind(draft, pace);
    // Binding must have ended too, and its threads with it, before anyone starts over.
    await Promise.all([gathering, binding]).finally(() => (end(), Promise.allSettled([binding])));
    pace.signal.throwIfAborted();
  }

  private async bind(draft: Draft, pace: Pace): Promise<void> {
    const pass = this.linker.newPass();
    let hasBegun = false;
    for (const { paths, accept } of this.linker.rounds()) {
      if (!hasBegun) pace.begin("binding", paths.length);
      hasBegun = true;
      const left = new Set(paths);
      const take = (path: string, bound: BoundFile, allocate?: Allocator): boolean => {
        left.delete(path);
        this.keep(path, accept(path, bound), allocate);
        draft.rebound.add(path);
        return pace.step(this.linker.pendingCount);
      };
      if (paths.length >= MANY_JOBS) {
        await this.bindElsewhere(paths, pace.signal, async ({ files, inputs }) => {
          if (inputs) this.linkerInputs.merge(inputs);
          for (const [path, bound] of files) if (take(path, bound, lastingBytes)) await pace.pause();
        });
      }
      for (const path of left) {
        const bound = pass.bind(path);
        if (this.damage) throw this.damage;
        if (take(path, bound)) await pace.pause();
      }
    }
  }

  /** Delivers all of the files, or some, or none where threads would not pay. */
  private async bindElsewhere(
    wanted: readonly string[],
    signal: AbortSignal,
    onDelivery: (delivery: Delivery) => Promise<void>,
  ): Promise<void> {
    const facts = this.archive.shareFacts();
    const threadCount = facts ? bindingThreadsFor(wanted.reduce((bytes, path) => bytes + facts.placeOf(path)[1], 0)) : 0;
    if (!facts || !threadCount) return;
    const files = Array.from(this.linker.sources(), ([path, { language, published }]) => {
      return { path, language: language.name, published, place: facts.placeOf(path) };
    });
    const listed = [...this.inventory().files.keys()];
    const { links } = this.inventory();
    const snapshot = snapshotOf(files, { build: buildSettingsOf(this.settings), listed, links, descriptor: facts.descriptor });
    await this.binders.bind({ snapshot, wanted, threadCount, onDelivery, signal });
    signal.throwIfAborted();
  }

  private keep(path: string, bound: BoundFile, allocate: Allocator | undefined): void {
    const file = this.graph.file(path)!;
    const references = this.graph.setReferences(file, bound, allocate).bytes;
    this.archive.putBinding(path, {
      references,
      symbols: file.symbols,
      published: this.linker.publishedBy(path),
      trace: bound.trace,
    });
    this.store.tables.markFile(file.symbols[0]);
    this.store.writeSoon();
    const record = this.records.get(path)!;
    const reason = bound.failure && `its symbols are indexed, but not its references (${bound.failure})`;
    if (reason !== record.reason) this.record(path, { ...record, reason });
  }
}

const joined = (environmentKeys: ExtractionJob["environmentKeys"]): string => Object.values(environmentKeys ?? {}).join();

/** What lies outside the workspace is never read, so include paths that lead there are dropped. */
function buildSettingsOf({ root, projectFile, includePaths, defines, configuration, platform }: Settings): BuildSettings {
  return {
    root,
    name: checkoutNameOf(root),
    platform: platform ?? undefined,
    projectFile: (projectFile && workspacePathOf(root, projectFile)) ?? undefined,
    includePaths: includePaths.flatMap((folder) => workspacePathOf(root, folder) ?? []),
    defines,
    configuration,
  };
}
