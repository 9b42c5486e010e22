// Stylesheets, pages and single-file components. They share a family with scripts, so that each sees the others' names.
import type { Policy } from "../../bind/policy.js";
import { lookUpLexically } from "../../bind/names.js";
import { sharedName } from "../../bind/templates/evaluate.js";
import type { Language } from "../../bind/language.js";
import { FAMILY } from "../typescript/conventions.js";
import { policy as scriptPolicy } from "../typescript/index.js";
import { componentKey, lowerComponent } from "./component.js";
import { lowerPage } from "./page.js";
import { lowerStylesheet } from "./stylesheet.js";
import { resolveUrl } from "./urls.js";
import type { Conventions } from "../../bind/conventions.js";
import { markupConventions, proseConventions } from "../text/usage.js";
import { protocols } from "../typescript/protocols.js";
import { conventions as scriptConventions } from "../typescript/usage.js";

const policy: Policy = {
  ...scriptPolicy,
  resolveModule: (binder, specifier, site, mode) =>
    resolveUrl(binder, specifier, site, mode) ?? scriptPolicy.resolveModule!(binder, specifier, site, mode),
};

/** A component that the file does not import may be registered for the whole application. */
const vuePolicy: Policy = {
  ...policy,
  lookUpName(binder, query) {
    const found = scriptPolicy.lookUpName?.(binder, query) ?? lookUpLexically(binder, query);
    const isDeclared =
      found?.candidates[0]?.decl.unit.isLibrary === false || query.unit.named(0, query.name).some(({ kind }) => kind === "alias");
    return isDeclared || !/^[A-Z]/.test(query.name) ? found : (sharedName(binder, query.unit, componentKey(query.name)) ?? found);
  },
};

const pageConventions: Conventions = { ...scriptConventions, ...markupConventions };

function web(name: string, extensions: readonly string[], extract: Language["extract"], conventions = pageConventions): Language {
  return { name, family: FAMILY, extensions, extract, policy, protocols, conventions };
}

export const languages: readonly Language[] = [
  web("css", [".css", ".pcss"], (facts) => lowerStylesheet(facts, 0, facts.text.length, false), proseConventions),
  web("scss", [".scss", ".less"], (facts) => lowerStylesheet(facts, 0, facts.text.length, true), proseConventions),
  web("html", [".html", ".htm", ".xhtml", ".jinja", ".twig", ".hbs", ".ejs"], lowerPage),
  { ...web("vue", [".vue"], (facts) => lowerComponent(facts, "vue")), policy: vuePolicy },
  web("svelte", [".svelte"], (facts) => lowerComponent(facts, "svelte")),
];
