// When a use in code for the JVM is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

const OBJECT_MEMBERS = "toString equals hashCode clone finalize values valueOf name ordinal compareTo";

export const javaSiteRules: SiteRules = { arguments: { checksTypes: true }, supplied: anyOf(OBJECT_MEMBERS) };

export const kotlinSiteRules: SiteRules = {
  arguments: { checksTypes: true },
  supplied: anyOf(`${OBJECT_MEMBERS} copy component\\d+ entries`),
};

export const scalaSiteRules: SiteRules = {
  arguments: {},
  catchAll: ["selectDynamic", "applyDynamic"],
  supplied: anyOf(`${OBJECT_MEMBERS} copy apply unapply`),
};
