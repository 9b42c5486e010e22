// The classes, ids and custom properties that a script names in its strings.
import type { FactsBuilder } from "../../facts/builder.js";
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";
import { STYLES, useClasses, useCustomProperties, useId, useSelector } from "./names.js";

const MAY_USE_STYLES = /[cC]lass(?:Name|List|=)|querySelector|getElement|\$\(|jQuery|Property(?:Value)?\(|var\(--|\.closest\(/;
const CLASS_TAKERS =
  /(?:^|\.)(?:classList\.(?:add|remove|toggle|contains|replace)|(?:add|remove|toggle|has)Class|getElementsByClassName|clsx|classnames|classNames|cx|cn)$/;
const SELECTOR_TAKERS = /(?:^|\.)(?:querySelector(?:All)?|closest|matches|\$|jQuery|find)$/;
// How far up from a string its attribute or call is looked for: past a condition, an object and braces.
const MAX_STEPS = 5;

export function lowerStyleUses(tree: SyntaxTree, facts: FactsBuilder): void {
  if (!MAY_USE_STYLES.test(tree.source)) return;
  for (let node = tree.root; node < tree.limit; node++) {
    if (tree.type(node) !== "string_fragment") continue;
    const text = tree.text(node);
    const offset = tree.start(node);
    const taker = takerOf(tree, tree.parent(node));
    const owned = (lower: () => unknown): unknown => facts.owning(facts.ownerAt(offset), lower);
    if (text.includes("var(--")) owned(() => useCustomProperties(facts, text, offset));
    else if (taker === "class" || /(?:^|\.)className$/.test(taker) || CLASS_TAKERS.test(taker))
      owned(() => useClasses(facts, text, offset));
    else if (SELECTOR_TAKERS.test(taker) && !text.includes("<")) owned(() => useSelector(facts, text, offset));
    else if (taker.endsWith("getElementById")) owned(() => useId(facts, text, offset));
    else if (text.startsWith("--") && /Property(?:Value)?$/.test(taker)) owned(() => facts.scattered(STYLES, text, offset));
  }
}

/** The attribute, function or assigned property that a string is for, as written. */
function takerOf(tree: SyntaxTree, string: Syntax): string {
  for (let node = tree.parent(string), step = 0; node && step < MAX_STEPS; node = tree.parent(node), step++) {
    const type = tree.type(node);
    if (type === "jsx_attribute" || type === "call_expression" || type.endsWith("assignment_expression")) {
      const written = tree.firstToken(node);
      return tree.source.slice(Math.max(tree.start(written), tree.end(written) - 40), tree.end(written));
    }
    const isComparison = type === "binary_expression" && tree.type(tree.field(node, "operator")).includes("==");
    if (isComparison || /statement|function|declarator/.test(type)) break;
  }
  return "";
}
