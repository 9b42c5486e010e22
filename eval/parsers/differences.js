// Compares the two parsers' trees of one text, and tells the differences that are understood from new ones.
import { FIRST_CHILD, NEXT_SIBLING, NODE_SIZE, TYPE_AND_FIELD } from "#dist/ingest/syntax/tree.js";

/** By grammar: the nodes of the quick parser's tree whose insides the library is known to read wrongly. */
const MISREAD = {
  // Each name may also be a type until the list ends, and at ten the library has dropped the right reading.
  go: (tree, node) =>
    tree.type(node) === "parameter_list" &&
    tree
      .children(node)
      .some((parameter) => tree.children(parameter).filter((part) => tree.type(part) === "identifier").length >= 10),
};

/** Gives how many known differences there are, and the first new one, if any, as a node of each tree. */
export function compareTrees(grammarName, library, quick) {
  const cell = (tree, node, offset) => tree.nodes[node * NODE_SIZE + offset];
  const firstNew = ([a, b]) => {
    for (; a || b; a = cell(library, a, NEXT_SIBLING), b = cell(quick, b, NEXT_SIBLING)) {
      const isSame =
        cell(library, a, TYPE_AND_FIELD) === cell(quick, b, TYPE_AND_FIELD) &&
        library.start(a) === quick.start(b) &&
        library.end(a) === quick.end(b);
      if (!isSame) return [a, b];
      const inner = firstNew([cell(library, a, FIRST_CHILD), cell(quick, b, FIRST_CHILD)]);
      if (inner && !MISREAD[grammarName]?.(quick, b)) return inner;
      if (inner) known++;
    }
  };
  let known = 0;
  const isIdentical = Buffer.from(library.nodes.buffer).equals(Buffer.from(quick.nodes.buffer));
  const nodes = isIdentical ? undefined : firstNew([library.root, quick.root]);
  // Trees that agree all the way down may still differ in their links.
  return { known, nodes: nodes ?? (isIdentical || known ? undefined : [library.root, quick.root]) };
}
