// The names that a file writes and that make no reference, and its other hints that code may run without being named.
// They are packed with the file's outline.
import { hashText } from "../base/hash.js";

/** Where a loose word stands. A `label` names an argument or a key, so it may mean data and never a function. */
export const SETTINGS = ["code", "label", "string", "template", "configuration"] as const;
export type Setting = (typeof SETTINGS)[number];

/** A word is two integers: its `hashText`, then its line above SETTING_BITS and an index into SETTINGS below. */
export const WORD_SIZE = 2;
export const SETTING_BITS = 3;

export interface LooseNames {
  /** In order of position. */
  readonly words: Int32Array;
  readonly hints: Hints;
}

export interface Hints {
  readonly computed?: readonly ComputedName[];
  readonly marks?: readonly Mark[];
}

/** A name that is put together and then looked up, as in `getattr(self, "visit_" + kind)`. */
export interface ComputedName {
  readonly line: number;
  readonly prefix: string;
  readonly suffix: string;
  /** Whether it is looked up on the object that the code belongs to. */
  readonly isOnSelf: boolean;
}

/** What is written before a symbol's name: a decorator of unknown effect, or the word that says that it overrides. */
export interface Mark {
  /** An index into the outline. */
  readonly symbol: number;
  readonly kind: "decorator" | "override";
  readonly line: number;
  readonly text: string;
}

export const NO_LOOSE_NAMES: LooseNames = { words: new Int32Array(0), hints: {} };

/** A name as other text spells it: `.card`, `@total` and `title=` lose their signs. Empty for an operator. */
export function bareName(name: string): string {
  return name.replace(/^[^\p{L}\p{N}_]+|=$/gu, "");
}

export function wordHash(name: string): number {
  return hashText(bareName(name));
}

/** Whether a name has several parts, and so is seldom written by chance. */
export function isDistinctive(name: string): boolean {
  return /[^_]_|[a-z\d][A-Z]|^_/.test(name);
}
