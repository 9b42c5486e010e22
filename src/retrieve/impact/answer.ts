// The two forms of an impact answer, as JSON and the library give them.
import type { SymbolRow } from "../../graph/rows.js";
import type { Confidence } from "../../graph/vocabulary.js";
import type { StepKind } from "../dependants.js";
import type { BrokenSite } from "./broken/finding.js";
import type { ChangedRow } from "./changes.js";
import type { FileChange } from "./diff.js";

export interface AffectedRow extends SymbolRow {
  readonly depth: number;
  /** The weakest on the way. */
  readonly confidence: Confidence;
  readonly is_test: boolean;
  /** Set when the way leads through a base member or a stored function. */
  readonly indirect?: boolean;
  /** For a step that a framework makes: its rule and key. */
  readonly link?: string;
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
  /** These are only for a diff. The lists are cut short, and the totals are not. */
  readonly files?: readonly FileChange[];
  readonly files_total?: number;
  readonly file_counts?: Readonly<Record<FileSort, number>>;
  readonly broken?: readonly BrokenSite[];
  readonly broken_total?: number;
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
  /** As they are spelled on disk. */
  readonly test_files: readonly string[];
  /** How many of all the files, from the first on, reach the change by known edges alone. */
  readonly certain: number;
  /** With `explain`: why each of `test_files` is listed. */
  readonly reasons?: readonly string[];
  /** Set when no test was found. */
  readonly why_none?: string;
  readonly total: number;
  readonly uncertain: readonly string[];
}

/** What an answer says of a changed file apart from its symbols. */
export type FileSort = "removed" | "top_level" | "imports";

export function sortOfFile({ change, top_level: topLevel }: FileChange): FileSort | undefined {
  if (change === "removed") return "removed";
  return topLevel === "code" ? "top_level" : topLevel === "imports" && change === "modified" ? "imports" : undefined;
}
