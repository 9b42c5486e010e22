// Which members a language runs without their being named. docs/protocols.md has the rows of each language.
import type { Binder } from "./binder.js";
import type { Query } from "./names.js";
import type { Found, Type } from "./types.js";
import type { Decl } from "./unit.js";

/** What one construct runs on its subject. */
export interface Protocol {
  /** The first of these that the subject has. */
  readonly first: readonly string[];
  /** Tried after those, and only where no unknown base may have one of them. */
  readonly otherwise?: readonly string[];
  /** Each of these that it has, as well. */
  readonly also?: readonly string[];
  /** The protocol that goes on with the result of the first: an iterator's `next`. */
  readonly then?: string;
  /** Runs on the other operand, where the subject has nothing of the workspace's to run. */
  readonly reflected?: string;
  /** Where overloads are told apart: whether the member takes arguments that the site does not show. */
  readonly hasArguments?: boolean;
  /** Whether the members are static ones of the subject's type. */
  readonly isStatic?: boolean;
  /** The standard interface that they must belong to, for `ProtocolRules.lookUp`. */
  readonly owner?: string;
}

/** The members that reading, assigning and deleting run. */
export interface Accessors {
  readonly get?: string;
  readonly set?: string;
  readonly delete?: string;
}

export interface ProtocolRules {
  /** By the name that the extractor gives. One that is not listed runs the member of that name. */
  readonly protocols?: Readonly<Record<string, Protocol>>;
  /** The Meaning of a method's name, where that is not a value's. */
  readonly meaning?: number;
  /** Finds the members of a protocol that has an `owner`. The query's node is the site. */
  readonly lookUp?: (binder: Binder, type: Type, owner: string, query: Query) => Found;
  /** Whether an instance has the type of its class as a value, as a table has that of its metatable. */
  readonly instancesAreClasses?: boolean;
  /** What calling an instance runs. */
  readonly call?: string;
  /** What making an instance runs beside its constructor. */
  readonly creation?: readonly string[];
  /** What a base runs when a class is derived from it. */
  readonly derivation?: string;
  /** What stands in for a member that a type lacks, and the names that every object has though no stub lists them. */
  readonly missing?: Accessors & { readonly call?: string; readonly staticCall?: string; readonly except?: RegExp };
  /** What runs on the value of a class's field when the field is used. */
  readonly descriptor?: Accessors;
  /** Where a property's accessors are symbols of their own: their overload tags. */
  readonly accessorTags?: Accessors;
  /** Whether a field is the class's own declaration, and not merely something that a method assigns. */
  readonly isDeclaredField?: (field: Decl) => boolean;
}

/** From the members' names, with spaces between. */
export function runs(first: string, more: Partial<Record<"otherwise" | "also" | "then" | "reflected", string>> = {}): Protocol {
  return { ...more, first: first.split(" "), otherwise: more.otherwise?.split(" "), also: more.also?.split(" ") };
}
