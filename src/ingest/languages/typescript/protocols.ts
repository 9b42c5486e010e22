// The methods that JavaScript runs by itself, and the syntax that makes it do so.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import type { ProtocolSites, SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax } from "../../syntax/tree.js";

export const protocols: ProtocolRules = {
  protocols: {
    iterate: runs("[Symbol.iterator]", { then: "next" }),
    "async iterate": runs("[Symbol.asyncIterator] [Symbol.iterator]", { then: "next" }),
    using: runs("[Symbol.dispose]"),
    "async using": runs("[Symbol.asyncDispose] [Symbol.dispose]"),
    string: runs("[Symbol.toPrimitive] toString"),
    primitive: runs("[Symbol.toPrimitive] valueOf toString"),
  },
};

/** By a standard function as it is written: the protocol that it runs on its first argument. */
const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ["String", "string"],
  ["Number", "primitive"],
  ["JSON.stringify", "toJSON"],
  ["Array.fromAsync", "async iterate"],
  ...["Array.from", "Object.fromEntries", "Promise.all", "Promise.allSettled", "Set", "Map"].map(
    (name) => [name, "iterate"] as const,
  ),
]);
const LONGEST_FUNCTION = 20;

export const SITES: SiteTable = {
  for_in_statement: (sites, node) => {
    const { tree } = sites;
    if (tree.child(node, "of")) sites.note(tree.child(node, "await") ? "async iterate" : "iterate", tree.field(node, "right"));
  },
  spread_element: (sites, node) => {
    const holder = sites.tree.type(sites.tree.parent(node));
    if (holder === "array" || holder === "arguments") sites.note("iterate", sites.tree.first(node));
  },
  yield_expression: (sites, node) => sites.tree.child(node, "*") && sites.note("iterate", sites.tree.first(node)),
  array_pattern: (sites, node) => {
    const { tree } = sites;
    const whole = tree.parent(node);
    if (tree.type(whole) === "variable_declarator") sites.note("iterate", tree.field(whole, "value"));
    else if (tree.type(whole) === "assignment_expression") sites.note("iterate", tree.field(whole, "right"));
  },
  using_declaration: (sites, node) => {
    const { tree } = sites;
    for (const declarator of tree.children(node))
      sites.note(tree.child(node, "await") ? "async using" : "using", tree.field(declarator, "value"));
  },
  await_expression: (sites, node) => sites.note("then", sites.tree.first(node), node),
  template_substitution: (sites, node) => {
    const { tree } = sites;
    // A tag is handed the values as they are.
    if (!tree.isField(tree.parent(node), "arguments")) sites.note("string", tree.last(node));
  },
  unary_expression: (sites, node) => {
    const sign = sites.tree.type(sites.tree.firstToken(node));
    if (sign === "+" || sign === "-") sites.note("primitive", sites.tree.first(node));
  },
  binary_expression: (sites, node) => {
    const { tree } = sites;
    const sign = tree.type(tree.field(node, "operator"));
    if (sign === "instanceof") sites.note("[Symbol.hasInstance]", tree.last(node));
    else if (sign === "+") for (const operand of [tree.first(node), tree.last(node)]) sites.note("primitive", operand);
  },
  call_expression: noteCall,
  new_expression: noteCall,
};

function noteCall(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const callee = tree.first(node);
  const protocol = tree.end(callee) - tree.start(callee) <= LONGEST_FUNCTION && FUNCTIONS.get(tree.text(callee));
  if (!protocol) return;
  const values = [tree.first(tree.field(node, "arguments"))];
  for (const value of values) {
    const type = tree.type(value);
    if (protocol !== "toJSON" || (type !== "object" && type !== "array" && type !== "pair"))
      sites.noteArgument(protocol, value, callee);
    else for (const part of type === "pair" ? [tree.last(value)] : tree.children(value)) values.push(part);
  }
}
