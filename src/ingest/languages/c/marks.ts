// What the extractor notes for the policy, beyond the shared facts.
import { Meaning } from "../../facts/facts.js";

export const FAMILY = "c";

/** Of a name in a macro's body or in unparsed code, which may well be a variable where the macro is used. */
export const LOOSE_MEANING = Meaning.value | Meaning.macro;

/** Pointers and arrays are external types with these names and one argument. */
export const POINTER = "*";
export const ARRAY = "[]";
/** A constant among template arguments is an external type whose name is this and its value. */
export const CONSTANT = "=";

/** Starts the names of the type operations that the policy works out itself, such as `is_same`. */
export const INTRINSIC = "__intrinsic_";

/** The name of the aliases by which a file lists what it includes. */
export const INCLUDED = "#include";
/** The name of the alias for the field in which a function stores one of its parameters. */
export const storedParameter = (functionName: string, index: number): string => `${functionName}#${index}`;

/** The operators of custom nodes. */
export const Custom = {
  /** A file's first node. Its text lists the lines that the build may leave out: `first-last-activity`. */
  conditions: "conditions",
  /** [field, function] */
  stores: "stores",
  /** [callee, function, position] */
  passes: "passes",
  /** [aggregate]: the element or field that the initialiser at the text's position is for. */
  item: "item",
  /** [receiver]: what `->` reaches. */
  arrow: "->",
  /** [operands]: the text is the operator function's name. */
  operator: "operator",
  /** [type, arguments]: a constructor that runs without being named. */
  construct: "construct",
  /** [range]: the element of a range-based for. */
  element: "element",
  /** [operands]: a constant expression among template arguments. The text is its operator. */
  constant: "constant",
  /** What a cast's value is taken to be: the text has `const` and `&` if the cast's type does. */
  qualifiers: "qualifiers",
  /** [items]: a braced list with no type. */
  list: "list",
} as const;
