// What the Scala extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";
import type { JvmDetails } from "../jvm/details.js";

export interface ScalaDetails extends JvmDetails {
  /** A method with no parameter list but implicit ones. */
  isParameterless: boolean;
  isCaseClass: boolean;
  /** A trait's name alone is no term. */
  isTrait: boolean;
  /** A function or constructor whose next arguments go to a list of its own, which is not declared. */
  hasMoreLists: boolean;
  /** Of a wildcard import: the names that it leaves out. */
  hidden: readonly string[];
}

export const { detailsOf, setDetails } = defineDetails<ScalaDetails>();
