// Runs the openCypher compatibility kit against the compiler, and fails on a wrong answer or a low pass rate.
//   node eval/tck/run.js TCK_FOLDER [--refused] [--only PATH_PART]
import { DuckDBInstance } from "@duckdb/node-api";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { parseFeature } from "./features.js";
import { runScenario } from "./scenario.js";

const CORE =
  /^(useCases\/.*|.*\/(match(-where)?|return(-orderby|-skip-limit)?|union|unwind|with(-where|-skip-limit)?|aggregation|string))$/;
const CORE_PASS_RATE = 0.85;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { refused: { type: "boolean" }, only: { type: "string" } },
});
const [folder] = positionals;
const files = folder && fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
const features = files.filter((file) => file.endsWith(".feature") && file.includes(flags.only ?? "")).sort();
if (features.length === 0) {
  console.error("No .feature file found. Usage: node eval/tck/run.js TCK_FOLDER [--refused] [--only PATH_PART]");
  process.exit(2);
}

const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
const none = () => ({ passed: 0, refused: 0, wrong: 0 });
const [areas, core, all] = [{}, none(), none()];
for (const file of features) {
  const area = path.dirname(file).replaceAll(path.sep, "/");
  for (const scenario of parseFeature(fs.readFileSync(path.join(folder, file), "utf8"))) {
    const { outcome, detail, query } = await runScenario(connection, scenario, folder);
    for (const counts of [(areas[area] ??= none()), all, ...(CORE.test(area) ? [core] : [])]) counts[outcome]++;
    if (outcome === "wrong" || (outcome === "refused" && flags.refused)) {
      console.log(
        `${outcome}: ${file} ${scenario.title}\n  ${query.replace(/\s+/g, " ").trim()}\n  ${detail.replaceAll("\n", "\n  ")}`,
      );
    }
  }
}
console.table({ ...areas, core, all });
if (all.wrong > 0 || core.passed < CORE_PASS_RATE * (core.passed + core.refused + core.wrong)) process.exitCode = 1;
