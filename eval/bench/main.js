// npm run bench -- FOLDER...: speed and memory on copies of the folders, beside the peers that are named.
import { Command } from "commander";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { usableCores } from "#dist/base/cores.js";
import { colbymchenry, graphrag, optave } from "./contenders.js";
import { measureProcess } from "./processes.js";
import { renderReport } from "./report.js";
import { measureServing } from "./serving.js";
import { measureWithPackages, measureWorktree } from "./starts.js";
import { bytesIn, copyWorkspace, wholeNumber } from "./support.js";

const wordsOf = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"(.*)"$/, "$1"));
const program = new Command("npm run bench --")
  .description("Measure indexing and answering on copies of the folders.")
  .argument("<folders...>")
  .option("--colbymchenry <command>", "also measure @colbymchenry/codegraph, installed as this command", wordsOf)
  .option("--optave <command>", "also measure @optave/codegraph, installed as this command", wordsOf)
  .option("--runs <n>", "cold indexes and restarts, of which the median counts", wholeNumber, 3)
  .option("--calls <n>", "calls of each tool", wholeNumber, 200)
  .option("--index-only", "do not start the servers")
  .option("--no-worktree", "do not measure a second worktree")
  .option("--soak", "also watch memory over 10,000 calls and 1,000 edits")
  .option("--no-gitignore", "pass this flag to graphrag")
  .option("--json", "print one JSON object per folder")
  .parse();
const options = program.opts();
const flags = options.gitignore ? [] : ["--no-gitignore"];
const peers = [options.colbymchenry && colbymchenry(options.colbymchenry), options.optave && optave(options.optave)].filter(
  Boolean,
);
const script = (name) => path.join(import.meta.dirname, name);

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
process.on("SIGINT", () => process.exit(130));

if (!options.json) {
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GB`;
  console.log(`${usableCores()} cores of ${os.cpus()[0]?.model}, ${memory}, ${os.type()}, Node ${process.versions.node}\n`);
}
for (const folder of program.args) {
  const report = await measureFolder(path.resolve(process.env.INIT_CWD ?? ".", folder));
  console.log(options.json ? JSON.stringify(report) : renderReport(report));
  if (report.results.some(({ error, tools = {} }) => error || Object.values(tools).some((tool) => tool.error)))
    process.exitCode = 1;
}

async function measureFolder(folder) {
  const own = graphrag(flags);
  const place = placeFor(own, folder);
  const indexed = await measureIndexing(own, place).catch((error) => program.error(error.message));
  const list = path.join(scratch, "samples.json");
  const sampling = [script("samples.js"), place.root, path.join(place.home, "data"), list, String(options.calls), ...flags];
  execFileSync(process.execPath, sampling, { stdio: "inherit" });
  const samples = JSON.parse(fs.readFileSync(list, "utf8"));
  const floor = await medianRun(() => measureProcess([process.execPath, script("floor.js"), list]));
  const results = [await withServing(own, place, samples, indexed)];
  results[0].withPackages = await measureWithPackages(folder, place, () => coldIndex(own, place), medianRun);
  if (options.worktree) results[0].worktreeSeconds = (await measureWorktree(place, flags, medianRun)).seconds;
  for (const peer of peers) {
    const peerPlace = placeFor(peer, folder);
    const failed = (error) => ({ name: peer.name, error: error.message });
    results.push(
      await measureIndexing(peer, peerPlace).then((figures) => withServing(peer, peerPlace, samples, figures), failed),
    );
  }
  return { name: path.basename(folder), size: samples.size, floor, results };
}

/** Each program gets a fresh copy and a home of its own, since the peers write into both. */
function placeFor(contender, folder) {
  const [root, home] = ["workspace", "home"].map((name) => path.join(scratch, name));
  for (const used of [root, home]) fs.rmSync(used, { recursive: true, force: true });
  fs.mkdirSync(home);
  return {
    root: copyWorkspace(folder, root),
    home,
    env: { ...process.env, HOME: home, XDG_CACHE_HOME: path.join(home, "cache"), ...contender.env },
  };
}

function coldIndex(contender, place) {
  fs.rmSync(contender.indexFolder(place), { recursive: true, force: true });
  return measureProcess(contender.index(place), { cwd: place.root, env: place.env });
}

async function measureIndexing(contender, place) {
  const figures = await medianRun(() => coldIndex(contender, place));
  return { name: contender.name, ...figures, indexBytes: bytesIn(contender.indexFolder(place)) };
}

async function withServing(contender, place, samples, figures) {
  if (options.indexOnly) return figures;
  if (!samples.questions.length)
    return { ...figures, error: "No function with a name of its own is called, so there is nothing to ask." };
  const serving = measureServing(contender, place, samples, { restarts: options.runs, soak: options.soak });
  return { ...figures, ...(await serving.catch((error) => ({ error: error.message }))) };
}

async function medianRun(run) {
  const runs = [];
  for (let count = 0; count < options.runs; count++) runs.push(await run());
  return runs.sort((a, b) => a.seconds - b.seconds)[(runs.length - 1) >> 1];
}
