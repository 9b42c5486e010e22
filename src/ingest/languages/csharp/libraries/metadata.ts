// An assembly's tables and heaps (ECMA-335, II.24). Every cell that can be read is checked when it is opened.
import { addTo } from "../../../bind/unit.js";
import { rowOf, Table, tableOf, TABLES, targetsOf, type Token, tokenOf } from "./schema.js";

const ROOT_SIGNATURE = 0x424a5342;
const WIDE_HEAP_BITS: Readonly<Record<string, number>> = { string: 1, guid: 2, blob: 4 };
const EXTRA_DATA_BIT = 0x40;
/** These columns start a run of rows, which ends where the next row's starts. */
const RUNS: ReadonlySet<string> = new Set(["fields", "methods", "parameters"]);
const NO_ROWS: readonly Token[] = [];

const SCHEMA = Object.values(TABLES).map((columns) =>
  columns.split(" ").map((column) => {
    const [sort, name] = column.split(":").reverse();
    const targets = targetsOf(sort);
    return { name, sort, targets, tagBits: Math.ceil(Math.log2(targets.length || 1)) };
  }),
);

type Column = (typeof SCHEMA)[number][number] & { readonly offset: number; readonly size: number };

interface Layout {
  readonly start: number;
  readonly rowSize: number;
  readonly columns: ReadonlyMap<string, Column>;
}

export class Metadata {
  private readonly tables: Buffer;
  private readonly strings: Buffer;
  private readonly blobs: Buffer;
  private readonly counts: number[] = [];
  private readonly layouts: Layout[];
  private readonly byOwner: Map<Token, Token[]>[] = [];

  /** Throws if the metadata is damaged. */
  constructor(bytes: Buffer) {
    const streams = streamsOf(bytes);
    const tables = streams.get("#~") ?? streams.get("#-");
    if (!tables) throw new Error("it has no metadata tables");
    this.tables = tables;
    this.strings = streams.get("#Strings") ?? Buffer.alloc(1);
    this.blobs = streams.get("#Blob") ?? Buffer.alloc(1);
    this.layouts = this.layOut();
    if (this.counts[Table.FieldPtr] || this.counts[Table.MethodPtr] || this.counts[Table.ParamPtr])
      throw new Error("its tables are those of a debugging session");
    this.layouts.forEach(({ columns }, table) => columns.forEach((column) => this.check(table, column)));
  }

  rows(table: number): Token[] {
    return rowsBetween(table, 1, this.counts[table] + 1);
  }

  has(token: Token): boolean {
    return rowOf(token) > 0 && rowOf(token) <= this.counts[tableOf(token)];
  }

  /** A number, or the token of the row that the cell points to. */
  cell(token: Token, name: string): number {
    const column = this.layouts[tableOf(token)].columns.get(name)!;
    const value = this.raw(tableOf(token), rowOf(token), column);
    return column.targets.length ? tokenOf(targetOf(column, value)!, value >>> column.tagBits) : value;
  }

  string(token: Token, name: string = "name"): string {
    const start = this.cell(token, name);
    return this.strings.toString("utf8", start, this.strings.indexOf(0, start));
  }

  /** The heap from that blob on, which starts with its length. */
  blob(token: Token, name: string): Buffer {
    return this.blobs.subarray(this.cell(token, name));
  }

  /** The fields or methods of a type, or the parameters of a method. */
  run(token: Token, name: string): Token[] {
    const [table] = this.layouts[tableOf(token)].columns.get(name)!.targets;
    const end = this.has(token + 1) ? rowOf(this.cell(token + 1, name)) : this.counts[table!] + 1;
    return rowsBetween(table!, rowOf(this.cell(token, name)), end);
  }

  /** The rows of a table that have this owner. */
  ownedBy(owner: Token, table: number): readonly Token[] {
    if (!this.byOwner[table]) {
      this.byOwner[table] = new Map();
      for (const row of this.rows(table)) addTo(this.byOwner[table], this.cell(row, "owner"), row);
    }
    return this.byOwner[table].get(owner) ?? NO_ROWS;
  }

  private raw(table: number, row: number, { offset, size }: Column): number {
    const { start, rowSize } = this.layouts[table];
    const at = start + (row - 1) * rowSize + offset;
    return size === 2 ? this.tables.readUInt16LE(at) : this.tables.readUInt32LE(at);
  }

  private layOut(): Layout[] {
    const { tables, counts } = this;
    const heapBits = tables.readUInt8(6);
    let at = 24;
    for (let table = 0; table < 64; table++) {
      const isPresent = tables.readUInt8(8 + (table >> 3)) & (1 << (table & 7));
      counts.push(isPresent ? tables.readUInt32LE((at += 4) - 4) : 0);
    }
    if (heapBits & EXTRA_DATA_BIT) at += 4;
    return SCHEMA.map((all, table) => {
      const columns = new Map<string, Column>();
      let rowSize = 0;
      for (const column of all) {
        const { name, sort, targets, tagBits } = column;
        const isWide =
          heapBits & WIDE_HEAP_BITS[sort] ||
          targets.some((target) => target !== undefined && counts[target] >= 2 ** (16 - tagBits));
        const size = Number(sort) || (isWide ? 4 : 2);
        if (name) columns.set(name, { ...column, offset: rowSize, size });
        rowSize += size;
      }
      const start = at;
      at += rowSize * counts[table];
      if (at > tables.length || counts[table] !== rowOf(counts[table])) throw new Error("its tables end early");
      return { start, rowSize, columns };
    });
  }

  private check(table: number, column: Column): void {
    const heap = column.sort === "string" ? this.strings : column.sort === "blob" ? this.blobs : undefined;
    if (!heap && !column.targets.length) return;
    const isRun = RUNS.has(column.name);
    let least = Number(isRun);
    for (let row = 1; row <= this.counts[table]; row++) {
      const value = this.raw(table, row, column);
      const most = heap ? heap.length - 1 : (this.counts[targetOf(column, value) ?? -1] ?? -1) + Number(isRun);
      if (value < least || value >>> column.tagBits > most)
        throw new Error(`row ${row} of its ${Object.keys(TABLES)[table]} table points nowhere`);
      if (isRun) least = value;
    }
  }
}

function targetOf({ targets, tagBits }: Column, value: number): number | undefined {
  return targets[value & ((1 << tagBits) - 1)];
}

function rowsBetween(table: number, first: number, end: number): Token[] {
  const rows: Token[] = [];
  for (let row = first; row < end; row++) rows.push(tokenOf(table, row));
  return rows;
}

function streamsOf(bytes: Buffer): Map<string, Buffer> {
  if (bytes.readUInt32LE() !== ROOT_SIGNATURE) throw new Error("its metadata has no signature");
  const streams = new Map<string, Buffer>();
  let at = 20 + bytes.readUInt32LE(12);
  for (let left = bytes.readUInt16LE(at - 2); left > 0; left--) {
    const [start, length] = [bytes.readUInt32LE(at), bytes.readUInt32LE(at + 4)];
    const nameEnd = bytes.indexOf(0, at + 8);
    if (nameEnd < 0 || start + length > bytes.length) throw new Error("one of its streams ends early");
    streams.set(bytes.toString("latin1", at + 8, nameEnd), bytes.subarray(start, start + length));
    at = (nameEnd + 4) & ~3;
  }
  return streams;
}
