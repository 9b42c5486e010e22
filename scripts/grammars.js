// The WebAssembly grammars come from development dependencies and ship inside dist/, so users install no compiler.
import fs from "node:fs";
import path from "node:path";

const COLLECTED = [
  "c",
  "cpp",
  "css",
  "dart",
  "go",
  "java",
  "javascript",
  "php",
  "python",
  "ruby",
  "rust",
  "swift",
  "tsx",
  "typescript",
];
const FOLDERS = {
  ...Object.fromEntries(COLLECTED.map((name) => [name, "@repomix/tree-sitter-wasms/out"])),
  bash: "tree-sitter-bash",
  c_sharp: "tree-sitter-c-sharp",
  kotlin: "@tree-sitter-grammars/tree-sitter-kotlin",
  lua: "@tree-sitter-grammars/tree-sitter-lua",
  scala: "tree-sitter-scala",
};

export function copyGrammars(target) {
  fs.mkdirSync(target, { recursive: true });
  for (const [name, folder] of Object.entries(FOLDERS)) {
    const source = path.resolve(import.meta.dirname, "../node_modules", folder, `tree-sitter-${name}.wasm`);
    fs.copyFileSync(source, path.join(target, `${name}.wasm`));
  }
  const packages = new Set(Object.values(FOLDERS).map((folder) => folder.replace(/\/out$/, "")));
  fs.writeFileSync(path.join(target, "LICENSES.txt"), [...packages].map(licenceOf).join("\n\n"));
}

function licenceOf(name) {
  const folder = path.resolve(import.meta.dirname, "../node_modules", name);
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return `${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), "utf8") : ""}`;
}
