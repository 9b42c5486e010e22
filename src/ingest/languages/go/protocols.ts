// The methods that Go's standard library runs on the values that it is given.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import type { SiteTable } from "../../facts/protocol-sites.js";

export const protocols: ProtocolRules = {
  protocols: {
    show: runs("Error String"),
    sort: runs("Less", { also: "Len Swap" }),
    marshal: runs("MarshalJSON MarshalText"),
  },
};

const VERB = /%[-+# 0]*[\d.]*([a-zA-Z%*[])/g;

export const SITES: SiteTable = {
  call_expression: (sites, node) => {
    const { tree } = sites;
    const callee = tree.first(node);
    const isQualified = tree.type(callee) === "selector_expression" && tree.type(tree.first(callee)) === "identifier";
    const name = isQualified ? tree.text(callee) : "";
    if (!/^(?:fmt|log|sort|json)\./.test(name)) return;
    const args = tree.children(tree.field(node, "arguments"));
    if (/^sort\.(?:Sort|Stable)$/.test(name)) return sites.noteArgument("sort", args[0] ?? 0, node);
    if (/^json\.Marshal(?:Indent)?$/.test(name)) return sites.noteArgument("marshal", args[0] ?? 0, node);
    if (!/\.(?:[SF]?[pP]rint(?:ln|f)?|Errorf|(?:Fatal|Panic)(?:ln|f)?)$/.test(name)) return;
    let shown = name.startsWith("fmt.F") ? args.slice(1) : args;
    if (name.endsWith("f")) {
      const verbs = [...tree.text(shown[0] ?? 0).matchAll(VERB)].filter(([, letter]) => letter !== "%");
      const isPlain = verbs.length === shown.length - 1 && !verbs.some(([, letter]) => "*[".includes(letter));
      shown = isPlain ? shown.slice(1).filter((_, index) => /^%[^#]*[vsqw]$/.test(verbs[index][0])) : [];
    }
    for (const value of shown) sites.noteArgument("show", value, node);
  },
};
