// What the tools say of routes and requests.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { replaceIn, startRepository } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const testFile = (body) => `from fastapi.testclient import TestClient\nimport main, other\ndef test_it():\n    ${body}\n`;
const root = scratch({
  "carts.py": `from fastapi import APIRouter, Depends
def signed_in(): pass
def load(code): pass
carts = APIRouter(dependencies=[Depends(signed_in)])
@carts.get("/carts/{code}")
def show(code):
    return load(code)
@carts.post("/carts/{code}/pay")
def pay(code): pass
`,
  "main.py": 'import fastapi, carts\napp = fastapi.FastAPI()\napp.include_router(carts.carts, prefix="/api")\n',
  "test_show.py": testFile('TestClient(main.app).get("/api/carts/7")'),
  "test_pay.py": testFile('TestClient(main.app).post("/api/carts/7/pay")'),
  "test_any.py": testFile("TestClient(main.app).get(other.url())"),
});
const git = startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());
afterEach(() => git("checkout", "-qf", "."));

const LINK = "http GET /api/carts/{code}";
const testsFor = async (request) => (await workspace.json("impact", { ...request, tests: true })).test_files.sort();

test("references, impact, paths and Cypher follow links, and name the rule", async () => {
  const { results } = await workspace.json("find_references", { symbol: "GET /api/carts/42" });
  assert.deepEqual(
    results.map(({ file, link }) => [file, link]),
    [["test_show.py", LINK]],
  );
  assert.match(await workspace.call("find_references", { symbol: "show" }), /GET \/api\/carts\/\{code\} \[handles: http\]/);
  const { affected, uncertain } = await workspace.json("impact", { symbols: ["load"] });
  assert.deepEqual(
    affected.map(({ name, link }) => [name, link]),
    [
      ["show", undefined],
      ["GET /api/carts/{code}", LINK],
      ["test_it", LINK],
    ],
  );
  assert.deepEqual(uncertain, [
    "not followed: GET /api/carts/{code} may be requested by a URL that is not wholly known (test_any.py:4)",
  ]);
  const { paths } = await workspace.json("find_path", { from: "test_show.py#test_it", to: "load" });
  assert.deepEqual(
    paths[0].map(({ link }) => link),
    [undefined, LINK, LINK, undefined],
  );
  const query = "MATCH (t)-[:REQUESTS]->(:Route)-[:RUNS]->(m) RETURN t.file, m.name ORDER BY t.file";
  assert.deepEqual((await workspace.json("query_graph", { query })).rows, [
    ["test_pay.py", "signed_in"],
    ["test_show.py", "signed_in"],
  ]);
});

test("a test whose request is unknown runs for every route of its method", async () => {
  assert.deepEqual(await testsFor({ symbols: ["load"] }), ["test_any.py", "test_show.py"]);
  assert.deepEqual(await testsFor({ symbols: ["pay"] }), ["test_pay.py"]);
});

test("the clients of a route that is changed or removed are broken, and no others", async () => {
  const brokenAfter = async (file, from, to) => {
    git("checkout", "-qf", ".");
    replaceIn(root, file, from, to);
    return (await workspace.json("impact", { diff: "HEAD" })).broken.map(({ file, line, reason }) => `${file}:${line} ${reason}`);
  };
  const lostPay = "test_pay.py:4 http POST /api/carts/{code}/pay is gone";
  assert.deepEqual(await brokenAfter("carts.py", '@carts.post("/carts/{code}/pay")\n', ""), [lostPay]);
  assert.deepEqual(await testsFor({ diff: "HEAD" }), ["test_pay.py"]);
  assert.deepEqual(await brokenAfter("carts.py", "carts.post", "carts.put"), [lostPay]);
  assert.deepEqual(await brokenAfter("carts.py", "{code}/pay", "{number}/pay"), []);
  assert.deepEqual(await brokenAfter("main.py", "/api", "/v2"), [lostPay, `test_show.py:4 ${LINK} is gone`]);
});
