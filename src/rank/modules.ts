// The modules of a workspace, as a tree. Nothing is computed until someone asks, and a module is divided only when
// someone looks into it. The same files and references always give the same tree.
import type { Graph } from "../graph/graph.js";
import { compareText } from "../graph/rows.js";
import { buildFileGraph, type FileGraph, type FileNode } from "./file-graph.js";
import { FolderSizes } from "./folders.js";
import { nameModules, type Naming } from "./module-names.js";
import { bySide, linksBetween, partition } from "./partition.js";
import type { Role } from "./roles.js";

export interface Module extends Naming {
  /** Sorted. */
  readonly nodes: readonly FileNode[];
  readonly lines: number;
  /** Missing for the workspace. */
  readonly parent?: Module;
  /** What sets it apart from its siblings, if it is not the product's own code. */
  readonly role?: Role;
}

export interface Division {
  /** The product by size, not counting generated code, and then the rest. Empty for a module that is best read as a list of files. */
  readonly modules: readonly Module[];
  readonly modularity: number;
}

const MOST_FILES_UNDIVIDED = 20;

export class ModuleTree {
  readonly workspace: Module;
  private readonly product: ReadonlySet<FileNode>;
  private readonly sizes: { readonly product: FolderSizes; readonly all: FolderSizes };
  private readonly divisions = new WeakMap<Module, Division>();

  constructor(readonly fileGraph: FileGraph) {
    const { files } = fileGraph;
    this.workspace = this.moduleOf({ name: "", label: "", unnamed: [] }, [...files.keys()]);
    this.product = new Set(bySide(fileGraph, this.workspace.nodes).get(undefined));
    this.sizes = { product: new FolderSizes([...this.product].map((node) => files[node])), all: new FolderSizes(files) };
  }

  /** Any files can be looked into as if they were a module. */
  moduleOf(naming: Naming, nodes: readonly FileNode[], parent?: Module): Module {
    return { ...naming, nodes, parent, lines: nodes.reduce((sum, node) => sum + this.fileGraph.files[node].lineCount, 0) };
  }

  divide(module: Module): Division {
    let division = this.divisions.get(module);
    if (!division) this.divisions.set(module, (division = this.findDivision(module)));
    return division;
  }

  /** Whether it is neither code nor templates of the product, in a module that also holds others. */
  isBesideProduct({ role }: Module): boolean {
    return role !== undefined && role !== "templates";
  }

  private findDivision(module: Module): Division {
    const { fileGraph } = this;
    const isTop = module === this.workspace;
    const groups = isTop || module.nodes.length > MOST_FILES_UNDIVIDED ? partition(fileGraph, module.nodes) : [];
    if (groups.length < 2 && !isTop) return { modules: [], modularity: 0 };
    const isProduct = (nodes: readonly FileNode[]): boolean => nodes.every((node) => this.product.has(node));
    const namings = nameModules(
      // A module still stands for its folder when a library has been copied into that.
      groups.map((nodes) => ({
        files: nodes.map((node) => fileGraph.files[node]),
        among: this.sizes[isProduct(nodes) ? "product" : "all"],
      })),
      lineage(module).map(({ name }) => name),
    );
    const sides = [...bySide(fileGraph, module.nodes)];
    const modules = groups.map((nodes, index): Module => {
      const role = sides.length > 1 ? sides.find(([side, own]) => side && own[0] === nodes[0])?.[0] : undefined;
      return { ...this.moduleOf(namings[index], nodes, module), role };
    });
    const standing = (part: Module): number => Number(part.role !== undefined) + Number(this.isBesideProduct(part));
    const writtenLines = ({ nodes }: Module): number =>
      nodes.reduce(
        (sum, node) => sum + (this.product.has(node) && !fileGraph.files[node].isGenerated ? fileGraph.files[node].lineCount : 0),
        0,
      );
    modules.sort(
      (a, b) =>
        standing(a) - standing(b) || writtenLines(b) - writtenLines(a) || b.lines - a.lines || compareText(a.name, b.name),
    );
    return { modules, modularity: linksBetween(fileGraph, groups).modularity() };
  }
}

/** From the top-level module down to this one. */
export function lineage(module: Module): Module[] {
  return module.parent ? [...lineage(module.parent), module] : [];
}

const trees = new WeakMap<Graph, { readonly version: number; readonly tree: Promise<ModuleTree> }>();

/** The graph must hold still until this settles, as it does while a tool runs. */
export function moduleTreeOf(graph: Graph): Promise<ModuleTree> {
  const known = trees.get(graph);
  if (known?.version === graph.version) return known.tree;
  const tree = buildFileGraph(graph).then((fileGraph) => new ModuleTree(fileGraph));
  trees.set(graph, { version: graph.version, tree });
  return tree;
}

/** The top-level module of each file that is in one. */
export async function moduleRows(graph: Graph): Promise<ModuleRows> {
  const tree = await moduleTreeOf(graph);
  const { files } = tree.fileGraph;
  const rows =
    rowsByTree.get(tree) ??
    tree
      .divide(tree.workspace)
      .modules.flatMap(({ name, nodes }) => nodes.map((node) => ({ file: files[node].symbols[0], module: name })));
  rowsByTree.set(tree, rows);
  return rows;
}

type ModuleRows = readonly { readonly file: number; readonly module: string }[];
/** Every Cypher query asks for the rows, and the store knows by their identity that nothing has changed. */
const rowsByTree = new WeakMap<object, ModuleRows>();
