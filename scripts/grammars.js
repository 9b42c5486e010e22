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
    const bytes = fs.readFileSync(source);
    if (name === "swift") mendSwiftScanner(bytes);
    fs.writeFileSync(path.join(target, `${name}.wasm`), bytes);
  }
  const packages = new Set(Object.values(FOLDERS).map((folder) => folder.replace(/\/out$/, "")));
  fs.writeFileSync(path.join(target, "LICENSES.txt"), [...packages].map(licenceOf).join("\n\n"));
}

/**
 * The Swift scanner allocates its state with `calloc(0, 4)`, so it starts with whatever the heap held and then takes
 * every `#` for part of a raw string. One byte makes that `calloc(1, 4)`.
 */
function mendSwiftScanner(bytes) {
  const call = bytes.indexOf(Buffer.from("410041041080808080000b", "hex"));
  if (call < 0) throw new Error("The Swift grammar has changed: see whether it still needs mendSwiftScanner.");
  bytes[call + 1] = 1;
}

function licenceOf(name) {
  const folder = path.resolve(import.meta.dirname, "../node_modules", name);
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return `${name} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), "utf8") : ""}`;
}
