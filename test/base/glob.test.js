import assert from "node:assert/strict";
import { test } from "node:test";
import { globMatcher } from "#dist/base/glob.js";

const matching = (glob, paths, options) => paths.filter(globMatcher(glob, options));

test("one star stays in its folder, and two go below it", () => {
  const paths = ["packages", "packages/a", "packages/.b", "packages/a/c", "other/a"];
  assert.deepEqual(matching("packages/*", paths), ["packages/a", "packages/.b"]);
  assert.deepEqual(matching("packages/**", paths), ["packages/a", "packages/.b", "packages/a/c"]);
  assert.deepEqual(matching("{packages,other}/a", paths), ["packages/a", "other/a"]);
  assert.deepEqual(matching("**/*.cs", ["A.CS", "x/y/B.cs", "B.csx"], { ignoresCase: true }), ["A.CS", "x/y/B.cs"]);
});

test("what folders are really called is not read as a pattern", () => {
  for (const folder of ["(shop)", "c++", "@scope", "!old", "a|b", "Copy (2)", "$x^", "a+(b)"])
    assert.deepEqual(matching(`${folder}/*.ts`, [`${folder}/a.ts`, "shop/a.ts", "a/a.ts"]), [`${folder}/a.ts`], folder);
  const paths = ["[ab]/{c,d}.cs", "a/c.cs"];
  assert.deepEqual(matching("[ab]/{c,d}.*", paths, { hasWildcardsOnly: true }), [paths[0]]);
  assert.deepEqual(matching("[!b]/*", paths), [paths[1]]);
});

test("an empty or endless glob matches nothing", () => {
  assert.deepEqual(matching("", ["a"]), []);
  assert.deepEqual(matching("*".repeat(100_000), ["a"]), []);
});
