// Lowers Thymeleaf's attributes and inlined expressions. https://www.thymeleaf.org/doc/tutorials/3.1/usingthymeleaf.html
import type { FactsBuilder } from "../../../facts/builder.js";
import { type NodeId, TemplateStep } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Attribute, Span, Tag } from "../markup.js";
import { type Dialect, Expressions } from "./expressions.js";
import { Tokens } from "./tokens.js";
import { Implied, TemplateWriter } from "./writer.js";

const ATTRIBUTE = /^(?:th:|data-th-|layout:|data-layout-)(.+)/;
/** The attributes that name values come first, in this order. */
const FIRST = ["fragment", "each", "object", "with"];
const INCLUDES = /^(?:replace|insert|include|substituteby|decorate|decorator)$/;
const EXPRESSION = /([$*])\{((?:[^{}]|\{[^{}]*\})*)\}/dg;
const INLINED = /\[[[(][$*]\{[^\]\n]{0,500}\}[\])]\]/g;
/** The local name of the object that `th:object` selects. */
const SELECTED = "*";

export function lowerThymeleaf(facts: FactsBuilder, tags: readonly Tag[]): void {
  const out = new TemplateWriter(facts);
  const inlined = [...facts.text.matchAll(INLINED)].reverse();
  const lowerInlined = (before: number): void => {
    while (inlined.length && inlined.at(-1)!.index < before) {
      const { 0: code, index } = inlined.pop()!;
      out.advance(index);
      valueIn(out, { start: index, end: index + code.length });
    }
  };
  for (const tag of tags) {
    lowerInlined(tag.start);
    out.advance(tag.start);
    const own = tag.attributes.flatMap((attribute) => {
      const name = ATTRIBUTE.exec(attribute.name)?.[1];
      return name ? [{ ...attribute, name }] : [];
    });
    const rankOf = ({ name }: Attribute): number => FIRST.indexOf(name) >>> 0;
    if (own.some(({ name }) => FIRST.includes(name))) out.open(tag.closesAt);
    for (const attribute of own.sort((a, b) => rankOf(a) - rankOf(b))) lowerAttribute(out, attribute);
  }
  lowerInlined(Infinity);
}

function lowerAttribute(out: TemplateWriter, { name, start, end, offset }: Attribute): void {
  const { facts } = out;
  const written = facts.text.slice(start, end);
  if (name === "fragment") {
    // Its parameters hide the model's values of the same names.
    for (const [parameter] of written.replace(/^[^(]*/, "").matchAll(/\w+/g)) out.bind(parameter, 0);
    return;
  }
  if (name === "with") {
    for (const { 1: local, indices } of written.matchAll(/(\w+)\s*=((?:[^,{]|\{[^{}]*\})*)/dg))
      out.bind(local, valueIn(out, { start: start + indices![2]![0], end: start + indices![2]![1] }));
    return;
  }
  const value = valueIn(out, { start, end });
  if (name === "each") out.bind(/\w+/.exec(written)?.[0] ?? "", out.step(TemplateStep.element, value));
  else if (name === "object") out.bind(SELECTED, value);
  else if (INCLUDES.test(name)) {
    const names = [...written.matchAll(/(?:^|~\{)\s*([\w./-]+)\s*(?=::|[(}]|$)/g)].map(({ 1: template }) => template);
    const files = names.filter((one) => one !== "this").map((one) => facts.constant(0, one.replace(/(?:\.html)?$/, ".html")));
    out.include(Implied.include, facts.union(files), [], true, offset);
  }
}

/** Lowers each `${…}` and `*{…}` of a stretch, and gives any of their values. */
function valueIn(out: TemplateWriter, { start, end }: Span): NodeId {
  const { facts } = out;
  const values = [...facts.text.slice(start, end).matchAll(EXPRESSION)].map(({ 1: sign, 2: code, indices }) => {
    const [from, to] = indices![2]!.map((at) => start + at);
    // What stands between double underscores is worked out first, and its result is the code.
    if (/[$*]\{/.test(code)) return (valueIn(out, { start: from, end: to }), 0);
    const reader = new Expressions(new Tokens(facts.text, from, to), out, sign === SELECTED ? SELECTING : PLAIN);
    const value = reader.expression();
    reader.rest();
    return value;
  });
  return facts.union(values);
}

const PLAIN: Dialect = { filterKeys: () => [], special: ({ text }) => (text[0] === "#" ? 0 : undefined) };
const SELECTING: Dialect = {
  filterKeys: () => [],
  special: ({ text, start }, { out }) => (text[0] === "#" ? 0 : out.member(out.name(SELECTED, UNWRITTEN), text, start)),
};
