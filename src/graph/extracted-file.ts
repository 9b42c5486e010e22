// What extraction makes of one file: plain data that depends on that file's path, text and environment alone.
import type { LooseNames } from "./loose-names.js";
import type { SymbolKind } from "./vocabulary.js";

export interface ExtractedFile {
  /** Symbol 0 is the file itself, and owns its top-level code. Parents come before their children. */
  readonly symbols: readonly SymbolOutline[];
  /** The encoded facts. Only the binder reads them. */
  readonly facts: Uint8Array;
  /** Keys under which other files find this one without naming it: packages, namespaces and global names. */
  readonly published: Int32Array;
  readonly problems: readonly Problem[];
  readonly looseNames: LooseNames;
}

export interface SymbolOutline {
  /** The id after `path#`, unique in the file: `Cart.total`, `Cart.add(int)`, `helper~2`. Empty for the file itself. */
  readonly localId: string;
  readonly name: string;
  /** The `hashText` of those two. */
  readonly idHash: number;
  readonly nameHash: number;
  readonly kind: SymbolKind;
  /** Bits of Modifier. */
  readonly modifiers: number;
  /** The index of the symbol that is written around this one; -1 for the file itself. */
  readonly parent: number;
  /** The position of the name, from 1. */
  readonly line: number;
  readonly column: number;
  /** The whole declaration, with its decorators and without its doc comment. */
  readonly startLine: number;
  readonly endLine: number;
  /** The same span as offsets into the text. */
  readonly start: number;
  readonly end: number;
  /** One line. */
  readonly signature: string;
  /** Without comment markers. */
  readonly doc: string;
  /** The lines of its other declarations in this file: prototypes, overload signatures, further assignments. */
  readonly otherLines: readonly number[];
}

/** A place that could not be read. The rest of the file is still indexed. */
export interface Problem {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}
