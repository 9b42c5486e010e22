// How central each symbol is. Ranks may lag behind the graph: an edit never waits for them.
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type EdgeVisitor, type Graph, NO_SYMBOL, type SymbolRef } from "../graph/graph.js";
import { integersOf, packSections, unpackSections } from "../graph/packing.js";
import { asFloat32, joinWithNul, splitAtNul } from "../text/blob.js";
import { withRoom } from "../base/arrays.js";
import { type Links, solvePageRank } from "./pagerank-solver.js";

/** Fewer links are solved faster than a thread starts. */
const MIN_LINKS_FOR_WORKER = 200_000;
/** After an edit it is the next answer that must not wait. */
const MIN_LINKS_FOR_WORKER_IN_BACKGROUND = 10_000;
const SYMBOLS_BETWEEN_PAUSES = 2000;
const MIN_DELAY_MS = 1000;
/** Catching up takes at most about one part in this many of the time, however fast the edits come. */
const DELAY_PER_WORK = 20;
/** The rank of a symbol that nothing links, or that is newer than the ranks. */
const LEAST_RANK = 0.15;

export class Ranks {
  private values: Float32Array = new Float32Array(0);
  private version = -1;
  private running: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private worker: Worker | undefined;
  private lastWorkMs = 0;
  private isClosed = false;

  constructor(private readonly graph: Graph) {}

  /** Files that have changed since the ranks were saved have none until the next refresh. Throws if the bytes are damaged. */
  static load(graph: Graph, bytes: Uint8Array): Ranks {
    const [paths, packedCounts, packedValues, wasCurrent] = unpackSections(bytes);
    const [counts, saved] = [integersOf(packedCounts), asFloat32(packedValues)];
    const ranks = new Ranks(graph);
    ranks.values = new Float32Array(graph.symbolLimit);
    let at = 0;
    let matched = 0;
    splitAtNul(paths).forEach((path, file) => {
      const symbols = graph.file(path)?.symbols;
      if (symbols?.length === counts[file]) {
        for (let index = 0; index < symbols.length; index++) ranks.values[symbols[index]] = saved[at + index];
        matched++;
      }
      at += counts[file];
    });
    if (wasCurrent[0] && matched === graph.files().length) ranks.version = graph.version;
    return ranks;
  }

  /** 1 is the rank of the average linked symbol. A type gains from its members, and a file from what it declares. */
  of(symbol: SymbolRef): number {
    return (symbol < this.values.length && this.values[symbol]) || LEAST_RANK;
  }

  get isCurrent(): boolean {
    return this.version === this.graph.version;
  }

  /** Ranks the graph as it is now, leaving the thread free for other work in between. */
  async refresh(minLinksForWorker: number = MIN_LINKS_FOR_WORKER): Promise<void> {
    while (this.running) await this.running;
    if (this.isCurrent || this.isClosed) return;
    await (this.running = this.compute(minLinksForWorker).finally(() => (this.running = undefined)));
  }

  /** Refreshes a little later, without keeping the process alive. */
  catchUp(onDone?: () => void): void {
    if (this.timer || this.isCurrent || this.isClosed) return;
    const start = (): void => {
      this.timer = undefined;
      // If this fails the old ranks stay, and the next edit tries again.
      this.refresh(MIN_LINKS_FOR_WORKER_IN_BACKGROUND)
        .then(() => this.isClosed || onDone?.())
        .catch(() => {});
    };
    this.timer = setTimeout(start, Math.max(MIN_DELAY_MS, this.lastWorkMs * DELAY_PER_WORK)).unref();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    void this.worker?.terminate();
  }

  save(): Uint8Array {
    const files = this.graph.files();
    const counts = Int32Array.from(files, (file) => file.symbols.length);
    const values = new Float32Array(counts.reduce((sum, count) => sum + count, 0));
    let at = 0;
    for (const { symbols } of files) for (let index = 0; index < symbols.length; index++) values[at++] = this.of(symbols[index]);
    return packSections([joinWithNul(files.map((file) => file.path)), counts, values, Uint8Array.of(Number(this.isCurrent))]);
  }

  private async compute(minLinksForWorker: number): Promise<void> {
    const started = performance.now();
    const { version } = this.graph;
    const { links, nodes } = await this.collectLinks();
    if (this.isClosed) return;
    const solved = links.pairs.length / 2 < minLinksForWorker ? solvePageRank(links) : await this.solveInWorker(links);
    if (!solved) return;
    const values = new Float32Array(nodes.length);
    for (let symbol = 0; symbol < nodes.length; symbol++)
      if (nodes[symbol]) values[symbol] = solved[nodes[symbol] - 1] * links.nodeCount;
    this.values = values;
    this.version = version;
    this.lastWorkMs = performance.now() - started;
  }

  /** One link per pair of symbols. `nodes` holds each linked symbol's node plus one. */
  private async collectLinks(): Promise<{ links: Links; nodes: Int32Array }> {
    const { graph } = this;
    const nodes = new Int32Array(graph.symbolLimit);
    const lastSource = new Int32Array(graph.symbolLimit).fill(NO_SYMBOL);
    let pairs = new Int32Array(1024);
    let length = 0;
    let nodeCount = 0;
    let from = NO_SYMBOL;
    const linkTo = (to: SymbolRef): void => {
      if (to === from || to === NO_SYMBOL || to >= nodes.length || lastSource[to] === from) return;
      lastSource[to] = from;
      pairs = withRoom(pairs, length + 2);
      pairs[length++] = (nodes[from] ||= ++nodeCount) - 1;
      pairs[length++] = (nodes[to] ||= ++nodeCount) - 1;
    };
    // Tests would make their own helpers the centre of a project.
    const visit: EdgeVisitor = (to) => (graph.isTest(to) ? undefined : linkTo(to));
    const forEachSymbol = async (action: () => void): Promise<void> => {
      let work = 0;
      for (const { path } of graph.files()) {
        const symbols = graph.file(path)?.symbols ?? [];
        for (let index = 0; index < symbols.length; index++) if ((from = symbols[index]) < nodes.length) action();
        if ((work += symbols.length) < SYMBOLS_BETWEEN_PAUSES) continue;
        work = 0;
        await setImmediate();
        if (this.isClosed) return;
      }
    };
    await forEachSymbol(() => graph.forEachOutgoing(from, visit));
    // Symbols without references stay out, so that a header of unused macros does not make its file important.
    await forEachSymbol(() => nodes[from] && linkTo(graph.container(from)));
    return { links: { nodeCount, pairs: pairs.slice(0, length) }, nodes };
  }

  /** Undefined if the ranks were closed meanwhile. */
  private async solveInWorker(links: Links): Promise<Float32Array | undefined> {
    const worker = (this.worker = new Worker(new URL("./pagerank-solver.js", import.meta.url), {
      workerData: { pageRankLinks: links },
      transferList: [links.pairs.buffer as ArrayBuffer],
    }));
    let solved: Float32Array | undefined;
    worker.on("message", (ranks: Float32Array) => (solved = ranks));
    await once(worker, "exit");
    this.worker = undefined;
    return solved;
  }
}
