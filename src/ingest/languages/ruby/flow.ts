// How values flow in Ruby.
import { behaviours, type FlowRules } from "../../bind/flow/rules.js";

export const flow: FlowRules = {
  followsObjects: true,
  functions: behaviours({ same: "lambda proc Array" }),
  methods: behaviours({
    same: "to_proc to_a compact flatten uniq reverse",
    values: "values",
    add: "<< push append unshift add",
    addAll: "concat",
    merge: "merge merge!",
    put: "store",
    get: "fetch",
    take: "first last pop shift sample",
    each: "each each_value each_with_index select reject sort_by",
    map: "map collect",
    find: "find detect",
    member: "method public_method",
    send: "send public_send __send__",
    invoke: "call yield",
  }),
};
