// What the Dart extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface DartDetails {
  /** `this.name` or `super.name` among a constructor's parameters, which does not hide the field. */
  isInitializing: boolean;
  /** The wildcard that stands for a `part` directive. */
  isPart: boolean;
  /** Of an import or export: the only names that it takes, and those that it leaves out. */
  shown: readonly string[];
  hidden: readonly string[];
}

export const { detailsOf, setDetails } = defineDetails<DartDetails>();
