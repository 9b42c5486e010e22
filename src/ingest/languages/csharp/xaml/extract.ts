// Lowers XAML as a part of the class that `x:Class` names: its `x:Name` fields, and what it uses of the workspace's code.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Environment } from "../../../bind/language.js";
import { declareSections } from "../../text/sections.js";
import { type Attribute, readTags, type Span, type Tag } from "../../web/markup.js";
import { inNamespace, joinProject, typeNamed } from "../extract/file.js";
import { TYPE_MEANING, VALUE_MEANING } from "../vocabulary.js";
import { Markup } from "./policy.js";

const LANGUAGE_NAMESPACE = /^http:\/\/schemas\.microsoft\.com\/winfx\/200[69]\/xaml$/;
const CODE_NAMESPACE = /^(?:clr-namespace|using):\s*([\p{L}\w.]+)/u;
const IDENTIFIER = /^[\p{L}_][\p{L}\w]*$/u;
const DOTTED_NAME = /[\p{L}_][\p{L}\w]*/gu;
/** `local:Converter` and `local:Keys.Accent`, wherever they stand in a value. */
const PREFIXED_NAME = /([\p{L}\w]+):([\p{L}_][\p{L}\w.]*)/gu;
const COMPILED_BINDING = /^\{\s*([\p{L}\w]+):Bind\s+(?:Path\s*=\s*)?([\p{L}_][\p{L}\w.]*)\s*[,}(]/du;
const TEMPLATE_TAG = /<!--[^]*?(?:-->|$)|<(\/?)(?:\w*Template|Style)(?=[\s>])[^<>]*>/g;

export function extractXaml(facts: FactsBuilder, environment: Environment): void {
  joinProject(facts, environment);
  new XamlExtractor(facts).lower();
}

/** The outermost templates and styles. */
function templatesIn(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { 0: tag, 1: slash, index } of text.matchAll(TEMPLATE_TAG)) {
    if (slash === undefined || tag.endsWith("/>")) continue;
    if (!slash && depth++ === 0) spans.push({ start: index, end: text.length });
    else if (slash && depth && --depth === 0) spans.at(-1)!.end = index;
  }
  return spans;
}

class XamlExtractor {
  private readonly tags: readonly Tag[];
  /** By prefix, which is "" for the default. */
  private readonly namespaces = new Map<string, string>();
  private readonly templates: readonly Span[];
  private hasClass: boolean = false;

  constructor(private readonly facts: FactsBuilder) {
    this.templates = templatesIn(facts.text);
    // Elements called Style and Script hold further elements here, and not the raw text that they would in HTML.
    this.tags = readTags(
      facts.text.replace(/(?<=<\/?)(?:style|script|title|textarea|xmp|iframe)\b/gi, (name) => "_".repeat(name.length)),
    );
    for (const attribute of this.tags.flatMap((tag) => tag.attributes))
      if (/^xmlns\b/.test(attribute.name)) this.namespaces.set(attribute.name.slice("xmlns:".length), this.valueOf(attribute));
  }

  lower(): void {
    const { facts } = this;
    const named = this.tags[0]?.attributes.find(({ name }) => this.directiveOf(name) === "Class");
    const [name, ...outer] = named ? this.valueOf(named).trim().split(".").reverse() : [];
    if (!named || !IDENTIFIER.test(name)) {
      declareSections(facts, []);
      for (const tag of this.tags) facts.owning(facts.ownerAt(tag.start), () => this.lowerTag(tag));
      return;
    }
    this.hasClass = true;
    const namespace = outer.reverse().join(".");
    facts.member(facts.namespace(namespace), name, named.start + this.valueOf(named).lastIndexOf(name), Meaning.type);
    inNamespace(facts, namespace, () => {
      const part = facts.declare("class", name, 0, { flags: Flag.partial | Flag.unlisted, meaning: TYPE_MEANING });
      facts.inside(part, () => {
        facts.addBase(part, this.typeOfName(this.nameOf(this.tags[0]), UNWRITTEN), Role.none);
        for (const tag of this.tags) facts.owning(this.declareField(tag) ?? part, () => this.lowerTag(tag));
      });
    });
  }

  private declareField(tag: Tag): Draft | undefined {
    const { facts } = this;
    if (this.isInTemplate(tag.start)) return undefined;
    const named = tag.attributes.find(({ name }) => name === "Name" || this.directiveOf(name) === "Name");
    // A plain `Name` on an object of the workspace's is most often a property of its own.
    if (!named || !IDENTIFIER.test(this.valueOf(named)) || (named.name === "Name" && this.codeNamespaceOf(this.nameOf(tag))))
      return;
    const field = this.valueOf(named);
    return facts.declare("field", field, named.start, {
      type: this.typeOfName(this.nameOf(tag), UNWRITTEN),
      meaning: VALUE_MEANING,
      start: tag.start,
      end: tag.end,
      signature: `${this.nameOf(tag).split(":").at(-1)} ${field}`,
    });
  }

  private lowerTag(tag: Tag): void {
    const { facts } = this;
    const name = this.nameOf(tag);
    const isOwn = this.codeNamespaceOf(name) !== undefined;
    if (name.includes(".")) return this.lowerPath(name, tag.start + 1);
    const isBase = this.hasClass && tag === this.tags[0];
    const type = this.typeOfName(name, isOwn ? tag.start + 1 + name.indexOf(":") + 1 : UNWRITTEN);
    const element = isBase || !isOwn ? facts.cast(0, type) : facts.new(type);
    for (const attribute of tag.attributes.filter((other) => !other.name.startsWith("xmlns"))) {
      const isPlain = IDENTIFIER.test(attribute.name);
      if (!isPlain) this.lowerPath(attribute.name, attribute.offset);
      const member = isPlain && isOwn ? facts.member(element, attribute.name, attribute.offset) : 0;
      this.lowerValue(attribute, member);
    }
  }

  /** `member` is what the attribute sets, if the element is of the workspace's. */
  private lowerValue(attribute: Attribute, member: NodeId): void {
    const { facts } = this;
    const value = this.valueOf(attribute);
    if (this.directiveOf(attribute.name) === undefined && this.hasClass && IDENTIFIER.test(value)) {
      const methods = facts.member(facts.this(), value, UNWRITTEN, Meaning.method);
      facts.custom(Markup.handler, [methods, member], attribute.name, attribute.start);
    }
    for (const match of value.matchAll(PREFIXED_NAME)) this.lowerPath(match[0], attribute.start + match.index);
    const binding = COMPILED_BINDING.exec(value);
    if (binding && this.hasClass && this.directiveOf(`${binding[1]}:Bind`) && !this.isInTemplate(attribute.start))
      this.lowerMembers(facts.this(), binding[2], attribute.start + binding.indices![2][0]);
  }

  /** `local:Type` or `local:Type.Member`, if the prefix stands for a namespace of code. */
  private lowerPath(written: string, offset: number): void {
    if (!this.codeNamespaceOf(written)) return;
    const { facts } = this;
    const [type, member] = written.split(".");
    const name = type.slice(type.indexOf(":") + 1);
    const at = offset + type.length - name.length;
    if (facts.text[offset - 1] === "{") {
      const classes = [`${type}Extension`, type].map((spelling) => this.typeOfName(spelling, UNWRITTEN));
      return void facts.withRole(facts.custom(Markup.firstOf, classes, name, at), Role.type);
    }
    const owner = this.typeOfName(type, at);
    if (!member) return;
    // An attached property is a pair of static methods and a field.
    const members = [member, `Set${member}`, `${member}Property`].map((spelling) => facts.member(owner, spelling, UNWRITTEN));
    facts.withRole(facts.custom(Markup.firstOf, members, member, offset + type.length + 1), Role.use);
  }

  /** A template has names of its own, and binds to its data and not to the class. */
  private isInTemplate(offset: number): boolean {
    return this.templates.some(({ start, end }) => start < offset && offset < end);
  }

  private lowerMembers(receiver: NodeId, path: string, offset: number): void {
    [...path.matchAll(DOTTED_NAME)].reduce((outer, name) => this.facts.member(outer, name[0], offset + name.index), receiver);
  }

  /** Which code lies behind a URL is up to the framework, so such a type is a library's and has only its name. */
  private typeOfName(written: string, offset: number): NodeId {
    const { facts } = this;
    const name = written.slice(written.indexOf(":") + 1);
    const namespace = this.codeNamespaceOf(written);
    return namespace
      ? facts.member(typeNamed(facts, namespace), name, offset, Meaning.type)
      : facts.builtin(`${Markup.library}.${name}`);
  }

  private codeNamespaceOf(written: string): string | undefined {
    return CODE_NAMESPACE.exec(this.namespaceOf(written))?.[1];
  }

  /** The `Name` of `x:Name`. */
  private directiveOf(written: string): string | undefined {
    return written.includes(":") && LANGUAGE_NAMESPACE.test(this.namespaceOf(written)) ? written.split(":")[1] : undefined;
  }

  private namespaceOf(written: string): string {
    return this.namespaces.get(written.slice(0, Math.max(0, written.indexOf(":")))) ?? "";
  }

  private nameOf({ start, name }: Tag): string {
    return this.facts.text.slice(start + 1, start + 1 + name.length);
  }

  private valueOf({ start, end }: Attribute): string {
    return this.facts.text.slice(start, end);
  }
}
