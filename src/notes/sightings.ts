// Looks at the graph's symbols the way anchors describe them, and remembers what it saw of a file until that changes.
import { type GraphFile, type SymbolRef } from "../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../graph/vocabulary.js";
import { folderOf, nameOf } from "../base/paths.js";
import type { WorkspaceView } from "../retrieve/view.js";
import { codePrint, digest, shapeOf, type CodePrint } from "./code-print.js";

export type Scope = Pick<WorkspaceView, "root" | "graph" | "lines">;

/** What a symbol's id says of it, which is all that is left once the symbol has gone. */
export interface Address {
  readonly id: string;
  readonly file: string;
  /** A symbol's file, or a file's folder. */
  readonly home: string;
  /** Without an overload's tag. A file's is its base name. */
  readonly qualifiedName: string;
  readonly container: string;
  readonly name: string;
}

/** Keeps a search quick in the largest workspaces. Farther away, only a symbol's name can find it. */
const MAX_SYMBOLS_BY_SHAPE = 200_000;
const MAX_CACHED_PRINTS = 20_000;

export function addressOf(id: string, isFile: boolean): Address {
  if (isFile) return { id, file: id, home: folderOf(id), qualifiedName: nameOf(id), container: "", name: nameOf(id) };
  // Folders such as `C#` and private names such as `#count` hold the separator too.
  const file = /^(.*?\.\w+)#/s.exec(id)?.[1] ?? id.slice(0, Math.max(0, id.indexOf("#")));
  const qualifiedName = id.slice(file.length + 1).replace(/~\d+|\([^]*?\)(?=$|[.~])/g, "");
  const dot = qualifiedName.lastIndexOf(".");
  return {
    id,
    file,
    home: file,
    qualifiedName,
    container: qualifiedName.slice(0, Math.max(0, dot)),
    name: qualifiedName.slice(dot + 1),
  };
}

/** A function can become a method and a class an interface, and still be what a note is about. */
export function familyOf(kind: string): string {
  if (CALLABLE_KINDS.has(kind)) return "function";
  if (TYPE_KINDS.has(kind)) return "type";
  return ["field", "property", "variable", "constant"].includes(kind) ? "variable" : kind;
}

export class Sightings {
  private readonly prints = new Map<string, CodePrint>();
  private readonly shapes = new WeakMap<GraphFile, { fingerprint: string; values: Uint32Array }>();

  private lastText?: { fingerprint: string; text: string };

  constructor(readonly scope: Scope) {}

  address(symbol: SymbolRef): Address {
    const { id, kind } = this.scope.graph.symbol(symbol);
    return addressOf(id, kind === "file");
  }

  /**
   * With `comparedTo`, an id, that name is masked as well: a `save` that calls `super().save()` still calls it after a rename.
   */
  print(ref: SymbolRef, comparedTo?: string): CodePrint {
    const { graph } = this.scope;
    const symbol = graph.symbol(ref);
    const text = (): string => this.textOf(graph.fileOf(ref));
    const formerName = comparedTo === undefined || symbol.kind === "file" ? symbol.name : addressOf(comparedTo, false).name;
    const key = `${graph.fileOf(ref).fingerprint} ${symbol.id} ${formerName}`;
    let print = this.prints.get(key);
    if (!print) {
      if (this.prints.size >= MAX_CACHED_PRINTS) this.prints.clear();
      const { kind, start, end, name, signature } = symbol;
      print =
        kind === "file"
          ? codePrint(text(), [], "")
          : codePrint(indentAt(text(), start) + text().slice(start, end), [name, formerName], signature);
      this.prints.set(key, print);
    }
    return print;
  }

  shape(ref: SymbolRef): number {
    const { kind, signature, name } = this.scope.graph.symbol(ref);
    return kind === "file" ? shapeOf(/\.[^./]*$/.exec(name)?.[0] ?? "", "") : shapeOf(signature, name);
  }

  /** Names the symbols written before and after this one. */
  place(ref: SymbolRef): string {
    const { graph } = this.scope;
    const parent = graph.parent(ref);
    const siblings = [...graph.fileOf(ref).symbols].filter((other) => graph.parent(other) === parent);
    const at = siblings.indexOf(ref);
    return digest(
      [siblings[at - 1], siblings[at + 1]].map((other) => (other === undefined ? "" : graph.name(other))).join("\n"),
      8,
    );
  }

  /** The symbols that share a home, a name or a signature's shape with an address, in that order and then the nearest first. */
  around(address: Address, family: string, shape: number, among?: readonly GraphFile[]): SymbolRef[] {
    const { graph } = this.scope;
    const files = nearestFirst(among ?? graph.files(), address.file);
    let found: SymbolRef[];
    if (family === "file") {
      const symbols = (keep: (file: GraphFile) => boolean): SymbolRef[] => files.filter(keep).map((file) => file.symbols[0]);
      const extension = /\.[^./]*$/.exec(address.name)?.[0] ?? "";
      found = [
        ...symbols((file) => folderOf(file.path) === address.home),
        ...symbols((file) => nameOf(file.path) === address.name),
        ...symbols((file) => file.path.endsWith(extension)),
      ];
    } else {
      const order = new Map(files.map((file, index) => [file.path, index]));
      const rank = (symbol: SymbolRef): number => order.get(graph.fileOf(symbol).path) ?? -1;
      const named = graph.symbolsNamed(address.name).filter((symbol) => rank(symbol) >= 0);
      const home = order.has(address.file) ? graph.file(address.file)!.symbols : [];
      found = [...home, ...named.sort((a, b) => rank(a) - rank(b)), ...this.withShape(files, shape)];
    }
    return [...new Set(found)].filter(
      (symbol) => familyOf(graph.kind(symbol)) === family && graph.mainDeclaration(symbol) === symbol,
    );
  }

  private withShape(files: readonly GraphFile[], shape: number): SymbolRef[] {
    const found: SymbolRef[] = [];
    let left = MAX_SYMBOLS_BY_SHAPE;
    for (const file of files) {
      let shapes = this.shapes.get(file);
      if (shapes?.fingerprint !== file.fingerprint) {
        shapes = { fingerprint: file.fingerprint, values: Uint32Array.from(file.symbols, (symbol) => this.shape(symbol)) };
        this.shapes.set(file, shapes);
      }
      const { values } = shapes;
      for (let at = values.indexOf(shape); at >= 0; at = values.indexOf(shape, at + 1)) found.push(file.symbols[at]);
      if ((left -= values.length) <= 0) break;
    }
    return found;
  }

  private textOf(file: GraphFile): string {
    if (this.lastText?.fingerprint !== file.fingerprint) {
      this.lastText = { fingerprint: file.fingerprint, text: this.scope.lines(file.path).join("\n") };
    }
    return this.lastText.text;
  }
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

function nearestFirst(files: readonly GraphFile[], path: string): GraphFile[] {
  const sharedFolders = (other: string): number => {
    let shared = 0;
    for (let i = 0; i < path.length && path[i] === other[i]; i++) if (path[i] === "/") shared = i;
    return shared;
  };
  return files
    .map((file) => ({ file, nearness: sharedFolders(file.path) }))
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ file }) => file);
}
