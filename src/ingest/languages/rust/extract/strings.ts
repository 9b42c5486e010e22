// Lowers string literals, and the templates of `format!`.
import type { NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { textBetween, verbatim } from "../../written-values.js";
import type { Source } from "./source.js";

export function lowerString(source: Source, node: Syntax): NodeId {
  const { tree } = source;
  if (tree.source[tree.start(node)] === "b") return source.standard("Slice", source.standard("u8"));
  const start = tree.source.indexOf('"', tree.start(node)) + 1;
  const end = tree.source.lastIndexOf('"', tree.end(node) - 1);
  return textBetween(
    source,
    source.standard("str"),
    start,
    end,
    [],
    tree.type(node) === "string_literal" ? undefined : { read: verbatim },
  );
}

/** `values` are those of the expressions that are `written`. A placeholder's name is an argument's label, or else a variable. */
export function lowerFormat(source: Source, [template = 0, ...written]: readonly Syntax[], values: readonly NodeId[]): NodeId {
  const { tree, facts } = source;
  const args = written.map((node, index) => {
    const value = values[index + 1] ?? 0;
    return tree.type(node) === "assignment_expression"
      ? facts.argument(facts.same(0, value), tree.text(tree.first(node)))
      : value;
  });
  for (const [, name] of tree.text(template).matchAll(/\{([A-Za-z_]\w*)[:}]/g))
    args.push(facts.argument(facts.name(name, UNWRITTEN), name));
  return facts.formatted(source.standard("String"), values[0] ?? 0, args);
}
