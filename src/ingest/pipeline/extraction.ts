// Everything that is done to one file on its own: read, parse and extract. It runs in any thread.
import { posix } from "node:path";
import type { Settings } from "../../config/settings.js";
import { messageOf } from "../../base/errors.js";
import { packOutline } from "../../graph/outline-block.js";
import type { FileDescription } from "../../graph/file-entry.js";
import { extractFile } from "./extract-file.js";
import type { SymbolOutline } from "../../graph/extracted-file.js";
import { isGenerated, isTestPath } from "../files/conventions.js";
import type { FoundFile } from "../files/discover.js";
import { type ReadSettings, readSourceFile } from "../files/read.js";
import type { Environment } from "../bind/language.js";
import { languageFor, languagesByPath } from "../languages/registry.js";
import { plainText } from "../languages/text/index.js";
import { ParseLimitError, ParserFailure, ParserTimeout } from "../syntax/limits.js";

export type ExtractionSettings = ReadSettings & Pick<Settings, "extensions">;

export interface ExtractionJob extends FoundFile {
  /** A file that still has this fingerprint is not parsed. */
  readonly knownFingerprint?: string;
  readonly knownEncoding?: string;
  /** Nor is one whose `versionKey` is among these. */
  readonly shelved?: readonly string[];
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
  /** Missing when the words are left to `gatherWords`. */
  readonly terms?: Uint8Array;
}

export interface Skip {
  readonly kind: "skipped";
  readonly reason: string;
  /** The cause may lie outside the file's text, so the file is tried again at the next look. */
  readonly mayPass?: boolean;
  /** It met a limit on processor time. */
  readonly isTimeout?: boolean;
}

export type Outcome =
  | Extraction
  | Skip
  /** It is back to a version that was extracted before. */
  | { readonly kind: "shelved"; readonly key: string }
  /** `data` is a binary file that nobody would look for in the index, so it is not reported. */
  | { readonly kind: "unchanged" | "missing" | "data" };

export interface ExtractionOptions {
  readonly findTerms?: (path: string, text: string, symbols: readonly SymbolOutline[]) => Uint8Array;
}

/** As a file's record has it. */
export const environmentOf = (keys: ExtractionJob["environmentKeys"]): string => Object.values(keys ?? {}).join();

/** All that an extraction depends on, beside its path and the settings. */
export function versionKey(
  { fingerprint, encoding }: Pick<FileDescription, "fingerprint" | "encoding">,
  environment: string,
): string {
  return `${fingerprint} ${encoding ?? ""} ${environment}`;
}

/** Never throws: whatever goes wrong costs this file alone. */
export async function extract(
  job: ExtractionJob,
  settings: ExtractionSettings,
  environments: ReadonlyMap<string, Environment>,
  { findTerms }: ExtractionOptions = {},
): Promise<Outcome> {
  const read = readSourceFile(settings, job.diskPath);
  if (read.kind === "skipped" && read.reason === "binary" && isUnlisted(job.path, settings)) return { kind: "data" };
  if (read.kind !== "text") return read;
  const { text, fingerprint, encoding } = read;
  if (fingerprint === job.knownFingerprint && encoding === job.knownEncoding) return { kind: "unchanged" };
  const key = job.shelved && versionKey(read, environmentOf(job.environmentKeys));
  if (key && job.shelved!.includes(key)) return { kind: "shelved", key };
  try {
    const language = languageFor(job.path, text, settings.extensions);
    const environment = environments.get(job.environmentKeys?.[language.name] ?? "");
    const { symbols, facts, published, problems, looseNames } = await extractFile(job.path, text, language, environment);
    const description = {
      path: job.path,
      language: language.name,
      hasNoCode: language.hasNoCode === true,
      isTest: isTestPath(job.path),
      isGenerated: isGenerated(job.path, text),
      lineCount: countLines(text),
      fingerprint,
      ...(encoding && { encoding }),
      problems,
    };
    return {
      kind: "extracted",
      description,
      outline: packOutline(symbols, looseNames),
      facts,
      published,
      terms: findTerms?.(job.path, text, symbols),
    };
  } catch (error) {
    return { kind: "skipped", ...failureOf(error) };
  }
}

function failureOf(error: unknown): Omit<Skip, "kind"> {
  if (error instanceof ParserTimeout) return { reason: error.message, isTimeout: true };
  if (error instanceof ParseLimitError) return { reason: error.message, mayPass: error instanceof ParserFailure };
  if (error instanceof RangeError && error.message.includes("call stack")) return { reason: "nested too deeply to read" };
  return { reason: `graphrag failed on it (${messageOf(error)})`, mayPass: true };
}

/** True when nothing in the name says that the file holds source or text. */
function isUnlisted(path: string, { extensions }: ExtractionSettings): boolean {
  const [language] = languagesByPath(path, extensions);
  return language === plainText && !language.extensions.includes(posix.extname(path).toLowerCase());
}

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < text.length - 1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
