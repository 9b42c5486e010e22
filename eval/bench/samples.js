// node samples.js ROOT DATA_DIR OUT COUNT [--no-gitignore]: picks what to ask and what to edit from a stored index.
// It is a process of its own so that the graph does not stay in memory beside those that are measured.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { indexFolder } from "#dist/store/location.js";
import { Store } from "#dist/store/store.js";
import { seededRandom } from "../incremental/edits.js";

const GRAMMAR_NAMES = { csharp: "c_sharp", shell: "bash" };
const EDIT_SITES = 20;
const REPORT_WORDS = 2000;
const REPORT_FRAMES = 20;
const MAX_TRIES = 200_000;

const [root, dataDir, out, count, flag] = process.argv.slice(2);
const settings = resolveSettings({ workspace: root, dataDir, gitignore: flag !== "--no-gitignore" });
const indexer = new Indexer(settings, await Store.open(indexFolder(path.join(dataDir, "index"), settings.flagsHash)));
await indexer.update("all");
const { graph } = indexer;
const random = seededRandom(1);
const callsOf = (ref) => graph.referencesTo(ref).filter(({ kind, from }) => kind === "call" && from !== ref);
const wordsOf = (name) =>
  name
    .split(/_+|(?<=[a-z])(?=[A-Z])/)
    .join(" ")
    .trim()
    .toLowerCase();

/** Every program can be asked about a function whose name no other symbol has. */
function isNameable(ref) {
  if (!graph.isLive(ref) || !["function", "method"].includes(graph.kind(ref))) return false;
  return (
    /^\w{6,}$/.test(graph.name(ref)) && graph.symbolsNamed(graph.name(ref)).every((other) => graph.mainDeclaration(other) === ref)
  );
}

function sample(wanted, describe) {
  const found = new Map();
  for (let tries = 0; tries < MAX_TRIES && found.size < wanted; tries++) {
    const ref = Math.floor(random() * graph.symbolLimit);
    const description = !found.has(ref) && isNameable(ref) && describe(graph.symbol(ref), callsOf(ref));
    if (description) found.set(ref, description);
  }
  return [...found.values()];
}

const questions = sample(Number(count), ({ id, name, file, doc }, [call]) => {
  if (!call) return undefined;
  const caller = graph.symbol(callsOf(call.from)[0]?.from ?? call.from);
  const task = `${wordsOf(name)} ${doc.split(/\s+/).slice(0, 8).join(" ")}`.trim();
  return { id, name, file, words: wordsOf(name), task, callerId: caller.id, callerName: caller.name };
});

/** Like an issue: a title, a trace, and then prose and source from all over the workspace, so that few words repeat. */
function reportOn({ task }) {
  const lines = [task, "Traceback (most recent call last):"];
  const symbols = sample(REPORT_WORDS / 20, (symbol) => symbol);
  for (const { file, line, name } of symbols.slice(0, REPORT_FRAMES))
    lines.push(`  File "/srv/${file}", line ${line}, in ${name}`);
  lines.push(`ValueError: ${task}`);
  for (const { file, doc, startLine, endLine } of symbols) {
    if (lines.join(" ").split(/\s+/).length >= REPORT_WORDS) break;
    const source = fs.readFileSync(path.join(root, file), "utf8").split("\n");
    lines.push(doc, "```", ...source.slice(startLine - 1, Math.min(endLine, startLine + 12)), "```");
  }
  return lines.join("\n");
}

const edits = sample(EDIT_SITES, ({ id, name }, calls) => {
  const [call] = calls;
  if (calls.length !== 1 || call.name !== name || !isNameable(call.from) || id.includes(graph.name(call.from))) return undefined;
  return { name, file: call.file, line: call.line, column: call.column, callerName: graph.name(call.from) };
});

for (const question of questions) question.report = reportOn(question);

const parsed = graph.files().flatMap((file) => {
  const name = file.path.endsWith(".tsx") ? "tsx" : (GRAMMAR_NAMES[file.language] ?? file.language);
  const grammar = fileURLToPath(new URL(`../../dist/grammars/${name}.wasm`, import.meta.url));
  return fs.existsSync(grammar) ? [[path.join(root, file.path), grammar]] : [];
});
const bytes = graph
  .files()
  .reduce((sum, file) => sum + (fs.statSync(path.join(root, file.path), { throwIfNoEntry: false })?.size ?? 0), 0);
const size = { files: graph.files().length, bytes, symbols: graph.symbolCount, references: graph.referenceCount };
fs.writeFileSync(out, JSON.stringify({ size, questions, edits, parsed }));
await indexer.close();
