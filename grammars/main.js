// Makes the grammars that we mend. docs/contributing.md names the tools that it needs.
//   node grammars/main.js open NAME FOLDER   unpacks the grammar's package there, with our patch applied
//   node grammars/main.js save NAME FOLDER   writes the patch from what was edited there
//   node grammars/main.js make NAME...       generates and compiles each into built/
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import zlib from "node:zlib";
import { COMPILER_FLAGS, FOLDER, grammarsOf, hashOf, inputsOf, RECIPES, TOOLS } from "./recipes.js";

const HEADERS = ["assert", "ctype", "stdio", "stdlib", "string", "wchar", "wctype"];
/** What a package holds that is made from its grammar. */
const GENERATED = ["prebuilds", "parser.c", "*.wasm", "grammar.json", "node-types.json"];
/** The line that starts a rule or a C function, which heads each hunk of a patch. */
const HUNK_HEAD = "^ *([a-z_]+): +\\(?[$_].*=>\n^[a-z].*[ *]([a-z_]+)\\(";

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const patchOf = (name) => path.join(FOLDER, `${name}.patch`);

/** Gives the hash of the package, as a lock file has it. */
function open(name, folder) {
  const recipe = RECIPES[name];
  fs.mkdirSync(folder, { recursive: true });
  if (fs.readdirSync(folder).length) throw new Error(`${folder} is not empty.`);
  const [{ filename, integrity }] = JSON.parse(run(folder, "npm", "pack", "--json", "--prefer-offline", recipe.from));
  run(folder, "tar", "-xzf", filename, "--strip-components=1", ...GENERATED.map((pattern) => `--exclude=${pattern}`));
  fs.rmSync(path.join(folder, filename));
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--all");
  if (fs.existsSync(patchOf(name))) run(folder, "git", "apply", "--unidiff-zero", "--allow-empty", patchOf(name));
  if (recipe.extends)
    open(recipe.extends, path.join(folder, "node_modules", RECIPES[recipe.extends].from.replace(/@[^@]+$/, "")));
  return integrity;
}

/** The package is pinned, so a patch needs none of its lines as context. */
function save(name, folder) {
  fs.writeFileSync(path.join(folder, ".git/info/attributes"), "* diff=grammar\n");
  fs.writeFileSync(path.join(folder, ".git/info/exclude"), "node_modules\n");
  run(folder, "git", "add", "--intent-to-add", "--ignore-removal", ".");
  const settings = ["-c", `diff.grammar.xfuncname=${HUNK_HEAD}`];
  const patch = run(folder, "git", ...settings, "diff", "--unified=0", "--no-ext-diff", "--no-color");
  fs.writeFileSync(patchOf(name), patch.replace(/^index .*\n/gm, ""));
}

function make(name) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "grammar-"));
  const recordFile = path.join(FOLDER, "built", `${name}.json`);
  try {
    const record = { from: RECIPES[name].from, integrity: open(name, folder), inputs: inputsOf(name), outputs: {} };
    const last = fs.existsSync(recordFile) ? JSON.parse(fs.readFileSync(recordFile, "utf8")) : record;
    if (last.from === record.from && last.integrity !== record.integrity)
      throw new Error(`${record.from} is not the package that ${recordFile} records.`);
    for (const [grammar, inner] of grammarsOf(name)) {
      const code = compile(grammar, path.join(folder, inner), RECIPES[name].flags ?? []);
      record.outputs[grammar] = hashOf(code);
      const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 9, [zlib.constants.BROTLI_PARAM_LGWIN]: 24 };
      fs.writeFileSync(path.join(FOLDER, "built", `${grammar}.wasm.br`), zlib.brotliCompressSync(code, { params }));
    }
    const licence = fs.readdirSync(folder).find((entry) => entry.startsWith("LICENSE"));
    fs.copyFileSync(path.join(folder, licence), path.join(FOLDER, "built", `${name}.LICENSE`));
    fs.writeFileSync(recordFile, `${JSON.stringify(record, null, 2)}\n`);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function compile(grammar, folder, flags) {
  run(folder, "tree-sitter", "generate");
  // The generator's newer macros evaluate their arguments twice, which the package's scanner was not written for.
  if (run(folder, "git", "ls-files", "src/tree_sitter/array.h"))
    run(folder, "git", "checkout", "--quiet", "--", "src/tree_sitter/array.h");
  // The generator turns the optimiser off for a large lexer, which leaves a function that is slow to run and for V8 to compile.
  const parser = path.join(folder, "src/parser.c");
  fs.writeFileSync(parser, fs.readFileSync(parser, "utf8").replace("#pragma clang optimize off", ""));
  fs.copyFileSync(path.join(FOLDER, "lookahead.h"), path.join(folder, "src/lookahead.h"));
  for (const header of HEADERS) fs.copyFileSync(path.join(FOLDER, "libc.h"), path.join(folder, "src", `${header}.h`));
  // A patch may bring a whole scanner in place of the package's.
  const scanner = ["src/own-scanner.c", "src/scanner.c"].find((file) => fs.existsSync(path.join(folder, file)));
  const sources = scanner ? ["src/parser.c", scanner] : ["src/parser.c"];
  run(
    folder,
    "clang",
    ...COMPILER_FLAGS,
    ...flags,
    `-Wl,--export=tree_sitter_${grammar}`,
    "-Isrc",
    ...sources,
    "-o",
    "grammar.wasm",
  );
  return fs.readFileSync(path.join(folder, "grammar.wasm"));
}

function checkTools() {
  for (const [tool, version] of Object.entries(TOOLS)) {
    const found = run(FOLDER, tool, "--version").split("\n")[0];
    if (!found.includes(` ${version}`)) throw new Error(`${tool} ${version} is needed, and this is ${found}.`);
  }
}

const [command, ...args] = process.argv.slice(2);
const isKnown = (name) => Object.hasOwn(RECIPES, name);
if (command === "make" && args.length && args.every(isKnown)) {
  checkTools();
  for (const name of args) make(name);
} else if ((command === "open" || command === "save") && args.length === 2 && isKnown(args[0])) {
  (command === "open" ? open : save)(args[0], path.resolve(args[1]));
} else {
  console.error(`Usage: node grammars/main.js open|save NAME FOLDER, or make NAME…\nNames: ${Object.keys(RECIPES).join(", ")}`);
  process.exitCode = 2;
}
