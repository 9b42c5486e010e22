// Drives the built program from outside, on a scratch copy of a small workspace.
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratch, writeFiles } from "./scratch.js";

export const MAIN = path.resolve(import.meta.dirname, "../../dist/cli/main.js");

/** A copy of fixtures/checkout, with `files` added. */
export function checkoutCopy(files = {}) {
  const root = scratch();
  fs.cpSync(path.resolve(import.meta.dirname, "../../fixtures/checkout"), root, { recursive: true });
  writeFiles(root, files);
  return root;
}

/** Resolves with the exit code and both outputs, whatever the code is. */
export function graphrag(args, { cwd, env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, GRAPHRAG_WORKSPACE: "", GRAPHRAG_TOKEN: "", ...env } };
    execFile(process.execPath, [MAIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Makes `root` a repository with one commit on `main`, and returns a function that runs git in it. */
export function startRepository(root) {
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((setting) => [
    "-c",
    setting,
  ]);
  const git = (...args) => execFileSync("git", [...settings, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "start");
  return git;
}

export function replaceIn(root, file, from, to) {
  const text = fs.readFileSync(path.join(root, file), "utf8");
  if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`);
  fs.writeFileSync(path.join(root, file), text.replaceAll(from, to));
}
