// node main.js FOLDER...: parses every source file with both the quick parser and tree-sitter's, and compares the trees.
// It exits 1 on a difference that `differences.js` does not know.
import fs from "node:fs";
import path from "node:path";
import { decodeText } from "#dist/base/decode.js";
import { ParseLimitError } from "#dist/ingest/syntax/limits.js";
import { Runtime } from "#dist/ingest/syntax/runtime.js";
import { compareTrees } from "./differences.js";

const EXTENSIONS = {
  bash: "sh bash",
  c: "c",
  c_sharp: "cs",
  cpp: "cc cpp hpp",
  css: "css",
  dart: "dart",
  go: "go",
  java: "java",
  javascript: "js mjs cjs jsx",
  kotlin: "kt",
  lua: "lua",
  php: "php",
  python: "py pyi",
  ruby: "rb",
  rust: "rs",
  scala: "scala",
  swift: "swift",
  tsx: "tsx",
  typescript: "ts",
};
const MAX_SHOWN = 5;
const PAST_LIMIT = Symbol("past a limit");

const runtime = await Runtime.start();
const files = process.argv.slice(2).flatMap((folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name)),
);
const rows = {};
for (const [name, extensions] of Object.entries(EXTENSIONS)) {
  const own = files.filter((file) => extensions.split(" ").includes(path.extname(file).slice(1)));
  if (own.length) rows[name] = compare(name, await runtime.grammar(name), own);
}
console.table(rows);
process.exitCode = Number(Object.values(rows).some((row) => row.different));

function compare(name, grammar, paths) {
  const row = {
    files: paths.length,
    broken: 0,
    "given up": 0,
    mended: 0,
    known: 0,
    different: 0,
    "library ms": 0,
    "quick ms": 0,
  };
  const timed = (column, parse) => {
    const start = performance.now();
    try {
      return parse();
    } catch (error) {
      if (error instanceof ParseLimitError) return PAST_LIMIT;
      throw error;
    } finally {
      row[column] += performance.now() - start;
    }
  };
  for (const file of paths) {
    const text = decodeText(fs.readFileSync(file));
    const quick = timed("quick ms", () => grammar.quick.parse(text));
    const library = timed("library ms", () => runtime.parseWithLibrary(grammar, text));
    if (quick === PAST_LIMIT || library === PAST_LIMIT) {
      if (quick && quick !== library && row.different++ < MAX_SHOWN) console.log(`${file}\n  only one parser met a limit`);
      continue;
    }
    // The library drops readings when it has too many, and may so fail on sound text.
    if (library.errors.length) row[quick ? "mended" : "broken"]++;
    else if (!quick) row["given up"]++;
    else {
      const { known, nodes } = compareTrees(name, library, quick);
      if (known) row.known++;
      if (nodes && row.different++ < MAX_SHOWN) console.log(describe(file, nodes, library, quick));
    }
  }
  for (const column of ["library ms", "quick ms"]) row[column] = Math.round(row[column]);
  return row;
}

function describe(file, [ofLibrary, ofQuick], library, quick) {
  const line = library.source.slice(0, library.start(ofLibrary) || quick.start(ofQuick)).split("\n").length;
  const shown = (tree, node) => `${tree.type(node)} ${JSON.stringify(tree.text(node).slice(0, 70))}`;
  return `${file}:${line}\n  library: ${shown(library, ofLibrary)}\n  quick:   ${shown(quick, ofQuick)}`;
}
