// Finds doc comments and takes their markers off.
import type { Syntax, SyntaxTree } from "../syntax/tree.js";

const LINE_MARKER = /^[ \t]*(?:\/\/[/!]?<?|#+:?|---?|;+) ?/;

/**
 * The comments that stand directly above `node`, each on lines of its own, without their markers. `passes` names the
 * siblings that may stand between, such as attributes.
 */
export function commentAbove(tree: SyntaxTree, node: Syntax, passes?: (type: string) => boolean): string {
  const comments: string[] = [];
  let below = node;
  for (let above = previousOutward(tree, node); above; below = above, above = tree.previousToken(above)) {
    const type = tree.type(above);
    if (passes?.(type)) continue;
    if (!type.endsWith("comment") || !isAdjacent(tree, above, below) || !startsItsLine(tree, above)) break;
    const text = tree.text(above);
    const isBlock = text.startsWith("/*");
    if (isBlock && comments.length) break;
    comments.unshift(withoutMarkers(text));
    if (isBlock) break;
  }
  return comments.join("\n").trim();
}

export function withoutMarkers(comment: string): string {
  if (!comment.startsWith("/*")) return comment.trimEnd().replace(LINE_MARKER, "");
  return comment
    .replace(/^\/\*[*!]*<?|\*+\/$/g, "")
    .replace(/^[ \t]*\*+ ?/gm, "")
    .trim();
}

/** A comment before the first statement of a block often belongs to the node around that block. */
function previousOutward(tree: SyntaxTree, node: Syntax): Syntax {
  const parent = tree.parent(node);
  return tree.previousToken(node) || (parent && tree.start(parent) === tree.start(node) ? tree.previousToken(parent) : 0);
}

function isAdjacent(tree: SyntaxTree, above: Syntax, below: Syntax): boolean {
  // Some grammars count the line break as part of a line comment.
  const gap = tree.source.slice(tree.end(above) - 1, tree.start(below));
  return gap.indexOf("\n") === gap.lastIndexOf("\n");
}

function startsItsLine(tree: SyntaxTree, node: Syntax): boolean {
  let at = tree.start(node) - 1;
  while (tree.source[at] === " " || tree.source[at] === "\t") at--;
  return at < 0 || tree.source[at] === "\n";
}
