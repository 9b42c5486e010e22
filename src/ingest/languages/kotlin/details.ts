// What the Kotlin extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";
import type { JvmDetails } from "../jvm/details.js";

export interface KotlinDetails extends JvmDetails {
  /** An `expect` declaration, for which each platform has an `actual` one. */
  isExpected: boolean;
  isActual: boolean;
  /** Of a lambda: the name in `this@name`. */
  label: string;
}

export const { detailsOf, setDetails } = defineDetails<KotlinDetails>();
