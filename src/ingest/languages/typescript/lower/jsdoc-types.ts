// Lowers the types that JSDoc tags give to JavaScript code, and the types that they declare.
import { withoutMarkers } from "../../../facts/comments.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { type Tag, tagsAbove } from "./jsdoc.js";
import type { Script } from "./script.js";
import { anonymousType, lowerElementType, lowerResultType, lowerType } from "./types.js";

const IMPORT_TAG = /^@import\s+(?:([\w$]+)\s*,?\s*)?(?:\*\s*as\s+([\w$]+)|\{([^}]*)\})?[\s*]*from\s*["']([^"']+)/;
const TEMPLATE_NAMES = /^[\w$]+(?:\s*,\s*[\w$]+)*/;

function nodeOf(script: Script, tag: Tag | undefined): Syntax {
  return (tag && script.jsDoc?.typeNodes.get(tag.typeAt)) ?? 0;
}

function typeOfTag(script: Script, tag: Tag | undefined): NodeId {
  const node = nodeOf(script, tag);
  return node && lowerType(script.jsDoc!.types, node);
}

/** The type in the first tag of that name. Undefined if there is none. */
export function taggedType(script: Script, tags: readonly Tag[], name: string): NodeId | undefined {
  const tag = tags.find((other) => other.tag === name);
  return tag && (typeOfTag(script, tag) || undefined);
}

/** The `@type` above a node. */
export function documentedType(script: Script, node: Syntax): NodeId | undefined {
  return script.jsDoc && taggedType(script, tagsAbove(script, node), "type");
}

export function documentedBases(script: Script, node: Syntax): { extends: NodeId; implements: NodeId[] } {
  const tags = tagsAbove(script, node);
  const interfaces = tags.filter(({ tag }) => tag === "implements").map((tag) => typeOfTag(script, tag));
  return { extends: taggedType(script, tags, "extends") ?? 0, implements: interfaces.filter(Boolean) };
}

export function documentedResult(script: Script, tags: readonly Tag[], parameters: readonly string[]): NodeId {
  const tag = tags.find((other) => other.tag === "returns");
  const node = nodeOf(script, tag);
  if (!node) return 0;
  const { types } = script.jsDoc!;
  return types.tree.type(node) === "type_predicate" ? lowerResultType(types, node, parameters) : lowerType(types, node);
}

/** A pattern has no name, and takes the tag at its position. */
export function documentedParameter(
  script: Script,
  tags: readonly Tag[],
  name: string,
  position: number,
  isRest: boolean,
): NodeId {
  if (!tags.length) return 0;
  const all = tags.filter(({ tag }) => tag === "param");
  const tag = name ? all.find((other) => other.name === name) : all.filter((other) => !other.name.includes("."))[position];
  if (!tag) return 0;
  const parts = all.filter((other) => other.name.startsWith(`${tag.name}.`));
  if (parts.length) return objectOfTags(script, parts, `${tag.name}.`, false);
  const isList = isRest && !script.tree.source.startsWith("...", tag.typeAt + 1);
  return isList && nodeOf(script, tag) ? lowerElementType(script.jsDoc!.types, nodeOf(script, tag)) : typeOfTag(script, tag);
}

/** The object type whose members are the tags named `prefix` and one more word. */
function objectOfTags(script: Script, tags: readonly Tag[], prefix: string, listsData: boolean): NodeId {
  const { facts, tree } = script;
  return anonymousType(script, 0, () => {
    for (const tag of tags) {
      const name = tag.name.slice(prefix.length);
      if (!name || name.includes(".")) continue;
      const written = tree.source.slice(tag.typeAt + 1, tag.nameAt);
      const isListed = listsData || /=>|function/i.test(written);
      const flags = Flag.optional | (isListed ? 0 : Flag.unlisted);
      const draft = facts.declare("field", name, tag.nameAt + prefix.length, { flags, ...describe(script, tag) });
      const parts = tags.filter((other) => other.name.startsWith(`${tag.name}.`));
      draft.type = facts.owning(draft, () =>
        parts.length ? objectOfTags(script, parts, `${tag.name}.`, false) : typeOfTag(script, tag),
      );
    }
  });
}

function describe(
  { tree }: Script,
  { start, end, name, nameAt }: Tag,
): { start: number; end: number; signature: string; doc: string } {
  const nameEnd = nameAt + name.length;
  const doc = withoutMarkers(`/*${tree.source.slice(nameEnd, end)}*/`).replace(/^(?:=[^\]]*)?\]?\s*-?\s*/, "");
  return { start, end: nameEnd, signature: tree.source.slice(start, nameEnd).replace(/\n[ \t]*\*|\[(?=[\w$.]+$)/g, ""), doc };
}

export function declareTemplates(script: Script, tags: readonly Tag[]): void {
  for (const tag of tags) {
    if (tag.tag !== "template") continue;
    const names = TEMPLATE_NAMES.exec(script.tree.source.slice(tag.nameAt, tag.end))?.[0].split(",") ?? [];
    names.forEach((name, i) =>
      script.facts.declare("type_parameter", name.trim(), tag.nameAt, { type: i ? 0 : typeOfTag(script, tag) }),
    );
  }
}

/** Declares the file's `@typedef`, `@callback` and `@import` names. */
export function declareDocumentedTypes(script: Script): void {
  for (const [comment, tags] of script.jsDoc?.tags ?? []) {
    tags.forEach((tag, i) => {
      if (tag.tag === "import") declareImports(script, tag);
      if ((tag.tag !== "typedef" && tag.tag !== "callback") || !tag.name) return;
      const next = tags.findIndex((other, j) => j > i && (other.tag === "typedef" || other.tag === "callback"));
      declareTypedef(script, comment, tag, tags.slice(i + 1, next < 0 ? undefined : next), tags);
    });
  }
}

function declareTypedef(script: Script, comment: Syntax, tag: Tag, own: readonly Tag[], all: readonly Tag[]): void {
  const { facts, tree } = script;
  const written = nodeOf(script, tag);
  const types = script.jsDoc!.types.tree;
  if (types.type(written) !== "generic_type" && /^import\s*\([^)]*\)(?:\.[\w$]+)*$/.test(types.text(written))) {
    facts.alias(tag.name, facts.withRole(typeOfTag(script, tag), Role.import), Flag.exported).meaning = Meaning.type;
    return;
  }
  const described = describe(script, tag);
  const doc = withoutMarkers(tree.text(comment)).split(/^\s*@/m, 1)[0].trim() || described.doc;
  const span = { start: tree.start(comment), end: tree.end(comment) };
  const draft = facts.declare("type", tag.name, tag.nameAt, { ...described, ...span, doc, flags: Flag.exported });
  facts.inside(draft, () => {
    declareTemplates(script, all);
    const properties = own.filter((other) => other.tag === "property");
    if (tag.tag === "callback") draft.type = callbackType(script, tag, own);
    else draft.type = properties.length ? objectOfTags(script, properties, "", true) : typeOfTag(script, tag);
  });
}

function callbackType(script: Script, callback: Tag, tags: readonly Tag[]): NodeId {
  const { facts } = script;
  const draft = facts.declare("lambda", "", callback.start);
  facts.inside(draft, () => {
    const names = tags.filter(({ tag, name }) => tag === "param" && !name.includes(".")).map(({ name }) => name);
    names.forEach((name, i) => {
      const type = documentedParameter(script, tags, name, i, false);
      facts.declare("parameter", name, callback.start, { type, flags: Flag.optional });
    });
    draft.type = documentedResult(script, tags, names);
  });
  return facts.declared(draft, Meaning.type);
}

function declareImports({ facts, tree }: Script, tag: Tag): void {
  const match = IMPORT_TAG.exec(tree.source.slice(tag.start, tag.end));
  if (!match) return;
  const [whole, defaultName, namespace, names = "", specifier] = match;
  const module = facts.module(specifier, tag.start + whole.length - specifier.length);
  const declare = (name: string, local: string = name): void =>
    void facts.alias(local, facts.member(module, name, UNWRITTEN, Meaning.any));
  if (defaultName) declare("default", defaultName);
  if (namespace) facts.alias(namespace, module);
  for (const [, name, local] of names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g)) declare(name, local);
}
