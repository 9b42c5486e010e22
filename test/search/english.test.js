import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { englishModel } from "#dist/retrieve/search/english-model.js";

const require = createRequire(import.meta.url);

test("the packed English model reads a text as the package's own does", () => {
  const prose = fs.readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8");
  const text = `${prose} the children cannot have written constructor __proto__ length naïve colours 语言`.toLowerCase();
  const [packed, whole] = [englishModel(), require("wink-eng-lite-web-model")].map((model) => {
    const nlp = require("wink-nlp")(model, ["pos"]);
    const document = nlp.readDoc(text);
    const tokens = document.tokens();
    return [tokens.out(), tokens.out(nlp.its.lemma), tokens.out(nlp.its.pos), tokens.out().map(document.isOOV)];
  });
  assert.ok(packed[1].includes("child"));
  assert.deepEqual(packed, whole);
});
