// What the extractor writes down for Kotlin's own rules of binding.
import { Flag, Meaning } from "../../facts/facts.js";

/** On an `expect` declaration, for which each platform has an `actual` one. */
export const EXPECTED = Flag.custom3;
export const ACTUAL = Flag.custom4;
/** The name of an extension's receiver, and of the variable that stands for `this` after a smart cast. */
export const THIS = "this";

/** The meaning of the name in `::name`. */
export const REFERRED = Meaning.value | Meaning.method;
