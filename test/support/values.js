// Tests of what values and annotations are known to be. Sources are marked with `// file:` as for binding tests.
import assert from "node:assert/strict";
import { Binder } from "#dist/ingest/bind/binder.js";
import { describeValue } from "#dist/ingest/bind/values/value.js";
import { Values } from "#dist/ingest/bind/values/values.js";
import { Op } from "#dist/ingest/facts/facts.js";
import { parseMarked } from "./bindings.js";
import { bindSources } from "./sources.js";

async function open(marked) {
  const { sources } = parseMarked(marked);
  const { linker, extracted } = await bindSources(sources);
  assert.deepEqual(
    [...extracted.values()].flatMap(({ problems }) => problems),
    [],
  );
  const binder = new Binder(linker.input);
  return [...extracted.keys()].map((path) => binder.unit(path)).map((unit) => ({ unit, values: new Values(binder, unit) }));
}

async function probes(marked) {
  return (await open(marked)).flatMap(({ unit, values }) =>
    Array.from({ length: unit.nodeCount }, (_, node) => values.callAt(unit, node)).filter(
      (call) => unit.op(call.node) === Op.call && call.name === "probe",
    ),
  );
}

function describeArguments({ positional, keywords }) {
  const named = keywords.keys().map((key) => `${key}: ${describeValue(keywords.get(key))}`);
  return [...positional.map((value) => describeValue(value)), ...named].join(", ");
}

/** The value of the argument of each call of `probe`, in order. */
export async function probedValues(marked) {
  return (await probes(marked)).map((call) => describeValue(call.argument(0)));
}

/** All the arguments of each call of `probe`, inner calls first. */
export async function probedArguments(marked) {
  return (await probes(marked)).map(describeArguments);
}

/** Each annotation as `declaration: <full name>(arguments)`, in order. */
export async function annotationsIn(marked) {
  return (await open(marked)).flatMap(({ unit, values }) =>
    unit.decls.flatMap((decl) =>
      values.annotationsOf(decl).map((call) => `${decl.name}: ${describeValue(call.callee)}(${describeArguments(call)})`),
    ),
  );
}
