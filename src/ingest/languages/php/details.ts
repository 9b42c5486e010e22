// What PHP's policy needs to know of a declaration.
import { defineDetails } from "../../facts/details.js";

export const { detailsOf, setDetails } = defineDetails<{
  isTrait: boolean;
  /** A member that only a tag such as `@method` declares. */
  isPromised: boolean;
  /** A model's method with the attribute `Scope`. */
  isScope: boolean;
  /** Of a facade: the container's key for the object behind it. */
  facadeKey: string;
  /** Of a binding in the container: it holds only under a condition, or only for some classes. */
  isUncertain: boolean;
}>();
