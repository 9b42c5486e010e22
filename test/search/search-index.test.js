import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { createRequire } from "node:module";
import { test } from "node:test";
import fc from "fast-check";
import { stem } from "#dist/text/words.js";
import { Ranks } from "#dist/rank/pagerank.js";
import { rankSymbols } from "#dist/retrieve/search/rank-symbols.js";
import { SearchIndex } from "#dist/text/search-index.js";
import { writeFiles } from "../support/scratch.js";
import { LIBRARY, open } from "./support.js";

const WORDS = ["cart", "tax", "total", "refund", "ledger"];

function answers(view) {
  return WORDS.map((word) =>
    rankSymbols(view, `${word} total`)
      .best(50)
      .map((hit) => `${view.graph.symbol(hit.symbol).id} ${hit.score.toFixed(4)}`),
  );
}

/** Blobs that hold nothing but what has been fetched. */
function sparse(blobs) {
  const lent = [...blobs].map(([name, whole]) => {
    const bytes = new Uint8Array(whole.length).fill(0xff);
    return [name, { bytes, fetch: (start, end) => bytes.set(whole.subarray(start, end), start) }];
  });
  return new Map(lent);
}

test("an index that was edited, saved and loaded ranks as a fresh one does", async () => {
  const word = fc.constantFrom(...WORDS);
  const source = fc
    .array(fc.tuple(word, word), { maxLength: 4 })
    .map((pairs) => pairs.map(([a, b], i) => `export function ${a}${i}() { return "${b}"; }`).join("\n"));
  const edits = fc.sample(fc.tuple(fc.constantFrom("a.ts", "b.ts", "c.ts", "d.ts"), fc.option(source)), { numRuns: 30, seed: 7 });
  const project = await open({ "keep.ts": "export function total() {}" });
  for (const [step, [file, text]] of edits.entries()) {
    if (text === null) fs.rmSync(path.join(project.root, file), { force: true });
    else writeFiles(project.root, { [file]: text });
    await project.refresh();
    const edited = answers(project.view);
    const { graph, search } = project.view;
    assert.deepEqual(answers({ ...project.view, search: SearchIndex.load(graph, sparse(search.save())) }), edited);
    assert.ok(search.save().size < 8, "segments are merged as they pile up");
    if (step % 5 === 4) assert.deepEqual(edited, answers((await open(project.root)).view));
  }
});

test("a damaged search index is refused", async () => {
  const { graph, search } = (await open(LIBRARY)).view;
  const cut = [...search.save()].map(([name, bytes]) => [name, name.startsWith("manifest") ? bytes : bytes.slice(0, 200)]);
  assert.throws(() => SearchIndex.load(graph, sparse(cut)), RangeError);
  assert.throws(() => SearchIndex.load(graph, new Map()), /missing/);
});

test("what is used ranks high, a type gains from its members, and ranks survive saving", async () => {
  const callers = [1, 2, 3].map((n) => `export function use${n}() { return busy.work(); }`).join("\n");
  const classes = "class Busy { work() {} rest() {} }\nclass Idle { work() {} }\nconst busy = new Busy(), idle = new Idle();";
  const { graph, ranks } = (await open({ "a.ts": `${classes}\n${callers}` })).view;
  const rankOf = (id, from = ranks) => from.of(graph.symbolWithId(`a.ts#${id}`));
  assert.ok(rankOf("Busy.work") > rankOf("Busy.rest"));
  assert.ok(rankOf("Busy") > rankOf("Idle"));
  const loaded = Ranks.load(graph, ranks.save());
  assert.equal(rankOf("Busy", loaded), rankOf("Busy"));
  assert.ok(loaded.isCurrent);
});

test("the shortcut before the stemmer changes no stem", () => {
  const porterStem = createRequire(import.meta.url)("wink-eng-lite-web-model/dist/porter-stemmer.js");
  const manual = fs.readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8");
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const endings = letters.flatMap((first) => letters.map((second) => `generat${first}${second}`));
  for (const word of [...manual.toLowerCase().match(/[a-z]{4,}/g), ...endings]) assert.equal(stem(word), porterStem(word));
});
