// ERB is Ruby inside a page. The Ruby is gathered into a text of the same length, so that every position in it is the true one.
// https://docs.ruby-lang.org/en/master/ERB.html
import { lookUpLexically, type Query } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import { FOUND_EXTERNAL, foundDecls } from "../../bind/types.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { NO_SCOPE } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { parse } from "../../syntax/parse.js";
import { blank } from "../styles/names.js";
import { FAMILY as SCRIPTS } from "../typescript/conventions.js";
import { lowerPage } from "../web/page.js";
import type { Hole } from "../web/requests.js";
import { resolveUrl, URL_MODE } from "../web/urls.js";
import { detailsOf, setDetails } from "./details.js";
import { lower } from "./expressions.js";
import { RubyExtractor } from "./extractor.js";
import { policy } from "./policy.js";

const TAG = /<%(?!%)([=#-]*)(.*?)(?:-?%>|$)/gs;
const MAY_BE_URL = /_(?:path|url)\b|^["']\//;
const TEMPLATE_BODY = "template";

export function lowerErb(facts: FactsBuilder): Promise<void> {
  return lowerPage(facts, undefined, { tags: TAG, lower: () => lowerRuby(facts) });
}

async function lowerRuby(facts: FactsBuilder): Promise<Hole[]> {
  const tags = [...facts.text.matchAll(TAG)];
  let source = "";
  for (const { 1: signs, 2: code, index } of tags) {
    // A line break ends the statement, and any comment after it. Lines are counted in the real text.
    const gap = blank(facts.text.slice(source.length, index + "<%".length + signs.length - 1));
    source += `${gap}\n${signs.includes("#") ? blank(code) : code}`;
  }
  if (!source) return [];
  const ruby = new RubyExtractor(await parse("ruby", source.padEnd(facts.text.length)), facts);
  const values = (ruby.valuesBySpan = new Map());
  const body = setDetails(facts.declare("lambda", "", 0, { end: source.length }), { macro: TEMPLATE_BODY });
  facts.inside(body, () => {
    ruby.locals = new Locals(facts, body);
    lower(ruby, ruby.tree.root);
    ruby.locals.finish();
  });
  return tags.map(({ 0: tag, 1: signs, 2: code, index: start }): Hole => {
    const span = { start, end: start + tag.length };
    if (!signs.includes("=")) return { ...span, isStatement: !signs.includes("#") };
    const end = start + "<%".length + signs.length + code.trimEnd().length;
    return { ...span, value: MAY_BE_URL.test(code.trim()) ? values.get(`${end - code.trim().length} ${end}`) : 0 };
  });
}

/** The page's own scripts are bound as far as their names go, and never to Ruby. */
export const erbPolicy: Policy = {
  ...policy,
  resolveModule: (binder, specifier, site, mode) =>
    mode.startsWith("require") && isRuby(site)
      ? policy.resolveModule!(binder, specifier, site, mode)
      : (resolveUrl(binder, specifier, site, mode) ?? resolveUrl(binder, specifier, site, URL_MODE)!),
  lookUpName(binder, query) {
    if (isRuby(query)) return policy.lookUpName!(binder, query);
    const own = lookUpLexically(binder, query);
    if (own?.candidates[0]?.decl.unit === query.unit) return own;
    const globals = binder.globals(SCRIPTS, "", query.name);
    return globals.length === 1 ? foundDecls(globals) : FOUND_EXTERNAL;
  },
};

function isRuby({ unit, scope }: Pick<Query, "unit" | "scope">): boolean {
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent)
    if (detailsOf(unit.ownerOf(id)).macro === TEMPLATE_BODY) return true;
  return false;
}
