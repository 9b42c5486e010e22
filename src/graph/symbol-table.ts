// Gives symbols their numbers, and knows which file and row each number stands for.
import { hashText } from "../base/hash.js";
import { Kept, KEPT_SIZE } from "./digests.js";
import type { FileEntry } from "./file-entry.js";
import { NO_SYMBOL, type SymbolRef } from "./graph.js";
import { type OutlineBlock, SymbolText } from "./outline-block.js";
import { withRoomFor } from "./packing.js";
import { SymbolChains } from "./symbol-chains.js";

/** Taking a symbol off a chain walks the chain, so past this many between two look-ups the names are hashed anew instead. */
const MAX_NAME_EDITS = 5000;
/** Chaining the names costs about as much as this many scans of them, and a first answer needs two or three. */
const MOST_SCANS = 8;

export class SymbolTable {
  limit = 0;
  /** File symbols included. */
  count = 0;
  /** By ref. A dead ref has the slot -1. */
  private slots: Int32Array = new Int32Array(0);
  private indexes: Int32Array = new Int32Array(0);
  private readonly filesBySlot: (FileEntry | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private freeRefs: SymbolRef[] = [];
  private retiredRefs: SymbolRef[] = [];
  private byName: SymbolChains | undefined = undefined;
  private nameEdits = 0;
  private nameScans = 0;
  private distinctNames: string[] | undefined = undefined;

  isLive(symbol: SymbolRef): boolean {
    return symbol >= 0 && symbol < this.limit && this.slots[symbol] >= 0;
  }

  fileOf(symbol: SymbolRef): FileEntry {
    const file = this.filesBySlot[this.slots[symbol]];
    if (!file) throw new RangeError(`No symbol has the number ${symbol}.`);
    return file;
  }

  /** In its file's outline. */
  indexOf(symbol: SymbolRef): number {
    return this.indexes[symbol];
  }

  field(symbol: SymbolRef, field: number): number {
    return this.fileOf(symbol).outline.field(this.indexes[symbol], field);
  }

  kept(symbol: SymbolRef, field: Kept): number {
    return this.fileOf(symbol).kept(this.indexes[symbol], field);
  }

  name(symbol: SymbolRef): string {
    return this.fileOf(symbol).outline.string(this.indexes[symbol], SymbolText.name);
  }

  /** Refs for a new outline: the earlier one's wherever an id is the same, and unused ones for the rest. */
  number(outline: OutlineBlock, earlier: FileEntry | undefined, onNew: (symbol: SymbolRef) => void): Int32Array {
    const known = new Map<string, SymbolRef>();
    earlier?.symbols.forEach((symbol, index) => known.set(earlier.outline.localId(index), symbol));
    const symbols = new Int32Array(outline.count);
    for (let index = 0; index < outline.count; index++) {
      const kept = earlier && known.get(outline.localId(index));
      if (kept === undefined) onNew((symbols[index] = this.freeRefs.pop() ?? this.limit++));
      else symbols[index] = kept;
    }
    return symbols;
  }

  add(file: FileEntry): void {
    const slot = this.freeSlots.pop() ?? this.filesBySlot.length;
    this.filesBySlot[slot] = file;
    const { symbols } = file;
    for (let index = 0; index < symbols.length; index++) if (symbols[index] >= this.limit) this.limit = symbols[index] + 1;
    this.reserve(this.limit);
    const { slots, indexes } = this;
    for (let index = 0; index < symbols.length; index++) {
      slots[symbols[index]] = slot;
      indexes[symbols[index]] = index;
    }
    this.count += symbols.length;
    this.editNames(file, "add");
  }

  reserve(limit: number): void {
    this.slots = withRoomFor(this.slots, limit);
    this.indexes = withRoomFor(this.indexes, limit);
  }

  remove(file: FileEntry): void {
    const slot = this.slots[file.symbols[0]];
    this.filesBySlot[slot] = undefined;
    this.freeSlots.push(slot);
    for (const symbol of file.symbols) this.slots[symbol] = -1;
    this.count -= file.symbols.length;
    this.editNames(file, "remove");
  }

  /** A dead ref waits out the update that removed it, so that no reference can slip over to another symbol. */
  retire(symbol: SymbolRef): void {
    this.retiredRefs.push(symbol);
  }

  reuseRetiredRefs(): void {
    if (this.retiredRefs.length) this.freeRefs = this.freeRefs.concat(this.retiredRefs.reverse());
    this.retiredRefs = [];
  }

  /** After loading, the gaps between the live refs are free. */
  findFreeRefs(): void {
    this.freeRefs = [];
    for (let symbol = this.limit - 1; symbol >= 0; symbol--) if (this.slots[symbol] < 0) this.freeRefs.push(symbol);
  }

  /** In no order. Files are left out. */
  named(name: string): SymbolRef[] {
    const hash = hashText(name);
    if (this.nameScans++ < MOST_SCANS && !this.byName) return this.scanFor(hash).filter((symbol) => this.name(symbol) === name);
    const chains = this.chains();
    const found: SymbolRef[] = [];
    for (let symbol = chains.first(hash); symbol !== NO_SYMBOL; symbol = chains.next(symbol)) {
      if (this.kept(symbol, Kept.nameHash) === hash && this.name(symbol) === name) found.push(symbol);
    }
    return found;
  }

  /** In the order of their first appearance in `files`. */
  names(files: readonly FileEntry[]): readonly string[] {
    if (this.distinctNames) return this.distinctNames;
    const names = new Set<string>();
    for (const { outline } of files) {
      for (let index = 1; index < outline.count; index++) names.add(outline.string(index, SymbolText.name));
    }
    return (this.distinctNames = [...names]);
  }

  forgetNames(): void {
    this.distinctNames = undefined;
  }

  private scanFor(nameHash: number): SymbolRef[] {
    const found: SymbolRef[] = [];
    for (const file of this.filesBySlot) {
      if (!file) continue;
      const { symbols, outlineDigest } = file;
      for (let index = 1; index < symbols.length; index++)
        if (outlineDigest[index * KEPT_SIZE + Kept.nameHash] === nameHash) found.push(symbols[index]);
    }
    return found;
  }

  private chains(): SymbolChains {
    this.nameEdits = 0;
    if (this.byName && this.byName.bucketCount * 4 >= this.count) return this.byName;
    const chains = new SymbolChains(this.count, this.limit);
    for (const file of this.filesBySlot) if (file) editChains(chains, file, "add");
    return (this.byName = chains);
  }

  private editNames(file: FileEntry, edit: "add" | "remove"): void {
    if ((this.nameEdits += file.symbols.length) > Math.max(MAX_NAME_EDITS, this.count / 100)) this.byName = undefined;
    if (this.byName) editChains(this.byName, file, edit);
  }
}

function editChains(chains: SymbolChains, file: FileEntry, edit: "add" | "remove"): void {
  const { symbols } = file;
  for (let index = 1; index < symbols.length; index++) {
    const hash = file.kept(index, Kept.nameHash);
    if (edit === "add") chains.add(hash, symbols[index]);
    else chains.remove(hash, symbols[index]);
  }
}
