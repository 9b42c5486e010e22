// Reads a module's `__all__`, in the forms that the typing specification lists and those that are as plain.
// https://typing.python.org/en/latest/spec/distributing.html#library-interface-public-and-private-symbols
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import type { PythonExtractor } from "./extractor.js";
import { stringAt } from "./literals.js";

const ALL = "__all__";
/** Among the items of a list: some names that only running the code would tell. */
export const UNTOLD = "*";
/** Before an item: it is the path of another module's list, as in `=shapes.__all__`. */
export const BORROWED = "=";
/** Before an item: the name is taken out again. */
export const REMOVED = "-";
const KEEPS_ITEMS: ReadonlySet<string> = new Set(["list", "tuple", "set", "frozenset", "sorted"]);
const COMPOUND = /^(?:block|(?:if|try|with|for|while|expression)_statement|\w+_clause)$/;
/** Lists that are added to each other over and over would double. */
const MAX_NAMES = 20_000;

export function readPublicNames(python: PythonExtractor): void {
  const { tree, facts, frame } = python;
  const lists = new Map<string, string[]>();
  let isAddedToByCode = false;

  const itemsOf = (node: Syntax): string[] => {
    switch (tree.type(node)) {
      case "list":
      case "tuple":
      case "set":
      case "expression_list":
        return tree
          .children(node)
          .flatMap((item) => (tree.type(item) === "list_splat" ? itemsOf(tree.first(item)) : nameIn(item)));
      case "parenthesized_expression":
        return itemsOf(tree.first(node));
      case "binary_operator":
        if (!/^[+|]$/.test(tree.type(tree.field(node, "operator")))) return [UNTOLD];
        return ["left", "right"].flatMap((side) => itemsOf(tree.field(node, side)));
      case "call": {
        const callee = tree.firstToken(node);
        const first = tree.first(tree.field(node, "arguments"));
        if (KEEPS_ITEMS.has(tree.text(callee))) return first ? itemsOf(first) : [];
        const method = first ? "" : python.lastNameOf(callee);
        if (method === "copy") return itemsOf(tree.firstToken(callee));
        const words = method === "split" ? stringAt(tree, tree.firstToken(callee)) : undefined;
        return words === undefined ? [UNTOLD] : (words.match(/[^\s\\]+/g) ?? []);
      }
      default: {
        const path = python.pathOf(node);
        return path ? (lists.get(path) ?? [BORROWED + path]) : [UNTOLD];
      }
    }
  };
  const nameIn = (item: Syntax): string => {
    const isOwnName = tree.type(item) === "attribute" && python.lastNameOf(item) === "__name__";
    const name = isOwnName ? python.lastNameOf(tree.firstToken(item)) : stringAt(tree, item);
    return name && /^[\p{L}\p{N}_]+$/u.test(name) ? name : UNTOLD;
  };
  const change = (target: Syntax, items: () => string[], isAdded: boolean): void => {
    const name = tree.type(target) === "identifier" ? tree.text(target) : "";
    if (!name || (isAdded && name !== ALL && !lists.has(name))) return;
    const all = isAdded ? [...itemsOf(target), ...items()] : items();
    lists.set(name, all.length > MAX_NAMES ? [UNTOLD] : all);
  };
  const visit = (node: Syntax, isCertain: boolean): void => {
    const type = tree.type(node);
    const [left, right] = [tree.field(node, "left"), tree.field(node, "right")];
    if (COMPOUND.test(type)) for (const child of tree.children(node)) visit(child, isCertain && type === "expression_statement");
    else if (type === "assignment" && right) change(left, () => itemsOf(right), !isCertain && lists.has(tree.text(left)));
    else if (type === "augmented_assignment") change(left, () => itemsOf(right), true);
    else if (type === "call" && tree.type(tree.firstToken(node)) === "attribute") {
      const method = python.lastNameOf(tree.firstToken(node));
      const last = tree.children(tree.field(node, "arguments")).at(-1) ?? 0;
      const items = (): string[] => {
        if (method === "remove") return isCertain ? [REMOVED + nameIn(last)] : [];
        return method === "extend" ? itemsOf(last) : method === "append" || method === "insert" ? [nameIn(last)] : [];
      };
      change(tree.firstToken(tree.firstToken(node)), items, true);
    } else if (type.endsWith("_definition") && /\b__all__\.(?:append|extend)\(|\b__all__ *\+=/.test(tree.text(node)))
      isAddedToByCode = true;
  };
  for (const statement of tree.children(tree.root)) visit(statement, true);

  // `from .shapes import __all__` makes that list this module's.
  const items = lists.get(ALL) ?? (frame.definitions.has(ALL) ? [BORROWED + ALL] : undefined);
  if (!items) return;
  setDetails(facts.file, { publicNames: isAddedToByCode ? [...items, UNTOLD] : items });
}
