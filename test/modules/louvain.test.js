import assert from "node:assert/strict";
import { test } from "node:test";
import { findCommunities, WeightedLinks } from "#dist/rank/louvain.js";
import { findCycles } from "#dist/retrieve/modules/cycles.js";

/** Cliques of five, each tied to the next by one link. One level finds the cliques; only a second one pairs them. */
function ringOfCliques(cliques) {
  const links = new WeightedLinks(cliques * 5);
  for (let first = 0; first < links.nodeCount; first += 5) {
    for (let a = 0; a < 5; a++) for (let b = 0; b < a; b++) links.add(first + a, first + b, 1);
    links.add(first, (first + 6) % links.nodeCount, 1);
  }
  return [Array.from({ length: links.nodeCount }, (_, node) => `node ${node}`), links];
}

test("later levels merge communities, and a higher resolution keeps them apart", () => {
  const merged = findCommunities(...ringOfCliques(40), 1);
  assert.ok(new Set(merged).size < 30, `${new Set(merged).size} communities`);
  assert.ok(merged.every((community, node) => community === merged[node - (node % 5)]));
  assert.equal(new Set(findCommunities(...ringOfCliques(40), 3)).size, 40);
});

test("one more node leaves the others' communities as they were", () => {
  const [names, links] = ringOfCliques(24);
  const more = new WeightedLinks(names.length + 1);
  links.forEach((a, b, weight) => more.add(a, b, weight));
  assert.deepEqual(findCommunities([...names, "new"], more, 1).slice(0, -1), findCommunities(names, links, 1));
});

test("the modularity of two triangles that share one link is 5/14", () => {
  const links = new WeightedLinks(2);
  for (const [a, b, weight] of [
    [0, 0, 3],
    [1, 1, 3],
    [0, 1, 1],
  ])
    links.add(a, b, weight);
  assert.ok(Math.abs(links.modularity() - 5 / 14) < 1e-12);
});

test("a cycle holds the nodes that reach each other, and none that only lead to it or from it", () => {
  assert.deepEqual(findCycles([[1], [2], [3], [1, 4], [5], [4], []]), [
    [1, 2, 3],
    [4, 5],
  ]);
});
