// Lowers Swift's imports, types, extensions and members.
import { addTo } from "../../bind/unit.js";
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { detailsOf, setDetails } from "./details.js";
import { lower } from "./expressions.js";
import { REEXPORT, type SwiftExtractor } from "./extractor.js";
import { lowerBody, lowerPattern } from "./statements.js";
import { isType, lowerGenerics, lowerType, typeIn } from "./types.js";

const TYPE_KINDS: ReadonlyMap<string, DeclarationKind> = new Map([
  ["struct", "struct"],
  ["enum", "enum"],
  ["protocol", "interface"],
  ["extension", "extension"],
]);
const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["public", Flag.exported],
  ["open", Flag.exported],
  ["package", Flag.exported],
  ["private", Flag.private | Flag.fileLocal],
  ["fileprivate", Flag.private | Flag.fileLocal],
  ["static", Flag.static],
  ["class", Flag.static],
]);
const ACCESS = Flag.exported | Flag.private | Flag.fileLocal;

export function lowerFile(swift: SwiftExtractor): void {
  swift.facts.joinNamespace("");
  for (const node of swift.tree.children(swift.tree.root)) lower(swift, node);
}

/** False if the node declares nothing. */
export function lowerDeclaration(swift: SwiftExtractor, node: Syntax): boolean {
  const { tree } = swift;
  switch (tree.type(node)) {
    case "import_declaration":
      lowerImport(swift, node);
      break;
    case "class_declaration":
    case "protocol_declaration":
      lowerTypeDeclaration(swift, node);
      break;
    case "function_declaration":
    case "protocol_function_declaration":
      lowerFunction(swift, node, tree.field(node, "name"));
      break;
    case "init_declaration":
    case "deinit_declaration":
    case "subscript_declaration":
      lowerFunction(swift, node, tree.child(node, tree.type(node).split("_")[0]));
      break;
    case "property_declaration":
    case "protocol_property_declaration":
      for (const pattern of tree.childrenOfType(node, "pattern")) lowerProperty(swift, node, pattern);
      break;
    case "enum_entry":
      for (const name of tree.fields(node, "name")) lowerCase(swift, node, name);
      break;
    case "typealias_declaration":
    case "associatedtype_declaration": {
      const draft = declare(swift, "type", tree.child(node, "type_identifier"), node, 0);
      draft.meaning = Meaning.type | Meaning.value;
      swift.facts.inside(draft, () => {
        lowerGenerics(swift, node);
        draft.type = typeIn(swift, node);
      });
      break;
    }
    default:
      return false;
  }
  return true;
}

function lowerImport({ tree, facts }: SwiftExtractor, node: Syntax): void {
  const name = tree.first(tree.child(node, "identifier"));
  if (!name) return;
  facts.module(tree.text(name), tree.start(name));
  setDetails(facts.file, { imports: [...(detailsOf(facts.file).imports ?? []), tree.text(name)] });
  if (tree.text(tree.child(node, "modifiers")).includes(REEXPORT))
    setDetails(facts.declare("variable", REEXPORT, 0, { flags: Flag.unlisted }), { reexported: tree.text(name) });
}

function declare(swift: SwiftExtractor, kind: DeclarationKind, name: Syntax, node: Syntax, body: Syntax): Draft {
  const { tree, facts } = swift;
  const owner = facts.scopeOwner();
  const modifiers = tree.child(node, "modifiers");
  const draft = swift.declareAt(kind, name, node, { doc: commentAbove(tree, node) });
  draft.name = swift.word(name);
  const words: string[] = [];
  for (const modifier of tree.children(modifiers)) {
    const text = tree.text(modifier);
    if (tree.type(modifier) !== "attribute") {
      words.push(text);
      draft.flags |= MODIFIERS.get(text) ?? 0;
    } else if (text.startsWith("@available")) draft.flags |= text.includes("deprecated") ? Flag.deprecated : 0;
    else if (text === "@_disfavoredOverload") setDetails(draft, { isDisfavored: true });
    else if (/^@[A-Z]/.test(text)) {
      if (/^@(?:Test|Suite)\b/.test(text)) draft.flags |= Flag.test;
      facts.annotate(
        draft,
        facts.owning(draft, () => lowerAttribute(swift, modifier, node)),
      );
    }
  }
  if (!(draft.flags & ACCESS) && (owner.kind === "extension" || owner.kind === "interface" || kind === "enum_member"))
    draft.flags |= owner.flags & ACCESS;
  if (owner.kind === "interface" && kind !== "type") draft.flags |= Flag.abstract;
  if (tree.child(node, "class") && kind !== "class") draft.flags |= Flag.static;
  if (tree.child(node, "async")) draft.flags |= Flag.async;
  const start = tree.start((modifiers && tree.nextToken(modifiers)) || node);
  draft.signature = [...words, facts.text.slice(start, body ? tree.start(body) : tree.end(node))].join(" ");
  return draft;
}

/** A property wrapper is constructed, which gives its arguments their types. Only the type is a reference. */
function lowerAttribute(swift: SwiftExtractor, node: Syntax, declaration: Syntax): NodeId {
  const { tree, facts } = swift;
  const [type, ...parts] = tree.children(node);
  const args = tree.field(declaration, "value") ? [facts.argument(0, "wrappedValue")] : [];
  let label = "";
  for (const part of parts) {
    const isLabel = tree.type(tree.nextToken(part)) === ":";
    if (!isLabel) args.push(facts.argument(lower(swift, part), label));
    label = isLabel ? swift.word(part) : "";
  }
  return facts.call(lower(swift, type), args);
}

function lowerTypeDeclaration(swift: SwiftExtractor, node: Syntax): void {
  const { tree, facts } = swift;
  const kind = TYPE_KINDS.get(tree.text(tree.field(node, "declaration_kind"))) ?? "class";
  const written = tree.field(node, "name");
  const body = tree.field(node, "body");
  const draft = declare(swift, kind, tree.childrenOfType(written, "type_identifier").at(-1) ?? written, node, body);
  if (kind === "interface") draft.meaning |= Meaning.value;
  if (kind === "extension" && tree.type(written) === "array_type") draft.name = "Array";
  if (kind === "extension" && tree.type(written) === "dictionary_type") draft.name = "Dictionary";
  facts.inside(draft, () => {
    if (kind === "extension") draft.type = lowerType(swift, written);
    lowerGenerics(swift, node);
    tree.childrenOfType(node, "inheritance_specifier").forEach((base, i) => {
      // Only a class's first base can be a class, and the text does not tell whether it is one.
      const role = kind === "interface" || (kind === "class" && i === 0) ? Role.extends : Role.implements;
      facts.addBase(draft, typeIn(swift, base), role);
      if (kind === "class" && /Test(?:Case|s)?$/.test(tree.text(base))) draft.flags |= Flag.test;
    });
    for (const member of tree.children(body)) lower(swift, member);
    if (kind === "struct" && !tree.child(body, "init_declaration")) addMemberwiseInitializer(swift);
  });
}

/** It is no symbol, and is there to give arguments such as `.red` their types. */
function addMemberwiseInitializer({ facts, storedProperties }: SwiftExtractor): void {
  const fields = (storedProperties.get(facts.scope) ?? []).map(({ name }) => ({ name, type: facts.name(name, UNWRITTEN) }));
  facts.inside(facts.declare("constructor", "init", 0, { flags: Flag.unlisted }), () => {
    for (const { name, type } of fields)
      setDetails(facts.declare("parameter", name, 0, { type, flags: Flag.optional }), { label: name });
  });
}

function lowerFunction(swift: SwiftExtractor, node: Syntax, name: Syntax): void {
  const { tree, facts } = swift;
  const isMember = facts.scopeAt().kind === "type";
  const kind = tree.type(node) === "init_declaration" ? "constructor" : isMember ? "method" : "function";
  const body = tree.field(node, "body") || tree.child(node, "computed_property");
  const draft = declare(swift, kind, name, node, body);
  const parameters = tree.childrenOfType(node, "parameter");
  const isInTests =
    facts.scopeOwner().flags & Flag.test || detailsOf(facts.file).imports?.some((name) => name.startsWith("XCTest"));
  if (isMember && isInTests && draft.name.startsWith("test") && !parameters.length) draft.flags |= Flag.test;
  facts.inside(draft, () => {
    lowerGenerics(swift, node);
    const labels = parameters.map((parameter) => lowerParameter(swift, parameter, draft.name));
    draft.overload = `(${labels.map((label) => `${label || "_"}:`).join("")})`;
    typeIn(swift, tree.child(node, "throws"));
    draft.type = typeIn(swift, node) || facts.tuple([]);
    lowerAccessors(swift, body, draft);
  });
}

/** Returns the argument label. */
function lowerParameter(swift: SwiftExtractor, node: Syntax, functionName: string): string {
  const { tree, facts } = swift;
  const name = tree.field(node, "name");
  const written = swift.word(tree.field(node, "external_name") || (functionName === "subscript" ? 0 : name));
  const label = written === "_" ? "" : written;
  const initial = tree.type(tree.nextToken(node)) === "=" ? tree.nextToken(tree.nextToken(node)) : 0;
  const flags = (initial ? Flag.optional : 0) | (tree.child(node, "...") ? Flag.rest : 0);
  const type = typeIn(swift, node);
  // A caller writes an autoclosure's result, and the body sees a function.
  const isAutoclosure = tree.text(node).includes("@autoclosure");
  const options = { type: isAutoclosure ? facts.call(type) : type, value: lower(swift, initial), flags };
  setDetails(facts.declare("parameter", swift.word(name), tree.start(name), options), { label });
  if (isAutoclosure) swift.declareLocal(swift.word(name), 0, type);
  return label;
}

/** A function's body, a computed property's accessors, or a stored one's observers. */
function lowerAccessors(swift: SwiftExtractor, body: Syntax, draft: Draft): void {
  const { tree, facts } = swift;
  lowerBody(swift, tree.child(body, "statements"));
  for (const accessor of tree.children(body)) {
    const type = tree.type(accessor);
    if (type === "statements") continue;
    facts.block(() => {
      const name = swift.word(tree.child(accessor, "simple_identifier")) || (type === "didset_clause" ? "oldValue" : "newValue");
      swift.declareLocal(name, draft.value, draft.type);
      if (type === "ERROR") lower(swift, accessor);
      else lowerBody(swift, tree.child(accessor, "statements"));
    });
  }
}

function lowerProperty(swift: SwiftExtractor, node: Syntax, pattern: Syntax): void {
  const { tree, facts } = swift;
  let [annotation, initial, accessors] = [0, 0, 0];
  for (let part = tree.nextToken(pattern); part && tree.type(part) !== ","; part = tree.nextToken(part)) {
    const type = tree.type(part);
    if (type === "type_annotation") annotation = part;
    else if (type === "computed_property" || type === "willset_didset_block") accessors = part;
    else if (tree.isField(part, "value")) initial = part;
  }
  const name = tree.child(pattern, "simple_identifier");
  const scope = facts.scopeAt().kind;
  if (!name || scope === "function" || scope === "block") {
    const type = typeIn(swift, annotation);
    const value = lower(swift, initial);
    if (name) swift.declareLocal(swift.word(name), value, type);
    else lowerPattern(swift, swift.tokens(pattern), type || value, true);
    if (accessors) lower(swift, accessors);
    return;
  }
  const isLet = tree.text(tree.child(node, "value_binding_pattern")) === "let";
  const isComputed = tree.type(accessors) === "computed_property" || facts.scopeOwner().kind === "interface";
  const kind = scope === "type" ? (isComputed ? "property" : "field") : isLet ? "constant" : "variable";
  const draft = declare(swift, kind, name, node, accessors);
  draft.signature = draft.signature.split("\n", 1)[0];
  if (isLet) draft.flags |= Flag.readonly;
  if (kind === "field" && !(draft.flags & Flag.static)) addTo(swift.storedProperties, draft.scope, draft);
  facts.inside(draft, () => {
    draft.type = typeIn(swift, annotation);
    draft.value = lower(swift, initial);
    lowerAccessors(swift, accessors, draft);
  });
}

/** A case with associated values is called like a function. */
function lowerCase(swift: SwiftExtractor, node: Syntax, name: Syntax): void {
  const { tree, facts } = swift;
  const draft = declare(swift, "enum_member", name, node, 0);
  const values = tree.nextToken(name);
  draft.flags |= Flag.static;
  if (tree.type(values) !== "enum_type_parameters") return;
  draft.flags |= Flag.callable;
  facts.inside(draft, () => {
    let label = "";
    for (const part of tree.children(values)) {
      if (tree.type(tree.nextToken(part)) === ":") label ||= swift.word(part);
      if (!isType(tree.type(part))) continue;
      const flags = tree.type(tree.nextToken(part)) === "=" ? Flag.optional : 0;
      const type = lowerType(swift, part);
      setDetails(facts.declare("parameter", "", 0, { type, flags }), { label: label === "_" ? "" : label });
      label = "";
    }
  });
}
