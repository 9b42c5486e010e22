// Each project's tree at its `base` commit, with a stored index, so that a second run indexes nothing.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { resolveSettings } from "#dist/config/settings.js";
import { Git } from "#dist/git/git.js";
import { Snapshot } from "#dist/harness/snapshot.js";
import { indexFolder } from "#dist/store/location.js";
import { Store } from "#dist/store/store.js";

/** `clones` is a path with `{owner}` and `{name}` in it. The work tree borrows the clone's objects, and writes nothing there. */
export async function openProject({ name, base, exclude = [] }, clones, work) {
  const [owner, own] = name.split("/");
  const root = path.join(work, "trees", own);
  if (!fs.existsSync(root)) {
    const clone = clones.replace("{owner}", owner).replace("{name}", own);
    execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", clone, root]);
    execFileSync("git", ["-C", root, "checkout", "--quiet", "--detach", base]);
  }
  const git = await Git.open(root, new AbortController().signal);
  return { git, snapshot: await openSnapshot(root, path.join(work, "indexes", own), exclude) };
}

export async function openSnapshot(root, dataDir, exclude = []) {
  const settings = { ...resolveSettings({ workspace: root, dataDir, dependencies: false }), exclude };
  return new Snapshot(settings, await Store.open(indexFolder(dataDir, settings.flagsHash)));
}
