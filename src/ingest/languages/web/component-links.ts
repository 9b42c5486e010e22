// The links and forms of a component whose targets are code, and those of the routers' own link components.
import type { NodeId } from "../../facts/facts.js";
import type { Script } from "../typescript/lower/script.js";
import { attributeOf, type Span, type Tag } from "./markup.js";

const LINK_COMPONENT = /^(?:nuxt|router)-?link$/i;

/** The value of the expression that fills a stretch of the embedded script. */
function valueIn({ tree, lowered }: Script, { start, end }: Span): NodeId {
  let node = tree.first(tree.root);
  while (node && tree.start(node) < end) {
    if (tree.end(node) <= start) node = tree.next(node);
    else if (tree.start(node) >= start && tree.end(node) <= end && lowered[node]) return lowered[node];
    else node = tree.first(node);
  }
  return 0;
}

export function lowerBoundLinks(script: Script, text: string, tag: Tag): void {
  const { facts } = script;
  for (const attribute of tag.attributes) {
    const name = attribute.name.replace(/^(?:v-bind)?:/, "");
    const isBound = name !== attribute.name || facts.text[attribute.start - 1] === "{";
    const target = (): NodeId =>
      isBound ? valueIn(script, attribute) : facts.constant(0, text.slice(attribute.start, attribute.end));
    if (name === "to" && LINK_COMPONENT.test(tag.name)) facts.implied("component.link", [target()], attribute.offset);
    else if (isBound && name === (tag.name === "form" ? "action" : tag.name === "a" && "href")) {
      const isMethodBound = attributeOf(text, tag, ":method") !== undefined;
      const method = isMethodBound ? 0 : facts.constant(0, attributeOf(text, tag, "method") ?? "GET");
      facts.implied("component.request", [method, target()], attribute.offset);
    }
  }
}
