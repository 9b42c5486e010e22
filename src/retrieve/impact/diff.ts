// Reads a git diff as changes to symbols. Both sides are parsed afresh, so it does not matter when the index was built.
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../base/errors.js";
import { changedFiles, commitTime, resolveComparison, type ChangedFile } from "../../git/changed-files.js";
import { Git } from "../../git/git.js";
import { extractFile } from "../../ingest/pipeline/extract-file.js";
import { decodeText } from "../../base/decode.js";
import { FileFinder } from "../../ingest/files/discover.js";
import { isInside } from "../../base/paths.js";
import { readWorkspaceText } from "../../ingest/files/read.js";
import { languageFor, languageNamed, languagesByPath } from "../../ingest/languages/registry.js";
import type { WorkspaceView } from "../view.js";
import { compareSymbols, type SymbolChange } from "./compare.js";
import { symbolVersions, type SymbolVersion } from "./versions.js";

export interface FileChange {
  readonly path: string;
  readonly change: "added" | "removed" | "modified";
  /** What changed outside every symbol. */
  readonly top_level?: "imports" | "code";
}

export interface Diff {
  readonly symbols: readonly SymbolChange[];
  readonly files: readonly FileChange[];
  /** Changed, and not followed: prose, data, manifests, submodules, files that could not be parsed. */
  readonly otherFiles: readonly string[];
  /** False for a range between two commits. */
  readonly endsAtWorkingTree: boolean;
  readonly baseTime: () => Promise<Date | undefined>;
}

/** A line of an import in any mainstream syntax, the names and brackets of one that is spread over lines included. */
const IMPORT_LINE =
  /^\s*(?:(?:import|from|(?:pub\s+)?(?:use|mod)|(?:global\s+)?using|package|#\s*include|require(?:_once|_relative)?)\b|(?:\}|export\b.*)\s*from\b|export\s*\{|.*=\s*require\(|(?:type\s+)?[\w$.]*\s*(?:as\s+\w+|"[^"]*")?[,;]?$|[(){}];?$)/;

export async function readDiff(view: WorkspaceView, revision: string, signal: AbortSignal): Promise<Diff> {
  const { root, settings, graph } = view;
  const git = await Git.open(root, signal);
  const comparison = await resolveComparison(git, revision);
  const finder = new FileFinder(settings);
  const isOurs = (file: ChangedFile): boolean =>
    isInside(settings.dataDir, path.join(root, file.path)) && settings.dataDir !== root;
  const isSource = ({ path: file }: ChangedFile): boolean => {
    const indexed = graph.file(file);
    const language = indexed ? languageNamed(indexed.language) : languagesByPath(file, settings.extensions)[0];
    // Nothing refers to prose or data in the graph, so to list their sections would claim that nothing depends on them.
    if (!language || language.hasNoCode) return false;
    return indexed !== undefined || (!fs.existsSync(path.join(root, file)) && finder.isWatched(file, false));
  };
  const changed = (await changedFiles(git, comparison)).filter((file) => !isOurs(file));
  const blobs = await git.blobs(
    changed.flatMap((file) => (isSource(file) || !file.isCertain ? [file.oldBlob ?? [], file.newBlob ?? []].flat() : [])),
  );
  const textOf = (blob: string | undefined): string | undefined =>
    blob && blobs.has(blob) ? decodeText(blobs.get(blob)!) : undefined;

  const [before, after]: SymbolVersion[][][] = [[], []];
  const files: FileChange[] = [];
  const otherFiles: string[] = [];
  for (const file of changed) {
    signal.throwIfAborted();
    if (!isSource(file)) {
      if (file.isCertain || differsFromDisk(root, file.path, blobs.get(file.oldBlob ?? ""))) otherFiles.push(file.path);
      continue;
    }
    const oldText = textOf(file.oldBlob);
    const newText = comparison.head
      ? textOf(file.newBlob)
      : graph.file(file.path) && (readWorkspaceText(root, file.path) ?? undefined);
    if (oldText === newText) continue;
    try {
      if (file.oldBlob && oldText === undefined) throw new Error("its old text is not in this clone");
      const [old, now] = [await versionsOf(view, file.path, oldText), await versionsOf(view, file.path, newText)];
      before.push(old.slice(1));
      after.push(now.slice(1));
      const change = oldText === undefined ? "added" : newText === undefined ? "removed" : "modified";
      files.push({ path: file.path, change, top_level: topLevelChange(old[0]?.own ?? [], now[0]?.own ?? []) });
    } catch (error) {
      otherFiles.push(`${file.path} (${messageOf(error)})`);
    }
  }
  const symbols = compareSymbols(before.flat(), after.flat());
  return { symbols, files, otherFiles, endsAtWorkingTree: !comparison.head, baseTime: () => commitTime(git, comparison.base) };
}

function differsFromDisk(root: string, file: string, blob: Buffer | undefined): boolean {
  try {
    const onDisk = path.join(root, file);
    if (!blob) return !fs.lstatSync(onDisk).isSymbolicLink();
    return !fs.readFileSync(onDisk).equals(blob) && readWorkspaceText(root, file) !== decodeText(blob);
  } catch {
    return true;
  }
}

async function versionsOf({ settings }: WorkspaceView, file: string, text: string | undefined): Promise<SymbolVersion[]> {
  if (text === undefined) return [];
  const language = languageFor(file, text, settings.extensions);
  if (!language || text.length > settings.maxFileBytes) throw new Error("one side is not readable source");
  return symbolVersions(file, text, (await extractFile(file, text, language)).symbols);
}

function topLevelChange(old: readonly string[], now: readonly string[]): FileChange["top_level"] {
  if (old.join("\n") === now.join("\n")) return undefined;
  const [oldCode, newCode] = [old, now].map((lines) => lines.filter((line) => !IMPORT_LINE.test(line.slice(0, 300))).join("\n"));
  return oldCode === newCode ? "imports" : "code";
}
