// The grammars that we mend: the npm package that each starts from, and the tools that turn it into WebAssembly.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const FOLDER = import.meta.dirname;

/** Other versions give other bytes. */
export const TOOLS = { "tree-sitter": "0.26.7", clang: "22.1", "wasm-ld": "22.1" };

/** A side module, as web-tree-sitter loads them. */
export const COMPILER_FLAGS = [
  ...["--target=wasm32-wasip1", "--no-default-config", "-nostdlib", "-nostdlibinc", "-shared", "-fPIC"],
  ...["-std=c11", "-O2", "-DNDEBUG", "-fvisibility=hidden", "-Wl,--experimental-pic,--allow-undefined,--no-entry,--strip-all"],
];

/** By the name of the patch. `extends` is a mended grammar that this one requires, `folders` has its grammars, and `flags` go to clang. */
export const RECIPES = {
  javascript: { from: "tree-sitter-javascript@0.25.0" },
  typescript: { from: "tree-sitter-typescript@0.23.2", extends: "javascript", folders: ["typescript", "tsx"] },
  python: { from: "tree-sitter-python@0.25.0" },
  java: { from: "tree-sitter-java@0.23.5" },
  go: { from: "tree-sitter-go@0.25.0" },
  rust: { from: "tree-sitter-rust@0.24.0" },
  kotlin: { from: "@tree-sitter-grammars/tree-sitter-kotlin@1.1.0" },
  c_sharp: { from: "tree-sitter-c-sharp@0.24.0" },
  php: { from: "tree-sitter-php@0.24.2", folders: ["php"] },
  c: { from: "tree-sitter-c@0.24.1" },
  cpp: { from: "tree-sitter-cpp@0.23.4", extends: "c", flags: ["-Dstatic_assert=_Static_assert"] },
  // Its lexer is one very large function as it is.
  swift: { from: "tree-sitter-swift@0.7.1", flags: ["-fno-inline"] },
  ruby: { from: "tree-sitter-ruby@0.23.1" },
  scala: { from: "tree-sitter-scala@0.24.0" },
  lua: { from: "@tree-sitter-grammars/tree-sitter-lua@0.4.1" },
  bash: { from: "tree-sitter-bash@0.25.1" },
};

/** The grammars that a recipe gives, as pairs of a name and a folder of the package. */
export function grammarsOf(name) {
  return RECIPES[name].folders?.map((folder) => [folder, folder]) ?? [[name, "."]];
}

/** A hash of all that decides a recipe's result. */
export function inputsOf(name) {
  const recipe = RECIPES[name];
  return createHash("sha256")
    .update(JSON.stringify([recipe, TOOLS, COMPILER_FLAGS, recipe.extends && inputsOf(recipe.extends)]))
    .update(fs.readFileSync(path.join(FOLDER, `${name}.patch`)))
    .update(fs.readFileSync(path.join(FOLDER, "libc.h")))
    .update(fs.readFileSync(path.join(FOLDER, "lookahead.h")))
    .digest("hex");
}

export function hashOf(bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}
