// Links what renders a template to it. Each file found its own, so all that is left is to tell wrappers from their callers.
import { UNKNOWN_PART } from "../../../graph/links.js";
import { GAP } from "../../bind/values/value.js";
import type { AddLink, AllFacts } from "./facts.js";

export function joinTemplates(facts: AllFacts, add: AddLink): void {
  // A function that knows the name itself renders the template, and its callers only give the values.
  const own = new Set(facts.all("renders").flatMap(({ fact }) => (fact.opening ? [] : `${fact.call} ${fact.name}`)));
  for (const entry of facts.final("renders")) {
    const { fact, file } = entry;
    if (fact.fills && own.has(`${fact.fills} ${fact.name}`)) continue;
    const label = `template ${facts.settle(fact.name, file).replaceAll(GAP, UNKNOWN_PART)}`;
    for (const to of facts.targetsOf(fact.runners, file))
      add(entry, { kind: "renders", confidence: fact.isGuess ? "inferred" : "exact", label, to });
  }
}
