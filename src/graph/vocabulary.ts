// The words that facts, the graph, the store and the answers share.

export const SYMBOL_KINDS = [
  "file",
  "namespace",
  "class",
  "interface",
  "struct",
  "enum",
  "type",
  "function",
  "method",
  "constructor",
  "field",
  "property",
  "variable",
  "constant",
  "enum_member",
  "macro",
  /** Adds members or bases to a type from outside: a Rust impl. It `declares` that type, where the workspace has it. */
  "extension",
  /** An anonymous test callback, named by its title. */
  "test",
  /** An HTTP route, named like `POST /orders`. Linking adds these at the end of an outline. */
  "route",
  /** An anonymous function that some sender `triggers`, named like `event order.paid`. Linking adds these too. */
  "listener",
  /** A part of a text file. */
  "section",
  /** A CSS class, id or custom property, named with its sigil: `.card`, `#main`, `--gap`. */
  "style",
  /** Of a database. Linking adds these two, after the routes. */
  "table",
  "column",
  /** A key of a configuration file, or an environment variable. */
  "setting",
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export const TYPE_KINDS: ReadonlySet<string> = new Set<SymbolKind>(["class", "interface", "struct", "enum", "type"]);
/** These are named by their keys, and no name in the code stands for them. */
export const isKeyedKind = (kind: string): boolean => kind === "route" || kind === "listener";
export const CALLABLE_KINDS: ReadonlySet<string> = new Set<SymbolKind>(["function", "method", "constructor"]);
export const isStoredKind = (kind: string): boolean => kind === "table" || kind === "column";

/** Bits that describe a symbol. Facts add bits of their own above these. */
export const Modifier = {
  /** Visible outside its file or package. */
  exported: 1 << 0,
  static: 1 << 1,
  private: 1 << 2,
  protected: 1 << 3,
  abstract: 1 << 4,
  async: 1 << 5,
  readonly: 1 << 6,
  deprecated: 1 << 7,
  /** Test code, wherever its file lies. */
  test: 1 << 8,
  /** Declares what is defined elsewhere: a C prototype, an overload signature, `extern`. */
  prototype: 1 << 9,
  /** Under a condition that the configured platform or build does not meet. */
  inactive: 1 << 10,
  /** Declared inside a function. */
  local: 1 << 11,
} as const;
export const MODIFIER_MASK = (1 << 12) - 1;

export function modifierNames(modifiers: number): string[] {
  return Object.entries(Modifier).flatMap(([name, bit]) => (modifiers & bit ? [name] : []));
}

export const REFERENCE_KINDS = [
  "call",
  /** A value is read or written. A use of a function passes it on, as a callback. */
  "use",
  "type",
  /** To the imported symbol, or to the file symbol of the imported module. */
  "import",
  "extends",
  "implements",
  /** From a member to the base or interface member that it overrides or implements. */
  "overrides",
  /** From a member written outside its type (a Go method, a Rust impl) to that type. */
  "member_of",
  /** From a secondary declaration (a prototype, a partial class) to the symbol's main declaration in another place. */
  "declares",
  /** From a route to its handler. */
  "handles",
  /**
   * To a function-pointer field, from the code that stores a function in it. It stands at the position of that function's
   * `use`, and the pair says that calls of the field reach the function indirectly.
   */
  "stores",
  /** From a client to the route, or to the method or field of a schema, that it asks for. */
  "requests",
  /** From a route to what runs on the way to its handler: middleware, a guard, a dependency. */
  "runs",
  /** From a call through a value, or on a receiver with no written type, to code that the workspace passes there. */
  "reaches",
  /** A call that the language makes by itself, for an operator, a loop or the like. It stands at that construct. */
  "implicit",
  /** From code, or from a template, to a template that it renders, extends or includes. */
  "renders",
  /** From what sends an event or a message, or queues a job, to the code that then runs. */
  "triggers",
  /** From a query to a table, a column or a model's field, and from code to a setting. */
  "reads",
  "writes",
  /** From a model to its table, and from a field to its column. */
  "maps",
] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

const RUNNING_LINKS: ReadonlySet<string> = new Set<ReferenceKind>([
  "handles",
  "requests",
  "runs",
  "reaches",
  "renders",
  "triggers",
]);
/** The steps that a framework or a passed value makes. */
export const LINK_KINDS: ReadonlySet<string> = new Set([...RUNNING_LINKS, "reads", "writes", "maps"]);
export const isAccess = (kind: string): boolean => kind === "reads" || kind === "writes";
/** A call, written or implicit, that no framework or passed value stands behind. */
export const isDirectCall = (kind: string): boolean => kind === "call" || kind === "implicit";
export const isRunning = (kind: string): boolean => isDirectCall(kind) || RUNNING_LINKS.has(kind);

/** Strongest first. Only `exact` and `inferred` references have a target. */
export const CONFIDENCES = ["exact", "inferred", "name_only", "external", "unresolved"] as const;
export type Confidence = (typeof CONFIDENCES)[number];
