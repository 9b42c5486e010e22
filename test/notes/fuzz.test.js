// Note files are edited by hand and merged by git, so the reader meets every kind of damage.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readFields } from "#dist/notes/front-matter.js";
import { formatNote, parseNote } from "#dist/notes/note-file.js";
import { noteLine } from "#dist/retrieve/note.js";

const MODIFIED = "2030-05-06T07:08:09.000Z";
const SAMPLES = [
  "---\nversion: 1\ntarget: src/cart.ts#Cart.total\ntags:\n  - tax\ncreated: 2031-01-31T09:30:00.000Z\nanchor:\n  of: 5d1c07be\n  kind: method\n  code: 72d0af0a98c05436\n  size: 41\n  sketch: CFN1FX0n\n  twins: [a, b]\n---\nRounds per line.\n",
  "---\n# seen in review\nTarget: total # the method\ntags: tax, money\nticket: 0123\nowner: &o {name: 'A B'}\nalso: *o\nwhy: |\n  two\n  lines\n...\nText\n```\ncode\n```\n",
  "---\n{target: f, tags: [1.10, x], empty: }\n---\nx",
];
const PIECES = [
  ..."\n\t :#-[]{},&*!|>'\"%?~\0\u2028\ud800",
  "\n---\n",
  "\n  ",
  ": ",
  "&a ",
  "*a",
  "!!int ",
  "null",
  "toString: 1",
  "<<: ",
];
const OURS = ["version", "target", "tags", "created", "updated", "anchor"];
const edit = fc.tuple(fc.nat(300), fc.nat(6), fc.constantFrom("", ...PIECES));
const damaged = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.array(edit, { maxLength: 4 }))
  .map(([sample, edits]) =>
    edits.reduce(
      (text, [at, cut, piece]) => text.slice(0, at % text.length) + piece + text.slice((at % text.length) + cut),
      sample,
    ),
  );

function read(source) {
  try {
    return parseNote(source, MODIFIED);
  } catch (error) {
    assert.equal(error.name, "RequestError", error.stack);
  }
}

test("a damaged file is refused with a reason, or survives an update with all that it said", () => {
  let updated = 0;
  const property = fc.property(damaged, (source) => {
    const before = read(source);
    if (!before) return;
    let written;
    try {
      written = formatNote({ ...before, tags: ["007"], updated: "2032-01-01T00:00:00.000Z" });
    } catch (error) {
      return assert.equal(error.name, "RequestError", error.stack);
    }
    const after = parseNote(written, MODIFIED);
    assert.deepEqual(
      [after.text, after.target, after.created, after.tags],
      [before.text, before.target, before.created, ["007"]],
    );
    const others = ({ frontMatter }) => Object.entries(readFields(frontMatter)).filter(([key]) => !OURS.includes(key));
    assert.deepEqual(others(after), others(before));
    updated++;
  });
  fc.assert(property, { seed: 7, numRuns: 600 });
  assert.ok(updated > 100);
});

test("files made to be slow or deep are read or refused", () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`).join("\n");
  for (const frontMatter of [`k0: &k0 x\n${laughs}`, `a: ${"[".repeat(20_000)}`, "a: 1\n".repeat(500_000)])
    assert.equal(read(`---\n${frontMatter}\n---\nx`), undefined);
  const note = read(`---\n---\na${" ".repeat(2_000_000)}b`);
  assert.match(noteLine({ ...note, id: "n", state: "current" }), /^note n on the workspace: a +…/);
});
