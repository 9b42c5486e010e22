// Lowers paths, and the `use`, `mod` and `extern crate` lines that give them their names.
import { Flag, Meaning, type NodeId, Op, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { flagsUnder } from "../crates/conditions.js";
import { pathIn } from "../crates/module-scan.js";
import { moduleFiles } from "../crates/placement.js";
import { isCapitalized, LIBRARY_PREFIX, MACRO_IMPORT, STANDARD_CRATES, UNNAMED_IMPORT } from "../vocabulary.js";
import type { Attributes } from "./attributes.js";
import type { Source } from "./source.js";
import { lowerType, withTypeArguments } from "./types.js";

/** A path whose last name has `meaning`. */
export function lowerPath(source: Source, node: Syntax, meaning: number, isImport: boolean = false): NodeId {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "scoped_identifier":
    case "scoped_type_identifier": {
      const path = tree.field(node, "path");
      const name = tree.field(node, "name");
      if (!path) return fromRoot(source, name, meaning);
      const qualifier = lowerQualifier(source, path, isImport);
      return tree.type(name) === "super"
        ? facts.member(qualifier, "super", UNWRITTEN, Meaning.type)
        : source.memberAt(qualifier, name, meaning);
    }
    case "generic_type":
    case "generic_type_with_turbofish":
      return withTypeArguments(source, lowerPath(source, tree.field(node, "type"), meaning), tree.field(node, "type_arguments"));
    case "crate":
    case "metavariable":
      return tree.text(node).endsWith("crate") ? crateRoot(source) : 0;
    case "self":
      return facts.declared(source.module, Meaning.type);
    case "super":
      return facts.name("super", UNWRITTEN, Meaning.type);
    case "identifier":
    case "type_identifier":
      if (tree.text(node) === "Self") return facts.selfType();
      return isImport && source.place.is2015 ? fromRoot(source, node, meaning) : source.nameAt(node, meaning);
    default:
      return lowerType(source, node);
  }
}

/** What stands before a `::`. A module there is no reference, since the name after it says more. */
export function lowerQualifier(source: Source, node: Syntax, isImport: boolean = false): NodeId {
  const { tree, facts } = source;
  const qualifier = lowerPath(source, node, Meaning.type, isImport);
  const op = facts.op(qualifier);
  if (op === Op.name || op === Op.member)
    return isCapitalized(tree.text(tree.field(node, "name") || node)) ? qualifier : facts.withRole(qualifier, Role.none);
  return op === Op.module || op === Op.declared ? qualifier : facts.staticOf(qualifier);
}

/** `::name`, which is a crate, or in the 2015 edition anything in the crate's root. */
function fromRoot(source: Source, name: Syntax, meaning: number): NodeId {
  const text = source.nameOf(name);
  if (source.place.is2015 && !STANDARD_CRATES.has(text)) return source.memberAt(crateRoot(source), name, meaning);
  return library(source, text, UNWRITTEN);
}

function crateRoot({ facts, place }: Source): NodeId {
  return facts.module("crate", UNWRITTEN, place.root);
}

/** A module node's mode lists the files that it may be, a line each. With none, it is a crate from elsewhere. */
function library({ facts, place }: Source, name: string, offset: number): NodeId {
  return facts.module(name, offset, Object.hasOwn(place.libraries, name) ? place.libraries[name] : "");
}

/** Declares what a file can name without importing it: its parent module and the workspace's libraries. */
export function declareSurroundings(source: Source): void {
  const { facts, place } = source;
  const [file, ...inline] = place.parent;
  if (file !== undefined) {
    const parent = inline.reduce(
      (outer, name) => facts.member(outer, name, UNWRITTEN, Meaning.type),
      facts.module("super", UNWRITTEN, file),
    );
    facts.alias("super", parent);
  }
  for (const name of Object.keys(place.libraries)) {
    if (facts.text.includes(name)) facts.alias(LIBRARY_PREFIX + name, library(source, name, UNWRITTEN));
  }
}

export function writtenPath(source: Source, attributes: Attributes): string | undefined {
  const holds = (condition: string): boolean => flagsUnder(condition, source.place) === 0;
  return attributes.nodes.map((attribute) => pathIn(source.tree.text(attribute), holds)).find(Boolean);
}

/** `mod name;` */
export function lowerModuleLine(source: Source, name: Syntax, attributes: Attributes, flags: number): void {
  const { facts, place } = source;
  const text = source.nameOf(name);
  const files = moduleFiles(facts.path, place.folder, source.folders, text, writtenPath(source, attributes));
  facts.alias(text, facts.module(text, source.offsetOf(name), files.join("\n")), flags | source.flags).meaning = Meaning.type;
}

export function lowerExternCrate(source: Source, node: Syntax, attributes: Attributes, flags: number): void {
  const { tree, facts } = source;
  const name = tree.field(node, "name");
  const target = tree.text(name) === "self" ? crateRoot(source) : library(source, tree.text(name), source.offsetOf(name));
  facts.alias(source.nameOf(tree.field(node, "alias") || name), target, flags | source.flags).meaning = Meaning.type;
  if (attributes.nodes.some((attribute) => tree.text(attribute).includes("macro_use"))) facts.alias(MACRO_IMPORT, target);
}

/** One branch of a `use`. `prefix` is the path before the braces that it stands in, whose last name is `prefixName`. */
export function lowerUse(source: Source, node: Syntax, flags: number, prefix: NodeId = 0, prefixName: Syntax = 0): void {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "use_list":
      for (const branch of tree.children(node)) lowerUse(source, branch, flags, prefix, prefixName);
      return;
    case "scoped_use_list": {
      const path = tree.field(node, "path");
      const list = tree.field(node, "list");
      if (!path) return lowerUse(source, list, flags, prefix, prefixName);
      const importsSelf = tree.children(list).some((branch) => tree.type(tree.field(branch, "path") || branch) === "self");
      const qualifier = facts.withRole(usePath(source, path, prefix, Meaning.type), importsSelf ? Role.import : Role.none);
      return lowerUse(source, list, flags, qualifier, tree.field(path, "name") || path);
    }
    case "use_wildcard": {
      const path = tree.first(node);
      const target = path ? usePath(source, path, prefix, Meaning.type) : prefix || crateRoot(source);
      facts.wildcard(facts.withRole(target, Role.import), flags | source.flags);
      return;
    }
    case "attribute_item":
    case "ERROR":
      return;
    default: {
      const path = tree.type(node) === "use_as_clause" ? tree.field(node, "path") : node;
      const isPrefix = tree.type(path) === "self" && prefix !== 0;
      const target = isPrefix ? prefix : facts.withRole(usePath(source, path, prefix, Meaning.any), Role.import);
      const original = source.nameOf(isPrefix ? prefixName : tree.field(path, "name") || path);
      const name = source.nameOf(tree.field(node, "alias")) || original;
      facts.alias(name, target, flags | source.flags).meaning = isPrefix ? Meaning.type : Meaning.any;
      if (name === original || name === UNNAMED_IMPORT || !isCapitalized(original)) return;
      source.realNames.set(name, original);
      facts.alias(UNNAMED_IMPORT, target, (flags | source.flags) & ~Flag.deprecated);
    }
  }
}

function usePath(source: Source, node: Syntax, prefix: NodeId, meaning: number): NodeId {
  const { tree, facts } = source;
  if (!prefix) return lowerPath(source, node, meaning, true);
  const path = tree.field(node, "path");
  const qualifier = path ? facts.withRole(usePath(source, path, prefix, Meaning.type), Role.none) : prefix;
  return source.memberAt(qualifier, tree.field(node, "name") || node, meaning);
}
