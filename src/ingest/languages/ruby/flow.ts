// How values flow in Ruby.
import { MAX_SUBCLASSES } from "../../bind/flow/caps.js";
import { behaviours, type FlowRules } from "../../bind/flow/rules.js";
import { FILTERING, FINDING, KEEPING, MAPPING, VISITING, words } from "./collections.js";
import { BLOCK } from "./extractor.js";

export const flow: FlowRules = {
  followsObjects: true,
  trailingName: BLOCK,
  gathersNames: true,
  typesLibraries: true,
  linksOnlyNames: true,
  unlinkedNames: words("to_s inspect clone dup hash eql? nil?"),
  maxObjects: 2 * MAX_SUBCLASSES,
  functions: behaviours({ same: "lambda proc Array" }),
  methods: behaviours({
    same: `to_proc to_h ${KEEPING}`,
    values: "values values_at to_a to_ary to_set entries",
    add: "<< push append unshift prepend add insert enq",
    addAll: "concat replace",
    merge: "merge merge! update reverse_merge",
    put: "store",
    get: "fetch dig delete",
    take: "first last pop shift sample at delete_at deq",
    each: `${VISITING} ${FILTERING}`,
    map: MAPPING,
    find: FINDING,
    member: "method public_method",
    send: "send public_send __send__",
    invoke: "call yield",
  }),
};
