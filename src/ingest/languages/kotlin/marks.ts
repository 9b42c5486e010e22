// What the extractor writes down for Kotlin's own rules of binding.
import { Meaning } from "../../facts/facts.js";

/** The name of an extension's receiver, and of the variable that stands for `this` after a smart cast. */
export const THIS = "this";

/** The meaning of the name in `::name`. */
export const REFERRED = Meaning.value | Meaning.method;
