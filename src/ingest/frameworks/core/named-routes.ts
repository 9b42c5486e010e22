// The rule for a function that gives the URL of a route by its name.
import type { Call } from "../../bind/values/call.js";
import { choice, type Value } from "../../bind/values/value.js";
import type { Rule } from "./framework.js";
import { urlOfRoute } from "./late-text.js";
import { idOfCall } from "./places.js";

/**
 * The call is linked to the route, unless its file makes a request with the result, which says more.
 * A name that starts with a dot is the end of the name of a route nearby.
 */
export function namedRoute(on: Rule["on"], namesIn: (call: Call) => readonly string[], method?: string): Rule {
  const value = (call: Call): Value | undefined => {
    const names = namesIn(call);
    return names.length ? choice(names.map((name) => urlOfRoute(name, idOfCall(call)))) : undefined;
  };
  return {
    on,
    value,
    wire(call, out) {
      const url = value(call);
      if (url) out.request({ method, url, isMention: true });
    },
  };
}
