// Properties of a diff that hold in every language, on one small program in each.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LANGUAGES } from "#dist/ingest/languages/registry.js";
import { startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";
import { SAMPLES } from "./samples.js";

const MARKED = /«(.*?)»/g;
const filesOf = (language, edit = (text) => text.replace(MARKED, "")) =>
  Object.fromEntries(Object.entries(SAMPLES[language]).map(([file, text]) => [`${language}/${file}`, `${edit(text)}\n`]));
const root = scratch(Object.assign({}, ...Object.keys(SAMPLES).map((language) => filesOf(language))));
startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

let seed = 16;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const placesOf = (sites) => new Set(sites.map(({ file, line }) => `${file}:${line}`));

async function impactOf(language, files) {
  writeFiles(root, files);
  const answer = await workspace.json("impact", { diff: "HEAD", limit: 100 });
  writeFiles(root, filesOf(language));
  return answer;
}

/** Every symbol that is called, with its calls. */
async function calledSymbols(language) {
  const called = [];
  for (const [file, text] of Object.entries(filesOf(language))) {
    for (const [index, line] of text.split("\n").entries()) {
      for (const { 0: name, index: column } of line.matchAll(/\b(?:levy|ring|till|flip|fold)\b/gi)) {
        const found = await workspace.json("find_references", { symbol: `${file}:${index + 1}:${column + 1}` }).catch(() => ({}));
        const { symbol, results: references } = found;
        const isDeclaredHere = symbol?.file === file && symbol.line === index + 1 && symbol.name === name;
        if (isDeclaredHere && references.length && !called.some(({ id }) => id === symbol.id))
          called.push({ ...symbol, column, references });
      }
    }
  }
  return called;
}

test("there is a sample for every language that has functions", () => {
  const markup = [
    "assembly",
    "xaml",
    "html",
    "css",
    "vue",
    "svelte",
    "astro",
    "razor",
    "scss",
    "less",
    "graphql",
    "protobuf",
    "erb",
    "sql",
    "prisma",
  ];
  const wanted = LANGUAGES.filter(({ name, hasNoCode }) => !hasNoCode && !markup.includes(name)).map(({ name }) => name);
  assert.deepEqual(Object.keys(SAMPLES).sort(), wanted.sort());
});

for (const language of Object.keys(SAMPLES)) {
  test(`${language}: whatever called a symbol before it was renamed is listed after`, async () => {
    const called = await calledSymbols(language);
    assert.ok(called.length >= 2);
    for (const { id, name, file, line, column, references } of called) {
      const files = filesOf(language);
      const fresh = `${name[0]}${"abcdefgh"[random(8)]}x${random(1000)}`;
      const lines = files[file].split("\n");
      lines[line - 1] = lines[line - 1].slice(0, column) + fresh + lines[line - 1].slice(column + name.length);
      const shift = random(3);
      const { affected, broken } = await impactOf(language, {
        [file]: lines.toSpliced(1, 0, ...Array(shift).fill("")).join("\n"),
      });
      const listed = affected.filter(({ step }) => step.gone);
      const calls = references.map((call) => ({ ...call, line: call.line + (call.file === file && call.line > 1 ? shift : 0) }));
      for (const call of calls) {
        const place = `${call.file}:${call.line}`;
        assert.ok(
          listed.some((row) => row.file === call.file && row.name === call.name),
          `${id} is used at ${place}`,
        );
        assert.ok(placesOf(broken).has(place), `${id} leaves ${place} broken`);
      }

      const everywhere = filesOf(language, (text) => text.replace(MARKED, "").replace(new RegExp(`\\b${name}\\b`, "g"), fresh));
      const whole = await impactOf(language, everywhere);
      assert.deepEqual([whole.broken, whole.affected.filter(({ step }) => step.gone)], [[], []], `${id} renamed everywhere`);
    }
  });

  if (!Object.values(SAMPLES[language]).some((text) => text.includes("«"))) continue;
  test(`${language}: a parameter that is added breaks every call`, async () => {
    const calls = (await calledSymbols(language))
      .filter(({ name }) => /levy|ring/i.test(name))
      .flatMap((symbol) => symbol.references);
    const { broken } = await impactOf(
      language,
      filesOf(language, (text) => text.replace(MARKED, "$1")),
    );
    assert.deepEqual(placesOf(broken), placesOf(calls));
    for (const { reason } of broken) assert.match(reason, /gets no argument for "\$?(?:rate|note)"|is now .*(?:rate|note):/);
  });
}
