// Lowers one Rust file.
import type { FactsBuilder } from "../../../facts/builder.js";
import { Meaning } from "../../../facts/facts.js";
import type { Environment } from "../../../bind/language.js";
import { type Placement, standalone } from "../crates/placement.js";
import { setDetails } from "../details.js";
import { STANDARD } from "../vocabulary.js";
import { innerDoc, innerFlags } from "./attributes.js";
import { tellImplementationsApart } from "./items.js";
import { parseWithMacros } from "./macro-arguments.js";
import { declareSurroundings } from "./paths.js";
import { Source } from "./source.js";
import { lowerStatements } from "./statements.js";

export async function extractRust(facts: FactsBuilder, environment: Environment): Promise<void> {
  const place = (environment as Placement | undefined) ?? standalone(facts.path);
  const source = new Source(await parseWithMacros(facts.text, place), facts, place);
  const { root } = source.tree;
  source.flags |= innerFlags(source, root);
  facts.file.flags |= source.flags;
  facts.file.meaning = Meaning.type;
  facts.file.doc = innerDoc(source, root);
  setDetails(facts.file, { modulePath: [place.root, ...place.modulePath, ""].join("::") });
  if (source.isStub) facts.joinNamespace(STANDARD);
  declareSurroundings(source);
  lowerStatements(source, root);
  tellImplementationsApart(source);
}
