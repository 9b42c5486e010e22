import assert from "node:assert/strict";
import { test } from "node:test";
import { probedValues } from "../support/values.js";

test("words are followed through variables and quotes", async () => {
  const values = await probedValues(`
  // file: main.sh
  ROOT=/api
  USERS="\${ROOT}/users"
  probe "$USERS $ROOT\\n"
  probe $ROOT'/$a'/b
  ROOT=$(pwd)
  probe "$ROOT"
  run() { local USERS=$1; probe "$USERS"; }`);
  assert.deepEqual(values, [JSON.stringify("/api/users /api\\n"), '"/api/$a/b"', "unknown", "unknown"]);
});
