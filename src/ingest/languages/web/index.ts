// Stylesheets, pages and single-file components. They share a family with scripts, so that each sees the others' names.
import type { Policy } from "../../bind/policy.js";
import type { Language } from "../../bind/language.js";
import { FAMILY } from "../typescript/conventions.js";
import { policy as scriptPolicy } from "../typescript/index.js";
import { lowerComponent } from "./component.js";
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

const pageConventions: Conventions = { ...scriptConventions, ...markupConventions };

function web(name: string, extensions: readonly string[], extract: Language["extract"], conventions = pageConventions): Language {
  return { name, family: FAMILY, extensions, extract, policy, protocols, conventions };
}

export const languages: readonly Language[] = [
  web("css", [".css", ".pcss"], (facts) => lowerStylesheet(facts, 0, facts.text.length, false), proseConventions),
  web("scss", [".scss", ".less"], (facts) => lowerStylesheet(facts, 0, facts.text.length, true), proseConventions),
  web("html", [".html", ".htm", ".xhtml", ".jinja", ".twig", ".hbs", ".ejs", ".erb"], lowerPage),
  web("vue", [".vue"], (facts) => lowerComponent(facts, "vue")),
  web("svelte", [".svelte"], (facts) => lowerComponent(facts, "svelte")),
];
