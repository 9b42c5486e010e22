// Multi-level Louvain. ngraph.louvain moves nodes within one level; between levels each community becomes a node.
import { createRequire } from "node:module";
import { hashText } from "../base/hash.js";

/** Undirected, with the weights of repeated pairs added up. A node may be linked to itself. */
export class WeightedLinks {
  private readonly weights = new Map<number, number>();

  constructor(readonly nodeCount: number) {}

  add(a: number, b: number, weight: number): void {
    const key = Math.min(a, b) * this.nodeCount + Math.max(a, b);
    this.weights.set(key, (this.weights.get(key) ?? 0) + weight);
  }

  forEach(visit: (a: number, b: number, weight: number) => void): void {
    for (const [key, weight] of this.weights) visit(Math.floor(key / this.nodeCount), key % this.nodeCount, weight);
  }

  degrees(): Float64Array {
    const degrees = new Float64Array(this.nodeCount);
    this.forEach((a, b, weight) => {
      degrees[a] += weight;
      degrees[b] += weight;
    });
    return degrees;
  }

  /** The modularity of the division in which each node is a community. */
  modularity(): number {
    const degrees = this.degrees();
    const total = degrees.reduce((sum, degree) => sum + degree, 0);
    let inside = 0;
    this.forEach((a, b, weight) => (inside += a === b ? 2 * weight : 0));
    return total ? degrees.reduce((sum, degree) => sum - (degree / total) ** 2, inside / total) : 0;
  }
}

const SEED = 1;
const MIN_SLOTS = 256;

type Louvain = (graph: object, options: { seed: number }) => { getClass(node: number): number };

/** Each node's community, numbered from 0. `names` tell nodes apart. A resolution above 1 gives smaller communities. */
export function findCommunities(names: readonly string[], links: WeightedLinks, resolution: number): number[] {
  let communities = names.map((_, node) => node);
  for (;;) {
    const classes = moveNodes(names, links, resolution);
    const numbers = new Map<number, number>();
    const firstNames: string[] = [];
    const merged = classes.map((found, node) => {
      if (!numbers.has(found)) numbers.set(found, firstNames.push(names[node]) - 1);
      return numbers.get(found)!;
    });
    if (firstNames.length === names.length) return communities;
    communities = communities.map((community) => merged[community]);
    const coarser = new WeightedLinks(firstNames.length);
    links.forEach((a, b, weight) => coarser.add(merged[a], merged[b], weight));
    [names, links] = [firstNames, coarser];
  }
}

function moveNodes(names: readonly string[], links: WeightedLinks, resolution: number): number[] {
  const { slots, slotCount } = slotsByName(names);
  // The library has no resolution, but swelling every degree by one factor, with a loop, has the same effect. It counts
  // a loop once in a degree.
  const loops = links.degrees().map((degree) => degree * (resolution - 1));
  // The three methods of ngraph.graph that the library calls.
  const view = {
    getNodesCount: (): number => slotCount,
    forEachNode(visit: (node: { id: number }) => void): void {
      for (let id = 0; id < slotCount; id++) visit({ id });
    },
    forEachLink(visit: (link: { fromId: number; toId: number; data: number }) => void): void {
      links.forEach((a, b, weight) => visit({ fromId: slots[a], toId: slots[b], data: a === b ? 2 * weight : weight }));
      loops.forEach((data, node) => data > 0 && visit({ fromId: slots[node], toId: slots[node], data }));
    },
  };
  const found = (createRequire(import.meta.url)("ngraph.louvain") as Louvain)(view, { seed: SEED });
  return slots.map((slot) => found.getClass(slot));
}

/**
 * The library visits nodes in a shuffled order, and one more node would give another shuffle and so another map. Placed by
 * their names among empty slots, the other nodes keep their order.
 */
function slotsByName(names: readonly string[]): { slots: number[]; slotCount: number } {
  const slotCount = Math.max(MIN_SLOTS, 2 ** Math.ceil(Math.log2(names.length * 2)));
  const isTaken = new Uint8Array(slotCount);
  const slots = names.map((name) => {
    let slot = (hashText(name) >>> 8) % slotCount;
    while (isTaken[slot]) slot = (slot + 1) % slotCount;
    isTaken[slot] = 1;
    return slot;
  });
  return { slots, slotCount };
}
