// Reads installed packages from the disk, and nothing else that lies outside the workspace.
import fs from "node:fs";
import path from "node:path";
import { absolutePathOf, folderAroundAll, folderOf, type Root } from "../../../base/paths.js";
import { INSIDE_ARCHIVE, type InstalledFiles, type Location, placeOf, sourceOf } from "../../bind/installed.js";
import type { Language } from "../../bind/language.js";
import { INSTALLED_PREFIX } from "../../facts/builder.js";
import { namesIn, openInside, readWorkspaceText, textOfBytes, statsOf } from "../../files/read.js";
import { cachedFacts, writeEntries } from "./cache.js";
import { extractNow } from "./extractor.js";
import { Zip } from "./zip.js";

/** What an input stands for. */
const Probe = {
  /** A folder, or its mark. */
  mark: "\0mark ",
  /** Which of the folders above the workspace hold a name. */
  above: "\0above ",
  file: "\0file ",
  variable: "\0variable ",
  /** Where the workspace lies. */
  root: "\0root ",
} as const;

/** An installer writes a package's mark and its files in any order, so a mark this young is looked at once more. */
const SETTLING_MS = 5000;
const IN_ARCHIVE = new RegExp(`^(.*?\\.(?:jar|zip))${INSIDE_ARCHIVE}(?:/(.*))?$`);
const NO_ENTRIES: ReadonlyMap<string, boolean> = new Map();

export const isProbe = (input: string): boolean => Object.values(Probe).some((prefix) => input.startsWith(prefix));

/** Whether it changes when a package comes or goes. */
export const isMark = (input: string): boolean => input.startsWith(Probe.mark) || input.startsWith(Probe.above);

/** A text that changes when what the input stands for does. Null if there is no such thing. */
export function stateOf(root: Root, input: string): string | null {
  const subject = input.slice(input.indexOf(" ") + 1);
  if (input.startsWith(Probe.variable)) return process.env[subject] ?? null;
  if (input === Probe.root) return folderAroundAll(root);
  if (input.startsWith(Probe.above)) {
    if (typeof root !== "string") return null;
    const places = root
      .split(/[\\/]/)
      .slice(2)
      .map((_, index) => "../".repeat(index + 1) + subject);
    return places.filter((place) => statsOf(absolutePathOf(root, place))).join("\0") || null;
  }
  const stats = statsOf(absolutePathOf(root, subject));
  if (!stats) return null;
  const isSettling = input.startsWith(Probe.mark) && Math.abs(Date.now() - stats.ctimeMs) < SETTLING_MS;
  return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}${isSettling ? " settling" : ""}`;
}

/** Holds on to all that it has read, and is replaced when any of that changes. */
export class InstalledDisk implements InstalledFiles {
  private readonly located = new Set<string>();
  private readonly plainFolders = new Map<string, Set<string>>();
  private readonly zips = new Map<string, Zip>();
  private readonly memos = new Map<string, unknown>();

  /** `take` records an input, and gives its state. */
  constructor(
    private readonly root: Root,
    private readonly take: (input: string) => string | null,
  ) {}

  locate({ place, mark, within }: Location): string | undefined {
    return this.memo(`\0location ${place}\0${mark}\0${within}`, () => {
      if (this.take(Probe.mark + (mark ? `${place}/${mark}` : place)) === null) return undefined;
      const real = realPathOf(absolutePathOf(this.root, place));
      if (!real?.split("/").includes(within)) return undefined;
      this.located.add(INSTALLED_PREFIX + real);
      return INSTALLED_PREFIX + real;
    });
  }

  namesIn(place: string): readonly string[] {
    return this.memo(`\0names ${place}`, () =>
      this.take(Probe.mark + place) === null ? [] : namesIn(absolutePathOf(this.root, place)).sort(),
    );
  }

  above(name: string): readonly string[] {
    return this.memo(Probe.above + name, () => this.take(Probe.above + name)?.split("\0") ?? []);
  }

  workspaceFolder(): string {
    return this.memo(Probe.root, () => this.take(Probe.root)!);
  }

  variable(name: string): string | undefined {
    return this.memo(`\0variable ${name}`, () => this.take(Probe.variable + name) || undefined);
  }

  watch(file: string): void {
    this.memo(`\0watch ${file}`, () => this.take(Probe.mark + file));
  }

  entries(folder: string): ReadonlyMap<string, boolean> {
    const [, archive, inner = ""] = IN_ARCHIVE.exec(folder) ?? [];
    if (archive) return this.zipAt(archive)?.folders.get(inner) ?? NO_ENTRIES;
    const home = this.homeOf(folder);
    if (home === undefined) return NO_ENTRIES;
    return this.memo(`\0entries ${folder}`, () => {
      // From the package's folder down, so that no link is followed.
      if (folder !== home && !this.entries(folderOf(folder)).get(path.posix.basename(folder))) return NO_ENTRIES;
      try {
        const entries = fs.readdirSync(placeOf(folder), { withFileTypes: true });
        return new Map(entries.map((entry) => [entry.name, entry.isDirectory()] as const).sort(([a], [b]) => (a < b ? -1 : 1)));
      } catch {
        return NO_ENTRIES;
      }
    });
  }

  read(file: string): string | undefined {
    const bytes = this.bytes(file);
    if (bytes) return textOfBytes(file, bytes);
    const home = this.homeOf(file);
    if (home === undefined) return undefined;
    if (!this.plainFolders.has(home)) this.plainFolders.set(home, new Set());
    return readWorkspaceText(placeOf(home), file.slice(home.length + 1), this.plainFolders.get(home)) ?? undefined;
  }

  bytes(file: string): Buffer | undefined {
    const [, archive, inner] = IN_ARCHIVE.exec(file) ?? [];
    return archive ? this.zipAt(archive)?.read(inner) : undefined;
  }

  facts(file: string, language: Language): Uint8Array | undefined {
    if (this.homeOf(file) === undefined) return undefined;
    return this.memo(`\0facts ${file}`, () => {
      const state = this.take(Probe.file + placeOf(IN_ARCHIVE.exec(file)?.[1] ?? file));
      if (state === null) return undefined;
      return cachedFacts(file, state, () => {
        const source = sourceOf(this, file, language);
        return source && extractNow({ ...source, path: file, language: language.name }, writeEntries);
      });
    });
  }

  memo<T>(key: string, compute: () => T): T {
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as T;
  }

  private zipAt(file: string): Zip | undefined {
    const known = this.zips.get(file);
    const home = known ? undefined : this.homeOf(file);
    if (home === undefined) return known;
    this.take(Probe.file + placeOf(file));
    return this.zips
      .set(file, new Zip(() => openInside(path.resolve(placeOf(home)), file.slice(home.length + 1), undefined)))
      .get(file);
  }

  /** The innermost located folder that is the path or holds it. */
  private homeOf(file: string): string | undefined {
    let folder = file;
    while (folder && !this.located.has(folder)) folder = folderOf(folder);
    return folder || undefined;
  }
}

function realPathOf(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file).replaceAll(path.sep, "/");
  } catch {
    return undefined;
  }
}
