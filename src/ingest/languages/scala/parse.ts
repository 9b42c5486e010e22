// The grammar fails on a few common forms. It is then given a text of the same length in which they are spelled otherwise.
import { parse } from "../../syntax/parse.js";
import { SyntaxTree } from "../../syntax/tree.js";

/** `end` is a keyword only where it closes a definition, on a line of its own. */
const END_AS_NAME = /\bend\b(?! +[\w`]+ *(?:\/\/.*)?$)/gm;
/** The indented body of a lambda is not closed by the comma after it. */
const LAMBDA_AS_ARGUMENT = /[(,]\n *(?:\w+ = )?(?:\w+|\(.*\)) =>\n/g;
const OPERATOR_BEFORE_BREAK = /(?:&&|\|\|)\n/g;

export async function parseScala(source: string): Promise<SyntaxTree> {
  const tree = await parse("scala", source);
  if (!tree.errors.length) return tree;
  const joined = (text: string): string => `${text.slice(0, -1)} `;
  const text = source.replace(END_AS_NAME, "enD").replace(LAMBDA_AS_ARGUMENT, joined).replace(OPERATOR_BEFORE_BREAK, joined);
  const { nodes, tables, errors } = text === source ? tree : await parse("scala", text);
  return errors.length <= tree.errors.length ? new SyntaxTree(source, nodes, tables, errors) : tree;
}
