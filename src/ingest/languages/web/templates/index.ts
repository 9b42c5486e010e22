// Tells which template language a file is written in, since most share the extension of what they produce.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { readTags } from "../markup.js";
import { lowerAngular } from "./angular.js";
import { lowerBraces } from "./braces.js";
import { lowerGo } from "./go.js";
import { lowerThymeleaf } from "./thymeleaf.js";

const BRACES_FILE = /\.(?:jinja2?|j2|twig|njk)$/;
const GO_FILE = /\.(?:gohtml|gotmpl|tmpl)$/;
const PAGE = /\.(?:x?html?|tpl)$/;
const OTHER_TEXT = /\.(?:txt|md|json|xml|svg|eml|csv|html-\w+)$/;
const TEMPLATE_FOLDER = /(?:^|\/)(?:templates?|jinja2)\//;
const STATEMENT = /\{%[-+~]?\s*[a-z]/;
const GO_ACTION = /\{\{-?\s*(?:\.[A-Za-z ]|(?:define|template|block)\s+"|(?:if|range|with)\s+[.$(]|end\s*-?\}\})/;
const THYMELEAF = /\s(?:th:|data-th-)[a-z]+=/;
const ANGULAR = /\s(?:\*ng[A-Z]|\[\(?[\w.]+\)?\]=|\(\w+\)=)|@(?:if|for) \(/;
const MAYBE_ANGULAR = /\{\{|<[a-z]+-\w|\s[a-z]+[A-Z]\w*[\s>=]/;
/** A component is never a whole page. */
const DOCUMENT = /<(?:!doctype|html)\b/i;
const INLINE = /\btemplate:\s*(`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/dg;

/** For any file, once its own language has lowered it. */
export function lowerTemplates(facts: FactsBuilder): void {
  const { path, text } = facts;
  if (path.endsWith(".ts")) return text.includes("@Component(") ? lowerInlineTemplates(facts) : undefined;
  const isPage = PAGE.test(path);
  if (BRACES_FILE.test(path)) return lowerBraces(facts);
  if (!isPage && !GO_FILE.test(path) && !(OTHER_TEXT.test(path) && TEMPLATE_FOLDER.test(path))) return;
  if (STATEMENT.test(text)) lowerBraces(facts);
  else if (GO_ACTION.test(text) || GO_FILE.test(path)) lowerGo(facts);
  else if (isPage && THYMELEAF.test(text)) lowerThymeleaf(facts, readTags(text));
  else if (TEMPLATE_FOLDER.test(path) && !path.endsWith(".component.html") && !ANGULAR.test(text)) lowerBraces(facts);
  else if (!DOCUMENT.test(text) && (ANGULAR.test(text) || MAYBE_ANGULAR.test(text))) lowerAngular(facts, 0, text.length);
}

function classAround(draft: Draft | undefined): Draft | undefined {
  return !draft || draft.kind === "class" ? draft : classAround(draft.container);
}

function lowerInlineTemplates(facts: FactsBuilder): void {
  for (const { indices } of facts.text.matchAll(INLINE)) {
    const [start, end] = indices![1]!;
    const owner = classAround(facts.ownerAt(start));
    if (owner)
      facts.at(owner.scope, owner, () => lowerAngular(facts, start + 1, end - 1, facts.instanceOf(facts.declared(owner))));
  }
}
