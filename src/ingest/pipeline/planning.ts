// Decides which files must be read again.
import type { FoundFile } from "../files/discover.js";
import type { FileRecord } from "./archive.js";
import type { Environments } from "./environments.js";
import { environmentOf, type ExtractionJob } from "./extraction.js";
import type { Scan } from "./inventory.js";
import { isUnchanged } from "./stamp.js";

/** `allFiles` is given when any file's environment may have changed. */
export function jobsFor(
  scan: Scan,
  records: ReadonlyMap<string, FileRecord>,
  environments: Environments,
  allFiles: Iterable<FoundFile> | undefined,
): ExtractionJob[] {
  const jobs: ExtractionJob[] = [];
  for (const file of allFiles ?? scan.files) {
    const record = records.get(file.path);
    const isSame = record !== undefined && !scan.named.has(file.path) && isUnchanged(record.stamp, file);
    if (isSame && !allFiles) continue;
    const environmentKeys = environments.keysFor(file.path);
    const hasSameEnvironment = record?.environment === environmentOf(environmentKeys);
    if (isSame && hasSameEnvironment) continue;
    jobs.push({
      ...file,
      environmentKeys,
      knownFingerprint: hasSameEnvironment ? record.description?.fingerprint : undefined,
      knownEncoding: record?.description?.encoding,
    });
  }
  return jobs;
}
