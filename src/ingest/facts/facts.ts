// The facts of one file: what was written, in a form that every language shares. Meaning is left to the binder.
import { Modifier, SYMBOL_KINDS } from "../../graph/vocabulary.js";
import type { Details } from "./details.js";
import type { StringTable } from "./string-table.js";

/** An expression or a written type. 0 stands for "nothing known", and every operand accepts it. */
export type NodeId = number;
/** 0 is the file's scope. */
export type ScopeId = number;
export const NO_SCOPE: ScopeId = -1;

export interface Facts {
  readonly strings: StringTable;
  /** NODE_SIZE integers for each node. Operands come before the nodes that use them. */
  readonly nodes: Int32Array;
  /** A list is its length, then its nodes. List 0 is empty. */
  readonly lists: number[];
  /** FORM_SIZE integers for each node whose value is spelled out. */
  readonly forms: readonly number[];
  readonly scopes: readonly Scope[];
  /** Declaration 0 is the file. */
  readonly declarations: readonly Declaration[];
}

/**
 * Values and written types are one form. A value evaluates to its type, and a written type to the type that it denotes.
 * FactsBuilder has a method for each operation, which explains its operands.
 */
export enum Op {
  unknown,
  name,
  member,
  call,
  new,
  argument,
  this,
  super,
  selfType,
  null,
  declared,
  module,
  namespace,
  builtin,
  apply,
  union,
  intersection,
  tuple,
  cast,
  staticOf,
  instanceOf,
  narrow,
  unwrap,
  pick,
  scattered,
  standIn,
  implied,
  protocol,
  custom,
  template,
}

/** What a template's node does. Its operands follow each. */
export enum TemplateStep {
  /** A value that the template is given, or a member of its one object. */
  given,
  /** What code has registered for all templates: the keys to try, as constants. */
  shared,
  /** The receiver. */
  member,
  /** A macro of this template, or of the one that a constant names. */
  macro,
  /** The result of a call: the callee. */
  result,
  /** What a promise or a stream yields: that. */
  held,
  /** Any item: the collection. */
  element,
}

export type OperandKind = "node" | "list" | "string" | "number";

/** What a, b and c are for each operation. */
export const OPERANDS: Readonly<Record<Op, readonly OperandKind[]>> = {
  [Op.unknown]: [],
  [Op.name]: ["string", "node", "node"],
  [Op.member]: ["string", "node", "node"],
  [Op.call]: ["node", "list", "list"],
  [Op.new]: ["node", "list", "list"],
  [Op.argument]: ["node", "string", "string"],
  [Op.this]: [],
  [Op.super]: [],
  [Op.selfType]: [],
  [Op.null]: [],
  [Op.declared]: ["number"],
  [Op.module]: ["string", "string"],
  [Op.namespace]: ["string"],
  [Op.builtin]: ["string", "list", "string"],
  [Op.apply]: ["node", "list"],
  [Op.union]: ["list"],
  [Op.intersection]: ["list"],
  [Op.tuple]: ["list"],
  [Op.cast]: ["node", "node"],
  [Op.staticOf]: ["node"],
  [Op.instanceOf]: ["node"],
  [Op.narrow]: ["node", "node", "number"],
  [Op.unwrap]: ["node", "node", "number"],
  [Op.pick]: ["node", "number"],
  [Op.scattered]: ["string", "string"],
  [Op.standIn]: ["string", "node"],
  [Op.implied]: ["string", "list"],
  [Op.protocol]: ["string", "number", "number"],
  [Op.custom]: ["string", "list", "string"],
  [Op.template]: ["string", "list", "number"],
};

/** The reference that a name, member or module node makes. */
export enum Role {
  none,
  call,
  use,
  type,
  import,
  extends,
  implements,
  stores,
}

/** Bits for the sorts of name that may share a spelling in one scope. `method` is for a language with no macros. */
export enum Meaning {
  value = 1,
  type = 2,
  macro = 4,
  method = macro,
  any = 7,
}

export const NODE_SIZE = 8;
/** The offsets within a node. `head` packs the operation, the role, the meaning and the header bit. */
export enum Slot {
  head = 0,
  a = 1,
  b = 2,
  c = 3,
  scope = 4,
  owner = 5,
  line = 6,
  column = 7,
}
export const OP_MASK = 31;
export const MEANING_SHIFT = 5;
export const ROLE_SHIFT = 8;
export const ROLE_MASK = 15;
/** On nodes in a type's list of bases, where its own members are not in scope yet. */
export const HEADER_BIT = 1 << 12;

export const SCOPE_KINDS = ["module", "type", "function", "block"] as const;
export type ScopeKind = (typeof SCOPE_KINDS)[number];

export interface Scope {
  readonly kind: ScopeKind;
  readonly parent: ScopeId;
  /** The index of the nearest declaration that opened a scope. */
  readonly owner: number;
  /** Set where declarations join a package or namespace that other files add to. Dotted; "" is the root. */
  readonly namespace: string | undefined;
}

export const DECLARATION_KINDS = [
  ...SYMBOL_KINDS,
  "parameter",
  "type_parameter",
  /** Another name for what `value` names: an import, a re-export. */
  "alias",
  /** Brings every member of `value` into scope. Its name is "*". */
  "wildcard",
  /** An anonymous type: an object literal, an inline object type, an anonymous class. */
  "object",
  /** An anonymous function, or a function type. */
  "lambda",
] as const;
export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

export enum Flag {
  exported = Modifier.exported,
  static = Modifier.static,
  private = Modifier.private,
  protected = Modifier.protected,
  abstract = Modifier.abstract,
  async = Modifier.async,
  readonly = Modifier.readonly,
  deprecated = Modifier.deprecated,
  test = Modifier.test,
  prototype = Modifier.prototype,
  inactive = Modifier.inactive,
  local = Modifier.local,
  /** Not a symbol, though its kind could be one. */
  unlisted = 1 << 12,
  /** Reached as a member of its module only, and not by its plain name: `export { a as b }`. */
  exportOnly = 1 << 13,
  /** Not seen by other files, though its scope is a namespace: C's `static`. */
  fileLocal = 1 << 14,
  /** In scope only after its declaration, where it shadows earlier ones. Lower the initialiser before declaring it. */
  sequential = 1 << 15,
  /** A parameter that may be left out. */
  optional = 1 << 16,
  /** A parameter that takes the remaining arguments. Its `type` is that of one of them; see Policy.restType. */
  rest = 1 << 17,
  /** A parameter that takes named arguments only. With `rest`, all the remaining ones. */
  keyword = 1 << 18,
  /** The parameter that a call through an instance fills with that instance: `self`, C#'s `this`. */
  receiver = 1 << 19,
  /** A type whose declarations of one name, in whatever file, are one type; or a function whose main declaration is another. */
  partial = 1 << 20,
  /** A function that is called like a method of its receiver parameter, where the policy says that it is in sight. */
  extensionMethod = 1 << 21,
  /** A function that does not take `this` from the code around it. */
  ownThis = 1 << 22,
  /** A module scope that does not see the names around it. */
  closed = 1 << 23,
  /** Has parameters and is called, though it is no function by kind: a macro, an enum variant, a delegate type. */
  callable = 1 << 24,
  /** A field whose type's members are promoted to the owner. The type is also listed among the owner's bases. */
  embedded = 1 << 25,
  /** Of kind `type`: a type of its own, with members and bases, and not another name for one. */
  distinct = 1 << 30,
  /** Whether it is built is not settled: it hangs on a macro that is only guessed, or on a feature that is off by default. */
  conditional = 1 << 26,
}

export interface Declaration {
  kind: DeclarationKind;
  name: string;
  /** The name's `hashText`, once the file is finished. */
  nameHash: number;
  /** Bits of Flag. */
  flags: number;
  /** Bits of Meaning. */
  meaning: number;
  /** Where it is declared. */
  scope: ScopeId;
  /** The scope of its members, parameters and type parameters, or NO_SCOPE. */
  ownScope: ScopeId;
  /**
   * The written type: of a variable its own, of a function its result, of a type alias what it stands for, of a type
   * parameter its bound, and of an extension the type that it extends.
   */
  type: NodeId;
  /** The initialiser; of a function what it returns; of an alias or wildcard its target; of a type parameter its default. */
  value: NodeId;
  bases: readonly NodeId[];
  /** Its annotations, decorators or attributes, as written: each a name, or a call of one with the arguments. */
  annotations: readonly NodeId[];
  /** Tells overloads apart, and ends the symbol's id: `(int,String)`. A prototype and its definition have the same. */
  overload: string;
  /** What only its language knows the meaning of. See `defineDetails`. */
  details: Details;
  /** For a sequential declaration, the first node that sees it. */
  visibleFrom: NodeId;
  /** Its index in the outline, or -1. Prototypes share the index of their definition in the same file. */
  symbol: number;
  /** Tells it from the file's other declarations, and stays the same when unrelated code changes. */
  identity: number;
  /** The position of the name of a symbol, and of the start of a lambda. Otherwise 0. */
  line: number;
  column: number;
  /** The last line of a lambda. Otherwise 0. */
  endLine: number;
}

/** Constructors are also looked up under this name, whatever they are called. */
export const CONSTRUCTOR = "<new>";
export const WILDCARD = "*";

const TYPE_LIKE: ReadonlySet<DeclarationKind> = new Set(["class", "interface", "struct", "enum", "object"]);
const FUNCTION_LIKE: ReadonlySet<DeclarationKind> = new Set(["function", "method", "constructor", "lambda"]);

/** Whether instances of it exist. A type alias is not one of these. */
export function isTypeLike(declaration: Pick<Declaration, "kind" | "flags">): boolean {
  return TYPE_LIKE.has(declaration.kind) || (declaration.flags & Flag.distinct) !== 0;
}

export function isFunctionLike(declaration: Pick<Declaration, "kind" | "flags">): boolean {
  return FUNCTION_LIKE.has(declaration.kind) || (declaration.flags & Flag.callable) !== 0;
}

/** By operation, two bits for each operand from the lowest up: 1 for a node, and 2 for a list. */
const OPERAND_BITS = Uint8Array.from({ length: OP_MASK + 1 }, (_, op) =>
  (OPERANDS[op as Op] ?? []).reduceRight((bits, kind) => bits * 4 + ["node", "list"].indexOf(kind) + 1, 0),
);

/** Calls `visit` with each operand of `node` that is itself a node. */
export function forEachOperand(
  nodes: Int32Array,
  lists: ArrayLike<number>,
  node: NodeId,
  visit: (operand: NodeId, user: NodeId) => void,
): void {
  const at = node * NODE_SIZE;
  for (let slot = at + Slot.a, kinds = OPERAND_BITS[nodes[at] & OP_MASK]; kinds; slot++, kinds >>= 2) {
    const operand = nodes[slot];
    if (!operand) continue;
    if (kinds & 1) visit(operand, node);
    else if (kinds & 2) for (let item = 1; item <= lists[operand]; item++) visit(lists[operand + item], node);
  }
}
