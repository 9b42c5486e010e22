// How values flow in Python.
import { behaviours, type FlowRules } from "../../bind/flow/rules.js";

export const flow: FlowRules = {
  followsObjects: true,
  iteratesKeys: true,
  checksArguments: true,
  entryMember: "__getitem__",
  iteratorMember: "__iter__",
  functions: behaviours({
    same: "copy deepcopy staticmethod update_wrapper proxy MappingProxyType",
    partial: "partial",
    copy: "list tuple set frozenset sorted reversed iter chain deque WeakSet",
    table: "dict OrderedDict WeakValueDictionary WeakKeyDictionary",
    nested: "defaultdict",
    pairs: "enumerate",
    take: "next",
    member: "getattr",
    setMember: "setattr",
  }),
  methods: behaviours({
    same: "copy",
    values: "values",
    pairs: "items",
    add: "append appendleft add insert",
    addAll: "extend",
    merge: "update",
    put: "setdefault",
    get: "get pop",
    take: "popleft",
  }),
};
