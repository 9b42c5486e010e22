// Stylesheets, pages and single-file components. They share a family with scripts, so that each sees the others' names.
import type { Policy } from "../../bind/policy.js";
import type { Language } from "../../bind/language.js";
import { FAMILY } from "../typescript/conventions.js";
import { policy as scriptPolicy } from "../typescript/index.js";
import { lowerComponent } from "./component.js";
import { lowerPage } from "./page.js";
import { lowerStylesheet } from "./stylesheet.js";
import { resolveUrl } from "./urls.js";

const policy: Policy = {
  ...scriptPolicy,
  resolveModule: (binder, specifier, site, mode) =>
    resolveUrl(binder, specifier, site, mode) ?? scriptPolicy.resolveModule!(binder, specifier, site, mode),
};

function web(name: string, extensions: readonly string[], extract: Language["extract"]): Language {
  return { name, family: FAMILY, extensions, extract, policy };
}

export const languages: readonly Language[] = [
  web("css", [".css", ".pcss"], (facts) => lowerStylesheet(facts, 0, facts.text.length, false)),
  web("scss", [".scss", ".less"], (facts) => lowerStylesheet(facts, 0, facts.text.length, true)),
  web("html", [".html", ".htm", ".xhtml", ".jinja", ".twig", ".hbs", ".ejs", ".erb"], lowerPage),
  web("vue", [".vue"], (facts) => lowerComponent(facts, "vue")),
  web("svelte", [".svelte"], (facts) => lowerComponent(facts, "svelte")),
];
