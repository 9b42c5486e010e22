// Compiles what a restart runs of the two large bundles to bytecode, since bytecode takes time to load too.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Call it once all else is built. */
export function writeBytecode(root) {
  recordServer(root);
  recordEngine(root);
}

/** A server that starts in the root folder opens no workspace, and so writes nothing. */
function recordServer(root) {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "build", version: "1" } };
  const requests = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/list" },
    { id: 3, method: "tools/call", params: { name: "search_code", arguments: { query: "a" } } },
  ];
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`).join("");
  run(root, ["serve"], "main", { cwd: path.parse(root).root, input });
}

function recordEngine(root) {
  const workspace = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-build-"));
  try {
    fs.writeFileSync(path.join(workspace, "cart.py"), "def total_price():\n    pass\n\ndef pay():\n    total_price()\n");
    for (const bundle of ["none", "engine-thread"]) run(root, ["search", "total_price", "--workspace", workspace], bundle);
  } finally {
    fs.rmSync(workspace, { recursive: true, force: true });
  }
}

function run(root, args, recordedBundle, options = {}) {
  const recorder = path.join(import.meta.dirname, "record-bytecode.cjs");
  execFileSync(process.execPath, ["--require", recorder, path.join(root, "dist/cli/main.js"), ...args], {
    ...options,
    env: { ...process.env, GRAPHRAG_WORKSPACE: undefined, RECORDED_BUNDLE: recordedBundle },
  });
}
