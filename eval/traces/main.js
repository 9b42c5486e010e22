// Records which functions each test file of a Ruby or PHP project really runs, and who calls them. It runs the project's code.
//
//   node eval/traces/main.js --code lib --tests 'test/**/*_test.rb' --out runtime.json.gz DIR -- ruby -Ilib -Itest
//
// Each test file is added to the command and gets a process of its own, so that no cache hides a call from a later file.
// What runs while another file is loaded is left out.
//
// The output is { tests: [file], functions: [{ file, line, name, tests: [index], calls: [[file, caller, line, endLine, how]] }] }.
// `how` is "named" where the line spells the function's name as code, or `new` for a constructor, and otherwise "value".
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import picomatch from "picomatch";
import { PHP_FLAGS } from "./tracers.js";

const here = path.dirname(fileURLToPath(import.meta.url));

/** By a test file's extension. Each tracer writes a list of { file, line, name, from, at, caller }. */
const TRACERS = {
  ".rb": { constructorName: "initialize", flags: ["-r", path.join(here, "trace.rb")] },
  ".php": {
    constructorName: "__construct",
    flags: PHP_FLAGS,
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { code: { type: "string" }, tests: { type: "string" }, out: { type: "string" } },
});
const [root, interpreter, ...command] = positionals;
if (!values.code || !values.tests || !values.out || !interpreter)
  throw new Error("usage: main.js --code FOLDER --tests GLOB --out FILE DIR -- INTERPRETER [ARGUMENT...]");

/** The calls of one test file. A test that fails has run code too, so it counts and is only reported. */
function trace(test, { flags }) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-trace-"));
  try {
    const out = path.join(scratch, "calls");
    const env = { ...process.env, TRACE_OUT: out };
    const { error, status, stdout, stderr } = spawnSync(interpreter, [...flags, ...command, test], { cwd: root, env });
    if (error) throw error;
    if (!fs.existsSync(out)) throw new Error(`${test} left no trace:\n${stdout}${stderr}`);
    console.log(`${status ? "FAILED" : "passed"} ${test}: ${`${stderr}${stdout}`.trim().split("\n").at(-1)}`);
    return JSON.parse(fs.readFileSync(out, "utf8"));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

const lines = new Map();

function isSpelled({ name, from, at }, { constructorName }) {
  if (!lines.has(from)) lines.set(from, fs.readFileSync(path.join(root, from), "utf8").split("\n"));
  // A variable, a string or a Ruby symbol calls nothing, and a setter is written with a space before its `=`.
  const words = lines.get(from)[at - 1]?.match(/(?<![\w$@'"]|[^:]:)\w+[?!]?(?: =(?![=~>]))?/g) ?? [];
  return words.some((word) => word.replace(" ", "") === name || (word === "new" && name === constructorName));
}

const tests = [];
const functions = new Map();
const isTest = picomatch(values.tests);
for (const test of fs.readdirSync(root, { recursive: true }).sort()) {
  if (!isTest(test)) continue;
  const tracer = TRACERS[path.extname(test)];
  if (!tracer) throw new Error(`${test} is neither Ruby nor PHP`);
  const calls = trace(test, tracer);
  // A file whose tests were all skipped says nothing about what it would run.
  if (!calls.length) continue;
  const index = tests.push(test) - 1;
  for (const call of calls) {
    const { file, line, name, from, at, caller } = call;
    if (!file.startsWith(path.join(values.code, "/"))) continue;
    const key = `${file}:${line}`;
    if (!functions.has(key)) functions.set(key, { file, line, name, tests: new Set(), calls: new Map() });
    const known = functions.get(key);
    known.tests.add(index);
    if (from)
      known.calls.set(`${from}:${at}`, [from, caller ?? "(top level)", at, at, isSpelled(call, tracer) ? "named" : "value"]);
  }
}
if (!functions.size) throw new Error(`no function of ${values.code} ran under ${values.tests}`);
const rows = [...functions.values()].map((known) => ({ ...known, tests: [...known.tests], calls: [...known.calls.values()] }));
fs.writeFileSync(values.out, gzipSync(JSON.stringify({ tests, functions: rows })));
console.log(`${rows.length} functions ran under ${tests.length} test files`);
