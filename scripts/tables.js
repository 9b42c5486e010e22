// Packs the tokenizer's ranks and the English model's lexicon. As the packages load them they take 50 MB, and packed 7.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { licenceOf } from "./grammars.js";

const require = createRequire(import.meta.url);
const PACKAGES = ["gpt-tokenizer", "wink-eng-lite-web-model"];
const INPUTS = ["package-lock.json", "scripts/tables.js", "src/base/hash.ts", "src/graph/packing.ts", "src/text/string-table.ts"];

/** Call it once dist/ holds the single modules. */
export async function packTables(root) {
  const fileOf = (name) => path.join(root, "dist/tables", name);
  const writtenMs = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (INPUTS.every((input) => writtenMs(path.join(root, input)) < writtenMs(fileOf("LICENSES.txt")))) return;
  const { packSections } = await import("../dist/graph/packing.js");
  const { packStringTable } = await import("../dist/text/string-table.js");
  const tableOf = (entries) => {
    const pieces = entries.map((entry) => Buffer.from(entry));
    const starts = new Int32Array(pieces.length + 1);
    pieces.forEach((piece, index) => (starts[index + 1] = starts[index] + piece.length));
    return packStringTable(Buffer.concat(pieces), starts);
  };
  fs.mkdirSync(fileOf(""), { recursive: true });
  fs.writeFileSync(fileOf("o200k_base.bin"), tableOf(require("gpt-tokenizer/bpeRanks/o200k_base").default));

  const { lexicon, xpansions, ...model } = require("wink-eng-lite-web-model").core();
  const { list } = model.features.lexeme;
  Object.assign(model.features.lexeme, { list: undefined, hash: undefined });
  const rest = Buffer.from(JSON.stringify(model, (_, value) => (value instanceof Set ? [...value] : value)));
  fs.writeFileSync(fileOf("english.bin"), packSections([tableOf(list), lexicon, xpansions, rest]));
  fs.writeFileSync(fileOf("LICENSES.txt"), PACKAGES.map((name) => licenceOf(path.join(root, "node_modules", name))).join("\n\n"));
}
