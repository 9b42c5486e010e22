// When a use in C or C++ is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

const C_LIBRARY =
  anyOf(`(?:str|stp|mem|wcs)[a-z]+ v?(?:a?s|sn|d)printf get(?:line|delim|opt|opt_long|random|entropy|timeofday) reallocarray
    explicit_bzero clock_gettime (?:un)?setenv mk[sd]temp timegm (?:local|gm)time_r (?:base|dir)name u?int\\d+_t s?size_t
    bool true false static_assert MIN MAX min max offsetof [A-Z]+_MAX operator.+`);

export const cSiteRules: SiteRules = { arguments: { hasMacros: true, needsDefinition: true }, supplied: C_LIBRARY };

export const cppSiteRules: SiteRules = { arguments: { hasMacros: true, copiesImplicitly: true }, supplied: C_LIBRARY };
