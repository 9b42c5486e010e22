import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const FILES = {
  "farm/barn.py": `import json
import logging
from functools import cache
from web import settings, route, Rows

__all__ = ["listed_only"]
BASE_URL = "x"

class Cow:
    """Unlike in_docstring, this one moos."""
    def in_template(self): pass
    def __iter__(self): pass
    def on_rain(self): pass
    def react(self, event):
        return getattr(self, f"on_{event}")()
    def prune(self): pass
    def dumps(self): pass
    def append(self): pass

class Hen:
    def on_snow(self): pass

class Loud(logging.Filter):
    def filter(self, record): pass
    def __hidden(self): pass

class Lost(Exception):
    def explain(self): pass

@route("/milk")
def milk(): return churn()

@cache
def remembered(): pass
def churn(): return settings.BASE_URL
def in_docstring(): pass
def in_comment(): pass
def in_prose(): pass
def in_string(): pass
def in_configuration(): pass
def listed_only(): pass
def recursive(): recursive()
def harvest(): pass
def timeout(): pass

def work(harvest):
    # in_comment()
    print("We harvest in the autumn", harvest, timeout=3)
    Rows.first().prune()
    [].append(json.dumps("farm.barn.in_string"))
    return BASE_URL
`,
  "farm/pages/cow.html": "<p>We harvest daily</p>\n{% if cow.in_template %}{# in_comment #}{% endif %}<!-- in_comment() -->\n",
  "farm/jobs.toml": '# in_comment\nnightly = "farm.barn:in_configuration"\n',
  "farm/tools.py": `from web import register
class Slug:
    def to_url(self): pass
class Backend:
    def get_user(self): pass
class Rake:
    def pull(self): pass
    def bend(self): pass
register(Slug, Rake, "farm.tools.Backend")
Rake().pull()
def loud_failure():
    raise ValueError("loud_failure")
`,
  "farm/pages/help.html": "<p>Call <code>in_prose()</code>.</p>\n",
  "patch.rb": 'require "net/http"\nmodule Net\n  class HTTP\n    def conn_port; end\n  end\nend\n',
  "js/shared.js": "export function pick() {}\nexport function map() {}\nfunction showHelp() {}\n",
  "js/page.js": 'import { pick } from "shared";\nimport { map } from "lodash";\npick(map, window.showHelp());\n',
  "Sieve.php": `<?php
class Sieve {
  function run($key) {
    $name = camel('filter_' . $key);
    $this->$name();
  }
  function filterByDate() {}
  function shake() {}
}
`,
  "NEWS.md": "Dropped `in_prose()`, and {{ in_prose }}.\n",
  "pond.rb": `class Pond
  before_save :stir, if: :deep?
  def stir; end
  def deep?; end
  def deep; end
  def to_s; end
  def drain_north; end
  def drain(side) = side.send("drain_#{side}")
  def silt; end
  private :silt
end
`,
  "Gate.php": `<?php
class Gate {
  public function __get($name) {}
  public function getLatchState() {}
  public function rusty() {}
  public function shut() {}
}
`,
  "gate.blade.php": "<h1>A rusty gate</h1>\n@if($gate->shut())\n{{ $gate->latchState }}\n@endif\n",
  "mill.ts": `import { mount } from "ui";
interface Wheel { turn(): void }
class Stone { turn() {} chip() {} toJSON() {} }
export function run(wheel: Wheel) { wheel.turn(); }
const kept = { idle() {}, busy() {} };
kept.busy();
mount({ attached() {} });
mount(function inPlace() {});
`,
  "Silo.java": `class Silo extends org.lib.Store {
  @Override public void fill() {}
  private void leak() {}
  @org.lib.Scheduled private void dry() {}
  public static void main(String[] args) {}
}
`,
  "Shed.kt": "class Shed : org.lib.Room() {\n  override fun lock() {}\n  fun sweep() {}\n}\n",
  "yard.go":
    'package yard\ntype Yard struct{}\nfunc (Yard) String() string { return "" }\nfunc (Yard) Rake() {}\nfunc init() {}\n',
  "well.rs":
    "struct Well;\nimpl Drop for Well { fn drop(&mut self) {} }\nimpl Well { #[inline] fn dig(&self) {} }\n#[no_mangle]\nfn pump() {}\n",
  "hay.c": '/* bale_hay() */\nvoid bale_hay(void) {}\nvoid toss_hay(void) {}\nconst char *hook = "// toss_hay";\n',
};

const root = scratch(FILES);
const workspace = openHere({ workspace: root, watch: false });
after(() => workspace.close());
const references = (symbol, more) => workspace.json("find_references", { symbol, ...more });

const POSSIBLE = {
  in_template: /in a template \(farm\/pages\/cow.html:2\)/,
  in_string: /in a string \(farm\/barn.py:50\)/,
  in_configuration: /in configuration \(farm\/jobs.toml:2\)/,
  "Cow.prune": /unbound in code \(farm\/barn.py:49\)/,
  "Cow.__iter__": /protocol/,
  "Loud.filter": /library's Filter \(farm\/barn.py:23\)/,
  milk: /decorator route \(farm\/barn.py:30\)/,
  stir: /in a string \(pond.rb:2\)/,
  "Pond.deep?": /pond.rb:2/,
  "Pond.to_s": /protocol/,
  drain_north: /drain_\*/,
  "Gate.__get": /protocol/,
  "Gate.shut": /gate.blade.php:2/,
  getLatchState: /template \(gate.blade.php:3\)/,
  "Stone.turn": /stand in for Wheel.turn/,
  "Stone.toJSON": /protocol/,
  attached: /handed on/,
  "Silo.fill": /library's Store/,
  "Silo.dry": /decorator org.lib.Scheduled/,
  "Silo.java#Silo": /holds/,
  "Shed.lock": /library's Room/,
  "Yard.String": /protocol/,
  "yard.go#init": /runtime/,
  "Well.drop": /library's Drop/,
  to_url: /Slug, which is handed on \(farm\/tools.py:9\)/,
  get_user: /Backend, which is named in a string/,
  conn_port: /library's Net/,
  "js/shared.js#pick": /js\/page.js:1/,
  showHelp: /js\/page.js:3/,
  filterByDate: /filter_\*/,
  pump: /decorator no_mangle/,
  toss_hay: /in a string \(hay.c:4\)/,
};
const UNUSED = `in_docstring in_comment in_prose listed_only recursive remembered harvest timeout on_snow Cow.dumps Cow.append
  Loud.__hidden Lost.explain Pond.deep Pond.silt Gate.rusty Stone.chip kept.idle Silo.leak Shed.sweep Yard.Rake Well.dig bale_hay
  Rake.bend loud_failure js/shared.js#map Sieve.shake`.split(/\s+/);

for (const [symbol, reason] of Object.entries(POSSIBLE)) {
  test(`${symbol} is possible, with the cause and the place`, async () => {
    const { usage, reasons } = await references(symbol);
    assert.equal(usage, "possible");
    assert.match(reasons.join("\n"), reason);
  });
}

for (const symbol of UNUSED) {
  test(`${symbol} is unused`, async () => {
    const { usage, reasons, mentions } = await references(symbol);
    assert.deepEqual({ usage, reasons, mentions }, { usage: "unused", reasons: [], mentions: [] });
  });
}

test("being exported is said apart from the verdict", async () => {
  const { usage, exported } = await workspace.json("get_symbol", { symbol: "listed_only" });
  assert.deepEqual([usage, exported], ["unused", true]);
  assert.match(await workspace.call("get_symbol", { symbol: "listed_only" }), /^unused: .*it is exported/m);
  assert.doesNotMatch(await workspace.call("find_references", { symbol: "Silo.leak" }), /exported/);
});

test("an answer says that all is shown only when no mention is left", async () => {
  assert.match(await workspace.call("find_references", { symbol: "churn" }), /1 call, all shown/);
  const text = await workspace.call("find_references", { symbol: "BASE_URL", relation: "references" });
  assert.doesNotMatch(text, /all shown/);
  assert.match(text, /1 mention, not bound:\nfarm\/barn.py\n {2}35 def churn/);
  const { usage, mentions } = await references("BASE_URL", { relation: "mentions" });
  assert.equal(usage, "used");
  assert.deepEqual(mentions, [{ file: "farm/barn.py", line: 35, text: "def churn(): return settings.BASE_URL", in: "code" }]);
});

test("impact gives the doubt of a symbol that its walk reached, and none where there is none", async () => {
  const { uncertain } = await workspace.json("impact", { symbols: ["churn"] });
  assert.deepEqual(uncertain, ["not followed: milk is handed to the decorator route (farm/barn.py:30)"]);
  assert.deepEqual((await workspace.json("impact", { symbols: ["in_comment"] })).uncertain, []);
});

test("Cypher gives every symbol the verdict of the tools, and follows an edit", async () => {
  const verdicts = async () =>
    new Map((await workspace.json("query_graph", { query: "MATCH (f:Function|Method) RETURN f.id, f.usage", limit: 500 })).rows);
  const before = await verdicts();
  assert.deepEqual(new Set(before.values()), new Set(["used", "possible", "unused"]));
  for (const [id, usage] of before) assert.equal((await references(id)).usage, usage, id);
  writeFiles(root, { "farm/cron.yaml": "run: in_prose\n" });
  assert.deepEqual(
    [before, await verdicts()].map((all) => all.get("farm/barn.py#in_prose")),
    ["unused", "possible"],
  );
});

test("a name in a source file that is too large to parse is possible", async (t) => {
  const files = {
    "graphrag.json": '{ "maxFileMegabytes": 1 }',
    "lib.py": "def wanted(): pass\ndef spare(): pass\n",
    "huge.py": `import lib\nlib.wanted()\n${"x = 1\n".repeat(200_000)}`,
  };
  const other = openHere({ workspace: scratch(files), watch: false });
  t.after(() => other.close());
  const { usage, reasons } = await other.json("find_references", { symbol: "wanted" });
  assert.deepEqual([usage, reasons], ["possible", ["is written in a file that was skipped (huge.py:2)"]]);
  assert.equal((await other.json("find_references", { symbol: "spare" })).usage, "unused");
});
