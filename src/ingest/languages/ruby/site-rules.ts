// When a use in Ruby is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";
import { matchRubyArguments } from "./arguments.js";

export const siteRules: SiteRules = {
  arguments: {
    match: (_binder, signature, args) => matchRubyArguments(signature, args),
    forwardingWord: "super",
    needsDefinition: true,
    onlyNames: /^\s*alias|[^:]:$|["']$/,
    hasMacros: true,
  },
  isDynamic: true,
  catchAll: ["method_missing", "const_missing"],
  supplied: anyOf("new to_s to_json as_json to_param inspect hash eql\\? dup clone freeze name send (?:present|blank)\\? \\W+"),
};
