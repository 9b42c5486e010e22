// What the family's extractors record about a declaration for all its policies. A language adds details of its own to these.
import { defineDetails } from "../../facts/details.js";

export interface JvmDetails {
  /** A class that is declared with `object`: its name is also its one instance. */
  isSingleton: boolean;
  /** A lambda whose parameters are not written. */
  takesAnyArity: boolean;
}

export const { detailsOf, setDetails } = defineDetails<JvmDetails>();
