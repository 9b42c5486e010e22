// What lowering a script records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface ScriptDetails {
  /** A key or a private constant that was set to a plain name, and so stands for the function or class of that name. */
  forwards: boolean;
  /** A function that is held by a variable with a written type, which is its only entry in `bases`. */
  isHeldWithType: boolean;
  /** A member whose written type may be a literal, so that it can tell the members of a union apart. */
  isDiscriminant: boolean;
  /** The alias for the whole of a module that also has named exports. */
  hasNamedExports: boolean;
  /** Of an enum's member: the string that it is set to. */
  enumText: string;
  /** What a file exports, as JSON. See tool-settings.ts. */
  settings: string;
}

export const { detailsOf, setDetails } = defineDetails<ScriptDetails>();
