// The grammar misreads some common forms, often without an error. It is given a text in which they are spelled otherwise,
// and the tree is then laid over the real text.
import { parse } from "../../syntax/parse.js";
import { END, NODE_SIZE, START, type Syntax, SyntaxTree } from "../../syntax/tree.js";

const ARGUMENTS = String.raw`\((?:"(?:\\.|[^"\\])*"|[^"()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const ANNOTATION = String.raw`@(?!file:)[\w.:]+(?:${ARGUMENTS})?`;
const ANNOTATED_DECLARATION = new RegExp(
  String.raw`(?<=^[ \t]*)(?:${ANNOTATION}\s+(?://.*\s+)*)+(?=(?:[a-z]+ +)*(?:class|interface|object|fun|va[lr]|typealias) +[\w<\x60])`,
  "gm",
);
/** An annotation may also start an expression, but not after a modifier. */
const MODIFIER = "final ";
const MISPLACED_ANNOTATION = new RegExp(String.raw`${ANNOTATION}(?=\s+(?://.*\s+)*(?:for|while|get|set) *\()`, "g");
const SUSPEND_BEFORE_RECEIVER = /\bsuspend(?= +[\w.<>?, *]+\.\()/g;
const CONSTRUCTOR_ON_NEXT_LINE =
  /\bclass \w+(?:<[^\n]*>)? *\n(?=\s*(?:@\w+(?:\([^\n]*\))?\s+|(?:public|internal|protected|private|actual) )*constructor\b)[^{]*?constructor\b/g;
/** The last member of a class must end in a line break. */
const BODY_ON_ONE_LINE = /^[^\n"/]*\b(?:class|object|interface)\b[^\n]* \}/gm;
const SPACE_BEFORE_BRACE = /"(?:\\.|[^"\\])*"|\/\/.*| \}/g;
/** Names that the grammar takes for keywords. */
const SOFT_KEYWORD =
  /\b(?:in[\d_]|set(?= [-+]?= )|(?:open|data|value|inner|operator|external|annotation|actual|expect|final|dynamic)\b(?!\s+[a-z@]))/g;
const TYPE_ARGUMENTS = /<[A-Z][\w.]*(?:, ?[A-Z][\w.]*)*>(?=\(| ?\{)/y;

export async function parseKotlin(source: string): Promise<SyntaxTree> {
  const insertions: number[] = [];
  const text = source
    .replace(SUSPEND_BEFORE_RECEIVER, blank)
    .replace(MISPLACED_ANNOTATION, blank)
    .replace(SOFT_KEYWORD, (word) => `_${word.slice(1)}`)
    .replace(BODY_ON_ONE_LINE, (line) => line.replace(SPACE_BEFORE_BRACE, (part) => (part === " }" ? "\n}" : part)))
    .replace(CONSTRUCTOR_ON_NEXT_LINE, (header) => header.replaceAll("\n", " "))
    .replace(ANNOTATED_DECLARATION, (annotations, at: number) => {
      insertions.push(at + insertions.length * MODIFIER.length);
      return MODIFIER + annotations;
    });
  let tree = await parse("kotlin", text);
  const respelled = respell(tree);
  if (respelled !== text) tree = await parse("kotlin", respelled);
  const { nodes, tables, errors } = tree;
  for (let at = 0; insertions.length && at < nodes.length; at += NODE_SIZE)
    for (const slot of [START, END]) nodes[at + slot] = realOffset(nodes[at + slot], insertions);
  return new SyntaxTree(
    source,
    nodes,
    tables,
    errors.map((offset) => realOffset(offset, insertions)),
  );
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** An inserted modifier is left with no width. */
function realOffset(offset: number, insertions: readonly number[]): number {
  let count = 0;
  for (let limit = insertions.length; count < limit;) {
    const middle = (count + limit) >> 1;
    if (insertions[middle] <= offset) count = middle + 1;
    else limit = middle;
  }
  return count ? Math.max(offset, insertions[count - 1] + MODIFIER.length) - count * MODIFIER.length : offset;
}

/** `f<T>(x)`, read as two comparisons, becomes `f[T](x)`. Arguments that were cut off from their annotation are left out. */
function respell(tree: SyntaxTree): string {
  const { source } = tree;
  let text = "";
  const replace = (at: number, replacement: string): void => {
    if (at >= text.length) text += source.slice(text.length, at) + replacement;
  };
  for (let node: Syntax = 1; node < tree.limit; node++) {
    const type = tree.type(node);
    if (type === "<" && tree.type(tree.parent(node)) === "binary_expression") {
      TYPE_ARGUMENTS.lastIndex = tree.start(node);
      const written = TYPE_ARGUMENTS.exec(source)?.[0];
      if (written) replace(tree.start(node), `[${written.slice(1, -1)}]`);
    } else if (
      type === "annotation" &&
      source[tree.end(node)] === "(" &&
      tree.type(tree.parent(node)) === "annotated_expression"
    ) {
      let args = tree.next(node);
      while (args && tree.type(args) !== "parenthesized_expression") args = tree.first(args);
      if (args) replace(tree.start(args), blank(tree.text(args)));
    }
  }
  return text + source.slice(text.length);
}
