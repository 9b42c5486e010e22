// Two first indexes that the plain one does not show: of a second worktree, and of a project with its packages installed.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ENTRY_POINT } from "./contenders.js";
import { measureProcess } from "./processes.js";

const STORES = ["node_modules", ".venv", "venv"];

/** Makes the copy a repository, and so runs last. */
export function measureWorktree({ root, home, env }, flags, medianRun) {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, env, stdio: "ignore" });
  const index = (folder) => measureProcess([process.execPath, ENTRY_POINT, "index", "-w", folder, ...flags], { env });
  const other = path.join(home, "worktree");
  git("init");
  git("add", "--all", "--force");
  git("commit", "--message", "All");
  git("worktree", "add", other);
  return index(root).then(() =>
    medianRun(() => {
      fs.rmSync(path.join(other, ".graphrag"), { recursive: true, force: true });
      return index(other);
    }),
  );
}

/** The copy leaves out the installed packages at the folder's root. Here it is given links to them. */
export async function measureWithPackages(source, place, coldIndex, medianRun) {
  const stores = STORES.filter((name) => fs.existsSync(path.join(source, name)) && !fs.existsSync(path.join(place.root, name)));
  if (!stores.length) return undefined;
  for (const name of stores) fs.symlinkSync(path.join(source, name), path.join(place.root, name), "junction");
  const first = await medianRun(() => {
    fs.rmSync(place.env.XDG_CACHE_HOME, { recursive: true, force: true });
    return coldIndex();
  });
  const cached = await medianRun(coldIndex);
  for (const name of stores) fs.unlinkSync(path.join(place.root, name));
  return { firstSeconds: first.seconds, cachedSeconds: cached.seconds };
}
