// Counts the words that the messages of most projects have, whatever the projects are about.
import { splitAtNul } from "#dist/git/git.js";
import { isFiller, stem } from "#dist/text/words.js";

const MESSAGES_PER_PROJECT = 3000;
const LEAST_WORDS = 25;
const COMMON_WORDS = 700;

/** By stem: the share of the project's longer messages that have it. */
export async function wordSharesOf(git, { last }) {
  const bodies = splitAtNul(
    await git.run(["log", "--no-merges", "-z", `--max-count=${MESSAGES_PER_PROJECT}`, "--format=%b", last]),
  );
  const messages = bodies
    .map((body) => body.replace(/^[\w-]+: .*$|https?:\S+/gm, "").match(/(?<![\w.`])[A-Za-z][a-z]+(?![\w(])/g) ?? [])
    .filter((words) => words.length >= LEAST_WORDS);
  const shares = new Map();
  for (const words of messages) {
    const stems = new Set(words.map((word) => word.toLowerCase()).flatMap((word) => (isFiller(word) ? [] : [stem(word)])));
    for (const one of stems) shares.set(one, (shares.get(one) ?? 0) + 1 / messages.length);
  }
  return shares;
}

/** The commonest first. A word counts by a project that uses it less than most do, so that no field's terms get in. */
export function commonStems(sharesByProject) {
  const usualShare = (word) =>
    sharesByProject.map((shares) => shares.get(word) ?? 0).sort((a, b) => a - b)[Math.floor(sharesByProject.length / 3)];
  return [...new Set(sharesByProject.flatMap((shares) => [...shares.keys()]))]
    .map((word) => [word, usualShare(word)])
    .filter(([, share]) => share > 0)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, COMMON_WORDS)
    .map(([word]) => word);
}
