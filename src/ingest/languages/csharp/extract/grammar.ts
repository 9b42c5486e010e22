// Parses C#, around the places where the grammar misreads valid code.
import { parse } from "../../../syntax/parse.js";
import { type GrammarTables, SyntaxTree } from "../../../syntax/tree.js";

/** What the grammar is given in place of each. The length stays, and names are still read from the true text. */
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/\ballows ref struct\b/g, "notnull          "],
  // `async` as the name of a variable.
  [/\basync(?=\s*[),;?=&|.:\]])/g, "asyn_"],
  // `a ?? b?.C` would be `(a ?? b)?.C`.
  [/\?(?=\.[^\d.])/g, " "],
  // `new Box<T>(size) { … }` would be two comparisons and a cast.
  [/(\bnew [\w.]+<[\w.]+>\([\w.]+)\)\s(?=\s*\{)/g, "$1!)"],
];

let tables: GrammarTables | undefined;

export async function parseCSharp(text: string): Promise<SyntaxTree> {
  const readable = REWRITES.reduce((rewritten, [pattern, replacement]) => rewritten.replace(pattern, replacement), text);
  const { nodes, tables: own, errors } = await parse("c_sharp", readable);
  // `this` and `base` are expressions, though the grammar counts them with the keywords.
  tables ??= { ...own, isNamed: own.isNamed.map((isNamed, i) => isNamed || Number(["this", "base"].includes(own.typeNames[i]))) };
  return new SyntaxTree(text, nodes, tables, errors);
}
