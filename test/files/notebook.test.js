import assert from "node:assert/strict";
import { test } from "node:test";
import { shownText } from "#dist/ingest/files/read.js";
import { bindSources } from "../support/sources.js";

const outputs = [{ output_type: "stream", text: ["def leaked(): ...\n"] }];
const cell = (type, text) => ({ cell_type: type, outputs, source: text.split(/(?<=\n)/) });
const saved = (cells, metadata = {}) => JSON.stringify({ cells, metadata, nbformat: 4 }, null, 1);
const codeOf = (json) => shownText("a.ipynb", json).split("\n").filter(Boolean);

test("a notebook's cells are one module at the lines of its file, without outputs", async () => {
  const json = saved([
    cell("markdown", "def prose(): ![](data:image/png;base64,bGVha2Vk)"),
    cell("code", "%matplotlib inline\n%run tools.py\npip install -q numpy\nnames = !ls\ntidy?"),
    cell("code", "%%bash\ndef shell(): ("),
    cell(
      "code",
      '%%time\ndef count(rows):\n    if rows:\n        !echo "it\\\n  goes on\n    return (len(rows)\n      % tidy(rows))',
    ),
    cell("code", '  %timeit -n 3 count(names)\n  text = """\n  !kept\n  """'),
  ]);
  const text = shownText("a.ipynb", json);
  assert.doesNotMatch(text, /leaked|bGVha2Vk/);
  assert.match(text, /^!kept$/m);
  const { extracted, references } = await bindSources({ "a.ipynb": text, "tools.py": "def tidy(rows): ..." });
  const { symbols, problems } = extracted.get("a.ipynb");
  const lineOf = (part) => json.split("\n").findIndex((line) => line.includes(part)) + 1;
  assert.deepEqual(problems, []);
  assert.deepEqual(
    symbols.slice(1).map(({ name, line }) => [name, line]),
    [
      ["names", lineOf("names =")],
      ["count", lineOf("def count")],
      ["text", lineOf("text =")],
    ],
  );
  assert.deepEqual(
    references.filter(({ kind, to }) => kind === "call" && to).map(({ to, line }) => [to.name, line]),
    [
      ["tidy", lineOf("% tidy")],
      ["count", lineOf("%timeit")],
    ],
  );
});

test("notebooks as other tools save them give the same code", () => {
  const code = ["def f():", "    return 1"];
  const source = code.join("\r\n");
  assert.deepEqual(codeOf(JSON.stringify({ cells: [{ cell_type: "code", source, outputs }] })), code);
  assert.deepEqual(codeOf(saved([{ source: ["def f", "():\n    ret", "urn 1"], cell_type: "code" }])), code);
  assert.deepEqual(codeOf(JSON.stringify({ worksheets: [{ cells: [{ cell_type: "code", input: source, outputs }] }] })), code);
  assert.deepEqual(codeOf(saved([cell("code", "f <- 1")], { kernelspec: { language: "R" } })), ["# f <- 1"]);
  assert.deepEqual(codeOf(""), []);
});

test("a broken notebook keeps the cells before the mistake, and has a problem there", async () => {
  const json = saved([cell("code", "def kept(): ..."), cell("code", "lost = 1")]).replace("  },\n  {", "  },\n<<<<<<< HEAD\n  {");
  const text = shownText("a.ipynb", json);
  const { symbols, problems } = (await bindSources({ "a.ipynb": text })).extracted.get("a.ipynb");
  assert.doesNotMatch(text, /leaked/);
  assert.equal(symbols[1].name, "kept");
  assert.equal(problems[0].line, json.split("\n").indexOf("<<<<<<< HEAD") + 1);
});
