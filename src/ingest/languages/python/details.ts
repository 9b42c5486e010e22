// What the Python extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface PythonDetails {
  /** A field that only methods assign. Where a base has the name too, the assignment is to that. */
  isSetOnInstance: boolean;
}

export const { detailsOf, setDetails } = defineDetails<PythonDetails>();
