// The conventions that Kotlin runs by itself. Operators with arguments choose among overloads, and so are lowered as calls.
// https://kotlinlang.org/docs/operator-overloading.html
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { Meaning } from "../../facts/facts.js";
import type { SiteTable } from "../../facts/protocol-sites.js";

export const protocols: ProtocolRules = {
  meaning: Meaning.method,
  protocols: {
    iterate: runs("iterator", { then: "step" }),
    step: runs("next", { also: "hasNext" }),
    ...Object.fromEntries(["equals", "getValue", "setValue"].map((name) => [name, { ...runs(name), hasArguments: true }])),
  },
};

const UNARY: Readonly<Record<string, string>> = { "-": "unaryMinus", "+": "unaryPlus", "!": "not", "++": "inc", "--": "dec" };

export const SITES: SiteTable = {
  for_statement: (sites, node) => {
    const { tree } = sites;
    sites.note("iterate", tree.next(tree.child(node, "in")));
  },
  unary_expression: (sites, node) => {
    const { tree } = sites;
    const sign = tree.field(node, "operator");
    if (UNARY[tree.type(sign)]) sites.note(UNARY[tree.type(sign)], tree.field(node, "argument"), sign);
  },
  binary_expression: (sites, node) => {
    const { tree } = sites;
    const sign = tree.child(node, "==") || tree.child(node, "!=");
    const isNullTest = (): boolean => tree.end(node) - tree.start(tree.last(node)) === 4 && tree.text(tree.last(node)) === "null";
    if (sign && !isNullTest()) sites.note("equals", tree.first(node), sign);
  },
  multi_variable_declaration: (sites, node) => {
    const { tree } = sites;
    const value = tree.next(tree.child(tree.parent(node), "="));
    tree.children(node).forEach((part, index) => tree.text(part) === "_" || sites.note(`component${index + 1}`, value, part));
  },
  property_delegate: (sites, node) => {
    const { tree } = sites;
    sites.note("getValue", tree.first(node));
    if (tree.child(tree.parent(node), "var")) sites.note("setValue", tree.first(node));
  },
  navigation_expression: (sites, node) => {
    const { tree } = sites;
    if (tree.text(tree.last(node)) === "use") sites.noteArgument("close", tree.first(node), tree.parent(node), tree.last(node));
  },
};
