// The graph as queries see it: symbols and references are small integers, and every accessor is synchronous.
import type { Problem, SymbolOutline } from "./extracted-file.js";
import type { Setting } from "./loose-names.js";
import type { Confidence, ReferenceKind, SymbolKind } from "./vocabulary.js";

/** A symbol's number. It stays the same while the symbol's id does, and may be reused after the symbol is gone. */
export type SymbolRef = number;
export const NO_SYMBOL: SymbolRef = -1;

export interface GraphFile {
  /** Relative to the workspace, with forward slashes, in NFC. */
  readonly path: string;
  readonly language: string;
  /** Prose and data, which have sections and no references. */
  readonly hasNoCode: boolean;
  readonly isTest: boolean;
  readonly isGenerated: boolean;
  readonly lineCount: number;
  /** Of the text, whatever its line endings. */
  readonly fingerprint: string;
  /** What it was taken to be, if it is not valid UTF-8, UTF-16 or UTF-32. */
  readonly encoding?: string;
  readonly problems: readonly Problem[];
  /** The graph's version when the file was last parsed. Both survive a restart. */
  readonly revision: number;
  /** In outline order, so the first is the file's own symbol, whose id and name are the path. */
  readonly symbols: ArrayLike<SymbolRef> & Iterable<SymbolRef>;
}

type Written = "line" | "column" | "startLine" | "endLine" | "start" | "end" | "signature" | "doc" | "otherLines";

export interface GraphSymbol extends Pick<SymbolOutline, Written> {
  readonly ref: SymbolRef;
  /** `src/cart.ts#Cart.total` */
  readonly id: string;
  readonly name: string;
  /** The name under its containers, without an overload tag: `Cart.total`. */
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  readonly modifiers: number;
  readonly file: string;
}

export interface Reference {
  readonly kind: ReferenceKind;
  readonly confidence: Confidence;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** As written. */
  readonly name: string;
  readonly from: SymbolRef;
  /** NO_SYMBOL unless the confidence is `exact` or `inferred`. */
  readonly to: SymbolRef;
  /** For a step that a framework makes: its rule and key, such as `http GET /items/{id}`. It is the `name` too. */
  readonly link?: string;
  /** From `unboundReferences`, where known: the library's types or namespace that the name belongs to, as `System.String`. */
  readonly owners?: readonly string[];
  /**
   * From `unboundReferences`: an `external` member that no library is known to declare. Its receiver came out of a library, or
   * has a library's base, and may yet be an object of the workspace's.
   */
  readonly isOpen?: boolean;
}

/** A name that is written and makes no reference. */
export interface LooseWord {
  readonly file: GraphFile;
  readonly line: number;
  readonly setting: Setting;
}

/** Gets the symbol at the other end of a bound reference. Called once per reference, so a symbol may repeat. */
export type EdgeVisitor = (other: SymbolRef, kind: ReferenceKind, confidence: Confidence, line: number) => void;

export type KindTest = (kind: ReferenceKind) => boolean;

/** Lists come in a stable order, by path and then position, that does not depend on the history of edits. */
export interface Graph {
  /** Grows with every update, so that derived data can tell when it is behind. */
  readonly version: number;
  /** One more than the highest SymbolRef, to size arrays by. */
  readonly symbolLimit: number;
  /** File symbols are not counted. */
  readonly symbolCount: number;
  readonly referenceCount: number;

  files(): readonly GraphFile[];
  file(path: string): GraphFile | undefined;
  /** False for files of two projects that no manifest connects, directly or through a third. */
  areRelated(a: string, b: string): boolean;
  /** Files for which this gives the same value are related to the same files. */
  projectOf(path: string): unknown;

  isLive(symbol: SymbolRef): boolean;
  symbol(symbol: SymbolRef): GraphSymbol;
  /** Each of these is quicker than the whole symbol. */
  id(symbol: SymbolRef): string;
  line(symbol: SymbolRef): number;
  name(symbol: SymbolRef): string;
  kind(symbol: SymbolRef): SymbolKind;
  modifiers(symbol: SymbolRef): number;
  fileOf(symbol: SymbolRef): GraphFile;
  /** In a test file, or marked as test code. */
  isTest(symbol: SymbolRef): boolean;

  symbolWithId(id: string): SymbolRef;
  /** Every symbol with exactly that bare name, secondary declarations included. */
  symbolsNamed(name: string): SymbolRef[];
  /** The distinct bare names of all symbols but files. */
  names(): Iterable<string>;
  /** The innermost symbol whose lines hold `line`: at least the file's own. */
  symbolAt(file: GraphFile, line: number): SymbolRef;

  /** The symbol written around this one: its file's symbol at the top level, and NO_SYMBOL for a file. */
  parent(symbol: SymbolRef): SymbolRef;
  /** The main declaration of the type that a `member_of` reference names, or else of the parent. */
  container(symbol: SymbolRef): SymbolRef;
  /** The main declarations whose container this is, from every file. */
  members(symbol: SymbolRef): SymbolRef[];
  /** The symbol itself, unless it `declares` another. References always point at a main declaration. */
  mainDeclaration(symbol: SymbolRef): SymbolRef;
  /** The main declaration, then those that `declare` it. */
  declarations(symbol: SymbolRef): SymbolRef[];

  /** For a caller that wants only some kinds, `isWanted` is much quicker than filtering the list. */
  referencesTo(symbol: SymbolRef, isWanted?: KindTest): Reference[];
  /** Bound or not. References inside nested symbols belong to those. */
  referencesFrom(symbol: SymbolRef, isWanted?: KindTest): Reference[];
  referencesIn(file: GraphFile): Reference[];
  /** The references with that name as written and no target: `name_only`, `external` or `unresolved`. */
  unboundReferences(name: string): Reference[];
  looseWords(word: string): Iterable<LooseWord>;

  /** For walks: these two make no object for a reference, and promise no order. */
  forEachIncoming(symbol: SymbolRef, visit: EdgeVisitor): void;
  forEachOutgoing(symbol: SymbolRef, visit: EdgeVisitor): void;
}

/** What one update did. Paths are sorted. */
export interface GraphChange {
  readonly files: { readonly added: readonly string[]; readonly changed: readonly string[]; readonly removed: readonly string[] };
  /** The files whose references were bound again, the added and the changed among them. */
  readonly rebound: readonly string[];
  /** Symbols whose ids are new. The others of a changed file kept their refs. */
  readonly addedSymbols: readonly SymbolRef[];
  /** These refs are dead now, and a later update may reuse them. */
  readonly removedSymbols: readonly { readonly ref: SymbolRef; readonly id: string }[];
}
