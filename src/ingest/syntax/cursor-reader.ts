// Copies a tree through tree-sitter's public cursor. It is slow, and the reference for the direct reader.
import type { Tree } from "web-tree-sitter";
import { MAX_DEPTH, nestedTooDeeply } from "./limits.js";
import {
  END,
  FIRST_CHILD,
  type GrammarTables,
  NEXT_SIBLING,
  NODE_SIZE,
  PARENT,
  START,
  SyntaxTree,
  TYPE_AND_FIELD,
} from "./tree.js";

const ERROR_TYPE = 0xffff;

export function readWithCursor(tree: Tree, source: string, tables: GrammarTables): SyntaxTree {
  const nodes = new Int32Array((tree.rootNode.descendantCount + 1) * NODE_SIZE);
  const errors: number[] = [];
  const hasErrors = tree.rootNode.hasError;
  const cursor = tree.walk();
  let parent = 0;
  let previous = 0;
  let depth = 0;
  for (let node = 1; ; node++) {
    const at = node * NODE_SIZE;
    const type = cursor.nodeTypeId;
    nodes[at + TYPE_AND_FIELD] = (type === ERROR_TYPE ? tables.typeNames.length - 1 : type) | (cursor.currentFieldId << 16);
    nodes[at + START] = cursor.startIndex;
    nodes[at + END] = cursor.endIndex;
    nodes[at + PARENT] = parent;
    if (previous) nodes[previous * NODE_SIZE + NEXT_SIBLING] = node;
    else if (parent) nodes[parent * NODE_SIZE + FIRST_CHILD] = node;
    if (hasErrors && (type === ERROR_TYPE || cursor.nodeIsMissing)) errors.push(nodes[at + START]);
    if (cursor.gotoFirstChild()) {
      if (++depth > MAX_DEPTH) {
        cursor.delete();
        throw nestedTooDeeply();
      }
      parent = node;
      previous = 0;
      continue;
    }
    previous = node;
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        cursor.delete();
        return new SyntaxTree(source, nodes.subarray(0, at + NODE_SIZE), tables, errors);
      }
      depth--;
      previous = parent;
      parent = nodes[parent * NODE_SIZE + PARENT];
    }
  }
}
