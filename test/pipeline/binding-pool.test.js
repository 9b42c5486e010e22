import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Linker } from "#dist/ingest/bind/linker.js";
import { extractFile } from "#dist/ingest/pipeline/extract-file.js";
import { wire } from "#dist/ingest/frameworks/registry.js";
import { languageNamed, LANGUAGES } from "#dist/ingest/languages/registry.js";
import { bindInThreads, bindingThreadsFor, snapshotOf } from "#dist/ingest/pipeline/binding-pool.js";
import { Inputs } from "#dist/ingest/pipeline/inputs.js";
import { writeBlobs } from "#dist/store/blob-file.js";
import { scratch } from "../support/scratch.js";

const COUNT = 600;
const sourceOf = (n) =>
  `import { make${(n + 1) % COUNT} } from "@/m${(n + 1) % COUNT}";\n` +
  `class A${n} { run() { make${(n + 1) % COUNT}().run(); } }\nexport const make${n} = () => new A${n}();\n`;
const TEXTS = new Map(Array.from({ length: COUNT }, (_, n) => [`m${n}.ts`, sourceOf(n)]));
const root = scratch({ "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}' });
const rules = [{ on: ["A8.run"], consumes: { as: "event", key: "ran" } }];
const build = { root, includePaths: [], defines: [], rules };
const listed = ["tsconfig.json", ...TEXTS.keys()];
const wanted = [...TEXTS.keys()];
const language = languageNamed("typescript");
const extracted = [];
for (const [file, text] of TEXTS) extracted.push(await extractFile(file, text, language));

async function delivered({ damage, workerUrl, stopsAtOnce = false } = {}) {
  const descriptor = fs.openSync(path.join(scratch(), "pack"), "w+");
  const places = writeBlobs(
    descriptor,
    extracted.map(({ facts }) => facts),
    0,
  );
  if (damage !== undefined) fs.writeSync(descriptor, "damage", places[damage][0]);
  const files = wanted.map((file, n) => ({
    path: file,
    language: language.name,
    published: extracted[n].published,
    place: places[n],
  }));
  const snapshot = snapshotOf(files, { build, listed, descriptor });
  const stop = new AbortController();
  const bound = new Map();
  const inputs = new Inputs(root, () => listed);
  const onDelivery = (delivery) => {
    for (const [file, result] of delivery.files) bound.set(file, result);
    if (delivery.inputs) inputs.merge(delivery.inputs);
    if (stopsAtOnce) stop.abort();
  };
  await bindInThreads({ snapshot, wanted, threadCount: 2, onDelivery, signal: stop.signal }, workerUrl);
  fs.closeSync(descriptor);
  return { bound, inputs };
}

test("threads bind as the calling thread does, and pass on which manifests they read", async () => {
  const linker = new Linker(new Inputs(root, () => listed), build, LANGUAGES, wire);
  wanted.forEach((file, n) =>
    linker.setFile(file, { language, published: extracted[n].published, facts: () => extracted[n].facts }),
  );
  const pass = linker.newPass();
  const { bound, inputs } = await delivered();
  assert.ok(bound.get("m7.ts").targetFiles.includes("m8.ts"));
  assert.equal(bound.get("m7.ts").wiring.facts[0].label, "event ran");
  for (const file of wanted) assert.deepEqual(bound.get(file), structuredClone(pass.bind(file)), file);
  assert.ok(new Map(inputs.save().inputs).get("tsconfig.json").fingerprint);
});

test("no file that met damaged facts is delivered", async () => {
  const { bound } = await delivered({ damage: 300 });
  assert.deepEqual(
    ["m7.ts", "m299.ts", "m300.ts"].map((file) => bound.has(file)),
    [true, false, false],
  );
});

test("a run ends when its threads die or it is stopped, and leaves the files to the caller", async () => {
  const workerUrl = pathToFileURL(path.join(scratch({ "worker.mjs": "throw new Error('broken')" }), "worker.mjs"));
  assert.equal((await delivered({ workerUrl })).bound.size, 0);
  assert.ok((await delivered({ stopsAtOnce: true })).bound.size < COUNT);
});

test("small jobs start no thread, and large ones leave a core to the engine", () => {
  const count = ([bytes, cores]) => bindingThreadsFor(bytes, () => cores);
  const cases = [
    [1e5, 8],
    [5e6, 8],
    [1e9, 1],
    [1e9, 3],
    [1e9, 64],
  ];
  assert.deepEqual(cases.map(count), [0, 1, 0, 2, 4]);
});
