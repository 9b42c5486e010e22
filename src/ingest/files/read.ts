// Reads files of the workspace, and nothing outside it.
import fs from "node:fs";
import { fingerprintOf } from "../../base/fingerprint.js";
import type { Settings } from "../../config/settings.js";
import { messageOf } from "../../base/errors.js";
import { decodeBytes, type Decoded, decodeText } from "../../base/decode.js";
import { absolutePathOf, diskPathOf, folderOf, foldersOf, isInside, type Root } from "../../base/paths.js";
import { isNotebook, moduleOfNotebook } from "./notebook.js";
import { withoutSecrets } from "./secrets.js";
import { reasonToSkipSize, reasonToSkipText } from "./unreadable.js";

export type ReadResult =
  | (Decoded & { readonly kind: "text"; readonly fingerprint: string })
  | { readonly kind: "skipped"; readonly reason: string }
  | { readonly kind: "missing" };

export interface ReadSettings extends Pick<Settings, "root" | "maxFileBytes"> {
  /** For a job that reads many files just after a walk: the folders that it has seen to be reached through no link. */
  readonly plainFolders?: Set<string>;
}

type Content = (Decoded & { readonly kind: "text" }) | Exclude<ReadResult, { kind: "text" }>;

const MAX_TEXT_BYTES = 400 * 2 ** 20;
const OUTSIDE = { kind: "skipped", reason: "lies outside the workspace" } as const;
/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
const OPEN_FLAGS = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW;
/** Most files fit, and are decoded before the next is read. */
const sharedBuffer = Buffer.allocUnsafeSlow(256 << 10);

/** Reads a file for the index. Binary, minified and oversized files come back as skipped. It never throws. */
export function readSourceFile(settings: ReadSettings, file: string): ReadResult {
  const content = readContent(settings, file);
  if (content.kind !== "text") return content;
  const { kind, text, encoding } = content;
  const reason = reasonToSkipText(file, text);
  return reason ? { kind: "skipped", reason } : { kind, text, encoding, fingerprint: fingerprintOf(text) };
}

/** The text of any file in the workspace, indexed or not, such as a manifest. Null when it cannot be had. */
export function readWorkspaceText(root: Root, file: string, plainFolders?: Set<string>): string | null {
  const content = readContent({ root, maxFileBytes: MAX_TEXT_BYTES, plainFolders }, file);
  return content.kind === "text" ? content.text : null;
}

/** The text that is indexed and shown for a file with these bytes, whether they come from the disk or from git. */
export function textOfBytes(file: string, bytes: Buffer): string {
  return shownText(file, decodeText(bytes));
}

/** The same for a file that has been decoded. */
export function shownText(file: string, text: string): string {
  return withoutSecrets(file, isNotebook(file) ? moduleOfNotebook(text) : text);
}

function readContent({ root, maxFileBytes, plainFolders }: ReadSettings, file: string): Content {
  const relative = diskPathOf(root, file);
  if (relative === null) return OUTSIDE;
  let descriptor: number | undefined;
  try {
    descriptor = openInside(root, relative, plainFolders);
    if (descriptor === undefined) return OUTSIDE;
    const stats = fs.fstatSync(descriptor);
    const reason = stats.isFile() ? reasonToSkipSize(stats.size, maxFileBytes) : "not a regular file";
    if (reason) return { kind: "skipped", reason };
    const { text, encoding } = decodeBytes(readBytes(descriptor, stats.size));
    return { kind: "text", text: shownText(relative, text), encoding };
  } catch (error) {
    return isMissing(error) ? { kind: "missing" } : { kind: "skipped", reason: reasonOfFailure(error) };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Undefined for a file that a link puts outside the root. */
export function openInside(root: Root, relative: string, plainFolders: Set<string> | undefined): number | undefined {
  const written = typeof root === "string" ? `${root}/${relative}` : absolutePathOf(root, relative);
  if (plainFolders?.has(folderOf(relative))) {
    try {
      return fs.openSync(written, OPEN_FLAGS);
    } catch {
      // It may be a link itself, or be spelled otherwise.
    }
  }
  const real = realPathOf(root, relative);
  // Never so on Windows, which has other slashes and no O_NOFOLLOW.
  if (real === written) plainFolders?.add(folderOf(relative));
  return foldersOf(root).some((folder) => isInside(folder, real)) ? fs.openSync(real, OPEN_FLAGS) : undefined;
}

function readBytes(descriptor: number, size: number): Buffer {
  const buffer = size <= sharedBuffer.length ? sharedBuffer : Buffer.allocUnsafeSlow(size);
  let length = 0;
  for (let count = 1; count > 0 && length < size; length += count)
    count = fs.readSync(descriptor, buffer, length, size - length, null);
  return buffer.subarray(0, length);
}

function realPathOf(root: Root, relative: string): string {
  try {
    return fs.realpathSync.native(absolutePathOf(root, relative));
  } catch (error) {
    if (!isMissing(error)) throw error;
    return fs.realpathSync.native(absolutePathOf(root, spellingOnDisk(root, relative)));
  }
}

/** Finds the disk path for a workspace path, on file systems that tell NFC from NFD. */
export function spellingOnDisk(root: Root, file: string): string {
  if (file.normalize("NFC") === file.normalize("NFD") || fs.existsSync(absolutePathOf(root, file))) return file;
  const spelled: string[] = [];
  for (const name of file.split("/")) {
    const match = namesIn(absolutePathOf(root, spelled.join("/"))).find(
      (other) => other.normalize("NFC") === name.normalize("NFC"),
    );
    spelled.push(match ?? name);
  }
  return spelled.join("/");
}

/** Undefined for what is missing or cannot be reached. */
export function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty for a folder that cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}

export function reasonOfFailure(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return `cannot be read (${code === "EACCES" || code === "EPERM" ? "permission denied" : (code ?? messageOf(error))})`;
}
