// Parses C#.
import { parse } from "../../../syntax/parse.js";
import { type GrammarTables, SyntaxTree } from "../../../syntax/tree.js";

let tables: GrammarTables | undefined;

export async function parseCSharp(text: string): Promise<SyntaxTree> {
  const { nodes, tables: own, errors } = await parse("c_sharp", text);
  // `this` and `base` are expressions, though the grammar counts them with the keywords.
  tables ??= { ...own, isNamed: own.isNamed.map((isNamed, i) => isNamed || Number(["this", "base"].includes(own.typeNames[i]))) };
  return new SyntaxTree(text, nodes, tables, errors);
}
