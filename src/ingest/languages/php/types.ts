// Lowers PHP's types, as declared and as PHPDoc writes them. One reader serves both, as PHPDoc's syntax includes PHP's.
import { Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import type { PhpExtractor } from "./extractor.js";

/** The stub of arrays, generic in their values. */
export const ARRAY = "_array";
const LISTS = /^\\?(?:array|list|iterable|non-empty-(?:array|list)|Generator|Iterator|IteratorAggregate|Traversable)$/;
const SCALARS = /^(?:string|int|integer|float|bool|boolean|true|false|void|never|resource)$|-/;
const UNINFORMATIVE = /^(?:mixed|object|callable)$/;
const TOKEN = /[\\$\w\u0080-\uffff-]+|\[\]|\S/g;
export const DOC_TYPE = String.raw`((?:[^\s<{(]|<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>|\{[^}]*\}|\([^)]*\)(?:: )?| \| )+)`;
const CALLABLE = /^\\?(?:callable|Closure)$/;

const DOC_TAG = new RegExp(String.raw`@(?:psalm-|phpstan-)?(var|return|param)\s+${DOC_TYPE}(?:\s+&?(?:\.\.\.)?(\$\w+))?`, "g");
const BASE_TAG = /@(?:psalm-|phpstan-|template-)?(?:extends|implements)\s+((?:[\w\\]*\\)?(\w+)<.*>)/g;
const TEMPLATE_TAG = /@(?:psalm-|phpstan-)?template(?:-covariant)?\s+(\w+)(?: +(?:of|as) +([\w\\]+))?/g;

export function lowerType(php: PhpExtractor, node: Syntax): NodeId {
  return node && readType(php, php.tree.text(node), php.tree.start(node));
}

/** The type that a doc comment gives: for `@param`, to the variable of that name. */
export function documentedType(php: PhpExtractor, doc: string, tag: string, variable?: string): NodeId {
  const text = documentedText(doc, tag, variable);
  return text ? readType(php, text, UNWRITTEN) : 0;
}

function documentedText(doc: string, tag: string, variable?: string): string {
  for (const { 1: written, 2: type, 3: name } of doc.includes("@") ? doc.matchAll(DOC_TAG) : []) {
    if (written === tag && (!variable || name === variable || (!name && tag === "var"))) return type;
  }
  return "";
}

/** Declares the type parameters of a doc comment, each with its bound. */
export function declareTemplates(php: PhpExtractor, doc: string): void {
  for (const [, name, bound] of doc.matchAll(TEMPLATE_TAG))
    php.facts.declare("type_parameter", name, 0, { type: bound ? readType(php, bound, UNWRITTEN) : 0 });
}

/** A doc comment says more than a declared `array` can. It says more than a declared class only where it is generic. */
export function bestType(php: PhpExtractor, node: Syntax, doc: string, tag: string, variable?: string): NodeId {
  const declared = lowerType(php, node);
  const text = documentedText(doc, tag, variable);
  if (!text) return declared;
  const isVague = !node || /^\??(?:array|iterable|mixed|object|self|callable|\\?Closure)$/.test(php.tree.text(node));
  const isGeneric = text.includes("<") || [...doc.matchAll(TEMPLATE_TAG)].some(([, name]) => text.split(/\W/).includes(name));
  return ((isVague || isGeneric) && readType(php, text, UNWRITTEN)) || declared;
}

/** A base as it is written, with the type arguments that `@extends` or `@implements` gives it. */
export function documentedBase(php: PhpExtractor, doc: string, node: Syntax): NodeId {
  const written = php.tree.text(node);
  const base = php.qualifiedName(written, php.tree.start(node), Meaning.type);
  const text = [...doc.matchAll(BASE_TAG)].find(([, , name]) => name === written.split("\\").at(-1))?.[1];
  return text ? readType(php, text, UNWRITTEN, base) : base;
}

/** The items of a list that ends at its closing parenthesis, or with the text. */
export function splitAtCommas(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const sign of text.replaceAll("=>", "")) {
    depth += "<{([".includes(sign) ? 1 : ">})]".includes(sign) ? -1 : 0;
    if (depth < 0) break;
    if (sign === "," && !depth) items.push("");
    else items[items.length - 1] += sign;
  }
  return items;
}

/** `head` stands for the text's first name. */
export function readType(php: PhpExtractor, text: string, offset: number = UNWRITTEN, head: NodeId = 0): NodeId {
  const { facts } = php;
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  const take = (token: string): boolean => tokens[at]?.[0] === token && ++at > 0;
  const readUnion = (): NodeId => {
    const members = [readIntersection()];
    while (take("|")) members.push(readIntersection());
    return facts.union(members);
  };
  const readIntersection = (): NodeId => {
    const members = [readTerm()];
    while (take("&")) members.push(readTerm());
    return facts.intersection(members);
  };
  const readTerm = (): NodeId => {
    take("?");
    const isGrouped = take("(");
    let type = isGrouped ? readUnion() : readNamed();
    if (isGrouped) take(")");
    while (take("[]")) type = facts.builtin(ARRAY, [type]);
    return type;
  };
  const skipShape = (): void => {
    let depth = 0;
    do depth += Number(tokens[at][0] === "{") - Number(tokens[at][0] === "}");
    while (++at < tokens.length && depth);
  };
  const readSignature = (): NodeId => {
    const signature = facts.declare("lambda", "", 0);
    facts.inside(signature, () => {
      while (at < tokens.length && !take(")")) {
        facts.declare("parameter", `$${at}`, 0, { type: readUnion() });
        while (at < tokens.length && tokens[at][0] !== ")" && !take(",")) at++;
      }
      if (take(":")) signature.type = readTerm();
    });
    return facts.declared(signature, Meaning.type);
  };
  const readNamed = (): NodeId => {
    const { 0: name = "", index = 0 } = tokens[at++] ?? {};
    if (CALLABLE.test(name) && take("(")) return readSignature();
    if (tokens[at]?.[0] === "{") skipShape();
    const args: NodeId[] = [];
    if (take("<")) {
      do args.push(readUnion());
      while (take(","));
      take(">");
    }
    if (head && !index) return facts.apply(head, args);
    if (LISTS.test(name)) return facts.builtin(ARRAY, [args[Math.min(args.length, 2) - 1] ?? 0]);
    if (name === "null" || name === "false") return facts.null();
    if (name === "self" || name === "static" || name === "$this") return facts.selfType();
    if (name === "class-string") return facts.staticOf(args[0] ?? 0);
    if (SCALARS.test(name)) return facts.builtin(name);
    if (UNINFORMATIVE.test(name) || !/^[\\A-Za-z_]/.test(name)) return 0;
    return facts.apply(php.qualifiedName(name, offset === UNWRITTEN ? offset : offset + index, Meaning.type), args);
  };
  return readUnion();
}
