// What the Java extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface JavaDetails {
  /** Of a lambda whose body shows whether it gives a value. */
  gives: "value" | "void";
  /** Of a record: the names of its components, with a space between each two. */
  components: string;
  /** Of a field. */
  isTransient: boolean;
}

export const { detailsOf, setDetails } = defineDetails<JavaDetails>();
