import { InvalidArgumentError } from "commander";
import fs from "node:fs";
import path from "node:path";

const NOT_COPIED = new Set([".git", "node_modules", ".venv", "venv", ".graphrag", ".codegraph"]);

export function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

/** A writable copy with the files' own times, so that it looks like a checkout that has lain there for a while. */
export function copyWorkspace(source, target) {
  if (!fs.statSync(source, { throwIfNoEntry: false })?.isDirectory()) {
    console.error(`${source} is not a folder.`);
    process.exit(2);
  }
  fs.mkdirSync(target, { recursive: true });
  for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [path.join(source, entry.name), path.join(target, entry.name)];
    // A link could lead an edit out of the copy.
    if (entry.isDirectory() && !NOT_COPIED.has(entry.name)) copyWorkspace(from, to);
    if (!entry.isFile() || NOT_COPIED.has(entry.name)) continue;
    const { atime, mtime, mode } = fs.statSync(from);
    fs.copyFileSync(from, to);
    fs.chmodSync(to, mode | 0o200);
    fs.utimesSync(to, atime, mtime);
  }
  return target;
}

export function bytesIn(folder) {
  if (!fs.existsSync(folder)) return 0;
  const sizes = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)));
  return sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
