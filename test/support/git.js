// Runs git for a test's own set-up, whatever the user's configuration says.
import { execFileSync } from "node:child_process";

const SETTINGS = ["user.name=T", "user.email=t@example.com", "commit.gpgsign=false", "protocol.file.allow=always"];

export function git(folder, ...args) {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", ["-C", folder, ...settings, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
}

/** Makes the folder a repository if it is none, and commits all that is not ignored. */
export function commitAll(folder) {
  git(folder, "init", "-q");
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "Change");
  return folder;
}
