// Builds dist/: the transpiled source, the grammars, the extracted standard-library stubs and the packed tables.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { bundleEntryPoints } from "./bundle.js";
import { writeBytecode } from "./bytecode.js";
import { copyGrammars } from "./grammars.js";
import { extractStubs } from "./stubs.js";
import { packTables } from "./tables.js";
import { bundleViewer, PAGE_FOLDER } from "./viewer.js";

const root = path.resolve(import.meta.dirname, "..");
const sources = fs
  .readdirSync(path.join(root, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts") && !file.endsWith(".d.ts") && !file.split(path.sep).includes("stubs"))
  .filter((file) => !file.startsWith(PAGE_FOLDER + path.sep));

// Modules whose source is gone would stay importable. Grammars and stubs are kept, since they take longest to make.
for (const entry of fs.readdirSync(path.join(root, "src")))
  fs.rmSync(path.join(root, "dist", entry), { recursive: true, force: true });
await build({
  entryPoints: sources.map((file) => path.join(root, "src", file)),
  outdir: path.join(root, "dist"),
  outbase: path.join(root, "src"),
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
await bundleEntryPoints(root);
copyGrammars(path.join(root, "dist/grammars"));
await Promise.all([extractStubs(root), bundleViewer(root), packTables(root)]);

// An index holds what this code extracted, so an index of any other code is rebuilt.
const hash = createHash("sha256");
for (const file of fs.readdirSync(path.join(root, "dist"), { recursive: true }).sort()) {
  if (/\.(c?js|json)$/.test(file)) hash.update(fs.readFileSync(path.join(root, "dist", file)));
  else if (file.endsWith(".wasm")) hash.update(String(fs.statSync(path.join(root, "dist", file)).size));
}
fs.writeFileSync(path.join(root, "dist/build-id.txt"), hash.digest("hex").slice(0, 16));
writeBytecode(root);
