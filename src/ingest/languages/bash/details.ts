// What only the shell's rules need to know of a declaration.
import { defineDetails } from "../../facts/details.js";

export const { detailsOf, setDetails } = defineDetails<{
  /** A function that is defined when another one runs. */
  isNested: boolean;
}>();
