// Lowers what a model declares by calls: associations, scopes and enums. Each is one method, which also stands for those that
// Active Record makes beside it (see records.ts).
// https://guides.rubyonrails.org/association_basics.html, https://api.rubyonrails.org/classes/ActiveRecord/Enum.html
import { camelize, singularize } from "inflection";
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { Locals } from "../../../facts/locals.js";
import type { Syntax } from "../../../syntax/tree.js";
import { constantNamed } from "../conditions.js";
import { setDetails } from "../details.js";
import { lower } from "../expressions.js";
import type { RubyExtractor, Word, WrittenCall } from "../extractor.js";
import { lowerArguments } from "../literals.js";
import { declareMethod, forward, type Macro } from "../macros.js";
import { lowerBodyOf } from "../methods.js";
import { RELATION, THROUGH } from "./records.js";

/** Serializers and the like spell associations the same way, and declare no method by them. */
const NO_MODEL = /(?:Serializer|Resource|Blueprint|Representer|Entity)$/;
const MODEL = Meaning.value | Meaning.type;
const ENUM_OPTIONS = /^_?(?:prefix|suffix|scopes|default|validate|instance_methods)$/;

export function recordMacro(name: string): Macro | undefined {
  switch (name) {
    case "belongs_to":
    case "has_one":
    case "has_many":
    case "has_and_belongs_to_many":
      return lowerAssociation;
    case "has_one_attached":
    case "has_many_attached":
    case "has_rich_text":
      return lowerAttachment;
    case "scope":
      return lowerScope;
    case "enum":
      return lowerEnum;
    case "alias_attribute":
      return lowerAttributeAlias;
    case "primary_abstract_class":
      return (ruby) => void setDetails(ruby.body!.draft, { isAbstract: true });
    default:
      return undefined;
  }
}

/** `self.table_name = "people"` and `self.abstract_class = true` */
export function noteSetting(ruby: RubyExtractor, target: Syntax): void {
  const { tree, body } = ruby;
  if (!body || ruby.method) return;
  const value = tree.field(tree.parent(target), "right");
  if (tree.text(target) === "self.table_name") setDetails(body.draft, { table: ruby.literalAt(value)?.text ?? "?" });
  else if (tree.text(target) === "self.abstract_class") setDetails(body.draft, { isAbstract: tree.text(value) === "true" });
}

export function noteTablePrefix(ruby: RubyExtractor, method: Syntax): void {
  const { tree, body } = ruby;
  if (!body || tree.text(tree.field(method, "name")) !== "table_name_prefix") return;
  const statements = tree.field(method, "body");
  setDetails(body.draft, { table: (ruby.literalAt(statements) ?? ruby.literalAt(tree.first(statements)))?.text ?? "?" });
}

function lowerAssociation(ruby: RubyExtractor, { name: macro, node, args, block }: WrittenCall): boolean {
  const { tree, facts } = ruby;
  const name = ruby.literalAt(args[0] ?? 0);
  if (!name || NO_MODEL.test(ruby.body!.draft.name)) return false;
  const options = ruby.optionsIn(args);
  const isMany = macro.endsWith("many");
  const draft = declareMethod(ruby, name, node, signatureOf(ruby, macro, name, options), Flag.exported);
  const key = ruby.literalAt(options.get("foreign_key") ?? 0)?.text ?? `${name.text}_id`;
  setDetails(draft, { macro, column: macro === "belongs_to" ? key : "" });
  facts.inside(draft, () => {
    acceptAnything(ruby, draft);
    const record = options.has("polymorphic") ? 0 : recordOf(ruby, name, isMany, options);
    const relation = record && facts.custom(RELATION, [record]);
    draft.value = isMany ? relation : record;
    ruby.with({ otherSelf: relation }, () => args.slice(1).forEach((part) => tree.type(part) === "lambda" && lower(ruby, part)));
    ruby.with({ isStatic: false }, () =>
      lowerArguments(
        ruby,
        args.filter((part) => tree.type(part) === "pair"),
      ),
    );
    lower(ruby, tree.field(block, "body"));
  });
  return true;
}

function signatureOf({ tree }: RubyExtractor, macro: string, name: Word, options: ReadonlyMap<string, Syntax>): string {
  const telling = ["class_name", "through", "source", "polymorphic", "as"].filter((option) => options.has(option));
  return [`${macro} :${name.text}`, ...telling.map((option) => `${option}: ${tree.text(options.get(option)!)}`)].join(", ");
}

/** The methods that share the declaration take arguments of their own. */
function acceptAnything({ facts }: RubyExtractor, method: Draft): void {
  facts.declare("parameter", "", method.offset, { flags: Flag.rest | Flag.optional, meaning: 0 });
}

function recordOf(ruby: RubyExtractor, name: Word, isMany: boolean, options: ReadonlyMap<string, Syntax>): NodeId {
  const { facts } = ruby;
  const word = (option: string): Word | undefined => ruby.literalAt(options.get(option) ?? 0);
  const through = word("through");
  const joined = through && facts.call(facts.member(facts.selfType(), through.text, through.offset, Meaning.method));
  const written = word("class_name") ?? word("source_type");
  if (written) return facts.instanceOf(constantNamed(ruby, written.text, written.offset, MODEL));
  if (options.has("class_name")) return 0;
  if (joined) return facts.custom(THROUGH, [joined], word("source")?.text ?? name.text);
  return facts.instanceOf(facts.name(camelize(isMany ? singularize(name.text) : name.text), name.offset, MODEL));
}

function lowerAttachment(ruby: RubyExtractor, { name: macro, node, args, block }: WrittenCall): boolean {
  const name = ruby.literalAt(args[0] ?? 0);
  if (!name) return false;
  const draft = setDetails(declareMethod(ruby, name, node, `${macro} :${name.text}`, Flag.exported), { macro });
  ruby.facts.inside(draft, () => {
    acceptAnything(ruby, draft);
    draft.value = ruby.facts.builtin("Attachment");
    lowerArguments(ruby, args.slice(1));
    lower(ruby, block);
  });
  return true;
}

/** Its body runs on a relation, and it gives one whatever the body returns. */
function lowerScope(ruby: RubyExtractor, { node, args: [written = 0, given = 0], block }: WrittenCall): boolean {
  const { tree, facts } = ruby;
  const name = ruby.literalAt(written);
  if (!name || !given || tree.type(given) === "pair") return false;
  const code = tree.type(given) === "lambda" ? given : tree.field(given, "block");
  const parameters = tree.text(tree.field(code, "parameters")).replace(/^\|(.*)\|$/s, "($1)");
  const draft = declareMethod(
    ruby,
    name,
    node,
    `scope :${name.text}${parameters && `, ->${parameters}`}`,
    Flag.static | Flag.exported,
  );
  const relation = facts.custom(RELATION, [facts.selfType()]);
  if (code) lowerBodyOf(ruby, draft, code, new Locals(facts, draft, ruby.locals), relation);
  facts.inside(draft, () => {
    if (!code) acceptAnything(ruby, draft);
    for (const rest of code ? [block] : [given, block]) lower(ruby, rest);
  });
  draft.value = relation;
  return true;
}

/** `enum :status, [:open], prefix: true`, with the values as a list, a table or keywords, and the older `enum status: [:open]`. */
function lowerEnum(ruby: RubyExtractor, { node, args }: WrittenCall): boolean {
  const { tree } = ruby;
  const keyOf = (pair: Syntax): Syntax => tree.field(pair, "key");
  const pairs = args.filter((pair) => tree.type(pair) === "pair" && !ENUM_OPTIONS.test(ruby.literalAt(keyOf(pair))?.text ?? ""));
  const valuesIn = (holder: Syntax): Word[] =>
    ruby.literalsIn(tree.type(holder) === "hash" ? tree.children(holder).map(keyOf) : [holder]);
  const first = ruby.literalAt(args[0] ?? 0);
  const enums = first
    ? [{ attribute: first, values: pairs.length ? ruby.literalsIn(pairs.map(keyOf)) : valuesIn(args[1] ?? 0) }]
    : pairs.map((pair) => ({ attribute: ruby.literalAt(keyOf(pair)), values: valuesIn(tree.field(pair, "value")) }));
  const options = ruby.optionsIn(args);
  for (const { attribute, values } of enums) {
    if (!attribute) continue;
    const affix = (option: string): string[] => {
      const given = options.get(option) ?? options.get(`_${option}`) ?? 0;
      return [tree.text(given) === "true" ? attribute.text : (ruby.literalAt(given)?.text ?? "")].filter(Boolean);
    };
    for (const value of values) {
      const text = `${[...affix("prefix"), value.text.replace(/\W+/g, "_"), ...affix("suffix")].join("_")}?`;
      const draft = declareMethod(ruby, { ...value, text }, node, `enum :${attribute.text}, :${value.text}`, Flag.exported);
      setDetails(draft, { macro: "enum", column: attribute.text });
    }
  }
  lowerArguments(
    ruby,
    args.filter((part) => !/^(?:pair|hash|simple_symbol|\w*array)$/.test(tree.type(part))),
  );
  return true;
}

function lowerAttributeAlias(ruby: RubyExtractor, { node, args }: WrittenCall): boolean {
  const [name, target] = ruby.literalsIn(args);
  if (!target) return false;
  const draft = declareMethod(ruby, name, node, ruby.firstLineOf(node), Flag.exported);
  forward(ruby, setDetails(draft, { macro: "alias_attribute", column: target.text }), () => ruby.facts.selfType(), target);
  return true;
}
