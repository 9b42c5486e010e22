// The metamethods that Lua runs by itself, and the syntax that makes it do so.
// https://www.lua.org/manual/5.4/manual.html#2.4
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import type { SiteTable } from "../../facts/protocol-sites.js";

const BINARY = `+ add, - sub, * mul, / div, % mod, ^ pow, // idiv, & band, | bor, ~ bxor, << shl, >> shr, .. concat, == eq, ~= eq,
  < lt, > lt, <= le, >= le`
  .split(/,\s+/)
  .map((row) => row.split(" "));
const UNARY: Readonly<Record<string, string>> = { "-": "__unm", "#": "__len", "~": "__bnot" };
const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ["tostring", "__tostring"],
  ["print", "__tostring"],
  ["pairs", "__pairs"],
]);

export const protocols: ProtocolRules = {
  protocols: Object.fromEntries(BINARY.map(([sign, word]) => [sign, runs(`__${word}`, { reflected: `__${word}` })])),
  call: "__call",
  instancesAreClasses: true,
};

export const SITES: SiteTable = {
  binary_expression: (sites, node) => sites.tree.child(node, "and") || sites.tree.child(node, "or") || sites.noteOperator(node),
  unary_expression: (sites, node) => {
    const method = UNARY[sites.tree.type(sites.tree.firstToken(node))];
    if (method) sites.note(method, sites.tree.first(node), node);
  },
  function_call: (sites, node) => {
    const { tree } = sites;
    const callee = tree.first(node);
    const method = tree.type(callee) === "identifier" && FUNCTIONS.get(tree.text(callee));
    if (method) for (const value of tree.children(tree.last(node))) sites.noteArgument(method, value, callee);
  },
};
