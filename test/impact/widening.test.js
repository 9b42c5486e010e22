// Where a choice of tests widens in an application: by a link, a key, a dotted path or a name that is put together.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const testOf = (imports, body) => `import library\n${imports}\ndef test_it():\n    ${body}\n`;
const root = scratch({
  "site_app.py": `import flask
app = flask.Flask("site")
@app.get("/old")
def old(): return flask.redirect(flask.url_for("new"))
@app.get("/new")
def new(): return "here"
`,
  "filters.py": `def to_upper(text): return text
def to_lower(text): return text
FILTERS = {
    "shout": to_upper,
    "whisper": to_lower,
}
def apply(source): return library.run(source, FILTERS)
`,
  "guards/gate.py": "class RateGate:\n    def admit(self): pass\n",
  "settings.py": 'GATES = ["guards.gate.RateGate"]\n',
  "mail.py": 'import library\ndef send(kind): library.read(f"letters/{kind}-body.txt")\n',
  "letters/welcome-body.txt": "Hello\n",
  "jobs/sweep_carts.py": "import library\nclass Job(library.Job):\n    def perform_once(self): pass\n",
  "tests/test_follows.py": testOf("from site_app import app", 'app.test_client().get("/old", follow_redirects=True)'),
  "tests/test_stays.py": testOf("from site_app import app", 'app.test_client().get("/old")'),
  "tests/test_shout.py": testOf("import filters", 'filters.apply("a | shout")'),
  "tests/test_whisper.py": testOf("import filters", 'filters.apply("a | whisper")'),
  "tests/test_mail.py": testOf("import mail", "mail.send(library.kind())"),
  "tests/test_job.py": testOf("", 'library.start("sweep_carts")'),
});
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

async function chosenFor(request) {
  const { test_files: files } = await workspace.json("impact", { ...request, tests: true });
  return files.map((file) => /test_(\w+)\.py/.exec(file)[1]).sort();
}

test("a redirect's target runs only for the tests that follow redirects", async () => {
  assert.deepEqual(await chosenFor({ symbols: ["site_app.py#old"] }), ["follows", "stays"]);
  assert.deepEqual(await chosenFor({ symbols: ["site_app.py#new"] }), ["follows"]);
});

test("a function in a table runs for the tests that write its key", async () => {
  assert.deepEqual(await chosenFor({ symbols: ["to_upper"] }), ["shout"]);
});

test("a class whose dotted path stands in settings runs in every test", async () => {
  assert.equal((await chosenFor({ symbols: ["RateGate.admit"] })).length, 6);
});

test("a class that nothing imports runs for the tests that write its file's name", async () => {
  assert.deepEqual(await chosenFor({ symbols: ["Job.perform_once"] }), ["job"]);
});

test("a file whose name is put together is read by the code that names its folder", async () => {
  assert.deepEqual(await chosenFor({ files: ["letters/welcome-body.txt"] }), ["mail"]);
});
