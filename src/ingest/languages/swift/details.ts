// What the Swift extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface SwiftDetails {
  /** Of a parameter: the label of its argument. */
  label: string;
  /** A function with `@_disfavoredOverload`. */
  isDisfavored: boolean;
  /** A `where` constraint that is written with `==`. */
  isSameType: boolean;
  /** Of a file: the modules that it imports. */
  imports: readonly string[];
  /** Of the declaration that stands for an `@_exported import`: the module that it passes on. */
  reexported: string;
}

export const { detailsOf, setDetails } = defineDetails<SwiftDetails>();
