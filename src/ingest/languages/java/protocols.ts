// The methods that Java runs by itself, and the syntax that makes it do so.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { Meaning } from "../../facts/facts.js";
import type { ProtocolSites, SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax } from "../../syntax/tree.js";

export const protocols: ProtocolRules = {
  meaning: Meaning.method,
  protocols: { iterate: runs("iterator", { then: "step" }), step: runs("next", { also: "hasNext" }) },
};

/** The standard methods that make a text of their one argument. */
const SHOWS = /^(?:String\.valueOf|Objects\.toString|System\.(?:out|err)\.print(?:ln)?)$/;

export const SITES: SiteTable = {
  enhanced_for_statement: (sites, node) => sites.note("iterate", sites.tree.field(node, "value")),
  resource: (sites, node) => sites.note("close", sites.tree.last(node)),
  // An object can only be added to a string.
  binary_expression: (sites, node) => sites.tree.child(node, "+") && noteTexts(sites, sites.tree.children(node)),
  assignment_expression: (sites, node) => sites.tree.child(node, "+=") && noteTexts(sites, [sites.tree.last(node)]),
  method_invocation: (sites, node) => {
    const { tree } = sites;
    const list = tree.field(node, "arguments");
    if (/^[SO]/.test(tree.source[tree.start(node)]) && SHOWS.test(tree.source.slice(tree.start(node), tree.start(list))))
      sites.noteArgument("toString", tree.first(list), node);
  },
};

function noteTexts(sites: ProtocolSites, operands: readonly Syntax[]): void {
  for (const operand of operands) sites.note("toString", operand);
}
