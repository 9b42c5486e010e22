import assert from "node:assert/strict";
import { test } from "node:test";
import { codePrint, encodeSketch, shapeOf } from "#dist/notes/code-print.js";
import { formatNote, parseNote } from "#dist/notes/note-file.js";

const MODIFIED = "2030-05-06T07:08:09.000Z";
const parse = (source) => parseNote(source, MODIFIED);
const hashOf = (code) => codePrint(code, ["f"], "").hash;

test("any text, target and tags survive being written and read", () => {
  for (const text of ["---\nversion: 9\n---", "a: [b\n\n    code", "naïve 名前 <|endoftext|>"]) {
    const note = { text, target: 'a b/ü.ts#"x": #y', tags: ["007", "true", "a, b"], created: MODIFIED, updated: MODIFIED };
    assert.deepEqual({ ...parse(formatNote(note)), frontMatter: "" }, { ...note, anchor: undefined, frontMatter: "" });
  }
});

test("writing a note again keeps the comments and the spelling of what it does not change", () => {
  const theirs = "ticket: 0123\nsince: 1.10\ncommit: 1234e56\n\n# who to ask\nowners: [ann, 'bo b'] # not ops\nempty:\nok: yes\n";
  const note = parse(
    `---\n# checked in review\nTarget: total # the method\ntags: [1.10, tax]\ncreated: 2030-01-02\n${theirs}---\nx`,
  );
  assert.deepEqual(note.tags, ["1.10", "tax"]);
  assert.equal(
    formatNote({ ...note, target: "a.py#total", tags: ["1.10", "007"], updated: MODIFIED }),
    `---\n# checked in review\nTarget: a.py#total # the method\ntags: [1.10, "007"]\ncreated: 2030-01-02\n${theirs}version: 1\nupdated: ${MODIFIED}\n---\nx\n`,
  );
  assert.match(formatNote({ ...note, target: null }), /# checked in review\n# the method\n/);
  assert.match(formatNote(parse("---\n# only this\n---\nx")), /# only this/);
});

test("a note written by hand needs only front matter and text", () => {
  const note = parse("\n---  \nTarget: Cart.total\ntags: tax, money\nupdated: 2030-01-02\n---\n\nRounds per line.\n\n");
  assert.deepEqual([note.target, note.tags, note.text], ["Cart.total", ["tax", "money"], "Rounds per line."]);
  assert.equal(note.created, "2030-01-02T00:00:00.000Z");
  assert.deepEqual([parse("---\n---\nhello").target, parse("---\n---\nhello").updated], [null, MODIFIED]);
});

test("a malformed note says what is wrong", () => {
  assert.throws(() => parse("just text"), /front matter/);
  assert.throws(() => parse("---\ntarget: a\ntags: [b\n---\nx"), /line \d is not valid YAML/);
  assert.throws(() => parse("---\nversion: 2\n---\nx"), /newer/);
  assert.throws(() => parse("---\ncreated: 01/02/2030\n---\nx"), /01\/02\/2030/);
  assert.throws(() => parse("---\ntarget: a\n---\n"), /no text/);
  assert.throws(() => parse("---\n---\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"), /merge conflict/);
});

test("an anchor counts only for the target that it was made for", () => {
  const anchor = { ...codePrint("f() { g(1) }", ["f"], "f()"), target: "a.ts#f", kind: "function", shape: 7, place: "1e5" };
  Object.assign(anchor, { twins: ["b.ts#f"], lookalikes: [], common: false });
  const source = formatNote({ text: "x", target: "a.ts#f", tags: [], created: MODIFIED, updated: MODIFIED, anchor });
  assert.deepEqual(parse(source).anchor, anchor);
  assert.equal(parse(source.replace("a.ts#f", "a.ts#g")).anchor, undefined);
});

test("what formatters change leaves a fingerprint alone", () => {
  for (const [before, after] of [
    ["f(a, b) { return x => g('a b', [1, 2]) }", 'f(\n  a,\n  b,\n) {\n  return (x) => g("a b", [1, 2,]);\n}'],
    ["def f():\n  if a and b:\n    return c + d", "def f():  # why\n    if (\n        a and b\n    ):\n        return (c +\n d)"],
    ["void f() { if (a) b(); }", "void f()\n{\n  /* why */\n  if (a)\n    b();\n}"],
  ]) {
    assert.equal(hashOf(after), hashOf(before), after);
  }
});

test("what changes the meaning changes it", () => {
  for (const [before, after] of [
    ["return (a + b) * c", "return a + b * c"],
    ['g("a b")', 'g("ab")'],
    ['g("http://a")', 'g("http://b")'],
    ["x = a // b", "x = a // c"],
    ["this.#a = 1", "this.#b = 1"],
  ]) {
    assert.notEqual(hashOf(after), hashOf(before), after);
  }
});

test("the fingerprints of format 1 never change, since committed notes hold them", () => {
  const { hash, size, sketch } = codePrint("function f(a) {\n  return g(a, 'b');\n}", ["f"], "function f(a)");
  assert.equal(
    `${hash} ${size} ${encodeSketch(sketch)} ${shapeOf("function f(a)", "f")}`,
    "72d0af0a98c05436 14 CFN1FX0nG0uHRiOWkmu5olgMol0Bzl28 1334830643",
  );
});
