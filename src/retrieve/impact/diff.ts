// Reads a git diff as changes to symbols and to what names mean. Both sides are parsed and bound afresh, beside the index's
// other files, so it does not matter when the index was built.
import { memberAt } from "../../config/members.js";
import { foldersOf } from "../../base/paths.js";
import { messageOf } from "../../base/errors.js";
import { commitTime } from "../../git/changed-files.js";
import { compareAll, type Compared, type Repository } from "../../git/repositories.js";
import { withLinked } from "../../graph/link-blocks.js";
import { type Alteration, pauser, Revision } from "../../ingest/pipeline/revision.js";
import type { WorkspaceView } from "../view.js";
import { dataChanges } from "./changed-data.js";
import { type LinkedSide, linkedSide, type LostRequest, lostRequests, NO_LINKS, routesMovedFromAfar } from "./changed-links.js";
import { type ChangedText, changedTexts } from "./changed-texts.js";
import { type ChangedUse, changedUses, lostOverrides } from "./changed-uses.js";
import { compareSymbols, isGone, type SymbolChange } from "./compare.js";
import { lostUses } from "./lost-uses.js";
import { isImportLine, symbolVersions, type SymbolVersion } from "./versions.js";

export interface FileChange {
  readonly path: string;
  readonly change: "added" | "removed" | "modified";
  /** What changed outside every symbol. */
  readonly top_level?: "imports" | "code";
}

export interface Diff extends SymbolDiff {
  /** The written names, in any file, whose meaning the diff may have changed. */
  readonly uses: readonly ChangedUse[];
  readonly lostRequests: readonly LostRequest[];
  /** By changed file, the names that it imported from the workspace. */
  readonly formerImports: ReadonlyMap<string, ReadonlySet<string>>;
  /** Changed, and not followed: prose, data, manifests, files that could not be parsed or bound. */
  readonly otherFiles: readonly string[];
  /** The paths of the changed files that are no source, or could not be read as such. */
  readonly otherPaths: readonly string[];
  /** Of several repositories, those that could not be compared, with the cause. */
  readonly passedOver: readonly string[];
  /** False for a range between two commits. */
  readonly endsAtWorkingTree: boolean;
  readonly baseTime: () => Promise<Date | undefined>;
}

interface SymbolDiff {
  readonly symbols: readonly SymbolChange[];
  /** The symbols of the changed files on each side, by id, with the files' own. */
  readonly before: ReadonlyMap<string, SymbolVersion>;
  readonly after: ReadonlyMap<string, SymbolVersion>;
  /** For the symbols of either side that changed. */
  readonly changeOf: ReadonlyMap<SymbolVersion, SymbolChange>;
  readonly files: readonly FileChange[];
  readonly texts: ReadonlyMap<string, ChangedText>;
  /** From a removed file to the added one that has its symbols. */
  readonly movedFiles: ReadonlyMap<string, string>;
  /** The files of which less can be parsed after the diff than before. */
  readonly unreadable: ReadonlySet<string>;
}

interface ParsedChange extends ChangedText {
  readonly old: Alteration;
  readonly now: Alteration;
}

export async function readDiff(view: WorkspaceView, revision: string, signal: AbortSignal): Promise<Diff> {
  const { compared, passedOver } = await compareAll(repositoriesOf(view), revision, signal);
  const indexed = new Revision(view.revisionBase());
  const otherFiles: string[] = [];
  const texts = await changedTexts(view, compared, signal);
  const changes = await parse(indexed, texts, otherFiles, signal);

  // The index is of the working tree, so the end of a range is reached from there, and its start from its end.
  const ends = compared.flatMap((one) => (one.comparison.head ? { ...one, comparison: { base: one.comparison.head } } : []));
  const since = ends.length ? await changedTexts(view, ends, signal) : [];
  const oldSides = (all: readonly ParsedChange[]): Map<string, Alteration> => new Map(all.map(({ path, old }) => [path, old]));
  const sinceParsed = await parse(
    indexed,
    since.map((text) => ({ ...text, newText: undefined })),
    [],
    signal,
  );
  const after = since.length ? await indexed.with(oldSides(sinceParsed), signal) : indexed;
  const before = await after.with(oldSides(changes), signal);
  const textsAtEnd = new Map([
    ...since.map(({ path, oldText }) => [path, oldText] as const),
    ...changes.map(({ path, newText }) => [path, newText] as const),
  ]);
  const linesAtEnd = (path: string): readonly string[] => textsAtEnd.get(path)?.split("\n") ?? view.lines(path);
  const oldTexts = new Map(changes.map(({ path, oldText }) => [path, oldText]));
  const linesIn = (texts: ReadonlyMap<string, string | undefined>, path: string): readonly string[] | undefined =>
    texts.has(path) ? texts.get(path)?.split("\n") : linesAtEnd(path);
  // Joining all of a workspace's wiring twice would take longer than the rest of a small diff.
  const isRewired = before.mayLinkOtherwiseThan(after);
  const oldSide = isRewired ? linkedSide(before, (path) => linesIn(oldTexts, path)) : NO_LINKS;
  const newSide = isRewired ? linkedSide(after, (path) => linesIn(textsAtEnd, path)) : NO_LINKS;
  const data = dataChanges(oldSide, newSide, new Set(oldTexts.keys()));
  const symbolDiff = compareFiles(changes, oldSide, newSide);
  const sites = await compareSites({ before, after, linesAtEnd }, symbolDiff, otherFiles, signal);
  return {
    ...symbolDiff,
    ...sites,
    symbols: [...symbolDiff.symbols, ...routesMovedFromAfar(oldSide, newSide, (path) => oldTexts.has(path)), ...data.symbols],
    lostRequests: lostRequests(oldSide, newSide, (id) => symbolDiff.before.has(id) && !symbolDiff.after.has(id), data.isLost),
    otherFiles,
    passedOver,
    otherPaths: texts.flatMap(({ path }) => (symbolDiff.before.has(path) || symbolDiff.after.has(path) ? [] : path)),
    endsAtWorkingTree: !ends.length,
    baseTime: () => earliestBase(compared, texts),
  };
}

/** A folder that only holds repositories has no diff of its own. */
export function repositoriesOf(view: WorkspaceView): readonly Repository[] {
  const { root, members } = view.settings;
  const isHolder = ({ path }: Repository): boolean => members.some((other) => other.path.startsWith(`${path}/`));
  const found = members.filter((member) => !isHolder(member) && !view.whyLeftOut(member.path));
  return found.length ? found : foldersOf(root).map((folder) => ({ path: "", root: folder }));
}

/** Of the repositories that changed, if any did. */
async function earliestBase(compared: readonly Compared[], texts: readonly ChangedText[]): Promise<Date | undefined> {
  const changed = compared.filter((one) => texts.some(({ path }) => memberAt([one], path)));
  const times = await Promise.all(
    (changed.length ? changed : compared).map(({ git, comparison }) => commitTime(git, comparison.base)),
  );
  return times.includes(undefined) ? undefined : new Date(Math.min(...times.map(Number)));
}

/** Adds what is no source, or cannot be read, to `otherFiles`. */
async function parse(
  revision: Revision,
  texts: readonly ChangedText[],
  otherFiles: string[],
  signal: AbortSignal,
): Promise<ParsedChange[]> {
  const parsed: ParsedChange[] = [];
  const pause = pauser(signal);
  for (const change of texts) {
    const { path, isSource, oldText, newText, obstacle } = change;
    await pause();
    if (obstacle || !isSource) otherFiles.push(obstacle ? `${path} (${obstacle})` : path);
    if (!change.isRead) continue;
    const sideOf = async (text: string | undefined): Promise<Alteration> => ({
      text,
      extracted: isSource && text !== undefined ? await revision.extract(path, text) : undefined,
    });
    try {
      parsed.push({ ...change, old: await sideOf(oldText), now: await sideOf(newText) });
    } catch (error) {
      otherFiles.push(`${path} (${messageOf(error)})`);
    }
  }
  return parsed;
}

function compareFiles(changes: readonly ParsedChange[], oldSide: LinkedSide, newSide: LinkedSide): SymbolDiff {
  const [before, after] = [new Map<string, SymbolVersion>(), new Map<string, SymbolVersion>()];
  const files: FileChange[] = [];
  const unreadable = new Set<string>();
  for (const { path, old, now } of changes.filter(({ isSource }) => isSource)) {
    for (const [side, { text, extracted }, linked] of [
      [before, old, oldSide],
      [after, now, newSide],
    ] as const) {
      if (!extracted) continue;
      const { routes = [], stored = [] } = linked.files.get(path) ?? {};
      // A route's full path is its signature, as that is what its clients rely on.
      const outline = withLinked(extracted.symbols, { routes, stored: stored.filter(({ hasText }) => hasText) }, text!).map(
        (symbol) => (symbol.kind === "route" ? { ...symbol, signature: symbol.name } : symbol),
      );
      for (const symbol of symbolVersions(path, text!, outline)) side.set(symbol.id, symbol);
    }
    const change = !old.extracted ? "added" : !now.extracted ? "removed" : "modified";
    files.push({ path, change, top_level: topLevelChange(before.get(path)?.own ?? [], after.get(path)?.own ?? []) });
    if ((now.extracted?.problems.length ?? 0) > (old.extracted?.problems.length ?? 0)) unreadable.add(path);
  }
  const [olds, news] = [before, after].map((side) => [...side.values()].filter(({ parent }) => parent));
  const symbols = compareSymbols(olds, news);
  const changeOf = new Map(
    symbols.flatMap((change) => [change.before ?? [], change.after ?? []].flat().map((symbol) => [symbol, change] as const)),
  );
  const movedFiles = new Map(
    symbols.flatMap(({ before: old, after: now }) =>
      old && now && !after.has(old.file) && !before.has(now.file) ? [[old.file, now.file] as const] : [],
    ),
  );
  return {
    symbols,
    before,
    after,
    changeOf,
    files,
    texts: new Map(changes.map((change) => [change.path, change])),
    movedFiles,
    unreadable,
  };
}

interface Sides {
  readonly before: Revision;
  readonly after: Revision;
  readonly linesAtEnd: (path: string) => readonly string[];
}

/** Only the files that looked up something that changed are read, as in an update of the index. */
async function compareSites(
  { before, after, linesAtEnd }: Sides,
  diff: SymbolDiff,
  otherFiles: string[],
  signal: AbortSignal,
): Promise<Pick<Diff, "uses" | "formerImports">> {
  const uses: ChangedUse[][] = [];
  const formerImports = new Map<string, Set<string>>();
  const formerPaths = new Map([...diff.movedFiles].map(([old, now]) => [now, old]));
  const isTouched = (id: string): boolean => {
    for (let symbol = diff.before.get(id); symbol; symbol = symbol.parent) if (isGone(diff.changeOf.get(symbol))) return true;
    return false;
  };
  const pause = pauser(signal);
  for (const path of [...new Set([...before.rebound, ...diff.files.map((file) => file.path)])].sort()) {
    await pause();
    try {
      const sites = after.sitesIn(path);
      if (!sites) continue;
      const formerPath = formerPaths.get(path) ?? path;
      const text = diff.texts.get(formerPath);
      const now = { sites, lines: linesAtEnd(path) };
      const old = { sites: before.sitesIn(formerPath) ?? [], lines: text ? (text.oldText ?? "").split("\n") : now.lines };
      uses.push(
        changedUses(path, old, now, isTouched),
        lostUses(path, old, now, isTouched, ({ from, line }) => {
          if (!text) return line;
          const [was, is] = [diff.before.get(from), diff.after.get(from)];
          return was && is && line + is.line - was.line;
        }),
        lostOverrides(path, old, now, ({ from, line }) =>
          !text ? line : diff.changeOf.has(diff.before.get(from)!) ? undefined : diff.after.get(from)?.line,
        ),
      );
      if (text)
        formerImports.set(
          path,
          new Set(old.sites.flatMap(({ kind, name, targets }) => (kind === "import" && targets.length ? [name] : []))),
        );
    } catch (error) {
      otherFiles.push(`${path} (${messageOf(error)})`);
    }
  }
  return { uses: uses.flat(), formerImports };
}

function topLevelChange(old: readonly string[], now: readonly string[]): FileChange["top_level"] {
  if (old.join("\n") === now.join("\n")) return undefined;
  const [oldCode, newCode] = [old, now].map((lines) => lines.filter((line) => !isImportLine(line)).join("\n"));
  return oldCode === newCode ? "imports" : "code";
}
