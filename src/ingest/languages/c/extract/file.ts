// Extracts a C or C++ file.
import type { FactsBuilder } from "../../../facts/builder.js";
import { parse, withParser } from "../../../syntax/parse.js";
import { isSource } from "../build/file-names.js";
import { type Configuration, surroundingsOf } from "../build/surroundings.js";
import { prepare } from "../prepare/prepare.js";
import { lowerDeclarations } from "./declarations.js";
import { lowerModuleDirectives } from "./modules.js";
import { Outside } from "./outside.js";
import { parseByShapes } from "./shapes.js";
import { Source } from "./source.js";

export async function extractSource(facts: FactsBuilder, configuration: Configuration, isCpp: boolean): Promise<void> {
  const isHeader = !isSource(facts.path);
  const prepared = prepare(facts.text, surroundingsOf(configuration, isCpp, isHeader));
  const outside = new Outside(facts, prepared.branches, prepared.comments, configuration, isCpp);
  // Other files see the types of a module's interface, as they do a header's.
  const isInterface = isCpp && lowerModuleDirectives(facts);
  if (prepared.tokens.length) {
    const { text, isBalanced } = prepared;
    const assembled = isBalanced && !isCpp ? await withParser("c", (parser) => parseByShapes(text, parser)) : undefined;
    const tree = assembled ?? (await parse(isCpp ? "cpp" : "c", text, { repair: !isBalanced }));
    const source = new Source(tree, prepared, outside, isCpp, isHeader || isInterface, configuration.survey?.namespaces ?? "");
    lowerDeclarations(source, tree.root);
  }
  outside.catchUp(Infinity);
}
