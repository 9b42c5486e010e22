// The members that Swift runs by itself. An operator is found where it is a static member of its left operand's type.
import { type Protocol, type ProtocolRules, runs } from "../../bind/protocol-rules.js";

const operator = (sign: string, first: string = sign): [string, Protocol] => [sign, { ...runs(first), isStatic: true }];

export const protocols: ProtocolRules = {
  protocols: Object.fromEntries([
    ..."+ - * / % & | ^ << >> == < += -= *= /=".split(" ").map((sign) => operator(sign)),
    // Equatable and Comparable make these of `==` and `<`.
    operator("!=", "!= =="),
    ...[">", "<=", ">="].map((sign) => operator(sign, `${sign} <`)),
    ["iterate", runs("makeIterator next", { then: "next" })],
    ["async iterate", runs("makeAsyncIterator", { then: "next" })],
  ]),
  call: "callAsFunction",
};
