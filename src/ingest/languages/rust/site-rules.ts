// When a use in Rust is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = {
  arguments: {},
  supplied: anyOf("clone default to_string to_owned (?:try_)?(?:from|into) as_ref borrow eq ne (?:partial_)?cmp hash fmt"),
};
