// Hands out manifests and build files, and remembers which were read, misses included, also across restarts.
import { absolutePathOf, foldersOf, type Root } from "../../base/paths.js";
import type { SkippedFile } from "../files/discover.js";
import { fingerprintOf } from "../../base/fingerprint.js";
import { readWorkspaceText, spellingOnDisk, statsOf } from "../files/read.js";
import { LINKS_INPUT } from "../bind/file-tree.js";
import { INSTALLED_INPUT, type InstalledFiles } from "../bind/installed.js";
import type { WorkspaceFiles } from "../bind/language.js";
import { InstalledDisk, isMark, isProbe, stateOf } from "./installed/disk.js";
import { isWithin } from "./inventory.js";
import { type FileStats, isSameStamp, isUnchanged, type Stamp, stampOf } from "./stamp.js";

const ABSENT: FileStats = { size: -1, mtimeMs: 0 };

interface Input extends Stamp {
  /** Null when there was no text to read. */
  readonly fingerprint: string | null;
}

export interface SavedInputs {
  readonly inputs: readonly (readonly [string, Input])[];
  readonly reports: readonly (readonly [string, string])[];
  readonly hasListedPaths: boolean;
}

export class Inputs implements WorkspaceFiles {
  /** Whether `save` would give something new. */
  isUnsaved = false;
  hasListedPaths: boolean;
  private readonly inputs: Map<string, Input>;
  private readonly reports: Map<string, string>;
  private disk: InstalledDisk | undefined = undefined;

  constructor(
    private readonly root: Root,
    private readonly listPaths: () => Iterable<string>,
    saved?: SavedInputs,
    private readonly listLinks: () => ReadonlyMap<string, string | null> = () => new Map(),
  ) {
    this.inputs = new Map(saved?.inputs);
    this.reports = new Map(saved?.reports);
    this.hasListedPaths = saved?.hasListedPaths ?? false;
  }

  /** Sorted, so that nothing can depend on the order in which files came. */
  paths(): string[] {
    this.isUnsaved ||= !this.hasListedPaths;
    this.hasListedPaths = true;
    return [...this.listPaths()].sort();
  }

  links(): ReadonlyMap<string, string | null> {
    this.note(LINKS_INPUT, this.take(LINKS_INPUT).input);
    return this.listLinks();
  }

  read(file: string): string | undefined {
    const { input, text } = this.take(file);
    this.note(file, input);
    return text ?? undefined;
  }

  installed(): InstalledFiles {
    return (this.disk ??= new InstalledDisk(this.root, (probe) => this.read(probe) ?? null));
  }

  /** Whether a package has come, gone or been replaced, which no watcher tells. */
  hasOtherPackages(): boolean {
    for (const [name, { fingerprint }] of this.inputs)
      if (isMark(name) && this.take(name).input.fingerprint !== fingerprint) return true;
    return false;
  }

  /** For what was read in another folder, where times prove nothing and a text may spell out the folder's own path. */
  movedFrom(root: Root): void {
    const spellings = [root, this.root].flatMap(foldersOf).map((folder) => folder.replace(/[\\/]+/g, "/"));
    for (const [file, input] of this.inputs) {
      const text = file === LINKS_INPUT || isProbe(file) ? "" : this.take(file).text?.replace(/[\\/]+/g, "/");
      const namesFolder = spellings.some((folder) => text?.includes(folder));
      this.inputs.set(file, { ...input, isTrusted: false, fingerprint: namesFolder ? "" : input.fingerprint });
    }
    this.isUnsaved = true;
  }

  /** Takes over what was read in another thread. */
  merge({ inputs, reports, hasListedPaths }: SavedInputs): void {
    for (const [file, input] of inputs) this.note(file, input);
    for (const [file, reason] of reports) this.report(file, reason);
    this.isUnsaved ||= hasListedPaths && !this.hasListedPaths;
    this.hasListedPaths ||= hasListedPaths;
  }

  report(file: string, reason: string): void {
    this.isUnsaved ||= this.reports.get(file) !== reason;
    this.reports.set(file, reason);
  }

  reported(): SkippedFile[] {
    return [...this.reports].map(([file, reason]) => ({ file, reason }));
  }

  /** The inputs at or below the scopes whose text has changed. They are forgotten until they are read again. */
  takeChanged(scopes: readonly string[], named: ReadonlySet<string>): string[] {
    const changed: string[] = [];
    let hasOtherPackages = false;
    for (const [file, known] of this.inputs) {
      if (isProbe(file)) {
        if (scopes.includes("") && this.take(file).input.fingerprint !== known.fingerprint) hasOtherPackages = true;
        continue;
      }
      const mayHaveChanged =
        file === LINKS_INPUT ||
        (scopes.some((scope) => isWithin(scope, file)) && (named.has(file) || !isUnchanged(known, this.statsOf(file))));
      if (!mayHaveChanged) continue;
      const { input } = this.take(file);
      if (input.fingerprint !== known.fingerprint) changed.push(file);
      else if (isSameStamp(input, known)) continue;
      this.inputs.set(file, input);
      this.isUnsaved = true;
    }
    for (const file of changed) for (const map of [this.inputs, this.reports]) map.delete(file);
    if (!hasOtherPackages) return changed;
    for (const name of this.inputs.keys()) if (isProbe(name)) this.inputs.delete(name);
    this.disk = undefined;
    this.isUnsaved = true;
    return [...changed, INSTALLED_INPUT];
  }

  clear(): void {
    this.inputs.clear();
    this.reports.clear();
    this.disk = undefined;
    this.hasListedPaths = false;
    this.isUnsaved = true;
  }

  save(): SavedInputs {
    this.isUnsaved = false;
    return { inputs: [...this.inputs], reports: [...this.reports], hasListedPaths: this.hasListedPaths };
  }

  private note(file: string, input: Input): void {
    const known = this.inputs.get(file);
    // Two readers that saw different texts cannot both be right, so the next check must find a change.
    if (known && known.fingerprint !== input.fingerprint) this.inputs.set(file, { ...input, isTrusted: false, fingerprint: "" });
    else if (!known) this.inputs.set(file, input);
    this.isUnsaved ||= this.inputs.get(file) !== known;
  }

  private take(file: string): { input: Input; text: string | null } {
    const readMs = Date.now();
    const stats = file === LINKS_INPUT || isProbe(file) ? ABSENT : this.statsOf(file);
    const text = stats === ABSENT ? this.stateOf(file) : readWorkspaceText(this.root, file);
    return { input: { ...stampOf(stats, readMs), fingerprint: text === null ? null : fingerprintOf(text) }, text };
  }

  /** Of an input that is no file of the workspace. */
  private stateOf(name: string): string | null {
    if (name === LINKS_INPUT) return JSON.stringify([...this.listLinks()].sort());
    return isProbe(name) ? stateOf(this.root, name) : null;
  }

  private statsOf(file: string): FileStats {
    return statsOf(absolutePathOf(this.root, spellingOnDisk(this.root, file))) ?? ABSENT;
  }
}
