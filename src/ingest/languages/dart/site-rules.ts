// When a use in Dart is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = { arguments: {}, supplied: anyOf("toString hashCode name index values") };
