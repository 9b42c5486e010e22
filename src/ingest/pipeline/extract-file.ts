import type { ExtractedFile } from "../../graph/extracted-file.js";
import { FactsBuilder } from "../facts/builder.js";
import { encodeFacts } from "../facts/codec.js";
import { publishedKeys } from "../facts/keys.js";
import { writeProtocolSites } from "../facts/protocol-sites.js";
import type { Environment, Language } from "../bind/language.js";
import { EMBEDDED } from "../languages/registry.js";
import { SIGNS } from "../frameworks/registry.js";
import { findLooseNames } from "./loose/index.js";

/** Lowers one file to plain data. Broken source still yields the symbols and facts that can be read. */
export async function extractFile(
  path: string,
  text: string,
  language: Language,
  environment?: Environment,
): Promise<ExtractedFile> {
  const builder = new FactsBuilder(path, text);
  await language.extract(builder, environment);
  for (const lowerTexts of EMBEDDED) lowerTexts(builder);
  writeProtocolSites(builder);
  const { facts, symbols } = builder.finish();
  const looseNames = findLooseNames(builder, facts, symbols, language.conventions);
  return {
    symbols,
    facts: encodeFacts(facts),
    published: publishedKeys(language.family, facts, SIGNS.keysOf(language.family, facts)),
    problems: builder.problems,
    looseNames,
  };
}
