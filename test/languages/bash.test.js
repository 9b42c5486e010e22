import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

test("a command means the script's own function, then a sourced one, and not another script's", () =>
  checkBindings(`
  // file: lib/common.sh
  /*def level*/LEVEL=1
  /*def log*/log() { echo "$/*uses level*/LEVEL"; }
  /*def tidy*/tidy_up() { local LEVEL=2; echo "$/*uses absent*/LEVEL"; }
  // file: other.sh
  usage() { :; }
  cat() { :; }
  /*calls tidy inferred*/tidy_up
  // file: run.sh
  source "$(dirname "$0")/*imports file:lib/common.sh*//lib/common.sh"
  function /*def usage*/usage { /*calls log exact*/log "$(/*calls none*/cat a)"; }
  trap '/*calls tidy*/tidy_up' EXIT
  /*calls usage*/usage | /*calls external*/grep a`));

test("Bats tests are symbols named by their titles", async () => {
  const symbols = await outlineOf("a.bats", '@test "adds tax" {\n  run total\n}\n');
  assert.deepEqual(
    symbols.map(({ kind, name, endLine }) => [kind, name, endLine]),
    [["test", "adds tax", 3]],
  );
});

test("what a sourced file sources is in sight too, also in a circle", () =>
  checkBindings(`
  // file: lib/all.sh
  source ./run.sh
  source ./log.sh
  // file: lib/log.sh
  /*def log*/log() { :; }
  // file: lib/run.sh
  source ./all.sh
  /*calls log exact*/log
  /*calls none*/warn
  // file: other.sh
  log() { :; }
  warn() { :; }`));

test("a test's stand-in is no target for other files, and a name with :: is no stand-in for a program", () =>
  checkBindings(`
  // file: src/line.sh
  /*def line*/app::line() { :; }
  // file: src/test_title.sh
  /*def title*/app::title() { /*calls line inferred*/app::line; }
  // file: tests/a_test.sh
  pg_dump() { :; }
  test_quiet() { app::line() { :; }; }
  // file: src/main.sh
  /*calls title inferred*/app::title
  /*calls none*/pg_dump`));
