// The WebAssembly grammars ship inside dist/, so users install no compiler. Those that we mend come from grammars/built, and
// the others from a development dependency.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { FOLDER, hashOf, inputsOf, RECIPES } from "../grammars/recipes.js";

const COLLECTION = path.resolve(import.meta.dirname, "../node_modules/@repomix/tree-sitter-wasms");
const UNMENDED = ["css", "dart"];

export function copyGrammars(target) {
  fs.mkdirSync(target, { recursive: true });
  const hashes = {};
  const write = (name, code) => {
    fs.writeFileSync(path.join(target, `${name}.wasm`), code);
    return (hashes[name] = hashOf(code));
  };
  for (const name of UNMENDED) write(name, fs.readFileSync(path.join(COLLECTION, "out", `tree-sitter-${name}.wasm`)));
  const licences = [licenceOf(COLLECTION)];
  const built = (file) => fs.readFileSync(path.join(FOLDER, "built", file));
  for (const name of Object.keys(RECIPES)) {
    const { from, inputs, outputs } = JSON.parse(built(`${name}.json`));
    const unpacks = ([grammar, hash]) => write(grammar, zlib.brotliDecompressSync(built(`${grammar}.wasm.br`))) === hash;
    if (inputs !== inputsOf(name) || !Object.entries(outputs).every(unpacks))
      throw new Error(`grammars/built is not what ${name}.patch gives. Run: node grammars/main.js make ${name}`);
    licences.push(`${from}, with changes\n\n${built(`${name}.LICENSE`)}`);
  }
  fs.writeFileSync(path.join(target, "LICENSES.txt"), licences.join("\n\n"));
  // The build's id covers this file, and so every grammar.
  fs.writeFileSync(path.join(target, "hashes.json"), JSON.stringify(hashes));
}

export function licenceOf(folder) {
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { name, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return `${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), "utf8") : ""}`;
}
