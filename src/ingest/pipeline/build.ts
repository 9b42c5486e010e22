// One life of the index in memory: restored from the store or begun empty, then brought level with the disk again and again.
// An update that throws leaves it in no known state, and the indexer starts another.
import type { Worker } from "node:worker_threads";
import { describeRoot, type Root } from "../../base/paths.js";
import { tunedForIndexing } from "../../base/compiler-tuning.js";
import type { Settings } from "../../config/settings.js";
import type { GraphChange } from "../../graph/graph.js";
import type { Store } from "../../store/store.js";
import { Linker } from "../bind/linker.js";
import type { SkippedFile } from "../files/discover.js";
import { readSourceFile } from "../files/read.js";
import { wire } from "../frameworks/registry.js";
import { LANGUAGES } from "../languages/registry.js";
import { Archive } from "./archive.js";
import { bindingThreadsFor } from "./binding-pool.js";
import { Binding, MANY_FILES } from "./binding.js";
import { buildSettingsOf, settingsKeyOf } from "./build-settings.js";
import type { Derived } from "./derived.js";
import { Environments } from "./environments.js";
import { extractAll } from "./extraction-pool.js";
import type { ExtractionJob } from "./extraction.js";
import { type Changes, Holdings, type Totals } from "./holdings.js";
import { Inputs, type SavedInputs } from "./inputs.js";
import { offerThread } from "./installed/extractor.js";
import type { Inventory, Scan } from "./inventory.js";
import { Linking } from "./linking.js";
import type { Pace } from "./pace.js";
import { jobsFor } from "./planning.js";
import type { RevisionBase } from "./revision.js";
import type { WordJob, Words } from "./word-gatherer.js";
import { gatherWords } from "./words.js";

const STATE = "state";
const LINKER_INPUTS = "inputs:linker";
const ENVIRONMENT_INPUTS = "inputs:environments";

/** Fewer are extracted again in less time than the thread for their words takes to start. */
const MIN_FILES_FROM_SHELF = 20;

interface State extends Totals {
  readonly settingsKey: string;
  readonly root: Root;
}

export class Build {
  readonly settingsKey: string;
  /** The files that still pointed at a removed symbol after binding, and were bound again for that. Always a fault of the linker. */
  readonly repaired = new Set<string>();
  private readonly holdings: Holdings;
  private readonly linkerInputs: Inputs;
  private readonly environments: Environments;
  private readonly binding: Binding;
  readonly linking: Linking;
  /** Whether what was restored was made in another folder, such as another worktree. */
  hasMoved = false;
  private hasUpdated = false;

  /** The store's graph must be empty. */
  constructor(
    private readonly settings: Settings,
    store: Store,
    private readonly inventory: () => Inventory,
  ) {
    this.settingsKey = settingsKeyOf(settings);
    const archive = new Archive(store.blobs);
    const inputsOf = (name: string): Inputs =>
      new Inputs(
        settings.root,
        () => inventory().files.keys(),
        archive.value<SavedInputs>(name),
        () => inventory().links,
      );
    const build = buildSettingsOf(settings);
    this.linkerInputs = inputsOf(LINKER_INPUTS);
    this.environments = new Environments(inputsOf(ENVIRONMENT_INPUTS), build, settings.extensions);
    this.holdings = new Holdings(store, archive, new Linker(this.linkerInputs, build, LANGUAGES, wire));
    this.linking = new Linking(this.holdings, (path) => this.indexedText(path));
    this.binding = new Binding(this.holdings, this.linking, this.linkerInputs, build, inventory);
  }

  get derived(): Derived {
    return this.holdings.derived;
  }

  /** False when what is stored was made with other settings. Throws DamagedIndexError. */
  async restore(pace: Pace, beforeLoading: (fileCount: number) => void): Promise<boolean> {
    const { archive } = this.holdings;
    const state = archive.value<State>(STATE);
    if (!state) return true;
    if (state.settingsKey !== this.settingsKey) return false;
    beforeLoading(state.fileCount);
    await this.holdings.restore(await archive.load(), state, pace);
    this.hasMoved = describeRoot(state.root) !== describeRoot(this.settings.root);
    if (!this.hasMoved) return true;
    this.holdings.distrustStamps();
    this.linkerInputs.movedFrom(state.root);
    this.environments.isOutdated = true;
    return true;
  }

  /** `scanMs` is a time from before the scan. */
  async update(scan: Scan, scanMs: number, pace: Pace, mayPutOff: boolean): Promise<GraphChange> {
    const changes: Changes = {
      files: { added: [], changed: [], removed: [] },
      rebound: new Set(),
      addedSymbols: [],
      removedSymbols: [],
    };
    const jobs = this.withShelved(this.plan(scan, changes));
    const work = async (): Promise<void> => {
      await this.extractAndBind(jobs, scanMs, changes, pace);
      this.linking.run(changes, mayPutOff);
    };
    const sourceBytes = jobs.reduce((bytes, { size }) => bytes + size, 0);
    await (jobs.length >= MANY_FILES ? tunedForIndexing(sourceBytes, work) : work());
    await this.repair(changes, pace);

    for (const paths of Object.values(changes.files)) paths.sort();
    const update = { ...changes, rebound: [...changes.rebound].sort() };
    if (changes.rebound.size || changes.files.removed.length) this.holdings.graph.finishUpdate();
    this.derived.noteChange(update);
    return update;
  }

  /** Puts the blobs that must agree with the graph that is about to be committed. */
  save(): void {
    const { archive, totals } = this.holdings;
    this.derived.saveSearch();
    archive.putValue(STATE, { settingsKey: this.settingsKey, root: this.settings.root, ...totals } satisfies State);
    if (this.linkerInputs.isUnsaved) archive.putValue(LINKER_INPUTS, this.linkerInputs.save());
    if (this.environments.inputs.isUnsaved) archive.putValue(ENVIRONMENT_INPUTS, this.environments.inputs.save());
  }

  revisionBase(): RevisionBase {
    const { settings, linkerInputs: files, environments } = this;
    const { graph, linker, archive } = this.holdings;
    const wiringOf: RevisionBase["wiringOf"] = (path) => archive.wiring(path);
    const environmentOf: RevisionBase["environmentOf"] = (path, language) =>
      environments.byKey.get(environments.keysFor(path)?.[language] ?? "");
    return { settings, graph, linker, files, environmentOf, wiringOf, wiredFiles: () => this.linking.wiredFiles() };
  }

  hasOtherPackages(): boolean {
    return this.linkerInputs.hasOtherPackages();
  }

  skipped(): SkippedFile[] {
    const skipped = [...this.linkerInputs.reported(), ...this.environments.inputs.reported()];
    for (const [file, { reason }] of this.holdings.records) if (reason) skipped.push({ file, reason });
    return skipped;
  }

  /** Drops the files that are gone, tells the linker what came and went, and gives the files to read. */
  private plan(scan: Scan, changes: Changes): ExtractionJob[] {
    const { records, linker } = this.holdings;
    const onDisk = this.inventory().files;
    // The first scan knows nothing of the files that went while no process was watching.
    const gone = (this.hasUpdated && scan.scopes[0] !== "" ? scan.gone : [...records.keys()]).filter((path) => !onDisk.has(path));
    const arrived = scan.files.filter(({ path }) => !records.has(path)).map(({ path }) => path);
    this.hasUpdated = true;
    for (const path of gone) this.holdings.forget(path, changes);
    for (const path of gone) linker.inputChanged(path, "removed");
    for (const path of arrived) linker.inputChanged(path, "added");
    for (const path of this.linkerInputs.takeChanged(scan.scopes, scan.named)) linker.inputChanged(path, "changed");

    const mayHaveOtherEnvironments = this.environments.refresh(scan, gone.length + arrived.length > 0);
    return jobsFor(scan, records, this.environments, mayHaveOtherEnvironments ? onDisk.values() : undefined);
  }

  private withShelved(jobs: ExtractionJob[]): ExtractionJob[] {
    const versions = jobs.length >= MIN_FILES_FROM_SHELF ? this.holdings.shelf.list() : undefined;
    return versions?.size ? jobs.map((job) => ({ ...job, shelved: versions.get(job.path) })) : jobs;
  }

  private async extractAndBind(jobs: readonly ExtractionJob[], scanMs: number, changes: Changes, pace: Pace): Promise<void> {
    if (jobs.length) pace.begin("parsing", jobs.length);
    const wordJobs: WordJob[] = [];
    let factBytes = 0;
    const idle: Worker[] = [];
    const keepsThread = (worker: Worker): boolean => {
      const binders = bindingThreadsFor(factBytes);
      // One more finds the words.
      return (!binders && offerThread(worker)) || (idle.length <= binders && idle.push(worker) > 0);
    };
    await extractAll({
      jobs,
      settings: this.settings,
      environments: this.environments.byKey,
      onOutcome: (job, found) => {
        const outcome = found.kind === "shelved" ? this.holdings.shelf.get(job.path, found.key) : found;
        this.holdings.takeOutcome(job, outcome, scanMs, changes);
        if (outcome.kind === "extracted") factBytes += outcome.facts.length;
        if (outcome.kind === "extracted" && !outcome.terms) {
          const { path, fingerprint } = outcome.description;
          wordJobs.push({ path, diskPath: job.diskPath, size: job.size, fingerprint });
        }
        return pace.step() ? pace.pause() : undefined;
      },
      keepsThread,
    });

    await this.bindBesideWords(wordJobs, idle, changes, pace).finally(() =>
      Promise.all(idle.map((worker) => worker.terminate())),
    );
  }

  private async bindBesideWords(jobs: readonly WordJob[], idle: Worker[], changes: Changes, pace: Pace): Promise<void> {
    const ended = new AbortController();
    const end = (): void => ended.abort();
    pace.signal.addEventListener("abort", end, { signal: ended.signal });
    const onWords = (words: Words): void => this.holdings.takeWords(words);
    const outlineOf = (path: string): Uint8Array => this.holdings.archive.outline(path);
    const gathering = gatherWords({ jobs, outlineOf, settings: this.settings, idle, onWords, signal: ended.signal });
    const binding = this.binding.run(changes, pace, { idle, coreFreed: gathering });
    // Binding must have ended too, and its threads with it, before anyone starts over.
    await Promise.all([gathering, binding]).finally(() => (end(), Promise.allSettled([binding])));
    pace.signal.throwIfAborted();
  }

  /** Keeps the graph whole for the user. Under the tests, which set GRAPHRAG_STRICT, the need for it is an error. */
  private async repair(changes: Changes, pace: Pace): Promise<void> {
    const { graph, linker } = this.holdings;
    const overlooked = new Set<string>();
    for (const { ref } of changes.removedSymbols) graph.filesReferringTo(ref, overlooked);
    if (!overlooked.size) return;
    if (process.env.GRAPHRAG_STRICT) throw new Error(`The linker overlooked ${[...overlooked].sort().join(", ")}.`);
    for (const path of overlooked) {
      linker.invalidate(path);
      this.repaired.add(path);
    }
    await this.binding.run(changes, pace);
    this.linking.run(changes, false);
  }

  /** Undefined if the file has changed since it was extracted. */
  private indexedText(path: string): string | undefined {
    const read = readSourceFile(this.settings, this.inventory().files.get(path)!.diskPath);
    return read.kind === "text" && read.fingerprint === this.holdings.graph.file(path)!.fingerprint ? read.text : undefined;
  }
}
