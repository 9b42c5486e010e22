// Runs ngraph.pagerank on arrays of links. Loaded as a worker thread, it solves the links that it is given and ends.
import { createRequire } from "node:module";
import { parentPort, workerData } from "node:worker_threads";

export interface Links {
  readonly nodeCount: number;
  /** Pairs of nodes: from, to. */
  readonly pairs: Int32Array;
}

const DAMPING = 0.85;
const TOLERANCE = 1e-4;
/** A round over this many links takes a good part of a second, and the library's usual tolerance saves half of the rounds. */
const MANY_LINKS = 2_000_000;
const TOLERANCE_FOR_MANY = 5e-3;

type PageRank = (graph: object, damping: number, tolerance: number) => Record<number, number>;

/** The rank of each node. They sum to 1. */
export function solvePageRank({ nodeCount, pairs }: Links): Float32Array {
  if (nodeCount === 0) return new Float32Array(0);
  const starts = new Int32Array(nodeCount + 1);
  for (const node of pairs) starts[node + 1]++;
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node];
  const next = starts.slice();
  const linkEnds = new Int32Array(pairs.length);
  for (let end = 0; end < pairs.length; end++) linkEnds[next[pairs[end]]++] = end;

  // The four methods of ngraph.graph that the library calls. A real one takes seconds per million links to build.
  const other = { id: 0 };
  const link = { fromId: 0, toId: 0 };
  const view = {
    getNodesCount: (): number => nodeCount,
    getLinksCount: (): number => pairs.length / 2,
    forEachNode(visit: (node: { id: number }) => void): void {
      for (let id = 0; id < nodeCount; id++) visit({ id });
    },
    forEachLinkedNode(id: number, visit: (node: typeof other, by: typeof link) => void): void {
      for (let at = starts[id]; at < starts[id + 1]; at++) {
        const end = linkEnds[at];
        other.id = pairs[end ^ 1];
        link.fromId = pairs[end & ~1];
        link.toId = pairs[end | 1];
        visit(other, link);
      }
    },
  };
  const tolerance = pairs.length / 2 < MANY_LINKS ? TOLERANCE : TOLERANCE_FOR_MANY;
  const ranks = (createRequire(import.meta.url)("ngraph.pagerank") as PageRank)(view, DAMPING, tolerance);
  return new Float32Array(nodeCount).map((_, node) => ranks[node]);
}

const task = (workerData as { pageRankLinks?: Links } | null)?.pageRankLinks;
if (task) parentPort?.postMessage(solvePageRank(task));
