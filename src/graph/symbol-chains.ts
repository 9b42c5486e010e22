// A hash table from integer keys to symbols that takes two typed arrays, however many millions of symbols it holds.
import { NO_SYMBOL, type SymbolRef } from "./graph.js";
import { bucketMask, lastingIntegers, withRoomFor } from "./packing.js";

/** Keys share buckets, so whoever walks a chain checks each symbol on it. A symbol is under one key at most. */
export class SymbolChains {
  private readonly mask: number;
  private readonly heads: Int32Array;
  private links: Int32Array;

  constructor(expectedCount: number, symbolLimit: number) {
    this.links = lastingIntegers(symbolLimit);
    this.mask = bucketMask(expectedCount);
    this.heads = lastingIntegers(this.mask + 1).fill(NO_SYMBOL);
  }

  get bucketCount(): number {
    return this.heads.length;
  }

  add(key: number, symbol: SymbolRef): void {
    if (symbol >= this.links.length) this.links = withRoomFor(this.links, symbol + 1);
    this.links[symbol] = this.heads[key & this.mask];
    this.heads[key & this.mask] = symbol;
  }

  remove(key: number, symbol: SymbolRef): void {
    let before = this.first(key);
    if (before === symbol) return void (this.heads[key & this.mask] = this.links[symbol]);
    while (before !== NO_SYMBOL && this.links[before] !== symbol) before = this.links[before];
    if (before !== NO_SYMBOL) this.links[before] = this.links[symbol];
  }

  first(key: number): SymbolRef {
    return this.heads[key & this.mask];
  }

  next(symbol: SymbolRef): SymbolRef {
    return this.links[symbol];
  }
}

/** Links from symbols to one other symbol each, which can be followed both ways. */
export class SymbolLinks {
  /** One more than the target, so that the pages of the many symbols with none are never written, and take no memory. */
  private targets: Int32Array;
  private sources: SymbolChains;
  private count = 0;

  /** `symbolLimit` only saves growing. */
  constructor(symbolLimit: number = 0) {
    this.targets = lastingIntegers(symbolLimit);
    this.sources = new SymbolChains(symbolLimit / 16, symbolLimit);
  }

  targetOf(symbol: SymbolRef): SymbolRef {
    return symbol < this.targets.length ? this.targets[symbol] - 1 : NO_SYMBOL;
  }

  sourcesOf(target: SymbolRef): SymbolRef[] {
    const found: SymbolRef[] = [];
    for (let symbol = this.sources.first(target); symbol !== NO_SYMBOL; symbol = this.sources.next(symbol)) {
      if (this.targets[symbol] - 1 === target) found.push(symbol);
    }
    return found;
  }

  /** A symbol's first link stands. */
  link(symbol: SymbolRef, target: SymbolRef): void {
    if (this.targetOf(symbol) !== NO_SYMBOL) return;
    if (++this.count > this.sources.bucketCount) this.grow();
    this.targets = withRoomFor(this.targets, symbol + 1, 0);
    this.targets[symbol] = target + 1;
    this.sources.add(target, symbol);
  }

  unlink(symbol: SymbolRef): void {
    const target = this.targetOf(symbol);
    if (target === NO_SYMBOL) return;
    this.sources.remove(target, symbol);
    this.targets[symbol] = 0;
    this.count--;
  }

  private grow(): void {
    this.sources = new SymbolChains(this.count * 4, this.targets.length);
    const { targets } = this;
    for (let symbol = 0; symbol < targets.length; symbol++) if (targets[symbol]) this.sources.add(targets[symbol] - 1, symbol);
  }
}
