import fs from "node:fs";
import path from "node:path";
import { CypherError } from "#dist/cypher/errors.js";
import { runCypher } from "#dist/cypher/run.js";
import { UnloadableError, applySetup } from "./setup.js";
import { loadGraph } from "./tables.js";
import { canonical, parseValue, toParameter } from "./values.js";

/**
 * The outcome is `passed`, `refused` (as unsupported or over a limit) or `wrong`. A scenario that expects an error passes only
 * when the query is rejected as invalid; the kind of error is not compared.
 */
export async function runScenario(connection, { steps }, folder) {
  const find = (pattern) => steps.find((step) => pattern.test(step.text));
  const query = find(/^executing query/).block;
  const expected = find(/^the result should be/);
  const verdict = (outcome, detail = "") => ({ outcome, detail, query });
  let result;
  try {
    const schema = await loadGraph(connection, graphOf(steps, folder));
    const parameters = Object.fromEntries(
      (find(/^parameters are/)?.table ?? []).map(([name, text]) => [name, toParameter(parseValue(text))]),
    );
    // The kit assumes that * has no bound.
    result = await runCypher(connection, schema, query, { parameters, maxRows: 100_000 });
  } catch (error) {
    if (error instanceof UnloadableError) return verdict("refused", `not loaded: ${error.message}`);
    if (!(error instanceof CypherError)) return verdict("wrong", error.stack);
    if (error.reason === "unsupported" || error.reason === "limit") return verdict("refused", error.message);
    return verdict(error.reason === "invalid" && !expected ? "passed" : "wrong", error.message);
  }
  if (result.truncated) return verdict("wrong", "the rows were cut");
  if (!expected) return verdict("wrong", `answered, but ${find(/should be raised/).text}`);

  const [header, ...cells] = expected.table;
  const lines = (rows) => {
    const texts = rows.map((row) =>
      row.map((item) => canonical(item, expected.text.includes("ignoring element order"))).join(" | "),
    );
    return (expected.text.includes("in order") ? texts : texts.sort()).join("\n");
  };
  if (JSON.stringify(header.toSorted()) !== JSON.stringify(result.columns.toSorted()))
    return verdict("wrong", `columns ${result.columns}`);
  const wanted = lines(cells.map((row) => row.map(parseValue)));
  const got = lines(result.rows.map((row) => header.map((name) => row[result.columns.indexOf(name)])));
  return wanted === got ? verdict("passed") : verdict("wrong", `expected\n${wanted}\ngot\n${got}`);
}

function graphOf(steps, folder) {
  const graph = { nodes: [], relationships: [] };
  for (const { text, block } of steps) {
    const [, name] = /^the (\S+) graph$/.exec(text) ?? [];
    if (name) applySetup(graph, fs.readFileSync(path.join(folder, "graphs", name, `${name}.cypher`), "utf8"));
    else if (text.startsWith("having executed")) applySetup(graph, block);
  }
  return graph;
}
