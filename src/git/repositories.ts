// What a revision or range changes in several repositories. Each reads it for itself, so `main` is each one's own.
import { RequestError, UsageError } from "../base/errors.js";
import { type Comparison, resolveComparison } from "./changed-files.js";
import { Git } from "./git.js";
import { changesThroughSubmodules, type TrackedChange } from "./submodules.js";

export interface Repository {
  /** Its workspace path. */
  readonly path: string;
  readonly root: string;
}

export interface Compared extends Repository {
  readonly git: Git;
  readonly comparison: Comparison;
}

/** Those that cannot be compared are in `passedOver`, with the cause. Throws RequestError if that is all of them. */
export async function compareAll(
  repositories: readonly Repository[],
  revision: string,
  signal: AbortSignal,
): Promise<{ compared: Compared[]; passedOver: string[] }> {
  const compared: Compared[] = [];
  const failures = new Map<string, RequestError>();
  for (const { path, root } of repositories) {
    try {
      const git = await Git.open(root, signal);
      compared.push({ path, root, git, comparison: await resolveComparison(git, revision) });
    } catch (error) {
      if (!(error instanceof RequestError) || error instanceof UsageError) throw error;
      failures.set(path, error);
    }
  }
  if (!compared.length) throw [...failures.values()][0];
  return { compared, passedOver: [...failures].map(([path, { message }]) => `${path} (${message.split(/\.(?: |$)/)[0]})`) };
}

/** With paths of the workspace. */
export async function changesIn(compared: readonly Compared[], signal: AbortSignal): Promise<TrackedChange[]> {
  const all: TrackedChange[][] = [];
  for (const { path, root, git, comparison } of compared) {
    const changes = await changesThroughSubmodules(git, root, comparison, signal);
    all.push(path ? changes.map((change) => ({ ...change, path: `${path}/${change.path}` })) : changes);
  }
  return all.flat();
}
