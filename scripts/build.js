// Builds dist/: the transpiled source, the grammars and the extracted standard-library stubs.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { copyGrammars } from "./grammars.js";

const root = path.resolve(import.meta.dirname, "..");
const sources = fs
  .readdirSync(path.join(root, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts") && !file.endsWith(".d.ts") && !file.split(path.sep).includes("stubs"));

await build({
  entryPoints: sources.map((file) => path.join(root, "src", file)),
  outdir: path.join(root, "dist"),
  outbase: path.join(root, "src"),
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
copyGrammars(path.join(root, "dist/grammars"));
