// Reads files of the workspace, and nothing outside it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Settings } from "../../config/settings.js";
import { messageOf } from "../../errors.js";
import { decodeText } from "./decode.js";
import { diskPathOf, isInside } from "./paths.js";
import { reasonToSkipSize, reasonToSkipText } from "./unreadable.js";

export type ReadResult =
  | {
      readonly kind: "text";
      readonly text: string;
      readonly fingerprint: string;
      /** Taken before the content, so a write that races with the read shows as a later change. */
      readonly size: number;
      readonly mtimeMs: number;
    }
  | { readonly kind: "skipped"; readonly reason: string }
  | { readonly kind: "missing" };

type Content = { kind: "bytes"; bytes: Buffer; size: number; mtimeMs: number } | Exclude<ReadResult, { kind: "text" }>;

const MAX_TEXT_BYTES = 400 * 2 ** 20;

/** Reads a file for the index. Binary, minified and oversized files come back as skipped. It never throws. */
export function readSourceFile(settings: Pick<Settings, "root" | "maxFileBytes">, file: string): ReadResult {
  const content = readContent(settings.root, file, settings.maxFileBytes);
  if (content.kind !== "bytes") return content;
  const text = decodeText(content.bytes);
  const reason = reasonToSkipText(file, text);
  if (reason) return { kind: "skipped", reason };
  return { kind: "text", text, fingerprint: fingerprintOf(text), size: content.size, mtimeMs: content.mtimeMs };
}

/** The text of any file in the workspace, indexed or not, such as a manifest. Null when it cannot be had. */
export function readWorkspaceText(root: string, file: string): string | null {
  const content = readContent(root, file, MAX_TEXT_BYTES);
  return content.kind === "bytes" ? decodeText(content.bytes) : null;
}

/** 16 hex digits. Two saves of one text agree whatever their encoding and line endings. */
export function fingerprintOf(text: string): string {
  return createHash("sha1").update(text).digest("hex").slice(0, 16);
}

function readContent(root: string, file: string, maxBytes: number): Content {
  const outside = { kind: "skipped", reason: "lies outside the workspace" } as const;
  const relative = diskPathOf(root, file);
  if (relative === null) return outside;
  let descriptor: number | undefined;
  try {
    const real = realPathOf(root, relative);
    if (!isInside(root, real)) return outside;
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    descriptor = fs.openSync(real, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW);
    const stats = fs.fstatSync(descriptor);
    const reason = stats.isFile() ? reasonToSkipSize(stats.size, maxBytes) : "not a regular file";
    if (reason) return { kind: "skipped", reason };
    return { kind: "bytes", bytes: fs.readFileSync(descriptor), size: stats.size, mtimeMs: stats.mtimeMs };
  } catch (error) {
    return isMissing(error) ? { kind: "missing" } : { kind: "skipped", reason: reasonOfFailure(error) };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function realPathOf(root: string, relative: string): string {
  try {
    return fs.realpathSync.native(path.join(root, relative));
  } catch (error) {
    if (!isMissing(error)) throw error;
    return fs.realpathSync.native(path.join(root, spellingOnDisk(root, relative)));
  }
}

/** Finds the disk path for a workspace path, on file systems that tell NFC from NFD. */
export function spellingOnDisk(root: string, file: string): string {
  if (file.normalize("NFC") === file.normalize("NFD") || fs.existsSync(path.join(root, file))) return file;
  const spelled: string[] = [];
  for (const name of file.split("/")) {
    const match = namesIn(path.join(root, ...spelled)).find((other) => other.normalize("NFC") === name.normalize("NFC"));
    spelled.push(match ?? name);
  }
  return spelled.join("/");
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
