// The short cuts that a kernel's size calls for, which must change no answer.
import assert from "node:assert/strict";
import test from "node:test";
import { Linker } from "#dist/ingest/bind/linker.js";
import { NO_BUILD, surroundingsOf } from "#dist/ingest/languages/c/build/surroundings.js";
import { parseByShapes } from "#dist/ingest/languages/c/extract/shapes.js";
import { prepare } from "#dist/ingest/languages/c/prepare/prepare.js";
import { wire } from "#dist/ingest/frameworks/registry.js";
import { languageFor, LANGUAGES } from "#dist/ingest/languages/registry.js";
import { parse, withParser } from "#dist/ingest/syntax/parse.js";
import { bindSources } from "../support/sources.js";

const byShapes = (text) => withParser("c", (parser) => parseByShapes(text, parser));
const spelled = (source) => prepare(source, surroundingsOf(NO_BUILD, false, false)).text;
const describe = (tree, node) =>
  tree
    .children(node)
    .map((child) => [tree.type(child), tree.start(child), tree.end(child), tree.parent(child) === node, describe(tree, child)]);

test("a tree that is put together from shapes is the one that the parser gives", async () => {
  const text = spelled(`
    enum mode { OFF, ON = 1 << 2 };
    typedef struct { int (*run)(void); union { char a[2]; long b; } as; } task;
    static task tasks[] = { { .run = start, .as = { { 1, 2 } } }, [3] = { stop }, };
    extern "C" { int start(void); }
    int stop(void) {
      if (a) b(); else if (c) { d(); } else e();
      do f(); while (g);
      do { h(); } while (i);
      for (int j = 0; j < 2; j++) { while (k) { l = ({ m(); n; }); } o(); }
      p = (task) { start };
      out: {} return table[rows[0]];
    }
    void nothing(void) {}`);
  const whole = await parse("c", text);
  assert.deepEqual(whole.errors, []);
  for (const round of ["new", "known"]) assert.deepEqual(describe(await byShapes(text), 1), describe(whole, 1), round);
});

test("a file with an error, or with old-style parameters, is left to the parser", async () => {
  for (const source of ["void f(void) { a = = 1; }", "int f(a) int a; { return a; }"])
    assert.equal(await byShapes(spelled(source)), undefined, source);
});

const REGISTERS = {
  "chips/one/registers.h": "#define RESET 1\n",
  "chips/three/registers.h": "#define RESET 3\n",
  "chips/two/registers.h": "#define RESET 2\n",
  "a.c": '#include "chips/two/registers.h"\nint reset(void) { return RESET; }\n',
};

test("of the headers that define a name, only the included one is opened", async () => {
  const { extracted } = await bindSources(REGISTERS);
  const linker = new Linker(
    { paths: () => Object.keys(REGISTERS), read: (path) => REGISTERS[path] },
    { root: "", includePaths: [], defines: [] },
    LANGUAGES,
    wire,
  );
  const opened = [];
  for (const [path, { published, facts }] of extracted)
    linker.setFile(path, { language: languageFor(path, ""), published, facts: () => (opened.push(path), facts) });
  const [, bound] = linker.link().next().value;
  assert.deepEqual(bound.targetFiles, ["chips/two/registers.h"]);
  assert.deepEqual(opened, ["a.c", "chips/two/registers.h"]);
});

test("the nearest of several headers that are not included is only inferred", async () => {
  const { references } = await bindSources({ ...REGISTERS, "chips/two/boot.h": "int boot(void) { return RESET; }\n" });
  assert.deepEqual(
    references.filter(({ name }) => name === "RESET").map(({ file, toFile, confidence }) => [file, toFile, confidence]),
    [
      ["a.c", "chips/two/registers.h", "exact"],
      ["chips/two/boot.h", "chips/two/registers.h", "inferred"],
    ],
  );
});
