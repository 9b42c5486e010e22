// Runs `check` on a repository's own commits, each against its parent. A whole commit is taken to be right, so an alarm on one is
// to be read as a false one. Half a commit is the control: it shows that the same replay can raise an alarm.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { resolveSettings } from "#dist/config/settings.js";
import { languagesByPath } from "#dist/ingest/languages/registry.js";
import { openWorkspace } from "#dist/mcp/open-workspace.js";

/** Most commits of an application only move a dependency's version, so this many are looked at for each one that is wanted. */
const COMMITS_PER_REPLAY = 20;

const isCode = (file) => languagesByPath(file).some((language) => language.siteRules);

/** Yields { commit, whole, half } from the oldest on, each part with its broken sites. A commit to one file of code has no half. */
export async function* replay(repository, { from = "HEAD", commits, half = false }) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-replay-")));
  const git = (...args) => execFileSync("git", ["--literal-pathspecs", "-C", root, ...args], { encoding: "utf8", stdio: "pipe" });
  let workspace;
  const brokenSince = async (diff) => {
    workspace ??= openWorkspace(resolveSettings({ workspace: root, watch: false }));
    return JSON.parse(await workspace.call("check", { diff, tests: false })).broken;
  };
  try {
    git("clone", "--quiet", "--shared", "--no-checkout", path.resolve(repository), ".");
    for (const { commit, parent, files } of commitsThatTakeCodeOut(git, from, commits).reverse()) {
      let halfway;
      if (half && files.length > 1) {
        git("checkout", "--quiet", "--force", "--detach", parent);
        git("restore", "--source", commit, "--staged", "--worktree", "--", files[0].file);
        halfway = await brokenSince("HEAD");
      }
      git("checkout", "--quiet", "--force", "--detach", commit);
      yield { commit, whole: await brokenSince(parent), half: halfway && { file: files[0].file, broken: halfway } };
    }
  } finally {
    await workspace?.close();
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The newest first, each with its files of code, the one that loses the most lines first. */
function commitsThatTakeCodeOut(git, from, wanted) {
  const found = [];
  const listed = git("rev-list", "--first-parent", "--parents", `--max-count=${wanted * COMMITS_PER_REPLAY}`, from, "--");
  for (const [commit, parent] of listed.split("\n").map((line) => line.split(" "))) {
    if (!parent || found.length === wanted) break;
    const files = git("diff", "--numstat", "--no-renames", "-z", parent, commit)
      .split("\0")
      .map((row) => row.split("\t"))
      .flatMap(([, lost, file]) => (file && isCode(file) ? [{ file, lost: Number(lost) || 0 }] : []))
      .sort((a, b) => b.lost - a.lost);
    if (files[0]?.lost) found.push({ commit, parent, files });
  }
  return found;
}
