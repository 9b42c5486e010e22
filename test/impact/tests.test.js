// Which tests are chosen for a change, where the walk meets doubt.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const testOf = (body) => `import farm, library\ndef test_it():\n    ${body}\n`;
const root = scratch({
  "pyproject.toml": '[project]\nname = "farm"\n',
  "README.md": "A farm.\n",
  "farm.py": `import library
def weigh(): return 1
def count(): return 2
def register(): return 3
class Cow:
    def feed(self): return weigh()
    def __repr__(self): return str(count())
class Hen:
    def feed(self): return 0
def tend(): return library.any_animal().feed()
def is_cow(animal): return isinstance(animal, Cow)
def page(): return library.render("barn/page.html")
if __name__ == "__main__":
    Cow().feed()
`,
  "hooks.py": "import farm, library\n@library.hook\ndef on_start(): return farm.register()\n",
  "templates/barn/page.html": "<p>barn</p>\n",
  "tests/test_direct.py": testOf("farm.Cow().feed()"),
  "tests/test_by_name.py": testOf("library.keep(farm.Cow()).feed()"),
  "tests/test_hen.py": testOf("library.keep(farm.Hen()).feed(); farm.is_cow(1)"),
  "tests/test_made.py": testOf("library.keep(farm.Cow())"),
  "tests/test_hooks.py": `import hooks\n${testOf("pass")}`,
  "tests/pages/test_page.py": testOf("farm.page()"),
  "tests/pages/golden.txt": "barn\n",
});
const git = startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

const choose = (request) => workspace.json("impact", { ...request, tests: true });
const namesIn = ({ test_files: files }) => files.map((file) => /test_(\w+)\.py/.exec(file)[1]);

test("a call by name counts for the tests that can make the object, and the certain tests come first", async () => {
  const answer = await choose({ symbols: ["weigh"], explain: true });
  assert.deepEqual([namesIn(answer), answer.certain, answer.uncertain], [["direct", "by_name"], 1, []]);
  assert.deepEqual(answer.reasons, [
    "test_it reaches it in 2 steps",
    "Cow.feed is named unbound in code (tests/test_by_name.py:3)",
  ]);
});

test("a method that is called from outside runs for its class's makers, and a registered function for its file's importers", async () => {
  assert.deepEqual(namesIn(await choose({ symbols: ["count"] })).sort(), ["by_name", "direct", "made"]);
  assert.deepEqual(namesIn(await choose({ symbols: ["register"] })), ["hooks"]);
});

test("a template selects its readers' tests, unnamed data those around it, a manifest all, and prose none", async () => {
  const afterChanging = async (file) => {
    git("checkout", "-qf", ".");
    writeFiles(root, { [file]: "# changed\n" });
    return choose({ diff: "HEAD" });
  };
  assert.deepEqual(namesIn(await afterChanging("templates/barn/page.html")), ["page"]);
  assert.deepEqual(namesIn(await afterChanging("tests/pages/golden.txt")), ["page"]);
  const all = await afterChanging("pyproject.toml");
  assert.deepEqual([all.total, all.certain], [6, 0]);
  assert.match(all.uncertain[0], /all tests around pyproject.toml should run/);
  assert.equal((await afterChanging("README.md")).total, 0);
});
