// One file's references as rows of integers, grouped by the symbol that makes them. A block never changes.
import { hashText } from "../base/hash.js";
import { type BoundFile, Column, OPEN_TARGET, REFERENCE_SIZE } from "./bound-file.js";
import { NO_SYMBOL, type SymbolRef } from "./graph.js";
import { KeyedRows } from "./keyed-rows.js";
import { type Allocator, packSections, packStrings, SectionReader } from "./packing.js";
import { REFERENCE_KINDS } from "./vocabulary.js";

/** A reference is SITE_SIZE integers, at these offsets. */
export enum Site {
  /** The kind and the confidence. */
  traits = 0,
  line = 1,
  column = 2,
  /** An index into the block's names. */
  name = 3,
  /** SymbolRefs, both. */
  from = 4,
  to = 5,
}
export const SITE_SIZE = 6;

export const kindIndexOf = (traits: number): number => traits & 0x7f;
/** On a reference that linking made. Its name is the link's label. */
export const LINK_BIT = 1 << 7;
export const confidenceIndexOf = (traits: number): number => (traits >> 8) & 7;
const OPEN_BIT = 1 << 11;
/** The rest of the traits is one more than the index of a library name's owners among the names, or 0. */
const OWNERS_SHIFT = 12;

export const DECLARES = REFERENCE_KINDS.indexOf("declares");
export const MEMBER_OF = REFERENCE_KINDS.indexOf("member_of");

/** `own` holds the refs of the file's symbols, and `targets` those of each of the bound file's `targetFiles`. */
export function packReferences(
  bound: Omit<BoundFile, "trace">,
  own: Int32Array,
  targets: readonly Int32Array[],
  allocate?: Allocator,
): Uint8Array {
  const source = bound.references;
  const firstRows = new Int32Array(own.length + 1);
  for (let at = 0; at < source.length; at += REFERENCE_SIZE) firstRows[source[at + Column.from] + 1]++;
  for (let index = 0; index < own.length; index++) firstRows[index + 1] += firstRows[index];
  const nextRows = firstRows.slice();
  const rows = new Int32Array((source.length / REFERENCE_SIZE) * SITE_SIZE);
  for (let at = 0; at < source.length; at += REFERENCE_SIZE) {
    const from = source[at + Column.from];
    const kind = source[at + Column.kind];
    const targetFile = source[at + Column.targetFile];
    const to = targetFile < 0 ? NO_SYMBOL : targets[targetFile][source[at + Column.targetSymbol]];
    const row = nextRows[from]++ * SITE_SIZE;
    const owners = targetFile < 0 ? source[at + Column.targetSymbol] + 1 : 0;
    rows[row + Site.traits] =
      kind | (source[at + Column.confidence] << 8) | (owners << OWNERS_SHIFT) | (targetFile === OPEN_TARGET ? OPEN_BIT : 0);
    rows[row + Site.line] = source[at + Column.line];
    rows[row + Site.column] = source[at + Column.column];
    rows[row + Site.name] = source[at + Column.name];
    rows[row + Site.from] = own[from];
    rows[row + Site.to] = to;
  }
  return packRows(rows, firstRows, packNames(bound.names), allocate);
}

/** `rows` are grouped by the symbol that makes them, and `firstRows` says where each group starts. */
export function packRows(rows: Int32Array, firstRows: Int32Array, names: PackedNames, allocate?: Allocator): Uint8Array {
  const links: number[] = [];
  for (let row = 0; row < rows.length; row += SITE_SIZE) {
    const kind = kindIndexOf(rows[row + Site.traits]);
    const to = rows[row + Site.to];
    if ((kind === DECLARES || kind === MEMBER_OF) && to !== NO_SYMBOL && to !== rows[row + Site.from]) links.push(row);
  }
  return packSections([rows, firstRows, new Int32Array(links), names.hashes, names.text, names.starts], allocate);
}

export interface PackedNames {
  readonly hashes: Int32Array;
  readonly text: Uint8Array;
  /** With the end as a last entry. */
  readonly starts: Int32Array;
}

export function packNames(names: readonly string[]): PackedNames {
  const [text, starts] = packStrings(names);
  return { hashes: new Int32Array(names.map((name) => hashText(name))), text, starts };
}

export function joinNames(first: PackedNames, second: PackedNames): PackedNames {
  const count = first.hashes.length;
  const hashes = new Int32Array(count + second.hashes.length);
  const starts = new Int32Array(hashes.length + 1);
  hashes.set(first.hashes);
  hashes.set(second.hashes, count);
  starts.set(first.starts);
  second.starts.forEach((start, index) => (starts[count + index] = first.text.length + start));
  return { hashes, text: Buffer.concat([first.text, second.text]), starts };
}

export class ReferenceBlock {
  readonly count: number;
  readonly rows: Int32Array;
  /** By a symbol's index in the outline: the number of its first row. */
  readonly firstRows: Int32Array;
  /** The offsets of the rows that say where a symbol belongs: `declares` and `member_of`. */
  readonly links: Int32Array;
  readonly nameHashes: Int32Array;
  readonly nameText: Buffer;
  readonly nameStarts: Int32Array;
  private byTarget: KeyedRows | undefined = undefined;
  private byName: KeyedRows | undefined = undefined;
  private byHash: KeyedRows | undefined = undefined;

  constructor(
    readonly path: string,
    readonly bytes: Uint8Array,
  ) {
    const sections = new SectionReader(bytes);
    this.rows = sections.integers();
    this.firstRows = sections.integers();
    this.links = sections.integers();
    this.nameHashes = sections.integers();
    this.nameText = sections.bytes();
    this.nameStarts = sections.integers();
    this.count = this.rows.length / SITE_SIZE;
  }

  /** Visits the offsets of the rows. */
  forEachTo(target: SymbolRef, visit: (row: number) => void): void {
    (this.byTarget ??= new KeyedRows(this.rows, SITE_SIZE, Site.to)).forEach(target, visit);
  }

  /** The offsets of the rows with that name and no target, in order. */
  unboundRows(name: string, hash: number): number[] {
    const byName = (this.byName ??= new KeyedRows(this.rows, SITE_SIZE, Site.name));
    const found: number[] = [];
    (this.byHash ??= new KeyedRows(this.nameHashes, 1, 0)).forEach(hash, (index) => {
      if (this.textAt(index) === name) byName.forEach(index, (row) => this.target(row) === NO_SYMBOL && found.push(row));
    });
    return found.sort((a, b) => a - b);
  }

  /** These take the offset of a row. */
  target(row: number): SymbolRef {
    return this.rows[row + Site.to];
  }

  name(row: number): string {
    return this.textAt(this.rows[row + Site.name]);
  }

  owners(row: number): string[] | undefined {
    const index = (this.rows[row + Site.traits] >>> OWNERS_SHIFT) - 1;
    return index < 0 ? undefined : this.textAt(index).split(" ");
  }

  isOpen(row: number): boolean {
    return (this.rows[row + Site.traits] & OPEN_BIT) !== 0;
  }

  firstNames(count: number): PackedNames {
    const { nameHashes, nameText, nameStarts } = this;
    return {
      hashes: nameHashes.subarray(0, count),
      text: nameText.subarray(0, nameStarts[count]),
      starts: nameStarts.subarray(0, count + 1),
    };
  }

  textAt(index: number): string {
    return this.nameText.toString("utf8", this.nameStarts[index], this.nameStarts[index + 1]);
  }
}
