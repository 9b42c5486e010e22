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
}
