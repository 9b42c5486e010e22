// The rules that users write in graphrag.json.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { readConfigFile } from "#dist/config/config-file.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const ANNOTATED = { part: "annotated" };
const BUS = [
  { on: "Bus.listen", provides: { as: "event", key: 0, handler: 1 } },
  { on: "web/bus.ts#Bus.send", consumes: { as: "event", key: 0 } },
];
const RULES = [
  ...BUS,
  { on: "queue.push", consumes: { as: "job", key: { field: "kind", of: 0 }, isRemote: true } },
  { on: "jobs.handles", provides: { as: "job", key: { argument: 0, names: "kind" }, handler: ANNOTATED, isRemote: true } },
  { on: "makeRouter", router: { prefix: 0 } },
  { on: ["Router.get", "Router.post"], route: { method: { part: "name" }, path: 0, handler: -1, before: { from: 1, to: -1 } } },
  { on: "Router.nest", mount: { prefix: 0, child: 1 } },
  { on: "@acme/http.load", request: { method: "GET", url: 0 } },
  { on: "Endpoint", route: { method: "PUT", path: { argument: 0, names: "value" }, handler: ANNOTATED } },
  { on: "acme.guard", attaches: { as: "guard", code: 0 }, runs: "check" },
  { on: "acme.page", renders: { template: 0 } },
  { on: "acme::vault::read", reads: { variable: 0 } },
];
const FILES = {
  "web/bus.ts": `export class Bus { listen(key: string, run: () => void) {} send(key: string) {} }
    export class LoudBus extends Bus { send(key: string) {} }
    export class Radio { send(key: string) {} }
    export const queue = { push(job: object) {} };
    export class Router { get(...all: unknown[]) {} post(...all: unknown[]) {} nest(path: string, inner: Router) {} }
    export function makeRouter(prefix = "") { return new Router(); }`,
  "web/main.ts": `import { Bus, LoudBus, Radio, queue, makeRouter } from "./bus";
    import { load } from "@acme/http";
    function moored() {}
    function list() {}
    function audit() {}
    new Bus().listen("moored", moored);
    const announce = (key: string) => new LoudBus().send(key);
    export function moor() { announce("moored"); }
    export function decoy() { new Radio().send("moored"); [0].push({ kind: "wash" }); }
    export function order() { queue.push({ kind: "wash" }); }
    export function client() { load("/api/boats/all"); }
    const app = makeRouter(), boats = makeRouter("/boats");
    boats.get("/all", audit, list);
    app.nest("/api", boats);`,
  "jobs.py": "def handles(kind): return lambda f: f",
  "work.py": `import acme
from jobs import handles
class Gate:
    def check(self): pass
@handles(kind="wash")
def wash(): pass
def show():
    acme.guard(Gate)
    acme.page("quay.html", acme.vault.read("QUAY"))`,
  "templates/quay.html": "<p></p>",
  "Pier.java": '@interface Endpoint { String value(); }\nclass Pier { @Endpoint("/piers") void put() {} }',
};

test("rules link the workspace's own code and a library's, and an edit of them takes effect", async (t) => {
  const root = scratch({ ...FILES, "graphrag.json": JSON.stringify({ version: 1, rules: RULES }) });
  const flags = { workspace: root, dataDir: scratch(), watch: false };
  const client = openHere(flags);
  t.after(() => client.close());
  const links = async () => {
    const query = `MATCH (a)-[r:TRIGGERS|HANDLES|RUNS|REQUESTS|RENDERS|READS]->(b) RETURN a.name + ' > ' + b.name AS link ORDER BY link`;
    return (await client.json("query_graph", { query })).rows.flatMap(Object.values);
  };
  assert.deepEqual(await links(), [
    "GET /api/boats/all > audit",
    "GET /api/boats/all > list",
    "PUT /piers > put",
    "client > GET /api/boats/all",
    "moor > moored",
    "order > wash",
    "show > QUAY",
    "show > check",
    "show > templates/quay.html",
  ]);
  const onRules = async () => (await client.json("status", {})).notices.filter((notice) => notice.includes("No call matches"));
  assert.deepEqual(await onRules(), []);
  const idle = [
    { on: "Bus.lisen", reads: { variable: 0 } },
    { on: ["acme.a", "acme.b"], gives: "acme.C" },
  ];
  writeFiles(root, { "graphrag.json": JSON.stringify({ rules: [...BUS, ...idle, { on: "acme.vault.read", gives: "acme.D" }] }) });
  assert.deepEqual(await links(), ["moor > moored"]);
  assert.match((await onRules()).join(), /rules on "Bus.lisen", "acme.a, acme.b"\. /);
  writeFiles(root, { "graphrag.json": '{ "rules": [{ "on": "a" }] }' });
  assert.deepEqual(await links(), ["moor > moored"]);
});

test("a rule's words are read without blanks around them, and with composed accents", () => {
  const root = scratch({ "graphrag.json": '{ "rules": { "on": " a::b ", "consumes": { "as": "e\\u0301", "key": "" } } }' });
  assert.deepEqual(readConfigFile(root).rules, [{ on: ["a.b"], consumes: { as: "\u00e9", key: "" } }]);
});

test("a wrong rule is refused, with its place", () => {
  const root = scratch();
  for (const [rule, complaint] of [
    ['"a"', '2:1: "rules" takes an object for a rule'],
    ['{ "on": "a" }', '2:1: "rules" has a rule that does nothing'],
    ['{ "consumes": { "as": "a", "key": 0 } }', '2:1: "rules" lacks "on" in a rule.'],
    ['{ "on": "a", "provide": {} }', '2:14: "rules" has an unknown key "provide" in a rule. Did you mean "provides"?'],
    ['{ "on": "a.b()" }', '2:9: "rules" has "on" in a rule, which takes a name such as'],
    ['{ "on": "a", "consumes": { "key": 0 } }', '2:26: "rules" lacks "as" in "consumes".'],
    ['{ "on": "a", "consumes": { "key": 0.5 } }', '2:35: "rules" has "key" in "consumes", which takes a whole number'],
    ['{ "on": "a", "consumes": { "key": "0" } }', '2:35: "rules" has "key" in "consumes", which takes a position without quotes'],
    ['{ "on": "a", "attaches": { "code": "run" } }', '2:36: "rules" has "code" in "attaches", which takes a part of the call'],
    ['{ "on": "a", "on": "b" }', '2:14: "rules" has "on" twice in a rule. Keep one.'],
  ]) {
    writeFiles(root, { "graphrag.json": `{ "rules": [\n${rule}] }` });
    assert.throws(
      () => readConfigFile(root),
      ({ message }) => (assert.ok(message.startsWith(`${path.join(root, "graphrag.json")}:${complaint}`), message), true),
    );
  }
});
