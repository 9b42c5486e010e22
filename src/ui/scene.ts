// What the server sends and the page draws. Every string is text, never markup. The page shares this file, so it imports nothing.

export const VIEWS = ["map", "file", "symbol", "diff", "search", "entries", "flow"] as const;

/** A page that can be bookmarked. `id` is a module, a path, a symbol's id, a git revision, a query or a filter. */
export interface Place {
  readonly view: (typeof VIEWS)[number];
  readonly id: string;
  /** A line of the source to scroll to. */
  readonly line?: number;
  /** How many rows each list shows. */
  readonly rows?: number;
  /** A file of the module, which finds it again when an edit has changed its name. */
  readonly around?: string;
}

export interface Scene {
  readonly title: string;
  readonly kind: string;
  /** The places around this one, outermost first. */
  readonly crumbs: readonly Row[];
  readonly facts: readonly string[];
  readonly doc?: string;
  /** Why this is not what the address names. */
  readonly alert?: string;
  readonly notes?: readonly { readonly text: string; readonly state: string; readonly target: string | null }[];
  readonly source?: Source;
  readonly sections: readonly Section[];
  readonly nodes: readonly SceneNode[];
  readonly edges: readonly SceneEdge[];
  /** How to read the drawing, and what it leaves out. */
  readonly caption: string;
}

export interface SceneNode {
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  /** A number picks a colour from the palette. */
  readonly tone: number | "muted" | "focus";
  /** Any measure; only the proportions count. */
  readonly size?: number;
  /** Set on all nodes or none. With it they stand in columns, and without it forces place them. */
  readonly column?: number;
  readonly place?: Place;
}

export interface SceneEdge {
  readonly from: string;
  readonly to: string;
  readonly count?: number;
  readonly isDashed?: boolean;
  /** Drawn only while one of its ends is pointed at. */
  readonly isMinor?: boolean;
}

export interface Section {
  readonly title: string;
  readonly rows: readonly Row[];
  /** More than the number of rows when the list is cut. */
  readonly total: number;
  readonly remark?: string;
  /** Where the rest is, if that is another page. */
  readonly rest?: Place;
}

export interface Row {
  readonly text: string;
  readonly place?: Place;
  /** At the right: a size or a position. */
  readonly aside?: string;
  /** Below: a line of source, or key symbols. */
  readonly detail?: string;
  readonly marks?: readonly string[];
  /** The node that stands for this row. */
  readonly node?: string;
  readonly depth?: number;
}

export interface Source {
  readonly firstLine: number;
  readonly lines: readonly string[];
  /** Of the whole, of which `lines` may be a part. */
  readonly startLine: number;
  readonly endLine: number;
  /** The bound references, in reading order. */
  readonly links: readonly { readonly line: number; readonly column: number; readonly length: number; readonly id: string }[];
}

export interface State {
  readonly workspace: string;
  /** Changes whenever the code or the notes do, or the commits that the revision in the request names. */
  readonly stamp: string;
}
