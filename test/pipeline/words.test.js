import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { extract } from "#dist/ingest/pipeline/extraction.js";
import { WordGatherer } from "#dist/ingest/pipeline/word-gatherer.js";
import { gatherWords } from "#dist/ingest/pipeline/words.js";
import { Segment } from "#dist/text/segment.js";
import { TermCollector } from "#dist/text/term-collector.js";
import { extractTerms, readTerms } from "#dist/text/terms.js";
import { scratch } from "../support/scratch.js";

const NAMES = Array.from({ length: 70 }, (_, n) => `m${n}.py`);
const sourceOf = (n) =>
  `class Café${n}:\n    """Brews${n % 2 ? " crème" : ""}."""\n    def pour(self, cup): return cup.fill(${n})\n`;

async function extracted() {
  const root = scratch(Object.fromEntries(NAMES.map((name, n) => [name, n % 3 ? sourceOf(n) : `def plain${n}(): pass\n`])));
  const settings = { root, maxFileBytes: 1000, extensions: {} };
  const jobs = [];
  const terms = new Map();
  for (const name of NAMES) {
    const outcome = await extract({ path: name, diskPath: name }, settings, new Map(), { findTerms: extractTerms });
    const { size } = fs.statSync(path.join(root, name));
    jobs.push({ path: name, diskPath: name, size, fingerprint: outcome.description.fingerprint, outline: outcome.outline });
    terms.set(name, readTerms(outcome.terms));
  }
  return { settings, jobs, expected: Segment.of(terms).blob };
}

async function gathered({ settings, jobs }, workerUrl) {
  const all = [];
  const outlineOf = (file) => jobs.find((job) => job.path === file).outline;
  await gatherWords(
    { jobs, outlineOf, settings, onWords: (words) => all.push(words), signal: new AbortController().signal },
    workerUrl,
  );
  return { segments: all.flatMap((words) => words.segments), changed: all.flatMap((words) => words.changed) };
}

test("the thread finds the words that extraction in place finds", async () => {
  const files = await extracted();
  assert.deepEqual(await gathered(files), { segments: [files.expected], changed: [] });
});

test("a thread that dies loses no file", async () => {
  const files = await extracted();
  const broken = pathToFileURL(path.join(scratch({ "worker.mjs": "throw new Error('broken')" }), "worker.mjs"));
  assert.deepEqual(await gathered(files, broken), { segments: [files.expected], changed: [] });
});

test("files that changed or went since they were extracted are reported, and keep their symbols", async () => {
  const files = await extracted();
  fs.writeFileSync(path.join(files.settings.root, "m1.py"), "x = 1\n");
  fs.rmSync(path.join(files.settings.root, "m40.py"));
  const { segments, changed } = await gathered(files);
  assert.deepEqual(changed, ["m1.py", "m40.py"]);
  assert.deepEqual(new Segment(segments[0]).fileStarts, new Segment(files.expected).fileStarts);
});

test("a file whose words cannot be found is reported, and costs no other", async (t) => {
  const { settings, jobs, expected } = await extracted();
  const { scan } = TermCollector.prototype;
  t.mock.method(TermCollector.prototype, "scan", function (field, text, ...rest) {
    if (text.includes("fill(5)")) throw new RangeError("Array buffer allocation failed");
    return scan.call(this, field, text, ...rest);
  });
  const { segments, changed } = new WordGatherer(settings).take({ jobs, isLast: true });
  assert.deepEqual(changed, ["m5.py"]);
  assert.deepEqual(new Segment(segments[0]).fileStarts, new Segment(expected).fileStarts);
});

test("a file whose very names cannot be scanned is left out of the segment", async (t) => {
  const { settings, jobs } = await extracted();
  const { scan } = TermCollector.prototype;
  t.mock.method(TermCollector.prototype, "scan", function (field, text, ...rest) {
    if (text === "Café7") throw new RangeError("Array buffer allocation failed");
    return scan.call(this, field, text, ...rest);
  });
  const { segments, changed } = new WordGatherer(settings).take({ jobs, isLast: true });
  assert.deepEqual(changed, ["m7.py"]);
  assert.deepEqual(new Segment(segments[0]).paths, NAMES.toSpliced(7, 1));
});
