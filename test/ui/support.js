import { spawn } from "node:child_process";
import { once } from "node:events";
import { MAIN } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";

/** Starts `graphrag ui` by default on a free port. `stop` resolves with its exit code. */
export async function startViewer(root, userData = scratch(), port = "0") {
  const env = { ...process.env, GRAPHRAG_TOKEN: "", XDG_DATA_HOME: userData };
  const child = spawn(process.execPath, [MAIN, "ui", "--port", port, "-w", root], { env, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit").then(([code]) => code);
  const [printed] = await Promise.race([once(child.stdout, "data"), exited.then((code) => [`exited with ${code}`])]);
  return { url: new URL(String(printed).trim()), stop: () => (child.kill(), exited) };
}
