// How values flow in Lua.
import { behaviours, type FlowRules } from "../../bind/flow/rules.js";

export const flow: FlowRules = {
  followsObjects: true,
  membersAreEntries: true,
  receiverName: "self",
  functions: behaviours({
    same: "assert",
    pairs: "pairs ipairs",
    add: "insert",
    take: "remove",
    get: "rawget",
    put: "rawset",
    invoke: "pcall",
  }),
};
