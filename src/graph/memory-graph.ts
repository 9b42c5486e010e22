// The graph in memory: two immutable blocks per file, which are read when asked for, and indexes over their digests that are
// built when first needed.
import { hashText } from "../base/hash.js";
import type { BoundFile } from "./bound-file.js";
import {
  digestOutline,
  digestReferences,
  forEachLinkIn,
  Kept,
  referenceCountIn,
  targetsIn,
  unboundNamesIn,
  wordsIn,
} from "./digests.js";
import { BlockCache, type FileDescription, FileEntry } from "./file-entry.js";
import { FileIndex } from "./file-index.js";
import { type EdgeVisitor, type Graph, type GraphFile, type GraphSymbol, NO_SYMBOL } from "./graph.js";
import type { KindTest, LooseWord, Reference, SymbolRef } from "./graph.js";
import { looseWordsIn } from "./loose-words.js";
import { type OutlineBlock, SymbolField, SymbolText } from "./outline-block.js";
import type { Allocator } from "./packing.js";
import {
  confidenceIndexOf,
  DECLARES,
  kindIndexOf,
  LINK_BIT,
  packReferences,
  ReferenceBlock,
  Site,
  SITE_SIZE,
} from "./reference-block.js";
import { SymbolLinks } from "./symbol-chains.js";
import { SymbolTable } from "./symbol-table.js";
import { CONFIDENCES, Modifier, REFERENCE_KINDS, type ReferenceKind, SYMBOL_KINDS, type SymbolKind } from "./vocabulary.js";

/** A declaration may declare one that declares another. Half-written code could make that a loop. */
const MAX_DECLARATION_HOPS = 4;
const NO_KEYS = new Int32Array();

/** Collects what an update does to symbols. */
export interface SymbolChanges {
  readonly addedSymbols: SymbolRef[];
  readonly removedSymbols: { ref: SymbolRef; id: string }[];
}

/** What a restart needs of a file. */
export interface FileHead {
  readonly symbols: Int32Array;
  readonly outlineDigest: Int32Array;
  readonly referenceDigest: Int32Array | undefined;
}

/** The references to a symbol: the block of each, and its row's offset there. */
interface Incoming {
  readonly symbol: SymbolRef;
  readonly blocks: readonly ReferenceBlock[];
  readonly rows: readonly number[];
}

type OpenReference = { -readonly [Field in keyof Reference]: Reference[Field] };

export class MemoryGraph implements Graph {
  version = 0;
  referenceCount = 0;
  /** Set by whoever reads the manifests. */
  areRelated: (a: string, b: string) => boolean = () => true;
  projectOf: (path: string) => unknown = () => undefined;
  readonly blocks = new BlockCache();
  private table = new SymbolTable();
  private readonly byPath = new Map<string, FileEntry>();
  private sorted: FileEntry[] | undefined = undefined;
  private declares = new SymbolLinks();
  private memberOf = new SymbolLinks();
  private byTarget: FileIndex | undefined = undefined;
  private byUnboundName: FileIndex | undefined = undefined;
  private byLooseWord: FileIndex | undefined = undefined;
  private lastIncoming: Incoming | undefined = undefined;

  get symbolLimit(): number {
    return this.table.limit;
  }

  get symbolCount(): number {
    return this.table.count - this.byPath.size;
  }

  get fileCount(): number {
    return this.byPath.size;
  }

  /** Adds or replaces a file's symbols. It has no references until `setReferences`. */
  setFile(description: FileDescription, outline: OutlineBlock, changes: SymbolChanges): FileEntry {
    const earlier = this.byPath.get(description.path);
    const addedBefore = changes.addedSymbols.length;
    const symbols = this.table.number(outline, earlier, (symbol) => changes.addedSymbols.push(symbol));
    // A route may have a new name under its old id.
    if (changes.addedSymbols.length > addedBefore || outline.extractedCount < outline.count) this.table.forgetNames();
    if (earlier) this.detach(earlier);
    const file = this.attach(description, symbols, digestOutline(outline));
    if (earlier) this.retireDead(earlier, changes);
    file.holdOutline(outline);
    return file;
  }

  removeFile(file: FileEntry, changes: SymbolChanges): void {
    this.detach(file);
    this.byPath.delete(file.path);
    this.retireDead(file, changes);
  }

  /** Every target file must have the outline that the file was bound against. */
  setReferences(file: FileEntry, bound: Omit<BoundFile, "trace">, allocate?: Allocator): ReferenceBlock {
    const targets = bound.targetFiles.map((path) => this.byPath.get(path)!.symbols);
    const block = new ReferenceBlock(file.path, packReferences(bound, file.symbols, targets, allocate));
    this.replaceReferences(file, block);
    return block;
  }

  /** For references that hold their symbols' refs already. */
  setPackedReferences(file: FileEntry, bytes: Uint8Array): void {
    this.replaceReferences(file, new ReferenceBlock(file.path, bytes));
  }

  /** Makes room for the refs below `symbolLimit` at once. */
  beginRestoring(symbolLimit: number): void {
    this.table.reserve(symbolLimit);
    this.declares = new SymbolLinks(symbolLimit);
    this.memberOf = new SymbolLinks(symbolLimit);
  }

  /** Puts a stored file back, with the refs that it had. Its blocks stay with their source. */
  restoreFile(description: FileDescription, { symbols, outlineDigest, referenceDigest }: FileHead): void {
    this.replaceDigest(this.attach(description, symbols, outlineDigest), referenceDigest);
  }

  finishRestoring(version: number): void {
    this.version = version;
    this.table.findFreeRefs();
  }

  finishUpdate(): void {
    this.version++;
    this.table.reuseRetiredRefs();
  }

  clear(): void {
    this.byPath.clear();
    this.table = new SymbolTable();
    this.declares = new SymbolLinks();
    this.memberOf = new SymbolLinks();
    this.sorted = this.byTarget = this.byUnboundName = this.byLooseWord = this.lastIncoming = undefined;
    this.blocks.clear();
    this.referenceCount = 0;
  }

  /** The paths of the files that refer to a symbol, even to one that is gone. */
  filesReferringTo(symbol: SymbolRef, found: Set<string>): void {
    for (const { path } of this.referringTo(symbol)) found.add(path);
  }

  files(): readonly FileEntry[] {
    return (this.sorted ??= [...this.byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1)));
  }

  file(path: string): FileEntry | undefined {
    return this.byPath.get(path);
  }

  isLive(symbol: SymbolRef): boolean {
    return this.table.isLive(symbol);
  }

  symbol(ref: SymbolRef): GraphSymbol {
    const file = this.table.fileOf(ref);
    const { outline } = file;
    const index = this.table.indexOf(ref);
    return {
      ref,
      id: idOf(file, index),
      name: outline.string(index, SymbolText.name),
      qualifiedName: outline.string(index, SymbolText.qualifier, SymbolText.name),
      kind: this.kind(ref),
      modifiers: this.modifiers(ref),
      file: file.path,
      line: outline.field(index, SymbolField.line),
      column: outline.field(index, SymbolField.column),
      startLine: outline.field(index, SymbolField.startLine),
      endLine: outline.field(index, SymbolField.endLine),
      start: outline.field(index, SymbolField.start),
      end: outline.field(index, SymbolField.end),
      signature: outline.string(index, SymbolText.signature),
      doc: outline.string(index, SymbolText.doc),
      otherLines: outline.otherLines(index),
    };
  }

  id(symbol: SymbolRef): string {
    return idOf(this.table.fileOf(symbol), this.table.indexOf(symbol));
  }

  line(symbol: SymbolRef): number {
    return this.table.field(symbol, SymbolField.line);
  }

  name(symbol: SymbolRef): string {
    return this.table.name(symbol);
  }

  kind(symbol: SymbolRef): SymbolKind {
    return SYMBOL_KINDS[this.table.kept(symbol, Kept.traits) & 0xff];
  }

  modifiers(symbol: SymbolRef): number {
    return this.table.kept(symbol, Kept.traits) >> 8;
  }

  fileOf(symbol: SymbolRef): FileEntry {
    return this.table.fileOf(symbol);
  }

  isTest(symbol: SymbolRef): boolean {
    const file = this.fileOf(symbol);
    return isTestCode(file, this.table.indexOf(symbol));
  }

  symbolWithId(id: string): SymbolRef {
    // A path may hold the separator too.
    for (let at = id.indexOf("#"); at >= 0; at = id.indexOf("#", at + 1)) {
      const file = this.byPath.get(id.slice(0, at));
      const index = file ? file.outline.indexOf(id.slice(at + 1)) : -1;
      if (index > 0) return file!.symbols[index];
    }
    return this.byPath.get(id)?.symbols[0] ?? NO_SYMBOL;
  }

  symbolsNamed(name: string): SymbolRef[] {
    return this.inOrder(this.table.named(name));
  }

  names(): Iterable<string> {
    return this.table.names(this.files());
  }

  symbolAt(file: GraphFile, line: number): SymbolRef {
    const { symbols, outline } = file as FileEntry;
    return symbols[outline.innermostAt(line)];
  }

  parent(symbol: SymbolRef): SymbolRef {
    const index = this.table.kept(symbol, Kept.parent);
    return index < 0 ? NO_SYMBOL : this.fileOf(symbol).symbols[index];
  }

  container(symbol: SymbolRef): SymbolRef {
    const named = this.memberOf.targetOf(symbol);
    const container = named === NO_SYMBOL ? this.parent(symbol) : named;
    return container === NO_SYMBOL ? NO_SYMBOL : this.mainDeclaration(container);
  }

  members(symbol: SymbolRef): SymbolRef[] {
    const members: SymbolRef[] = [];
    for (const declaration of this.declarations(symbol)) {
      const file = this.fileOf(declaration);
      const { symbols } = file;
      const own = this.table.indexOf(declaration);
      for (let index = own + 1; index < symbols.length; index++) {
        const isInside = file.kept(index, Kept.parent) === own;
        if (isInside && this.memberOf.targetOf(symbols[index]) === NO_SYMBOL) members.push(symbols[index]);
      }
      for (const member of this.memberOf.sourcesOf(declaration)) members.push(member);
    }
    return this.inOrder(members.filter((member) => this.mainDeclaration(member) === member));
  }

  mainDeclaration(symbol: SymbolRef): SymbolRef {
    let main = symbol;
    for (let hops = 0; hops < MAX_DECLARATION_HOPS; hops++) {
      const next = this.declares.targetOf(main);
      if (next === NO_SYMBOL) return main;
      main = next;
    }
    return symbol;
  }

  declarations(symbol: SymbolRef): SymbolRef[] {
    const main = this.mainDeclaration(symbol);
    const found = [main];
    for (const declaration of found) {
      for (const other of this.declares.sourcesOf(declaration)) {
        if (other !== main && this.mainDeclaration(other) === main) found.push(other);
      }
    }
    return [main, ...this.inOrder(found.slice(1))];
  }

  referencesTo(symbol: SymbolRef, isWanted?: KindTest): Reference[] {
    const found: Reference[] = [];
    const { blocks, rows } = this.incoming(symbol);
    for (let at = 0; at < rows.length; at++)
      if (!isWanted || isWanted(kindAt(blocks[at], rows[at]))) found.push(referenceAt(blocks[at], rows[at]));
    return found.sort(byPlace);
  }

  referencesFrom(symbol: SymbolRef, isWanted?: KindTest): Reference[] {
    const block = this.fileOf(symbol).references!;
    const index = this.table.indexOf(symbol);
    return referencesBetween(block, block.firstRows[index], block.firstRows[index + 1], isWanted);
  }

  referencesIn(file: GraphFile): Reference[] {
    const block = (file as FileEntry).references!;
    return referencesBetween(block, 0, block.count).sort(byPlace);
  }

  unboundReferences(name: string): Reference[] {
    this.byUnboundName ??= new FileIndex(this.files(), ({ referenceDigest }) =>
      referenceDigest ? unboundNamesIn(referenceDigest) : NO_KEYS,
    );
    const hash = hashText(name);
    const found: Reference[] = [];
    for (const file of this.byUnboundName.having(hash)) {
      const block = file.references!;
      for (const row of block.unboundRows(name, hash)) {
        const reference = referenceAt(block, row, name);
        reference.owners = block.owners(row);
        if (block.isOpen(row)) reference.isOpen = true;
        found.push(reference);
      }
    }
    return found.sort(byPlace);
  }

  *looseWords(word: string): Generator<LooseWord> {
    this.byLooseWord ??= new FileIndex(this.files(), (file) => wordsIn(file.outlineDigest, file.symbols.length));
    const hash = hashText(word);
    for (const file of this.byLooseWord.having(hash)) yield* looseWordsIn(file, hash);
  }

  forEachIncoming(symbol: SymbolRef, visit: EdgeVisitor): void {
    const { blocks, rows } = this.incoming(symbol);
    for (let at = 0; at < rows.length; at++) visitEdge(blocks[at].rows, rows[at], blocks[at].rows[rows[at] + Site.from], visit);
  }

  forEachOutgoing(symbol: SymbolRef, visit: EdgeVisitor): void {
    // Ranking walks the graph in the background, and may meet a file that an update has yet to bind.
    const { references } = this.fileOf(symbol);
    if (!references) return;
    const { rows, firstRows } = references;
    const index = this.table.indexOf(symbol);
    for (let row = firstRows[index] * SITE_SIZE, end = firstRows[index + 1] * SITE_SIZE; row < end; row += SITE_SIZE) {
      if (rows[row + Site.to] !== NO_SYMBOL) visitEdge(rows, row, rows[row + Site.to], visit);
    }
  }

  private attach(description: FileDescription, symbols: Int32Array, outlineDigest: Int32Array): FileEntry {
    const file = new FileEntry(description, symbols, outlineDigest, this.blocks);
    this.byPath.set(file.path, file);
    this.table.add(file);
    if (!this.byLooseWord?.add(file)) this.byLooseWord = undefined;
    this.sorted = undefined;
    return file;
  }

  private detach(file: FileEntry): void {
    // Its source will soon have another outline, and whoever still holds the entry must find this one.
    file.holdOutline(file.outline);
    this.replaceReferences(file, undefined);
    this.blocks.forget(file);
    this.table.remove(file);
    this.byLooseWord?.remove(file);
    this.sorted = undefined;
  }

  private retireDead(earlier: FileEntry, changes: SymbolChanges): void {
    earlier.symbols.forEach((ref, index) => {
      if (this.table.isLive(ref)) return;
      this.table.retire(ref);
      this.table.forgetNames();
      changes.removedSymbols.push({ ref, id: idOf(earlier, index) });
    });
  }

  private replaceReferences(file: FileEntry, block: ReferenceBlock | undefined): void {
    this.replaceDigest(file, block && digestReferences(block));
    file.holdReferences(block);
  }

  private replaceDigest(file: FileEntry, digest: Int32Array | undefined): void {
    const earlier = file.referenceDigest;
    file.referenceDigest = digest;
    this.lastIncoming = undefined;
    this.byTarget?.remove(file);
    this.byUnboundName?.remove(file);
    if (earlier) {
      this.referenceCount -= referenceCountIn(earlier);
      forEachLinkIn(earlier, (kind, from) => this.linksOf(kind).unlink(from));
    }
    if (!digest) return;
    this.referenceCount += referenceCountIn(digest);
    forEachLinkIn(digest, (kind, from, to) => this.linksOf(kind).link(from, to));
    if (!this.byTarget?.add(file)) this.byTarget = undefined;
    if (!this.byUnboundName?.add(file)) this.byUnboundName = undefined;
  }

  private linksOf(kindIndex: number): SymbolLinks {
    return kindIndex === DECLARES ? this.declares : this.memberOf;
  }

  /** Callers ask about one symbol several times in a row. */
  private incoming(symbol: SymbolRef): Incoming {
    if (this.lastIncoming?.symbol === symbol) return this.lastIncoming;
    const blocks: ReferenceBlock[] = [];
    const rows: number[] = [];
    for (const file of this.referringTo(symbol)) {
      const block = file.references!;
      block.forEachTo(symbol, (row) => blocks.push(block) && rows.push(row));
    }
    return (this.lastIncoming = { symbol, blocks, rows });
  }

  private referringTo(symbol: SymbolRef): FileEntry[] {
    this.byTarget ??= new FileIndex(this.files(), ({ referenceDigest }) =>
      referenceDigest ? targetsIn(referenceDigest) : NO_KEYS,
    );
    return this.byTarget.having(symbol);
  }

  private inOrder(symbols: SymbolRef[]): SymbolRef[] {
    const { table } = this;
    return symbols.sort((a, b) => {
      const [first, second] = [table.fileOf(a), table.fileOf(b)];
      if (first !== second) return first.path < second.path ? -1 : 1;
      return table.field(a, SymbolField.line) - table.field(b, SymbolField.line) || table.indexOf(a) - table.indexOf(b);
    });
  }
}

/** In a test file, or marked as test code, or written inside something that is. */
export function isTestCode(file: FileEntry, index: number): boolean {
  if (file.isTest) return true;
  for (let at = index; at >= 0; at = file.kept(at, Kept.parent))
    if ((file.kept(at, Kept.traits) >> 8) & Modifier.test) return true;
  return false;
}

function idOf(file: FileEntry, index: number): string {
  return index === 0 ? file.path : `${file.path}#${file.outline.localId(index)}`;
}

function visitEdge(rows: Int32Array, row: number, other: SymbolRef, visit: EdgeVisitor): void {
  const traits = rows[row + Site.traits];
  visit(other, REFERENCE_KINDS[kindIndexOf(traits)], CONFIDENCES[confidenceIndexOf(traits)], rows[row + Site.line]);
}

function referenceAt(block: ReferenceBlock, row: number, name: string = block.name(row)): OpenReference {
  const { rows } = block;
  const reference: OpenReference = {
    kind: kindAt(block, row),
    confidence: CONFIDENCES[confidenceIndexOf(rows[row + Site.traits])],
    file: block.path,
    line: rows[row + Site.line],
    column: rows[row + Site.column],
    name,
    from: rows[row + Site.from],
    to: rows[row + Site.to],
  };
  if (rows[row + Site.traits] & LINK_BIT) reference.link = name;
  return reference;
}

function kindAt({ rows }: ReferenceBlock, row: number): ReferenceKind {
  return REFERENCE_KINDS[kindIndexOf(rows[row + Site.traits])];
}

function referencesBetween(block: ReferenceBlock, first: number, end: number, isWanted?: KindTest): Reference[] {
  const found: Reference[] = [];
  for (let row = first * SITE_SIZE; row < end * SITE_SIZE; row += SITE_SIZE)
    if (!isWanted || isWanted(kindAt(block, row))) found.push(referenceAt(block, row));
  return found;
}

/** References at one place are in one block, and the sort is stable, so they keep that block's order. */
function byPlace(a: Reference, b: Reference): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
