// The texts of the files that differ between two states of the workspace, read from git and from the disk.
import fs from "node:fs";
import { decodeText } from "../../base/decode.js";
import { groupBy } from "../../base/group-by.js";
import { absolutePathOf, foldersOf, isInside, type Root } from "../../base/paths.js";
import { changesIn, type Compared } from "../../git/repositories.js";
import type { TrackedChange } from "../../git/submodules.js";
import { FileFinder } from "../../ingest/files/discover.js";
import { readWorkspaceText, shownText, spellingOnDisk, textOfBytes } from "../../ingest/files/read.js";
import { languageNamed, languagesByPath } from "../../ingest/languages/registry.js";
import type { WorkspaceView } from "../view.js";

export interface ChangedText {
  readonly path: string;
  /** Whether the index reads it as code, or would if it were there. */
  readonly isSource: boolean;
  /** False for a file that the index has no use for, or that cannot be had. */
  readonly isRead?: boolean;
  /** Undefined where the file is not there. */
  readonly oldText?: string;
  readonly newText?: string;
  /** Why it cannot be compared. */
  readonly obstacle?: string;
}

const BLOBS_AT_ONCE = 500;

export async function changedTexts(
  view: WorkspaceView,
  compared: readonly Compared[],
  signal: AbortSignal,
): Promise<ChangedText[]> {
  const { root, settings, graph } = view;
  const [{ comparison }] = compared;
  // It is asked only about files that git tracked, to which no ignore file applies.
  const finder = new FileFinder({
    ...settings,
    gitignore: false,
    members: settings.members.map((one) => ({ ...one, gitignore: false })),
  });
  const dataDirs = [settings, ...settings.members].map(({ dataDir }) => dataDir).filter((one) => !foldersOf(root).includes(one));
  const isOurs = (file: string): boolean => dataDirs.some((folder) => isInside(folder, absolutePathOf(root, file)));
  const isIndexable = (file: string): boolean =>
    graph.file(file) !== undefined ||
    (!fs.existsSync(absolutePathOf(root, spellingOnDisk(root, file))) && finder.isWatched(file, false));
  const changed = (await changesIn(compared, signal)).filter((file) => !isOurs(file.path));
  const wanted = new Set(changed.filter((file) => !file.obstacle && isIndexable(file.path)));
  const texts = await textsOf([...wanted], settings.maxFileBytes);
  const unchanged = await merelyTouched(
    root,
    changed.filter((file) => !file.isCertain && !wanted.has(file)),
  );

  return changed.flatMap((change): ChangedText[] => {
    const { path: file, oldBlob, newBlob, obstacle } = change;
    if (!wanted.has(change)) return unchanged.has(change) ? [] : [{ path: file, isSource: false, obstacle }];
    const indexed = graph.file(file);
    const language = indexed ? languageNamed(indexed.language) : languagesByPath(file, settings.extensions)[0];
    // Nothing refers to prose or data in the graph, so to list their sections would claim that nothing depends on them.
    const isSource = language !== undefined && !language.hasNoCode;
    if ([oldBlob, newBlob].some((blob) => blob && !texts.has(blob)))
      return [{ path: file, isSource, obstacle: isSource ? "one side is too large, or not in this clone" : undefined }];
    const textOf = (blob: string | undefined): string | undefined => blob && shownText(file, texts.get(blob)!);
    const oldText = textOf(oldBlob);
    const newText = comparison.head ? textOf(newBlob) : indexed && (readWorkspaceText(root, file) ?? undefined);
    return oldText === newText ? [] : [{ path: file, isSource, isRead: true, oldText, newText }];
  });
}

/** By hash. Sizes are asked first, so that a deleted video is never read. */
async function textsOf(changes: readonly TrackedChange[], maxBytes: number): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const [git, files] of groupBy(changes, (change) => change.git)) {
    const hashes = files.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat());
    if (!hashes.length) continue;
    const rows = (await git.run(["cat-file", "--batch-check"], `${hashes.join("\n")}\n`)).toString().split("\n");
    const small = rows.map((row) => row.split(" ")).flatMap(([hash, , size]) => (Number(size) <= maxBytes ? [hash] : []));
    for (let at = 0; at < small.length; at += BLOBS_AT_ONCE)
      for (const [hash, blob] of await git.blobs(small.slice(at, at + BLOBS_AT_ONCE))) texts.set(hash, decodeText(blob));
  }
  return texts;
}

/** Of the files whose time has changed, those whose content has not. */
async function merelyTouched(root: Root, changes: readonly TrackedChange[]): Promise<Set<TrackedChange>> {
  const same = new Set<TrackedChange>();
  for (const [git, files] of groupBy(changes, (change) => change.git)) {
    const blobs = await git.blobs(files.flatMap(({ oldBlob }) => oldBlob ?? []));
    for (const file of files) if (!differsFromDisk(root, file.path, blobs.get(file.oldBlob ?? ""))) same.add(file);
  }
  return same;
}

function differsFromDisk(root: Root, file: string, blob: Buffer | undefined): boolean {
  try {
    const onDisk = absolutePathOf(root, file);
    if (!blob) return !fs.lstatSync(onDisk).isSymbolicLink();
    return !fs.readFileSync(onDisk).equals(blob) && readWorkspaceText(root, file) !== textOfBytes(file, blob);
  } catch {
    return true;
  }
}
