// The grammar misreads a few common forms. It is given a text of the same length in which they are spelled otherwise.
import { parse } from "../../syntax/parse.js";
import { type Syntax, SyntaxTree } from "../../syntax/tree.js";

const SUSPEND_BEFORE_RECEIVER = /\bsuspend(?= +[\w.<>?, *]+\.\()/g;
const CONSTRUCTOR_ON_NEXT_LINE =
  /\bclass \w+(?:<[^\n]*>)? *\n(?=\s*(?:@\w+(?:\([^\n]*\))?\s+|(?:public|internal|protected|private|actual) )*constructor\b)[^{]*?constructor\b/g;
/** The last member of a class must end in a line break. */
const BODY_ON_ONE_LINE = /^[^\n"/]*\b(?:class|object|interface)\b[^\n]* \}/gm;
const SPACE_BEFORE_BRACE = /"(?:\\.|[^"\\])*"|\/\/.*| \}/g;
const TYPE_ARGUMENTS = /<[A-Z][\w.]*(?:, ?[A-Z][\w.]*)*>(?=\(| ?\{)/y;

export async function parseKotlin(source: string): Promise<SyntaxTree> {
  const text = source
    .replace(SUSPEND_BEFORE_RECEIVER, blank)
    .replace(BODY_ON_ONE_LINE, (line) => line.replace(SPACE_BEFORE_BRACE, (part) => (part === " }" ? "\n}" : part)))
    .replace(CONSTRUCTOR_ON_NEXT_LINE, (header) => header.replaceAll("\n", " "));
  let tree = await parse("kotlin", text);
  const respelled = respell(tree);
  if (respelled !== text) tree = await parse("kotlin", respelled);
  return new SyntaxTree(source, tree.nodes, tree.tables, tree.errors);
}

function blank(text: string): string {
  return " ".repeat(text.length);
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
