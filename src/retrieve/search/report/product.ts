// Tells the code in which a fault may lie from the tests and the prose, which only lead to it.
import type { Graph, GraphFile, SymbolRef } from "../../../graph/graph.js";
import { Modifier } from "../../../graph/vocabulary.js";
import { isNamedAsTest, isProseOrMedia, isTestPath } from "../../../ingest/files/conventions.js";
import { splitPath } from "../../../text/terms.js";

export type Role = "product" | "test" | "prose";

const MAX_REMEMBERED = 10_000;

const products = new WeakMap<readonly GraphFile[], Product>();

export class Product {
  private readonly roles = new Map<GraphFile, Role>();
  private readonly filesByName = new Map<string, GraphFile[]>();
  private readonly byName = new Map<string, readonly SymbolRef[]>();
  private readonly members = new Map<SymbolRef, readonly SymbolRef[]>();
  private readonly overrides = new Map<SymbolRef, readonly SymbolRef[]>();
  private readonly usedFiles = new Map<SymbolRef, readonly SymbolRef[]>();
  private version = -1;

  static of(graph: Graph): Product {
    const files = graph.files();
    return products.get(files) ?? products.set(files, new Product(graph)).get(files)!;
  }

  private constructor(readonly graph: Graph) {
    const testFolders = new Map<string, GraphFile[]>();
    for (const file of graph.files()) {
      const isProse = file.hasNoCode && (isProseOrMedia(file.path) || /\.(?:txt|pot?)$/.test(file.path));
      this.roles.set(file, file.isTest ? "test" : isProse ? "prose" : "product");
      const [folder, name] = splitPath(file.path);
      if (file.isTest) append(testFolders, folder, file);
      if (!file.hasNoCode) append(this.filesByName, name, file);
    }
    // A framework's own `test` package has no tests in it: it is what its users write theirs with.
    const holdTests = new Set<string>();
    const outermost = new Map([...testFolders.keys()].map((folder) => [folder, outermostTestFolder(folder)]));
    const isTestItself = (file: GraphFile): boolean =>
      isNamedAsTest(file.path) || Array.prototype.some.call(file.symbols, (symbol) => graph.kind(symbol) === "test");
    for (const [folder, files] of testFolders)
      if (!holdTests.has(outermost.get(folder)!) && files.some(isTestItself)) holdTests.add(outermost.get(folder)!);
    for (const [folder, files] of testFolders) {
      if (!/.\/test$/.test(outermost.get(folder)!) || holdTests.has(outermost.get(folder)!)) continue;
      for (const file of files) if (!file.hasNoCode) this.roles.set(file, "product");
    }
  }

  roleOfFile(file: GraphFile): Role {
    return this.roles.get(file) ?? "product";
  }

  roleOf(symbol: SymbolRef): Role {
    const file = this.graph.fileOf(symbol);
    return !file.isTest && this.graph.modifiers(symbol) & Modifier.test ? "test" : this.roleOfFile(file);
  }

  has(symbol: SymbolRef): boolean {
    return this.roleOf(symbol) === "product";
  }

  /** The product's main declarations with that name, but for locals. */
  named(name: string): readonly SymbolRef[] {
    const { graph } = this;
    return this.remembered(this.byName, name, () =>
      graph
        .symbolsNamed(name)
        .filter(
          (symbol) =>
            this.has(symbol) &&
            !(graph.modifiers(symbol) & Modifier.local) &&
            graph.kind(symbol) !== "file" &&
            graph.mainDeclaration(symbol) === symbol,
        ),
    );
  }

  membersOf(type: SymbolRef): readonly SymbolRef[] {
    return this.remembered(this.members, type, () => this.graph.members(type));
  }

  /** The product's methods that override one. */
  overridesOf(method: SymbolRef): readonly SymbolRef[] {
    const { graph } = this;
    return this.remembered(this.overrides, method, () => {
      const found: SymbolRef[] = [];
      graph.forEachIncoming(
        method,
        (other, kind) => kind === "overrides" && this.has(other) && found.push(graph.mainDeclaration(other)),
      );
      return found;
    });
  }

  /** The files that anything in a file refers to, each by its own symbol. */
  filesUsedBy(file: SymbolRef): readonly SymbolRef[] {
    const { graph } = this;
    return this.remembered(this.usedFiles, file, () => {
      const used = new Set<GraphFile>();
      const note = (other: SymbolRef): unknown => used.add(graph.fileOf(other));
      for (const symbol of graph.fileOf(file).symbols) graph.forEachOutgoing(symbol, note);
      return Array.from(used, ({ symbols }) => symbols[0]);
    });
  }

  /** The source files with that name before their extension. */
  filesCalled(name: string): readonly GraphFile[] {
    return this.filesByName.get(name) ?? [];
  }

  /** Reports share most of their common names, which are the slowest to look up. */
  private remembered<Key>(known: Map<Key, readonly SymbolRef[]>, key: Key, find: () => SymbolRef[]): readonly SymbolRef[] {
    if (this.version !== this.graph.version || known.size > MAX_REMEMBERED)
      for (const each of [this.byName, this.members, this.overrides, this.usedFiles]) each.clear();
    this.version = this.graph.version;
    return known.get(key) ?? known.set(key, find()).get(key)!;
  }
}

function outermostTestFolder(folder: string): string {
  const steps = folder.split("/");
  const depth = steps.findIndex((_, last) => isTestPath(`${steps.slice(0, last + 1).join("/")}/_`));
  return depth < 0 ? folder : steps.slice(0, depth + 1).join("/");
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  (lists.get(key) ?? lists.set(key, []).get(key)!).push(value);
}
