// What impact says of the members of schemas and of remote procedures.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { replaceIn, startRepository } from "../support/command-line.js";
import { SAMPLES } from "../support/samples.js";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const copies = { "carts/own/shop.proto": SAMPLES.schemas["protos/shop.proto"] };
const root = scratch(SAMPLES.schemas);
const git = startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

async function brokenWithout(file, text) {
  replaceIn(root, file, text, "");
  const { broken } = await workspace.json("impact", { diff: "HEAD" });
  git("checkout", "-qf", ".");
  return broken.map(({ file, line, reason }) => `${file}:${line} ${reason}`);
}

async function affectedBy(opened, symbol) {
  const { affected } = await opened.json("impact", { symbols: [symbol] });
  return affected.map(({ id }) => id).sort();
}

test("the clients of a removed method, field or procedure are broken", async () => {
  assert.deepEqual(await brokenWithout("protos/shop.proto", "rpc Add(common.Item) returns (common.Item);"), [
    "carts/client.py:4 grpc shop.Carts/Add is gone",
  ]);
  assert.deepEqual(await brokenWithout("protos/shop.proto", "rpc Get(common.Item) returns (common.Item);"), []);
  assert.deepEqual(await brokenWithout("graph/schema.graphql", "title: String"), [
    "graph/fields.ts:1 graphql Book.title is gone",
  ]);
  assert.deepEqual(await brokenWithout("api/books.ts", "list: t.procedure.query(() => []),"), [
    "api/page.ts:4 trpc books.list is gone",
  ]);
});

test("a method affects its server and its clients, from a project's copy and from the file that is copied", async () => {
  const copied = openHere({ workspace: scratch({ ...SAMPLES.schemas, ...copies }), dataDir: scratch(), watch: false });
  after(() => copied.close());
  for (const file of ["protos/shop.proto", "carts/own/shop.proto"]) {
    const inCode = (await affectedBy(copied, `${file}#Carts.Add`)).filter((id) => id.includes(".py"));
    assert.deepEqual(inCode, ["carts/client.py#add", "carts/server.py#Carts.Add"]);
  }
});
