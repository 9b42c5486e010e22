// When a use in Go is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = { arguments: { spreadsResults: true }, supplied: anyOf("min max clear any comparable") };
