// How values flow in JavaScript and TypeScript. The helpers go by the names that the usual small packages are given.
import { behaviours, type FlowRules } from "../../../bind/flow/rules.js";
import { Operator } from "../conventions.js";

export const flow: FlowRules = {
  followsObjects: true,
  membersAreEntries: true,
  functions: behaviours({
    same: "freeze seal once debounce throttle memoize promisify deprecate",
    copy: "Array Set WeakSet from flatten flattenDeep toArray",
    values: "values",
    pairs: "entries",
    table: "Map WeakMap",
    merge: "assign assignIn extend merge mixin defaults",
    becomes: "setPrototypeOf",
    derive: "create",
    define: "defineProperty",
  }),
  methods: behaviours({
    bind: "bind",
    call: "call",
    apply: "apply",
    copy: "slice concat flat reverse toReversed splice",
    values: "values",
    pairs: "entries",
    add: "push unshift add",
    put: "set",
    get: "get",
    take: "pop shift at",
    each: "forEach filter some every sort toSorted",
    map: "map",
    find: "find findLast",
  }),
  operators: {
    [Operator.arguments]: "arguments",
    [Operator.discriminate]: "same",
    [Operator.guard]: "same",
    [Operator.has]: "same",
    [Operator.typeOf]: "same",
  },
};
