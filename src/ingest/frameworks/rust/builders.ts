// Rust's libraries are used through chains of calls, whose methods are too many to list and which other crates extend.
import type { Call } from "../../bind/values/call.js";
import type { Opaque, Value } from "../../bind/values/value.js";

/** The name that the methods go by which no rule names. A rule on it says what they give. */
export const OTHER_METHOD = "<other>";

export function otherMethodsOf(types: readonly string[], named: readonly string[]): (member: Opaque) => Value | undefined {
  return (member) => {
    const type = types.find((name) => member.names.includes(`${name}.${member.member}`));
    return type && !named.includes(member.member!) ? { ...member, names: [`${type}.${OTHER_METHOD}`] } : undefined;
  };
}

/** The callee's name in its library, which an import may have changed. */
export function realName(call: Call): string {
  return call.names[0]?.replace(/^.*\./, "") ?? call.name;
}
