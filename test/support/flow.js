// Tests of where values flow. Sources are marked as for binding tests, with one more verb:
//
//   /*reaches cat,dog*/feed()   the flow leads here to exactly these declarations, or with `none` to nothing
import assert from "node:assert/strict";
import { atOnce, solvingFlow } from "#dist/ingest/bind/flow/solve/targets.js";
import { flowFileOf } from "#dist/ingest/bind/flow/solve/values.js";
import { PLACE_SIZE, Terms } from "#dist/ingest/bind/flow/terms.js";
import { languageFor } from "#dist/ingest/languages/registry.js";
import { parseMarked } from "./bindings.js";
import { bindSources } from "./sources.js";

export async function checkFlow(marked) {
  const { sources, markers } = parseMarked(marked.replaceAll("/*reaches ", "/*uses "));
  const { extracted, linker } = await bindSources(sources);
  const faults = [...extracted].flatMap(([path, { problems }]) =>
    problems.map(({ line, message }) => `${path}:${line} ${message}`),
  );
  const pass = linker.newPass();
  const files = [...extracted.keys()].sort().flatMap((path) => {
    const { flow } = pass.bind(path);
    return flow ? [flowFileOf(path, new Terms(flow), languageFor(path, sources[path]).policy)] : [];
  });
  const { targets, isComplete } = atOnce(solvingFlow(files));
  assert.ok(isComplete);
  const labelOf = ({ path, symbol }) => {
    const { line, column, localId } = extracted.get(path).symbols[symbol];
    const isHere = (marker) => marker.verb === "def" && marker.file === path && marker.line === line && marker.column === column;
    return markers.find(isHere)?.words[0] ?? `${path}#${localId}`;
  };
  const checks = markers.filter(({ verb }) => verb === "uses");
  assert.ok(checks.length, "the source has no markers");
  for (const { file, line, column, words } of checks) {
    const places = files.find(({ path }) => path === file)?.terms.places;
    const here = (targets.get(file) ?? []).filter(
      ({ site }) => places[site * PLACE_SIZE] === line && places[site * PLACE_SIZE + 1] === column,
    );
    const got = [...new Set(here.map(labelOf))].sort().join(",") || "none";
    if (got !== words[0].split(",").sort().join(",")) faults.push(`${file}:${line}:${column} wanted ${words[0]}, got ${got}`);
  }
  assert.deepEqual(faults, []);
}
