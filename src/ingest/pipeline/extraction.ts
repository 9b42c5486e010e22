// Everything that is done to one file on its own: read, parse, extract, and find its words. It runs in any thread.
import fs from "node:fs";
import path from "node:path";
import type { Settings } from "../../config/settings.js";
import { messageOf } from "../../errors.js";
import { packOutline } from "../../graph/outline-block.js";
import type { FileDescription } from "../../graph/symbol-table.js";
import { extractTerms } from "../../retrieve/search/terms.js";
import { extractFile } from "../extract.js";
import { isGenerated, isTestPath } from "../files/conventions.js";
import type { FoundFile } from "../files/discover.js";
import { readSourceFile } from "../files/read.js";
import type { Environment } from "../language.js";
import { languageFor, languagesByPath } from "../languages/registry.js";
import { ParseLimitError } from "../syntax/parse.js";

export type ExtractionSettings = Pick<Settings, "root" | "maxFileBytes" | "extensions">;

export interface ExtractionJob extends FoundFile {
  /** A file that still has this fingerprint is not parsed. */
  readonly knownFingerprint?: string;
  /** For each language that the file may be in and that has environments: the key of this file's. */
  readonly environmentKeys?: Readonly<Record<string, string>>;
}

export interface Extraction {
  readonly kind: "extracted";
  readonly description: Omit<FileDescription, "revision">;
  /** Packed, as the graph holds it. */
  readonly outline: Uint8Array;
  readonly facts: Uint8Array;
  readonly published: Int32Array;
  readonly terms: Uint8Array;
}

export type Outcome =
  | Extraction
  | { readonly kind: "skipped"; readonly reason: string }
  /** `foreign` is a file in no language that graphrag reads. */
  | { readonly kind: "unchanged" | "missing" | "foreign" };

/** Never throws: whatever goes wrong costs this file alone. */
export async function extract(
  job: ExtractionJob,
  settings: ExtractionSettings,
  environments: ReadonlyMap<string, Environment>,
): Promise<Outcome> {
  if (!languagesByPath(job.path, settings.extensions).length && !mayBeScript(settings.root, job.diskPath))
    return { kind: "foreign" };
  const read = readSourceFile(settings, job.diskPath);
  if (read.kind !== "text") return read;
  const { text, fingerprint } = read;
  if (fingerprint === job.knownFingerprint) return { kind: "unchanged" };
  try {
    const language = languageFor(job.path, text, settings.extensions);
    if (!language) return { kind: "foreign" };
    const environment = environments.get(job.environmentKeys?.[language.name] ?? "");
    const { symbols, facts, published, problems } = await extractFile(job.path, text, language, environment);
    const description = {
      path: job.path,
      language: language.name,
      isTest: isTestPath(job.path),
      isGenerated: isGenerated(job.path, text),
      lineCount: countLines(text),
      fingerprint,
      problems,
    };
    return {
      kind: "extracted",
      description,
      outline: packOutline(symbols),
      facts,
      published,
      terms: extractTerms(job.path, text, symbols),
    };
  } catch (error) {
    return { kind: "skipped", reason: reasonOf(error) };
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof ParseLimitError) return error.message;
  if (error instanceof RangeError && error.message.includes("call stack")) return "nested too deeply to read";
  return `graphrag failed on it (${messageOf(error)})`;
}

/** Spares reading whole data files only to find no `#!` line. */
function mayBeScript(root: string, diskPath: string): boolean {
  try {
    const descriptor = fs.openSync(
      path.join(root, diskPath),
      fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW,
    );
    try {
      const head = Buffer.alloc(5);
      fs.readSync(descriptor, head);
      return /^\ufeff?#!/.test(head.toString());
    } finally {
      fs.closeSync(descriptor);
    }
  } catch {
    return false;
  }
}

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < text.length - 1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
