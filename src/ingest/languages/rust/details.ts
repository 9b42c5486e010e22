// What the Rust extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface RustDetails {
  /** An impl for a type with a `&` in it, or a variable whose written type is a reference. Types themselves do not record references. */
  isReference: boolean;
  /** A struct without fields, whose name is also its one value. */
  isUnitStruct: boolean;
  /** A field that `#[pin]` marks for projection. */
  isPinned: boolean;
  /** A method that calls a namesake on `self`, which shows that its type has an inherent one. */
  forwards: boolean;
  /** Of a module: its crate's root file and its whole path, each followed by `::`. One lies within another that it starts with. */
  modulePath: string;
}

export const { detailsOf, setDetails } = defineDetails<RustDetails>();
