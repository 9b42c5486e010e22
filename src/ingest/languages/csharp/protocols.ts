// The patterns that C# runs by itself. Operators, indexers and conversions are in bind/implied-references.ts.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { Meaning } from "../../facts/facts.js";
import type { ProtocolSites, SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax } from "../../syntax/tree.js";

export const protocols: ProtocolRules = {
  meaning: Meaning.value | Meaning.method,
  protocols: {
    iterate: runs("GetEnumerator", { then: "step" }),
    step: runs("MoveNext", { also: "Current Dispose" }),
    "async iterate": runs("GetAsyncEnumerator", { then: "async step" }),
    "async step": runs("MoveNextAsync", { also: "Current DisposeAsync" }),
    await: runs("GetAwaiter", { then: "GetResult" }),
    Deconstruct: { ...runs("Deconstruct"), hasArguments: true },
  },
};

export const SITES: SiteTable = {
  foreach_statement: (sites, node) =>
    sites.note(sites.tree.child(node, "await") ? "async iterate" : "iterate", sites.tree.field(node, "right")),
  using_statement: noteUsing,
  local_declaration_statement: (sites, node) => sites.tree.child(node, "using") && noteUsing(sites, node),
  await_expression: (sites, node) => sites.note("await", sites.tree.first(node), node),
  interpolation: (sites, node) => {
    const { tree } = sites;
    // A format goes to an overload of its own.
    if (!tree.child(node, "interpolation_format_clause")) sites.note("ToString", tree.next(tree.first(node)));
  },
  variable_declarator: (sites, node) =>
    sites.tree.child(node, "tuple_pattern") && sites.note("Deconstruct", sites.tree.last(node)),
  assignment_expression: (sites, node) => {
    const target = sites.tree.type(sites.tree.first(node));
    if (target === "tuple_expression" || target === "declaration_expression") sites.note("Deconstruct", sites.tree.last(node));
  },
};

function noteUsing(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const declarators = tree.childrenOfType(tree.child(node, "variable_declaration"), "variable_declarator");
  for (const value of declarators.length ? declarators.map((declarator) => tree.last(declarator)) : [tree.first(node)])
    sites.note(tree.child(node, "await") ? "DisposeAsync" : "Dispose", value);
}
