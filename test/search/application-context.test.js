import assert from "node:assert/strict";
import { test } from "node:test";
import { SHOP } from "../support/shop.js";
import { open } from "./support.js";

const shop = await open(SHOP);
const filesOf = ({ items }) => [...new Set(items.map(({ file }) => file))];

test("a view comes with its route, its template, the field that it queries and its own test", async () => {
  const text = await shop.text("context", { task: "the discount is rounded wrongly" });
  for (const line of ["def detail(", 'path("api/orders/<int:pk>/"', "{{ off }}", "state = models", "def test_one"])
    assert.ok(text.includes(line), line);
  assert.doesNotMatch(text, /test_other/);
});

test("a migration stands behind the code, unless the task speaks of migrations", async () => {
  const leader = async (task) => filesOf(await shop.json("context", { task }))[0];
  assert.equal(await leader("we round the discount wrongly"), "shop/orders/views.py");
  assert.match(await leader("the migration that rounds the discount"), /migrations/);
});

test("a rare name beats common words", async () => {
  const answer = await shop.json("context", { task: "Make the Zephyr label report the weight of a parcel" });
  assert.equal(filesOf(answer)[0], "shop/carriers/zephyr/client.py");
});

test("what happens is told as one chain, with its pieces in order", async () => {
  const task = "What happens on checkout in the basket dialog, down to the database?";
  const answer = await shop.json("context", { task });
  assert.match(
    answer.calls[0],
    /^basketDialog.* submit -:5-> ANY \/api\/orders\/new\/ -:4-> place -:10-> keep -:3-> writes Order$/,
  );
  const order = ["static/basket.js", "shop/urls.py", "shop/orders/views.py", "shop/orders/store.py", "shop/orders/models.py"];
  assert.deepEqual(filesOf(answer).slice(0, 5), order);
  for (const budget of [100, 200]) assert.ok((await shop.json("context", { task, budget_tokens: budget })).tokens <= budget);
});
