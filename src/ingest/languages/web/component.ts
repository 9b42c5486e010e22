// Lowers a Vue or Svelte component: a symbol for the whole, its scripts, and the code and components in its template.
import { posix } from "node:path";
import type { FactsBuilder } from "../../facts/builder.js";
import { Flag } from "../../facts/facts.js";
import { lowerScript } from "../typescript/index.js";
import { lowerBoundLinks } from "./component-links.js";
import { EmbeddedScript } from "./embedded-script.js";
import { attributeOf, lowerMarkup, readTags, type Span, type Tag } from "./markup.js";
import { lowerRequests } from "./requests.js";
import { blank, STYLES, useClasses } from "../styles/names.js";

const RAW_PART = /<(script|style)\b[\s\S]*?<\/\1>|<!--[\s\S]*?-->/g;
const SVELTE_KEYWORD = /^\s*(?:#if|:else if|#each|#await|#key|@html|@render|\.\.\.)/;
const VUE_EXPRESSION = /^(?::|v-(?!slot|on|for|else$|pre$|cloak$|once$))/;

export async function lowerComponent(facts: FactsBuilder, dialect: "vue" | "svelte"): Promise<void> {
  const script = new EmbeddedScript(facts.text);
  const template = facts.text.replace(RAW_PART, blank);
  const holes = dialect === "vue" ? mustachesIn(template) : bracesIn(template);
  const text = withoutHoles(facts.text, holes);
  const tags = readTags(text);
  for (const hole of holes) {
    if (dialect === "vue") script.addExpression({ start: hole.start + 2, end: hole.end - 2 });
    else addSvelteCode(script, facts.text, hole);
  }
  const scripts = tags.filter(({ name }) => name === "script");
  for (const { content } of scripts) script.addStatements(content);
  if (dialect === "vue") for (const tag of tags) addVueDirectives(script, text, tag);

  const name = pascalCase(posix.basename(facts.path).replace(/\.\w+$/, ""));
  const flags = Flag.exported | Flag.exportOnly;
  const component = facts.declare("function", name, 0, { flags, end: facts.text.length, signature: `<${name}>` });
  facts.alias("default", facts.declared(component), flags);
  facts.handOver(component);
  const language = scripts.map((tag) => attributeOf(text, tag, "lang")).find(Boolean) ?? "";
  const lowered = await lowerScript(facts, language === "tsx" ? "tsx" : language.startsWith("t") ? "typescript" : "javascript", {
    text: script.toString(),
    isModule: true,
  });
  lowerMarkup(facts, text, tags);
  lowerRequests(facts, text, tags, holes);
  for (const tag of tags) {
    lowerTag(facts, text, tag);
    lowerBoundLinks(lowered, text, tag);
  }
}

function lowerTag(facts: FactsBuilder, text: string, { name, start, attributes }: Tag): void {
  if (/^[A-Z][\w.]*$|^[a-z]\w*(?:-\w+)+$/.test(name)) {
    const [first, ...members] = pascalCase(name).split(".");
    let offset = start + 1;
    let callee = facts.name(first, offset);
    members.forEach((member, i) => (callee = facts.member(callee, member, (offset += (members[i - 1] ?? first).length + 1))));
    facts.call(callee);
  }
  for (const attribute of attributes) {
    if (attribute.name.startsWith("class:")) facts.scattered(STYLES, `.${attribute.name.slice(6)}`, attribute.offset + 6);
    if (attribute.name !== ":class") continue;
    // The quoted strings and the keys of `{ active: isOpen, "is-big": size > 2 }`.
    for (const { 0: word, index } of text
      .slice(attribute.start, attribute.end)
      .matchAll(/'[^']*'|[\w-]+(?=\s*:(?!:))(?<=[{,]\s*[\w-]+)/g)) {
      useClasses(facts, word, attribute.start + index);
    }
  }
}

/** What an application registers a component under, for templates that do not import it. */
export const componentKey = (name: string): string => `component ${pascalCase(name)}`;

export function pascalCase(name: string): string {
  return name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function mustachesIn(template: string): Span[] {
  return [...template.matchAll(/\{\{[\s\S]*?\}\}/g)].map(({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
}

function bracesIn(template: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { 0: brace, index } of template.matchAll(/[{}]/g)) {
    if (brace === "{" && !depth++) spans.push({ start: index, end: index });
    else if (brace === "}" && depth && !--depth) spans.at(-1)!.end = index + 1;
  }
  return spans.filter(({ start, end }) => end > start);
}

/** A hole that is an attribute's whole value becomes an empty string, so that the next attribute stays one. */
function withoutHoles(text: string, holes: readonly Span[]): string {
  let result = "";
  for (const { start, end } of holes) {
    result += text.slice(result.length, start);
    result += text[start - 1] === "=" ? `"${blank(text.slice(start + 1, end - 1))}"` : blank(text.slice(start, end));
  }
  return result + text.slice(result.length);
}

function addSvelteCode(script: EmbeddedScript, text: string, hole: Span): void {
  const code = text.slice(hole.start + 1, hole.end - 1);
  const keyword = SVELTE_KEYWORD.exec(code)?.[0] ?? "";
  if (!keyword && /^\s*[#:/@]/.test(code)) return;
  const binding = /#each|#await/.test(keyword) ? code.search(/\s(?:as|then|catch)\b/) : -1;
  const span = { start: hole.start + 1 + keyword.length, end: binding < 0 ? hole.end - 1 : hole.start + 1 + binding };
  if (/^\s*\{/.test(code)) script.addExpression(span);
  else script.addStatements(span);
}

function addVueDirectives(script: EmbeddedScript, text: string, tag: Tag): void {
  for (const { name, start, end } of tag.attributes) {
    if (name.startsWith("@") || name.startsWith("v-on:")) script.addStatements({ start, end });
    else if (VUE_EXPRESSION.test(name) || name === "v-on") script.addExpression({ start, end });
    else if (name === "v-for")
      script.addExpression({ start: start + (/^.*?\s(?:in|of)\s/s.exec(text.slice(start, end))?.[0].length ?? 0), end });
  }
}
