// What the Go extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface GoDetails {
  /** An import with no name written, so that its own is only the one that such a package usually has. */
  isUnnamed: boolean;
}

export const { detailsOf, setDetails } = defineDetails<GoDetails>();
