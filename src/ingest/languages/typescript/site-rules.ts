// When a use in JavaScript or TypeScript is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

/** Projects define these themselves until the platform has them, and then delete their own. */
const SCRIPT_GLOBALS =
  anyOf(`fetch Headers Request Response FormData Blob File URL URLSearchParams Abort[A-Z]\\w+ Text(?:En|De)coder \\w+Stream \\w*Observer
    \\w*Event EventTarget WebSocket Promise Symbol (?:Weak)?(?:Map|Set|Ref) \\w*Error Buffer crypto performance process globalThis
    structuredClone queueMicrotask (?:set|clear)(?:Immediate|Timeout|Interval) (?:request|cancel)(?:AnimationFrame|IdleCallback)
    atob btoa describe it test expect jest vi (?:before|after)(?:Each|All)? React JSX Awaited Omit NoInfer
    toString toLocaleString valueOf hasOwnProperty constructor`);

const COMMON: SiteRules = { supplied: SCRIPT_GLOBALS, descriptions: /\.d\.[cm]?ts$/ };

export const typescriptSiteRules: SiteRules = { ...COMMON, arguments: { omitsVoid: true } };

export const javascriptSiteRules: SiteRules = { ...COMMON, isDynamic: true };
