// What the Rust extractor and the Rust policy agree on.

export const FAMILY = "rust";
/** The namespace of the stubs. Those in an inline module are in `std.MODULE`. */
export const STANDARD = "std";
/** The namespace in which every `macro_rules!` outside a function is also published, since it is seen across files. */
export const MACROS = "macros";
/** Starts the name of the alias that a file has for each library of the workspace that it names. */
export const LIBRARY_PREFIX = "::";
/** The name of the alias that `#[macro_use] extern crate` makes. */
export const MACRO_IMPORT = "#[macro_use]";
/** Starts the name of a declaration that holds what a function's `where` clause says of a type from further out. */
export const WHERE_PREFIX = "where ";
/** The name of the alias that `use Trait as _` makes. Other renaming imports have such an alias too. */
export const UNNAMED_IMPORT = "_";
/** The name of the impl blocks for tuples. */
export const TUPLE = "()";

/** The custom nodes, with their operands. */
export const Operator = {
  /** [type], with a name as text: `Item = T` among a trait's arguments. */
  binding: "binding",
  /** [bounds], with a name as text: `Item: Bound`. */
  bound: "bound",
  /** [type, trait]: `<T as Trait>`. */
  qualified: "qualified",
  /** [value, trait], with a name as text: an associated type, such as what a loop or an `await` gives. */
  project: "project",
  /** [path, subject]: the struct or variant whose fields a literal or a pattern names. */
  shape: "shape",
  /** [shape, field, value, field, value, …] */
  literal: "literal",
  /** [values]: branches, which all have one type. */
  either: "either",
  /** [initialiser, later uses]: a variable whose type arguments only its later uses tell. */
  refined: "refined",
  /** [value] */
  dereference: "dereference",
  /** [value]: `?`. */
  try: "try",
  /** [value, index] */
  index: "index",
  /** [left, trait]: an arithmetic operator. */
  arithmetic: "arithmetic",
} as const;

export const INTEGERS: ReadonlySet<string> = new Set("u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize".split(" "));
export const PRIMITIVES: ReadonlySet<string> = new Set([...INTEGERS, "f32", "f64", "bool", "char", "str"]);
export const STANDARD_CRATES: ReadonlySet<string> = new Set(["std", "core", "alloc"]);

/** By convention, which the compiler's lints uphold, variables, functions and modules never start with a capital. */
export function isCapitalized(name: string): boolean {
  return name[0] >= "A" && name[0] <= "Z";
}

/** The trait behind each arithmetic operator. */
export const OPERATOR_TRAITS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "+": "Add",
    "-": "Sub",
    "*": "Mul",
    "/": "Div",
    "%": "Rem",
    "&": "BitAnd",
    "|": "BitOr",
    "^": "BitXor",
    "<<": "Shl",
    ">>": "Shr",
  }),
);
