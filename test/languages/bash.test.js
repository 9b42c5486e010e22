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
