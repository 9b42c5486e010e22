// Reads the latest commits from git. Only hashes are kept, of words, paths and lines, so what is stored gives no text away.
import { RequestError } from "../../../base/errors.js";
import { hashText } from "../../../base/hash.js";
import { type Edit, editsOf } from "../../../git/edits.js";
import { type Git, splitAtNul } from "../../../git/git.js";
import { scanTerms } from "../../../text/scanner.js";
import type { Term } from "../../../text/words.js";

/** A file that a commit changed: the hash of its path, then two hashes of lines for each place, the second for want of the first. */
export type ChangedFile = readonly number[];

export interface Change {
  readonly commit: string;
  readonly terms: readonly Term[];
  /** None for a commit that changed too many to say anything of one. */
  readonly files: readonly ChangedFile[];
}

export const MAX_COMMITS = 1500;
const MAX_CHANGED_FILES = 12;
const MAX_MESSAGE_CHARACTERS = 600;
const COMMITS_PER_READ = 100;
const LINES_PER_PLACE = 8;
const MAX_PLACES = 12;
const LEAST_LINE_LENGTH = 10;
/** Their diffs are large, and no fault is looked for in them. */
const UNREAD = ["*.lock", "*-lock.*", "*.min.*", "*.map", "*.svg", "*.snap", "*.po", "*.sum", "*.json", "*.csv"].map(
  (pattern) => `:(exclude)${pattern}`,
);

export const hashOfLine = (line: string): number => hashText(line.trim()) | 0;

/** The newest first. Git is asked only about the commits that `known` lacks, which are added to it. */
export async function readChanges(
  git: Git,
  revision: string,
  known: Map<string, Change>,
  most: number = MAX_COMMITS,
): Promise<Change[]> {
  const commits =
    (await git.run(["rev-list", "--no-merges", `--max-count=${most}`, revision, "--"])).toString().match(/\w+/g) ?? [];
  const unread = commits.filter((commit) => !known.has(commit));
  for (let first = 0; first < unread.length; first += COMMITS_PER_READ)
    for (const change of await readBatch(git, unread.slice(first, first + COMMITS_PER_READ))) known.set(change.commit, change);
  return commits.flatMap((commit) => known.get(commit) ?? []);
}

async function readBatch(git: Git, commits: readonly string[]): Promise<Change[]> {
  const flags = [
    "--stdin",
    "--no-walk=unsorted",
    "--no-renames",
    "--name-only",
    "--relative",
    "--diff-filter=AM",
    "--no-notes",
    "--format=%x00%H%n%B%x00",
  ];
  const parts = splitAtNul(await git.run(["log", ...flags], `${commits.join("\n")}\n`));
  const described = parts.flatMap((part, i) => {
    const [, commit, message] = /^([0-9a-f]{40,})\n(.*)$/s.exec(part) ?? [];
    return commit ? [{ commit, message, paths: parts[i + 1]?.match(/.+/g) ?? [] }] : [];
  });
  const small = described.filter(({ paths }) => paths.length <= MAX_CHANGED_FILES);
  // A partial clone lacks old texts, and still knows which files changed.
  const edits = await editsOf(
    git,
    small.map(({ commit }) => commit),
    [".", ...UNREAD],
  ).catch((error: unknown) => {
    if (error instanceof RequestError) return undefined;
    throw error;
  });
  const changes = small.map(({ commit, message, paths }): Change => {
    const told = message.replace(/^[\w-]+-(?:by|id): .*$/gim, "");
    const { terms, termCount } = scanTerms(told, 0, Math.min(told.length, MAX_MESSAGE_CHARACTERS), 0);
    const files = paths.map((path) => [
      hashText(path.normalize("NFC")) | 0,
      ...(edits?.get(commit)?.get(path) ?? []).flatMap(placesOf).slice(0, MAX_PLACES).flat(),
    ]);
    return { commit, terms: [...new Set(terms.subarray(0, termCount))], files };
  });
  return commits.map((commit) => changes.find((change) => change.commit === commit) ?? { commit, terms: [], files: [] });
}

/** A place is found again by the longest line that was added there, or else by the nearest that stayed. */
function placesOf({ before, added, after }: Edit): [number, number][] {
  const isTelling = (line: string | undefined): boolean => line !== undefined && line.trim().length >= LEAST_LINE_LENGTH;
  const nearest = [before.at(-1), after[0], before.at(-2), after[1]].find(isTelling) ?? "";
  const places: [number, number][] = [];
  for (let first = 0; first < Math.max(1, Math.min(added.length, MAX_PLACES * LINES_PER_PLACE)); first += LINES_PER_PLACE) {
    const longest = added
      .slice(first, first + LINES_PER_PLACE)
      .reduce((most, line) => (line.length > most.length ? line : most), "");
    places.push([hashOfLine(longest), hashOfLine(first === 0 ? nearest : "")]);
  }
  return places;
}
