// How values flow in PHP.
import { behaviours, type FlowRules } from "../../bind/flow/rules.js";

/** The custom node of `$holder->$name`. */
export const COMPUTED_MEMBER = "member";

export const flow: FlowRules = {
  followsObjects: true,
  functions: behaviours({
    same: "fromCallable array_filter array_reverse array_unique array_slice",
    copy: "array_merge array_values iterator_to_array",
    add: "array_push array_unshift",
    take: "array_pop array_shift reset end current",
    invoke: "call_user_func",
    invokeWithList: "call_user_func_array",
  }),
  methods: behaviours({ invoke: "__invoke", same: "bindTo" }),
  operators: { [COMPUTED_MEMBER]: "member" },
};
