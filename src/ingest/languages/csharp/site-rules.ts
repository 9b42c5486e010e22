// When a use in C# is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = {
  arguments: { checksTypes: true },
  importsUnasked: true,
  supplied: anyOf("ToString Equals GetHashCode Deconstruct"),
};
