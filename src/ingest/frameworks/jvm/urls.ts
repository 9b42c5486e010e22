// URLs that are put together with a builder: Spring's UriComponentsBuilder, JAX-RS's UriBuilder and WebTarget, OkHttp's HttpUrl.
import type { Call } from "../../bind/values/call.js";
import { choice, isSupplied, join, mapOptions, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { makersOf } from "../core/picks.js";

const BUILDER = /\.(?:UriComponentsBuilder|UriBuilder|HttpUrl)\b/;
const STARTS = ["fromUriString", "fromHttpUrl", "fromPath", "fromUri", "parse", "get"];
const STEPS = ["pathSegment", "segment", "addPathSegment", "addPathSegments"];

const asText = (value: Value | undefined): Value => choice(textsOf(value ?? UNKNOWN_VALUE).map(text));

/** `written` may be a text, a builder or its result, or a lambda that is given a builder. */
export function urlIn(written: Value | undefined, values: Values): Value {
  return mapOptions(written ?? UNKNOWN_VALUE, (value) => {
    if (value.kind === "declared" && value.decl.kind === "lambda") {
      const calls = makersOf(values.at(value.decl.unit, value.decl.value, value.frame));
      return isSupplied(calls.at(-1)?.receiver) ? followPath(text(""), calls) : UNKNOWN_VALUE;
    }
    const calls = makersOf(value);
    const start = calls.at(-1);
    if (!start?.names.some((name) => BUILDER.test(name))) return value;
    if (STARTS.includes(start.name)) return followPath(asText(start.argument(0)), calls);
    const host = calls.find(({ name }) => name === "host");
    return followPath(host ? join([text("http://"), host.argument(0) ?? UNKNOWN_VALUE]) : UNKNOWN_VALUE, calls);
  });
}

/** `calls` are as `makersOf` gives them. */
export function followPath(start: Value, calls: readonly Call[]): Value {
  const parts = calls
    .toReversed()
    .flatMap((call) => (call.name === "path" ? call.positional.slice(0, 1) : STEPS.includes(call.name) ? call.positional : []));
  const whole = join([asText(start), ...parts.flatMap((part) => [text("/"), asText(part)])]);
  return choice(textsOf(whole).map((content) => text(content.replace(/(?<!:)\/{2,}/g, "/"))));
}
