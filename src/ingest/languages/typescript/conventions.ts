// What the extractor (lower/) and the binding rules (bind/) agree on.
import { Meaning } from "../../facts/facts.js";

export const FAMILY = "typescript";

/** The third meaning that a name can have: the `A` of the type `A.B`, which may also be a type and a value. */
export const NAMESPACE_MEANING = Meaning.macro;

/** `import * as A` leaves the type `A` to whatever else has that name. */
export const MODULE_MEANING = Meaning.value | NAMESPACE_MEANING;

/** The stub class behind each primitive type. */
export const PRIMITIVES = new Map([
  ["string", "String"],
  ["number", "Number"],
  ["boolean", "Boolean"],
  ["symbol", "Symbol"],
  ["bigint", "BigInt"],
]);

/** Where the models and enums of Prisma's schemas are. No script can name it. */
export const PRISMA_NAMESPACE = "<prisma>";

export const GLOBAL_OBJECTS: ReadonlySet<string> = new Set(["globalThis", "window", "global"]);

/** Members that no program can name. */
export const Hidden = {
  /** The whole of a module: `module.exports = x`, `export = x`. */
  exports: "<exports>",
  call: "<call>",
  construct: "<construct>",
  stringIndex: "<string index>",
  numberIndex: "<number index>",
  /** Of a mapped type: a method whose type parameter is the key and whose result is the member's type. */
  mapped: "<mapped>",
  /** Of a mapped type: the type whose members it maps, or else its keys. */
  mappedSource: "<mapped source>",
  mappedKeys: "<mapped keys>",
  /** The four parts of a conditional type. */
  checked: "<checked>",
  pattern: "<pattern>",
  whenTrue: "<true>",
  whenFalse: "<false>",
} as const;

/** The custom nodes. The narrowing ones have the text `+` where the test holds and `-` where it fails, then a detail. */
export const Operator = {
  /** The `arguments` of the function around it. */
  arguments: "arguments",
  /** The instance that a class inherits from the expression after `extends`. */
  base: "base",
  conditional: "conditional",
  /** What `yield*` gives. */
  delegate: "delegate",
  element: "element",
  index: "index",
  keyOf: "keyof",
  /** The type of a destructured value, or of its default where it has none. */
  orDefault: "default",
  superCall: "super",
  /** What the file itself assigns to `module.exports`, and that together with what it adds there later. */
  assignedExports: "exports",
  wholeModule: "module",
  /** `value.detail === other` */
  discriminate: "discriminate",
  /** A call that was given `value` as argument number `detail`. */
  guard: "guard",
  /** `"detail" in value` */
  has: "has",
  /** `typeof value === "detail"` */
  typeOf: "typeof",
} as const;

/** The stub type that a type guard returns. Its literal is the position of the parameter that it tests, or `this`. */
export const GUARD_TYPE = "TypeGuard$";
/** The mode of a module node that stands for `module.exports`, where that was assigned. */
export const REQUIRE = "require";
/** The same in a type, where the file is found as for an `import` statement. */
export const WHOLE_TYPE = "whole type";
/** The modes of the module nodes that are written in `require(…)` and in `import(…)`. A package may give each another file. */
export const REQUIRED_FILE = "required file";
export const DYNAMIC_IMPORT = "dynamic import";

/** The namespace that `declare module "name"` joins. */
export function ambientNamespace(specifier: string): string {
  return `"${specifier.replaceAll(".", " ")}"`;
}

/** How a string is written as the literal of a type. */
export function stringLiteral(text: string): string {
  return `"${text}"`;
}

/** Has the `stemOf` each file that a directive or a bare import brings into a program. No code can name it. */
export const PULLED_NAMESPACE = "<pulled>";

/** The name that a file has however a path to it is written. */
export const stemOf = (path: string): string =>
  path
    .replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "")
    .replace(/\/index$/, "")
    .replace(/.*\//, "");
