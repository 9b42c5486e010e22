// What extraction, the stubs and binding agree on.
import { Meaning } from "../../facts/facts.js";

export const FAMILY = "dotnet";

/** In this namespace, which no code can name, each derived class has an alias under the name of its base. */
export const HEIRS = "<heirs>";

/** The stubs declare arrays and pointers as classes, under names that C# reserves. */
export const ARRAY = "System.__Array";
export const POINTER = "System.__Pointer";
export const OBJECT = "System.Object";
export const STRING = "System.String";
export const INT = "System.Int32";
export const BOOL = "System.Boolean";
export const NULLABLE = "System.Nullable";
export const TUPLE = "System.ValueTuple";
export const TASK = "System.Threading.Tasks.Task";
export const ENUMERABLE = "System.Collections.Generic.IEnumerable";

export const KEYWORD_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bool: "Boolean", byte: "Byte", sbyte: "SByte", char: "Char", decimal: "Decimal", double: "Double", float: "Single",
    short: "Int16", ushort: "UInt16", int: "Int32", uint: "UInt32", long: "Int64", ulong: "UInt64", nint: "IntPtr",
    nuint: "UIntPtr", object: "Object", string: "String", void: "Void",
  }).map(([keyword, name]) => [keyword, `System.${name}`]),
); // prettier-ignore

/** By the name of an operator's method in an assembly or a documentation-comment id: its name here. */
export const OPERATOR_METHODS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    UnaryPlus: "+", UnaryNegation: "-", LogicalNot: "!", OnesComplement: "~", Increment: "++", Decrement: "--", True: " true",
    False: " false", Addition: "+", Subtraction: "-", Multiply: "*", Division: "/", Modulus: "%", BitwiseAnd: "&", BitwiseOr: "|",
    ExclusiveOr: "^", LeftShift: "<<", RightShift: ">>", UnsignedRightShift: ">>>", Equality: "==", Inequality: "!=",
    LessThan: "<", GreaterThan: ">", LessThanOrEqual: "<=", GreaterThanOrEqual: ">=",
  }).map(([name, operator]) => [`op_${name}`, `operator${operator}`]),
); // prettier-ignore

export const INDEXER = "this[]";
export const INVOKE = "Invoke";
/** `global using` directives stand in this namespace, which no code can name. */
export const GLOBAL_USINGS = "<global>";
/** The members of `T?` itself. Any other member is one of T, reached with `?.`. */
export const NULLABLE_MEMBERS: ReadonlySet<string> = new Set([
  "HasValue", "Value", "GetValueOrDefault", "ToString", "Equals", "GetHashCode",
]); // prettier-ignore

/** A call finds methods and values of delegate types. Any other expression finds types too. */
export const VALUE_MEANING = Meaning.value | Meaning.method;
export const TYPE_MEANING = Meaning.value | Meaning.type;

/** The `literal` of a type, for expressions that convert in ways that their type does not. */
export const Literal = { interpolated: "$", collection: "[]", someConstant: "1" } as const;

/** What a project tells the extractor about each of its files. */
export interface ProjectEnvironment extends Readonly<Record<string, unknown>> {
  readonly defines: readonly string[];
  /** Implicit usings and `<Using>` items, as C# writes them: `System`, `static System.Math`, `Alias=System.IO.Path`. */
  readonly usings: readonly string[];
  /** The file's project, and then those that it sees. Empty for a file in no project, which sees all. */
  readonly projects: readonly string[];
  /** A fingerprint of the assemblies that the workspace is bound against, or "" if the machine has none. */
  readonly libraries: string;
}

/** Among a file's projects: a reference could not be followed, so any project may be in sight. */
export const ANY_PROJECT = "*";
