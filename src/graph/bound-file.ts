// What binding makes of one file.
import type { Wiring } from "./wiring.js";

/** A reference is REFERENCE_SIZE integers, at these offsets. */
export enum Column {
  /** An index into REFERENCE_KINDS. */
  kind = 0,
  /** An index into CONFIDENCES. */
  confidence = 1,
  line = 2,
  column = 3,
  /** An index into `names`: the name as written. */
  name = 4,
  /** The index of the enclosing symbol in this file's outline. */
  from = 5,
  /** An index into `targetFiles`, or negative with no target in the workspace. */
  targetFile = 6,
  /**
   * The index of the target in that file's outline, as it was when this file was bound. With no target, -1 or an index into
   * `names`: the library's types and namespaces that the name belongs to, with spaces between.
   */
  targetSymbol = 7,
}
export const REFERENCE_SIZE = 8;
/** As `targetFile`: no target, and see Reference.isOpen. */
export const OPEN_TARGET = -2;

export interface BoundFile {
  /** In order of line and column. */
  readonly references: Int32Array;
  readonly names: readonly string[];
  readonly targetFiles: readonly string[];
  readonly trace: BindTrace;
  readonly wiring?: Wiring;
  /** Where its values go, as packed terms. */
  readonly flow?: Uint8Array;
  /** Why the file could not be bound, if so. It then has no references, which `status` must say. */
  readonly failure?: string;
  /** Set where the failure was in a framework's rule, so that the references are whole. */
  readonly lacksOnlyLinks?: boolean;
}

/** What the linker must remember of a bound file, also across restarts, to know when to bind it again. */
export interface BindTrace {
  /** The keys that binding looked up, misses included. Sorted. */
  readonly lookups: Int32Array;
  /** Pairs of a key and a fingerprint of what other files can observe under it. Sorted by key. */
  readonly surface: Int32Array;
  /** The keys of the templates that it gives values to, and of the steps of its wiring that do so. Sorted. */
  readonly gives: Int32Array;
}
