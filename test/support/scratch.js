import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-test-")));
process.on("exit", () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

/** A new temporary folder that holds `files` (path to content), removed at exit. */
export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(root, "w"));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
}
