// What the extractor of C and C++ records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export type Reference = "lvalue" | "rvalue";

export interface CDetails {
  /** Types do not record `const` and references, so declarations do. This is of what it holds, points to or returns. */
  isConst: boolean;
  reference: Reference;
  isConstMethod: boolean;
  /** The `&` or `&&` after a method's parameters. */
  receiverReference: Reference;
  isVirtual: boolean;
  isExplicit: boolean;
  /** An explicit or partial specialisation of a template. Its `value` is the tuple of the arguments that it is for. */
  isSpecialization: boolean;
  /** A template parameter that stands for a value, and not for a type. */
  isValueParameter: boolean;
  /** An enum that is no `enum class`. */
  isUnscoped: boolean;
  /** Of a file: how its path fits the platform. See Fit. */
  fit: number;
}

export const { detailsOf, setDetails } = defineDetails<CDetails>();
