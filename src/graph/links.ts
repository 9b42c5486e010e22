// What the join of all files' wiring adds to one file: symbols that no extractor could name, and references that no name makes.
import type { Confidence, ReferenceKind } from "./vocabulary.js";
import type { Stretch } from "./wiring.js";

export interface LinkedFile {
  readonly routes: LinkedRoute[];
  readonly stored: LinkedStored[];
  readonly links: Link[];
}

export interface LinkedRoute {
  /** A route unless it says otherwise. */
  readonly kind?: "listener";
  /** It holds only the path that its own file gives, so that an edit of a prefix elsewhere renames nothing. */
  readonly localId: string;
  readonly name: string;
  /** An index into the file's outline. */
  readonly parent: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The anonymous functions whose references are the route's own. */
  readonly inline: readonly Stretch[];
}

/** A table, a column or a setting. Which there are is known only once all migrations, models and readers have been read. */
export interface LinkedStored extends Omit<LinkedRoute, "inline" | "kind"> {
  readonly kind: "table" | "column" | "setting";
  /** The local id of its table, which is its parent where that comes before it in the same file. */
  readonly within?: string;
  /** False where it stands at a model, a field or a reader, whose text that is. */
  readonly hasText: boolean;
}

export interface Link {
  readonly kind: ReferenceKind;
  readonly confidence: Confidence;
  /** The rule and the key: `http GET /items/{id}`. */
  readonly label: string;
  readonly line: number;
  readonly column: number;
  /** An index into the file's outline, or the local id of a symbol that linking adds. */
  readonly from: number | string;
  /** A symbol's id. Missing unless the confidence is `exact` or `inferred`. */
  readonly to?: string;
  /** Set for one that is left out where binding has found the same target at the same place. */
  readonly isSpare?: boolean;
}

/** The method of a route that takes any, and of a request whose method is not known. */
export const ANY_METHOD = "ANY";
/** How a part of a path that cannot be worked out is shown. */
export const UNKNOWN_PART = "{?}";

/** Stands for every column of a table. */
export const WHOLE_ROW = "*";

export const tableLabel = (table: string): string => `table ${table}`;
export const columnLabel = (table: string, column: string): string => `column ${table}.${column}`;
export const isWholeRow = (label: string | undefined): boolean => label?.endsWith(`.${WHOLE_ROW}`) === true;
/** Ends the id of a setting that linking adds, which keeps it apart from a constant of the same name. */
export const SETTING_TAG = "[setting]";
export const settingLabel = (name: string, isVariable: boolean): string => `${isVariable ? "env" : "setting"} ${name}`;
export const httpLabel = (routeName: string): string => `http ${routeName}`;
/** The label of a request of which nothing is known. */
export const unknownRequestLabel = (method: string): string => httpLabel(`${method} ${UNKNOWN_PART}`);

/** From a place that a container fills to what it gets, or from a call on that to the method that runs. */
export const injectionLabel = (name: string): string => `inject ${name}`;
export const isInjection = (label: string | undefined): boolean => label?.startsWith("inject ") ?? false;

/** To code that runs by the clock. Where an annotation asks for that, the link leads from the code to itself. */
export const scheduleLabel = (when: string): string => `schedule ${when}`;
/** From a manifest to the code that one of its scripts runs. */
export const scriptLabel = (name: string): string => `script ${name}`;

/** What starts code from outside. A rule says so with a `runs` link whose label has one of these words. */
export interface Start {
  readonly kind: "command" | "schedule" | "script";
  readonly name: string;
}

export function startOf(label: string | undefined): Start | undefined {
  const [, kind, name] = /^(command|schedule|script) (.*)/s.exec(label ?? "") ?? [];
  return kind ? { kind: kind as Start["kind"], name } : undefined;
}
