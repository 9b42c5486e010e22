// The graph that modules are found in: a node for each file of production code, and a link for each pair that refer to
// each other. Tests, documents and configuration are not in it, so they can neither join modules nor swell them.
import { setImmediate } from "node:timers/promises";
import { type EdgeVisitor, type Graph, type GraphFile, NO_SYMBOL, type SymbolRef } from "../graph/graph.js";
import { Modifier, TYPE_KINDS } from "../graph/vocabulary.js";
import { withRoom } from "../base/arrays.js";
import { isInert, type Role, rolesOf } from "./roles.js";

/** A file's place in `FileGraph.files`. */
export type FileNode = number;

export interface FileGraph {
  /** In the order of their paths. */
  readonly files: readonly GraphFile[];
  /** By node. None for the product's own code. */
  readonly roles: readonly (Role | undefined)[];
  /** The links from node N are those from `starts[N]` up to `starts[N + 1]`. */
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  /** How many references a link stands for. None when a file only declares what the other defines. */
  readonly references: Int32Array;
  /** How strongly a link ties its two files. */
  readonly weights: Float32Array;
  /** For each symbol, how many other files use it or one of its members. Tests count: they show a library's interface. */
  readonly users: Int32Array;
  /** For each test file that uses production code, the node that it uses most. */
  readonly subjects: ReadonlyMap<GraphFile, FileNode>;
  readonly testFiles: number;
  /** Documents, configuration and data. */
  readonly textFiles: number;
}

const SYMBOLS_BETWEEN_PAUSES = 20_000;
/** A header belongs with the file that defines what it declares, however many others include it. */
const DECLARATION_WEIGHT = 8;

export function isCode(file: GraphFile): boolean {
  return !file.hasNoCode;
}

/** The graph must hold still until this settles. */
export async function buildFileGraph(graph: Graph): Promise<FileGraph> {
  const code = graph.files().filter(isCode);
  // A workspace of nothing but tests still has parts.
  const hasProduct = code.some((file) => !file.isTest);
  const files = hasProduct ? code.filter((file) => !file.isTest) : code;
  const nodeOf = new Int32Array(graph.symbolLimit).fill(-1);
  files.forEach(({ symbols }, node) => {
    for (let index = 0; index < symbols.length; index++)
      if (!hasProduct || !(graph.modifiers(symbols[index]) & Modifier.test)) nodeOf[symbols[index]] = node;
  });

  const roles = rolesOf(graph, files);
  const reader = new LinkReader(graph, nodeOf, roles);
  const starts = new Int32Array(files.length + 1);
  const fanIn = new Int32Array(files.length);
  let [targets, references, weights] = [new Int32Array(1024), new Int32Array(1024), new Float32Array(1024)];
  let length = 0;
  for (let node = 0; node < files.length; node++) {
    const links = await reader.read(files[node], node);
    const room = length + links.length;
    [targets, references, weights] = [withRoom(targets, room), withRoom(references, room), withRoom(weights, room)];
    for (const link of links) {
      targets[length] = link.target;
      references[length] = link.references;
      // Steps of doubling, so that one more call seldom changes a weight, or with it the map.
      weights[length++] =
        (link.references ? 1 + Math.floor(Math.log2(link.symbols)) : 0) + (link.declares ? DECLARATION_WEIGHT : 0);
      fanIn[link.target]++;
    }
    starts[node + 1] = length;
  }
  // That two files use the same helper says little about either.
  for (let link = 0; link < length; link++) weights[link] /= 2 ** (Math.floor(Math.log2(fanIn[targets[link]])) / 2);

  const subjects = new Map<GraphFile, FileNode>();
  const tests = hasProduct ? code.filter((file) => file.isTest) : [];
  for (const test of tests) {
    const links = await reader.read(test);
    const pull = (link: Link): number => link.references / Math.sqrt(1 + fanIn[link.target]);
    if (links.length) subjects.set(test, links.reduce((best, link) => (pull(link) > pull(best) ? link : best)).target);
  }
  const textFiles = graph.files().length - code.length;
  return {
    files,
    roles,
    starts,
    targets,
    references,
    weights,
    users: reader.users,
    subjects,
    testFiles: tests.length,
    textFiles,
  };
}

interface Link {
  readonly target: FileNode;
  references: number;
  /** Distinct symbols of the target. */
  symbols: number;
  declares: boolean;
}

class LinkReader {
  readonly users: Int32Array;
  /** The turn in which a symbol was last met, and last counted as used. Each file has a turn of its own. */
  private readonly metIn: Int32Array;
  private readonly usedIn: Int32Array;
  private turn = 0;
  private work = 0;

  constructor(
    private readonly graph: Graph,
    private readonly nodeOf: Int32Array,
    private readonly roles: FileGraph["roles"],
  ) {
    [this.users, this.metIn, this.usedIn] = [0, 1, 2].map(() => new Int32Array(graph.symbolLimit));
  }

  /** The links of a file, in the order of their targets. A test has no node. */
  async read({ symbols }: GraphFile, node?: FileNode): Promise<Link[]> {
    const { graph, nodeOf, metIn, roles } = this;
    const role = node === undefined ? undefined : roles[node];
    let isRoute = false;
    const turn = ++this.turn;
    const links = new Map<FileNode, Link>();
    const visit: EdgeVisitor = (symbol, kind) => {
      const target = nodeOf[symbol];
      if (target < 0 || target === node) return;
      if (role !== roles[target] && (isInert(role) || isInert(roles[target]))) return;
      // Pages share CSS classes and routes share middleware, whatever they are for.
      if ((isRoute && kind === "runs") || (role !== "assets" && graph.kind(symbol) === "style")) return;
      let link = links.get(target);
      if (!link) links.set(target, (link = { target, references: 0, symbols: 0, declares: false }));
      if (kind === "declares") {
        // A namespace is declared again by every file in it.
        link.declares ||= graph.kind(symbol) !== "namespace";
        return;
      }
      link.references++;
      if (metIn[symbol] === turn) return;
      metIn[symbol] = turn;
      link.symbols++;
      this.countUse(symbol);
    };
    for (let index = 0; index < symbols.length; index++) {
      isRoute = graph.kind(symbols[index]) === "route";
      if (node === undefined || nodeOf[symbols[index]] === node) graph.forEachOutgoing(symbols[index], visit);
    }
    if ((this.work += symbols.length) > SYMBOLS_BETWEEN_PAUSES) {
      this.work = 0;
      await setImmediate();
    }
    return [...links.values()].filter((link) => link.references || link.declares).sort((a, b) => a.target - b.target);
  }

  private countUse(symbol: SymbolRef): void {
    const container = this.graph.container(symbol);
    const used = container !== NO_SYMBOL && TYPE_KINDS.has(this.graph.kind(container)) ? container : symbol;
    if (this.usedIn[used] !== this.turn) this.users[used]++;
    this.usedIn[used] = this.turn;
  }
}

export function forEachLink(
  fileGraph: FileGraph,
  from: Iterable<FileNode>,
  visit: (from: FileNode, to: FileNode, link: number) => void,
): void {
  const { starts, targets } = fileGraph;
  for (const node of from) for (let link = starts[node]; link < starts[node + 1]; link++) visit(node, targets[link], link);
}

/** For each node, the group that holds it, or -1. */
export function groupOfEach({ files }: FileGraph, groups: readonly (readonly FileNode[])[]): Int32Array {
  const groupOf = new Int32Array(files.length).fill(-1);
  groups.forEach((nodes, group) => nodes.forEach((node) => (groupOf[node] = group)));
  return groupOf;
}
