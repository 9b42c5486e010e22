// When a use in PHP is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = {
  arguments: { allowsExtra: true },
  isDynamic: true,
  catchAll: ["__call", "__callStatic", "__get"],
  supplied: anyOf("(?:str|array|mb|is|json|random|hash|password|ctype)_\\w+ cases from tryFrom"),
};
