import { spawn } from "node:child_process";
import { once } from "node:events";
import { MAIN } from "../support/command-line.js";

/** Starts `graphrag ui` on a free port. `stop` resolves with its exit code. */
export async function startViewer(root) {
  const child = spawn(process.execPath, [MAIN, "ui", "--port", "0", "-w", root], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit").then(([code]) => code);
  const [printed] = await Promise.race([once(child.stdout, "data"), exited.then((code) => [`exited with ${code}`])]);
  return { url: new URL(String(printed).trim()), stop: () => (child.kill(), exited) };
}
