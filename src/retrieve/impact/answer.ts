// The two forms of an impact answer, as JSON and the library give them.
import type { SymbolRow } from "../../graph/rows.js";
import type { Confidence } from "../../graph/vocabulary.js";
import type { StepKind } from "../dependants.js";
import type { ChangedRow } from "./changes.js";
import type { FileChange } from "./diff.js";

export interface AffectedRow extends SymbolRow {
  readonly depth: number;
  /** The weakest on the way. */
  readonly confidence: Confidence;
  readonly is_test: boolean;
  /** Set when the way leads through a base member or a stored function. */
  readonly indirect?: boolean;
  /** How it depends on the symbol with the id `on`, at which of its lines, and through which base member or field. */
  readonly step: {
    readonly kind: StepKind;
    readonly on: string;
    readonly line: number;
    readonly via?: string;
    readonly gone?: boolean;
  };
}

export interface Impact {
  readonly changed: readonly ChangedRow[];
  readonly changed_total: number;
  /** Only for a diff. */
  readonly files?: readonly FileChange[];
  readonly affected: readonly AffectedRow[];
  readonly total: number;
  readonly depth: number;
  /** Production symbols at each depth, from 1. */
  readonly production_by_depth: readonly number[];
  readonly entry_points: readonly SymbolRow[];
  readonly entry_points_total: number;
  readonly modules: readonly { readonly name: string; readonly affected: number }[];
  readonly tests: readonly {
    readonly file: string;
    readonly depth: number;
    readonly symbols: readonly SymbolRow[];
    readonly total: number;
  }[];
  readonly test_files_total: number;
  readonly name_only: number;
  readonly uncertain: readonly string[];
}

/** The answer with `tests` set. */
export interface TestsToRun {
  readonly changed: readonly ChangedRow[];
  readonly test_files: readonly string[];
  readonly total: number;
  readonly uncertain: readonly string[];
}
