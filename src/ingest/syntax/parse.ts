// Loads grammars on demand and parses text into flat trees.
import fs from "node:fs";
import { Language, Parser } from "web-tree-sitter";
import { readWithCursor } from "./cursor-reader.js";
import type { GrammarTables, SyntaxTree } from "./tree.js";

interface Grammar {
  readonly parser: Parser;
  readonly tables: GrammarTables;
}

const grammars = new Map<string, Promise<Grammar>>();
let runtime: Promise<void> | undefined;

/** Parses `source` with the grammar of that name in dist/grammars. */
export async function parse(grammarName: string, source: string): Promise<SyntaxTree> {
  if (!grammars.has(grammarName)) grammars.set(grammarName, loadGrammar(grammarName));
  const { parser, tables } = await grammars.get(grammarName)!;
  const tree = parser.parse(source)!;
  try {
    return readWithCursor(tree, source, tables);
  } finally {
    tree.delete();
  }
}

async function loadGrammar(name: string): Promise<Grammar> {
  await (runtime ??= Parser.init());
  const language = await Language.load(fs.readFileSync(new URL(`../../grammars/${name}.wasm`, import.meta.url)));
  return { parser: new Parser().setLanguage(language), tables: tablesOf(language) };
}

function tablesOf(language: Language): GrammarTables {
  const names = Array.from({ length: language.nodeTypeCount }, (_, id) => (id && language.nodeTypeForId(id)) || "");
  const typeNames = [...names, "ERROR"].map(intern);
  const isNamed = Uint8Array.from(typeNames, (name, id) =>
    Number(name === "ERROR" || (id > 0 && language.nodeTypeIsNamed(id) && !name.endsWith("comment"))),
  );
  return { typeNames, isNamed, fieldIds: new Map(language.fields.flatMap((name, id) => (name ? [[intern(name), id]] : []))) };
}

/** V8 interns property keys, and compares interned strings by address, which makes a `switch` on a type cheap. */
function intern(text: string): string {
  return Object.keys({ [text]: 0 })[0];
}
