// A workspace on disk with packages installed in it, and where its calls lead.
import { after } from "node:test";
import { scratch } from "./scratch.js";
import { openHere } from "./workspaces.js";

export function openInstalled(files, root = scratch(files)) {
  const client = openHere({ workspace: root, dataDir: scratch() });
  after(() => client.close());
  /** The calls of a method of the workspace that are bound to it, as `file:line`. */
  const callersOf = async (symbol) =>
    (await client.json("find_references", { symbol, limit: 100 })).results.map(({ file, line }) => `${file}:${line}`).sort();
  return { root, client, callersOf };
}

export const lines = (...all) => `${all.join("\n")}\n`;
export const at = (file, ...numbers) => numbers.map((line) => `${file}:${line}`).sort();
