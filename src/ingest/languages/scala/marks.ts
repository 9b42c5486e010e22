// What the extractor writes down for Scala's own rules of binding.
import { Meaning } from "../../facts/facts.js";

/** Values, objects and methods share one namespace, and types have another. */
export const TERM = Meaning.value | Meaning.method;
/** The name of the member whose type is a class's self-type. */
export const SELF_TYPE = "<self>";
/** The name of an alias that stands beside each implicit class and method, so that all of them can be listed. */
export const CONVERSION = "<conversion>";

/** The custom nodes. */
export const Custom = {
  /** What a block of cases is applied to. Its operand is the block's parameter. */
  subject: "subject",
  /** The name before a pattern's parentheses. Its operand is what that name means as a value. */
  extractor: "extractor",
  /** A part of what an extractor takes apart. Its operands are the extractor and the value, and its text is `index/count`. */
  part: "part",
} as const;
