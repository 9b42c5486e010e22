// What the index holds of each file, kept alike in the graph, the linker, the search index and the archive.
import type { BoundFile } from "../../graph/bound-file.js";
import type { MemoryGraph, SymbolChanges } from "../../graph/memory-graph.js";
import { OutlineBlock } from "../../graph/outline-block.js";
import type { Allocator } from "../../graph/packing.js";
import type { Store } from "../../store/store.js";
import type { Linker } from "../bind/linker.js";
import type { SourceFile } from "../bind/program.js";
import { languageNamed } from "../languages/registry.js";
import type { Archive, FileRecord, Stored } from "./archive.js";
import { Derived } from "./derived.js";
import { environmentOf, type Extraction, type ExtractionJob, type Outcome, versionKey } from "./extraction.js";
import { mayPass, shortfallOf } from "./failures.js";
import type { Pace } from "./pace.js";
import { Shelf } from "./shelf.js";
import { isSameStamp, stampOf } from "./stamp.js";
import type { Words } from "./word-gatherer.js";

const NO_SUCH_ENVIRONMENT = "?";

/** What an update has done so far. */
export interface Changes extends SymbolChanges {
  readonly files: { readonly added: string[]; readonly changed: string[]; readonly removed: string[] };
  readonly rebound: Set<string>;
}

/** What a restart needs to know before it loads anything. */
export interface Totals {
  readonly version: number;
  readonly fileCount: number;
  readonly symbolLimit: number;
  readonly unrankedFiles: number;
}

export class Holdings {
  readonly graph: MemoryGraph;
  readonly records = new Map<string, FileRecord>();
  readonly shelf: Shelf;
  derived: Derived;
  /** Facts that could not be read. The linker takes any error for one file's failure, and this is the whole index's. */
  damage: unknown = undefined;

  constructor(
    private readonly store: Store,
    readonly archive: Archive,
    readonly linker: Linker,
  ) {
    this.graph = store.graph;
    this.graph.blocks.source = archive;
    this.graph.areRelated = (a, b): boolean => linker.meet(a, b);
    this.graph.projectOf = (path): unknown => linker.projectOf(path);
    this.shelf = new Shelf(store.blobs);
    this.derived = new Derived(store);
  }

  get totals(): Totals {
    const { version, symbolLimit } = this.graph;
    return { version, symbolLimit, fileCount: this.records.size, unrankedFiles: this.derived.unrankedFiles };
  }

  async restore(stored: Stored, totals: Totals, pace: Pace): Promise<void> {
    for (const [path, record] of stored.records()) this.records.set(path, record);
    pace.begin("loading", this.records.size);
    this.graph.beginRestoring(totals.symbolLimit);
    for (const [path, { description }] of this.records) {
      if (description) {
        const file = stored.file(path);
        this.graph.restoreFile(description, file);
        this.linker.restoreFile(path, this.sourceOf(path, description.language, file.published), file.trace);
      }
      if (pace.step()) await pace.pause();
    }
    this.graph.finishRestoring(totals.version);
    this.store.adoptTables();
    this.derived = new Derived(this.store, true, totals.unrankedFiles);
  }

  /** After a move, since two files of one size may well have been written at one time. */
  distrustStamps(): void {
    for (const [path, record] of this.records)
      this.records.set(path, { ...record, stamp: { ...record.stamp, isTrusted: false } });
  }

  takeOutcome(job: ExtractionJob, outcome: Outcome, scanMs: number, changes: Changes): void {
    const { path } = job;
    const earlier = this.records.get(path);
    const record = { stamp: stampOf(job, scanMs), environment: environmentOf(job.environmentKeys) };
    if (outcome.kind === "extracted") return this.record(path, { ...record, description: this.index(outcome, changes) });
    const reason = outcome.kind === "skipped" ? outcome.reason : outcome.kind === "unchanged" ? earlier!.reason : undefined;
    const stamp = mayPass(outcome) ? { ...record.stamp, isTrusted: false } : record.stamp;
    const description = outcome.kind === "unchanged" ? earlier!.description : undefined;
    if (!description) this.unindex(path, changes);
    const isKnown =
      earlier && earlier.description === description && earlier.reason === reason && earlier.environment === record.environment;
    if (!isKnown || !isSameStamp(earlier.stamp, stamp)) this.record(path, { ...record, stamp, description, reason });
  }

  takeWords({ segments, changed }: Words): void {
    for (const segment of segments) this.derived.search.add(segment);
    for (const path of changed) this.distrust(path);
  }

  takeBinding(path: string, bound: BoundFile, allocate: Allocator | undefined): void {
    this.graph.setReferences(this.graph.file(path)!, bound, allocate);
    this.saveReferences(path);
    this.archive.putTrace(path, bound.trace);
    const record = this.records.get(path)!;
    const reason = shortfallOf(bound);
    if (reason !== record.reason) this.record(path, { ...record, reason });
    // Nothing says what a failed binding had looked up, so no edit would bring it back.
    if (bound.failure) this.distrust(path);
  }

  /** Stores the references that the graph has for a file now. */
  saveReferences(path: string): void {
    const file = this.graph.file(path)!;
    this.archive.putReferences(
      path,
      file.references!.bytes,
      file,
      this.linker.publishedBy(path),
      this.linker.traceOf(path).gives,
    );
    this.store.tables.markFile(file.symbols[0]);
    this.store.writeSoon();
  }

  /** The file is extracted again at the next look, even if its text is back to what it was. */
  distrust(path: string): void {
    const record = this.records.get(path)!;
    this.record(path, { ...record, stamp: { ...record.stamp, isTrusted: false }, environment: NO_SUCH_ENVIRONMENT });
  }

  forget(path: string, changes: Changes): void {
    this.unindex(path, changes);
    this.records.delete(path);
    this.archive.deleteRecord(path);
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

  private index({ description, outline, facts, published, terms }: Extraction, changes: Changes): FileRecord["description"] {
    const { path, language } = description;
    const revised = { ...description, revision: this.graph.version + 1 };
    const earlierFacts = this.linker.comparesFactsOf(path) ? this.archive.facts(path) : undefined;
    this.shelve(path);
    changes.files[this.graph.file(path) ? "changed" : "added"].push(path);
    this.graph.setFile(revised, new OutlineBlock(outline), changes);
    this.archive.putOutline(path, outline);
    this.archive.putFacts(path, facts);
    if (terms) this.derived.search.set(path, terms);
    else this.derived.search.remove(path);
    this.linker.setFile(path, this.sourceOf(path, language, published), earlierFacts);
    return revised;
  }

  private shelve(path: string): void {
    const { description, environment } = this.records.get(path) ?? {};
    if (!description || environment === NO_SUCH_ENVIRONMENT) return;
    // This also loads the outline, which the graph is about to read for the last time, while the archive still has it.
    const { count, extractedCount } = this.graph.file(path)!.outline;
    // Linking has added to the other outlines.
    if (count === extractedCount)
      this.shelf.put(versionKey(description, environment!), description, this.linker.publishedBy(path));
  }

  private unindex(path: string, changes: Changes): void {
    const file = this.graph.file(path);
    if (!file) return;
    changes.files.removed.push(path);
    this.shelve(path);
    this.linker.removeFile(path);
    this.derived.search.remove(path);
    this.graph.removeFile(file, changes);
    this.archive.deleteParts(path);
    this.store.tables.markFile(file.symbols[0]);
  }
}
