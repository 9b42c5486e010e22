// The code that a class names for a library to run on its instances: callbacks, validations, handlers and their conditions.
// https://guides.rubyonrails.org/active_record_callbacks.html, https://guides.rubyonrails.org/active_record_validations.html
import { camelize } from "inflection";
import { lookUpName, queryAt } from "../../bind/names.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, type Value } from "../../bind/values/value.js";
import { functionIn, methodOf, methodsCalledIn } from "./blocks.js";

export const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validates?!?|validates_\w+|rescue_from)$/;

/** What runs for such a call in the body of `object`'s class. */
export function callbackCode(call: Call, object: Value): Value[] {
  const { name, values } = call;
  const conditions = conditionsOf(call, object);
  if (name === "rescue_from")
    return codeOf(list([call.argument(undefined, "with") ?? list([]), ...call.positional.slice(1)]), call, object, "");
  if (name === "validates_with") return [...codeOf(list(call.positional), call, object, "validate"), ...conditions];
  const own = codeOf(list(call.positional), call, object, name);
  if (name !== "validates" && name !== "validates!") return [...own, ...conditions];
  // `email: true` names the class EmailValidator.
  const validators = call.keywords.keys().flatMap((key) => {
    const [found] = lookUpName(values.binder, queryAt(call.unit.site(call.node), `${camelize(key)}Validator`)).candidates;
    return (found && methodOf({ kind: "instance", decl: found.decl }, "validate_each", values)) ?? [];
  });
  return [...own, ...validators, ...conditions];
}

export function conditionsOf(call: Call, object: Value): Value[] {
  return ["if", "unless"].flatMap((option) => codeOf(call.argument(undefined, option), call, object, ""));
}

/** A symbol names a method, a block stands for those that it calls, and a class or an object has a method named `member`. */
function codeOf(given: Value | undefined, { values }: Call, object: Value, member: string): Value[] {
  return flatten(given).flatMap((one) => {
    const block = functionIn(one);
    if (block) return methodsCalledIn(block, object, values);
    const [name] = constantsOf(one);
    if (name) return methodOf(object, name, values) ?? [];
    const other: Value = one.kind === "declared" ? { kind: "instance", decl: one.decl } : one;
    return (member && (methodOf(one, member, values) ?? methodOf(other, member, values))) || [];
  });
}
