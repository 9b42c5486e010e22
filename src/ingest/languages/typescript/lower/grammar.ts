// Parses a script. JavaScript that is annotated for Flow is read as TypeScript.
import { parse } from "../../../syntax/parse.js";
import { SyntaxTree } from "../../../syntax/tree.js";

export type Grammar = "typescript" | "tsx" | "javascript";

const FLOW_PRAGMA = /^[\s/*]*@flow\b/m;

export async function parseScript(grammar: Grammar, source: string): Promise<SyntaxTree> {
  const tree = await parse(grammar, source);
  if (!tree.errors.length || grammar !== "javascript" || !FLOW_PRAGMA.test(source)) return tree;
  // Most of Flow's annotations are TypeScript's too. The others are blanked, which keeps every offset.
  const { nodes, tables, errors } = await parse("tsx", source.replace(/(?<=[:<|,] ?)\?(?=[\w({])|(?<=\{)\||\|(?=\})/g, blank));
  return errors.length < tree.errors.length ? new SyntaxTree(source, nodes, tables, errors) : tree;
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
