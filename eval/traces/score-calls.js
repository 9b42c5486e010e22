// Scores call edges against the calls that a project's tests really make, or that its compiler resolves. With a command, it first
// records them: see recorders.js.
//
//   node eval/traces/score-calls.js --code lib --trace sites.json [--misses N] DIR [-- ruby -Ilib -Itest -e 'load …']
//
// A call is a line under `--code`, a name that the line spells, and a method of the project that ran for it. An edge to a method
// stands for its overrides too. Recall is the share of the calls that have an edge. Precision is the share of the edges whose target
// ran there, of those at a line where a method of that name ran at all, be it a library's. So it is a lower bound: an edge to a
// method that the tests happen not to reach from that line counts as wrong.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "#dist/base/group-by.js";
import { recordCalls } from "./recorders.js";

/** A compiler names the very declaration, so no edge stands for another there. */
const COMPILED = /\.(?:kt|scala|dart)$/;
const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { code: text, trace: text, misses: text, program: text, "any-name": { type: "boolean" } },
});
const [root, ...command] = positionals;
if (!values.code || !values.trace || !root)
  throw new Error(
    "usage: score-calls.js --code FOLDER --trace FILE [--misses N] [--any-name] [--program MAIN.js] DIR [-- PROGRAM ARGUMENT...]",
  );

if (command.length) fs.writeFileSync(values.trace, JSON.stringify(recordCalls(root, values.code, command)));

function exportReferences() {
  const program = values.program ?? path.resolve(import.meta.dirname, "../../dist/cli/main.js");
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-score-"));
  try {
    const args = [program, "export", "references", "--workspace", root, "--data-dir", data];
    return execFileSync(process.execPath, args, { maxBuffer: 2 ** 30, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] })
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row));
  } finally {
    fs.rmSync(data, { recursive: true });
  }
}

const sources = new Map();
function lineAt(file, line) {
  if (!sources.has(file)) sources.set(file, fs.readFileSync(path.join(root, file), "utf8").split("\n"));
  return sources.get(file)[line - 1] ?? "";
}

/** The word by which a line calls a method. A variable or a symbol calls nothing, and an operator has no word. */
function wordFor({ file, line, name }) {
  if (file.endsWith(".php")) return phpWordFor(lineAt(file, line), name);
  if (!file.endsWith(".rb")) return plainWordFor(lineAt(file, line), name);
  const words = lineAt(file, line).match(/(?<![\w$@'"]|[^:]:)\w+[?!]?(?: (?:\|\||[+-])?=(?![=~>]))?/g) ?? [];
  const spells = (word) => word.replace(/ .*/, "=") === name || word.replace(/ .+=/, "") === name;
  if (/^\s*def /.test(lineAt(file, line)) && !lineAt(file, line).includes(";")) return undefined;
  if (words.some(spells)) return name;
  if (name === "initialize" && words.includes("new")) return "new";
  return words.includes("super") && name === methodAround(file, line) ? "super" : undefined;
}

/** A library calls back on the line that hands it a function, so only a name with its parenthesis counts. */
function phpWordFor(source, name) {
  if (new RegExp(`(?<![\\w$]|function &?)${name}\\s*\\(`).test(source)) return name;
  return name === "__construct" && /\bnew\s+[\w\\]/.test(source) ? "new" : undefined;
}

/** A name that is a word must stand alone. One of signs, as Scala has them, may stand anywhere. */
function plainWordFor(source, name) {
  const spelled = name.replace(/\W/g, "\\$&").replace(/^\w/, "(?<![\\w$])$&").replace(/\w$/, "$&(?!\\w)");
  return new RegExp(spelled).test(source) ? name : undefined;
}

function methodAround(file, line) {
  for (let at = line; at > 0; at--) {
    const name = /\bdef (?:\w+\.)?([^\s(;]+)/.exec(lineAt(file, at))?.[1];
    if (name) return name;
  }
  return undefined;
}

const references = exportReferences();
const placeOfTarget = (edge) => `${edge.to_file}:${edge.to_line}`;
const basesOf = groupBy(
  references.filter(({ kind, to }) => kind === "overrides" && to),
  ({ file, line }) => `${file}:${line}`,
);
const standsFor = (target, place, depth = 0) =>
  target === place ||
  (depth < 16 && (basesOf.get(place) ?? []).some((base) => standsFor(target, placeOfTarget(base), depth + 1)));
/** A call of an alias is bound to the alias, and runs the method that it names. */
function agrees(edge, { name, own, toFile, toLine }) {
  if (!toFile) return false;
  if (COMPILED.test(toFile)) return placeOfTarget(edge) === `${toFile}:${toLine}`;
  return name === own ? standsFor(placeOfTarget(edge), `${toFile}:${toLine}`) : edge.to.endsWith(name);
}

const code = path.join(values.code, "/");
const calls = JSON.parse(fs.readFileSync(values.trace, "utf8"))
  .map(([file, line, name, own, toFile, toLine]) => ({ file, line, name, own, toFile, toLine }))
  .map((call) => ({ ...call, word: wordFor(call) }))
  .filter(({ file, word }) => word && file.startsWith(code));
const callsAt = groupBy(calls, ({ file, line, word }) => `${file}:${line} ${word}`);
/** Lua tells a call by whatever held the function: a parameter or a table too. Those count only with `--any-name`. */
const isOwnName = (name, file, line) =>
  values["any-name"] || !file.endsWith(".lua") || [name, "function"].every((word) => plainWordFor(lineAt(file, line), word));
const own = calls.filter(({ name, toFile, toLine }) => toFile?.startsWith(code) && isOwnName(name, toFile, toLine));

/** `Name.new` is written at the name, and leads to the class where its constructor is inherited. */
function edgesOf(kinds) {
  const edges = references.flatMap((edge) => {
    const isConstructor = /\.(?:initialize|__construct)$/.test(edge.to) && edge.name !== "super" && edge.name !== "__construct";
    const isFlow = edge.link?.startsWith("flow ");
    if (!edge.to || !(kinds.includes(edge.kind) || (isConstructor && edge.kind === "use" && !isFlow))) return [];
    const word = isConstructor ? "new" : isFlow ? edge.link.slice("flow ".length) : edge.name;
    const isClass = /[.#][A-Z]\w*(?:~\d+)?$/.test(edge.to) && word === "new";
    return isClass || !isOwnName(word, edge.to_file, edge.to_line)
      ? []
      : [{ ...edge, site: `${edge.file}:${edge.line} ${word}` }];
  });
  return [...new Map(edges.map((edge) => [`${edge.site} ${edge.to}`, edge])).values()].filter(({ site }) => callsAt.has(site));
}

const spread = (items) => items.filter((_, index) => index % Math.ceil(items.length / Number(values.misses)) === 0);
const show = (label, { file, line }, note) =>
  console.log(`  ${label} ${file}:${line} ${note} | ${lineAt(file, line).trim().slice(0, 90)}`);

for (const kinds of [
  ["call", "implicit"],
  ["call", "implicit", "reaches"],
]) {
  const edges = edgesOf(kinds);
  const found = new Set(edges.flatMap((edge) => callsAt.get(edge.site).filter((call) => agrees(edge, call))));
  const wrong = edges.filter((edge) => !callsAt.get(edge.site).some((call) => agrees(edge, call)));
  const missed = own.filter((call) => !found.has(call));
  const [precision, recall] = [1 - wrong.length / edges.length, 1 - missed.length / own.length].map((share) => share.toFixed(3));
  console.log(`${kinds.join(", ")}: ${own.length} calls, ${edges.length} edges, precision ${precision}, recall ${recall}`);
  if (!values.misses || !kinds.includes("reaches")) continue;
  for (const edge of spread(wrong)) show("wrong", edge, `${edge.kind} ${edge.to.replace(/.*#/, "")}`);
  for (const call of spread(missed)) show("missed", call, `${call.name} ${path.basename(call.toFile)}:${call.toLine}`);
}
