// What the extractor of C and C++ records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export type Reference = "lvalue" | "rvalue";

export interface CDetails {
  /** Types do not record `const` and references, so declarations do. This is of what it holds, points to or returns. */
  isConst: boolean;
  reference: Reference;
  /** It is a library's pointer, iterator or collection of something const, as `shared_ptr<const T>` is. */
  holdsConst: boolean;
  isMutable: boolean;
  isConstMethod: boolean;
  /** The `&` or `&&` after a method's parameters. */
  receiverReference: Reference;
  isVirtual: boolean;
  isExplicit: boolean;
  /** An explicit or partial specialisation of a template. Its `value` is the tuple of the arguments that it is for. */
  isSpecialization: boolean;
  /** A specialisation for `const T` or `T&`. Types do not tell those from `T`, so it would be taken for every argument. */
  isForQualifiers: boolean;
  /** A template parameter that stands for a value, and not for a type. */
  isValueParameter: boolean;
  /** An enum that is no `enum class`. */
  isUnscoped: boolean;
  /**
   * Of a macro, or a header's function that does nothing, that is only there for want of a switch: the number of lines from it to the end
   * of its branch.
   */
  standsInFor: number;
  /** Of a file: how its path fits the platform. See Fit. */
  fit: number;
}

export const { detailsOf, setDetails } = defineDetails<CDetails>();
