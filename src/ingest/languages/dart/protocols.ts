// The members that Dart runs by itself. An operator's protocol is its own name.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";

export const protocols: ProtocolRules = {
  protocols: { "!=": runs("=="), iterate: runs("iterator", { then: "step" }), step: runs("moveNext", { also: "current" }) },
  call: "call",
};
