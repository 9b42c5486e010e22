// When a use in Swift is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";
import { matchLabels } from "./overloads.js";

export const siteRules: SiteRules = {
  arguments: { match: (binder, { decl }, args) => matchLabels(binder, decl, args), labelsAreInName: true },
  catchAll: ["subscript"],
  supplied: anyOf("init allCases rawValue hash hashValue encode"),
};
