// A report's candidates as rows, to which signals are added as columns.
import type { Graph, GraphFile, SymbolRef } from "../../../graph/graph.js";
import { type SymbolKind, TYPE_KINDS } from "../../../graph/vocabulary.js";
import type { Columns } from "../columns.js";
import type { Evidence } from "./evidence.js";
import { Masses } from "./masses.js";
import { gridOf, type GridLine } from "./term-grid.js";

/** The distinct files or types of the candidates. */
export interface Groups<Member> {
  readonly members: readonly Member[];
  /** By candidate: its place among them, or -1. */
  readonly rows: readonly number[];
}

function groupsOf<Member>(keys: readonly (Member | undefined)[]): Groups<Member> {
  const places = new Map<Member, number>();
  const rows = keys.map((key) => (key === undefined ? -1 : (places.get(key) ?? places.set(key, places.size).size - 1)));
  return { members: [...places.keys()], rows };
}

export class Sheet {
  readonly columns: Columns = new Map();
  readonly names: readonly string[];
  readonly kinds: readonly SymbolKind[];
  readonly files: Groups<GraphFile>;
  readonly types: Groups<SymbolRef>;
  readonly grid: readonly GridLine[];
  private readonly graph: Graph;

  constructor(
    { graph, text }: Evidence,
    readonly symbols: readonly SymbolRef[],
  ) {
    this.graph = graph;
    this.names = symbols.map((symbol) => graph.name(symbol));
    this.kinds = symbols.map((symbol) => graph.kind(symbol));
    this.files = groupsOf(symbols.map((symbol) => graph.fileOf(symbol)));
    const containers = symbols.map((symbol) => graph.container(symbol));
    this.types = groupsOf(containers.map((type) => (type >= 0 && TYPE_KINDS.has(graph.kind(type)) ? type : undefined)));
    const files = this.files.members.map((file) => file.symbols[0]);
    this.grid = gridOf(text, symbols, files);
  }

  add(signal: string, valueOf: (symbol: SymbolRef, row: number) => number): Float32Array {
    const { symbols } = this;
    const column = new Float32Array(symbols.length);
    for (let row = 0; row < symbols.length; row++) column[row] = valueOf(symbols[row], row);
    this.columns.set(signal, column);
    return column;
  }

  /** A signal that all candidates of a file or of a type share. */
  addFor<Member>(signal: string, { members, rows }: Groups<Member>, valueOf: (member: Member, place: number) => number): void {
    const values = members.map(valueOf);
    const column = new Float32Array(rows.length);
    for (let row = 0; row < rows.length; row++) if (rows[row] >= 0) column[row] = values[rows[row]];
    this.columns.set(signal, column);
  }

  /** A signal for each file, from the sum or the highest of its symbols' masses. */
  addPooled(signal: string, masses: Masses, pool: "add" | "raise", valueOf: (mass: number) => number = Number): void {
    const pooled = new Masses();
    for (const [symbol, mass] of masses) pooled[pool](this.graph.fileOf(symbol).symbols[0], mass);
    this.addFor(signal, this.files, (file) => valueOf(pooled.of(file.symbols[0])));
  }
}
