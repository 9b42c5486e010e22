// For each language, when a use is certainly wrong. One that is not listed only ever has names that are gone.
import type { SiteRules } from "../bind/site-rules.js";
import { matchRubyArguments } from "./ruby/arguments.js";
import { matchLabels } from "./swift/overloads.js";

const COUNTED = {};
const TYPED = { checksTypes: true };
const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join(" ").replaceAll(" ", "|")})$`);

/** Projects define these themselves until the platform has them, and then delete their own. */
const SCRIPT_GLOBALS = anyOf(
  "fetch Headers Request Response FormData Blob File URL URLSearchParams Abort[A-Z]\\w+ Text(?:En|De)coder \\w+Stream \\w*Observer",
  "\\w*Event EventTarget WebSocket Promise Symbol (?:Weak)?(?:Map|Set|Ref) \\w*Error Buffer crypto performance process globalThis",
  "structuredClone queueMicrotask (?:set|clear)(?:Immediate|Timeout|Interval) (?:request|cancel)(?:AnimationFrame|IdleCallback)",
  "atob btoa describe it test expect jest vi (?:before|after)(?:Each|All)? React JSX Awaited Omit NoInfer",
  "toString toLocaleString valueOf hasOwnProperty constructor",
);
const C_LIBRARY = anyOf(
  "(?:str|stp|mem|wcs)[a-z]+ v?(?:a?s|sn|d)printf get(?:line|delim|opt|opt_long|random|entropy|timeofday) reallocarray",
  "explicit_bzero clock_gettime (?:un)?setenv mk[sd]temp timegm (?:local|gm)time_r (?:base|dir)name u?int\\d+_t s?size_t",
  "bool true false static_assert MIN MAX min max offsetof [A-Z]+_MAX operator.+",
);
const JVM_OBJECT = "toString equals hashCode clone finalize values valueOf name ordinal compareTo";

const RULES: Readonly<Record<string, SiteRules>> = {
  typescript: { arguments: { omitsVoid: true }, supplied: SCRIPT_GLOBALS },
  javascript: { isDynamic: true, supplied: SCRIPT_GLOBALS },
  python: {
    arguments: {
      plainDecorators: anyOf(
        "staticmethod classmethod abstractmethod override final overload deprecated",
        "cache lru_cache contextmanager asynccontextmanager atomic",
      ),
    },
    isDynamic: true,
    catchAll: ["__getattr__", "__getattribute__"],
    supplied: /^__\w+__$/,
  },
  go: { arguments: { spreadsResults: true }, supplied: anyOf("min max clear any comparable") },
  rust: {
    arguments: COUNTED,
    supplied: anyOf("clone default to_string to_owned (?:try_)?(?:from|into) as_ref borrow eq ne (?:partial_)?cmp hash fmt"),
  },
  java: { arguments: TYPED, supplied: anyOf(JVM_OBJECT) },
  kotlin: { arguments: TYPED, supplied: anyOf(JVM_OBJECT, "copy component\\d+ entries") },
  scala: {
    arguments: COUNTED,
    catchAll: ["selectDynamic", "applyDynamic"],
    supplied: anyOf(JVM_OBJECT, "copy apply unapply"),
  },
  csharp: { arguments: TYPED, supplied: anyOf("ToString Equals GetHashCode Deconstruct") },
  c: { arguments: { hasMacros: true, needsDefinition: true }, supplied: C_LIBRARY },
  cpp: { arguments: { hasMacros: true, copiesImplicitly: true }, supplied: C_LIBRARY },
  swift: {
    arguments: { match: (binder, { decl }, args) => matchLabels(binder, decl, args), labelsAreInName: true },
    catchAll: ["subscript"],
    supplied: anyOf("init allCases rawValue hash hashValue encode"),
  },
  dart: { arguments: COUNTED, supplied: anyOf("toString hashCode name index values") },
  php: {
    arguments: { allowsExtra: true },
    isDynamic: true,
    catchAll: ["__call", "__callStatic", "__get"],
    supplied: anyOf("(?:str|array|mb|is|json|random|hash|password|ctype)_\\w+ cases from tryFrom"),
  },
  ruby: {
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
  },
};

const NO_RULES: SiteRules = { isDynamic: true };

export function siteRulesOf(language: string): SiteRules {
  return RULES[language] ?? NO_RULES;
}
