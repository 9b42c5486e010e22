// Lowers Angular's templates: bindings, control flow, pipes, and the elements and attributes that may be selectors.
// https://angular.dev/guide/templates
import { SELF } from "../../../bind/templates/given.js";
import type { FactsBuilder } from "../../../facts/builder.js";
import { type NodeId, TemplateStep } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { blank } from "../../styles/names.js";
import { type Attribute, readTags, type Tag } from "../markup.js";
import { type Dialect, Expressions } from "./expressions.js";
import { Tokens } from "./tokens.js";
import { TemplateWriter } from "./writer.js";

const COMMENT = /<!--.*?(?:-->|$)/gs;
const INTERPOLATION = /\{\{.*?(?:\}\}|$)/gs;
/** The head of a block, a declaration, or a brace. A head's parentheses may hold two levels of others. */
const CONTROL = /@(else if|[a-z]+)\s*(?:\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\))?\s*\{|@let\s([^;]{0,2000});|[{}]/dg;
const BINDING = /^(?:\[\(?|\(|\*)([\w$.@-]+)/;
/** An attribute without brackets that is none of HTML's own. */
const FOREIGN = /^(?!data-|aria-|i18n|http-|stroke-|fill-|viewBox)[a-z]\w*(?:[A-Z]|-\w)/;

const DIALECT: Dialect = {
  filterKeys: (name) => [`pipe ${name}`],
  hasSpacedArguments: true,
  special({ text }, reader) {
    if (text === "this") return reader.out.name(SELF, UNWRITTEN);
    return text[0] === "$" && /^\$(?:event|any|index|first|last|even|odd|count)$/.test(text) ? 0 : undefined;
  },
};

/** `self` is the component, for a template that stands in its file. */
export function lowerAngular(facts: FactsBuilder, start: number, end: number, self: NodeId = 0): void {
  const out = new TemplateWriter(facts, self);
  const steps: [offset: number, lower: () => void][] = [];
  const readerOf = (from: number, to: number): Expressions =>
    new Expressions(new Tokens(facts.text, start + from, start + to), out, DIALECT);
  let text = facts.text.slice(start, end).replace(COMMENT, blank);
  text = text.replace(INTERPOLATION, (code: string, at: number) => {
    if (code.endsWith("}}")) steps.push([at, () => readerOf(at + 2, at + code.length - 2).rest()]);
    return blank(code);
  });
  // A comparison in a block's head is no tag.
  const tags = readTags(text.replace(CONTROL, (code) => (code.length > 1 ? blank(code) : code)));
  for (const tag of tags) steps.push([tag.start, () => lowerTag(out, tag, start, readerOf)]);
  const open: { end: number }[] = [];
  let next = 0;
  for (const { 0: code, 1: keyword, index, indices } of text.matchAll(CONTROL)) {
    while (tags[next]?.end <= index) next++;
    if (tags[next]?.start < index) continue;
    if (indices![3]) steps.push([index, () => lowerClauses(readerOf(...indices![3]!), true)]);
    else if (code === "}") (open.pop() ?? { end: 0 }).end = index;
    else {
      const block = open[open.push({ end: text.length }) - 1];
      if (!indices![2] || /^(?:defer|placeholder|loading)$/.test(keyword)) continue;
      steps.push([index, () => (out.open(block.end), lowerClauses(readerOf(...indices![2]!)))]);
    }
  }
  // A reference to an element is in scope throughout.
  for (const tag of tags)
    for (const { name, end: valueEnd } of tag.attributes)
      if (name[0] === "#") out.bind(name.slice(1), valueEnd ? 0 : selected(out, tag.name, `element ${tag.name}`, UNWRITTEN));
  for (const [offset, lower] of steps.sort(([a], [b]) => a - b)) {
    out.advance(offset);
    lower();
  }
}

function selected(out: TemplateWriter, name: string, key: string, offset: number): NodeId {
  return key.startsWith("element") && !name.includes("-") ? 0 : out.shared(name, [key], offset);
}

function lowerTag(out: TemplateWriter, tag: Tag, base: number, readerOf: (from: number, to: number) => Expressions): void {
  const nameOf = ({ name }: Attribute): string | undefined => BINDING.exec(name)?.[1] ?? (FOREIGN.test(name) ? name : undefined);
  const structural = tag.attributes.filter(({ name }) => name[0] === "*" || name.startsWith("let-"));
  if (structural.length) out.open(tag.closesAt);
  for (const { name, start, end } of structural) {
    if (name[0] === "*") lowerClauses(readerOf(start, end));
    else out.bind(name.slice("let-".length), 0);
  }
  const hosts = [selected(out, tag.name, `element ${tag.name}`, base + tag.start + 1)];
  for (const attribute of tag.attributes) {
    const name = nameOf(attribute);
    if (!name || name.includes(".")) continue;
    const keys = [`attribute ${tag.name}[${name}]`, `attribute [${name}]`];
    hosts.push(out.shared(name, keys, base + attribute.offset + attribute.name.indexOf(name)));
  }
  const host = out.facts.union(hosts);
  for (const attribute of tag.attributes) {
    const name = BINDING.exec(attribute.name)?.[1];
    if (!name || attribute.name[0] === "*") continue;
    // An input or an output of the component, or of one of the directives.
    if (/^\w+$/.test(name)) out.member(host, name, base + attribute.offset + attribute.name.indexOf(name));
    const reader = readerOf(attribute.start, attribute.end);
    for (; !reader.tokens.isDone; reader.tokens.next()) reader.expression();
  }
}

/** `let item of items; trackBy: id`, `user$ | async as user`, `item of items; track item.id`, `total = a + b` */
function lowerClauses(reader: Expressions, isDeclaration: boolean = false): void {
  const { tokens, out } = reader;
  let last = 0;
  for (let isFirst = true; !tokens.isDone; isFirst = false) {
    const isLet = tokens.take("let");
    const token = tokens.peek();
    const isName = token.sort === "name";
    if (tokens.take(";", ",", "track", "else", "then")) continue;
    if (tokens.take("as")) out.bind(tokens.next().text, last);
    else if (isName && ["of", "=", ":"].some((sign) => tokens.has(sign, 1))) {
      const [, { text: sign }] = [tokens.next(), tokens.next()];
      // `let i = index` names what the directive gives, and nothing of the component's.
      last = sign === "=" && !isDeclaration ? (tokens.next(), 0) : reader.expression();
      if (sign !== ":") out.bind(token.text, sign === "of" ? out.step(TemplateStep.element, last) : last);
    } else if (isName && (isLet || (!isFirst && tokens.has("as", 1)))) {
      last = 0;
      if (isLet) out.bind(token.text, 0);
      tokens.next();
    } else {
      last = reader.expression();
      if (tokens.peek() === token) tokens.next();
    }
  }
}
