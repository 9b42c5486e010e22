// Lowers the members of types, and local functions.
import type { Draft } from "../../../facts/builder.js";
import { type DeclarationKind, Flag } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { INDEXER, VALUE_MEANING } from "../vocabulary.js";
import { lowerArguments, lowerConstructorCall } from "./calls.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { declareMember, lowerAttributes, modifiersOf } from "./modifiers.js";
import { initializerOf, lowerBody, lowerStatement } from "./statements.js";
import { lowerTypeDeclaration, TYPE_DECLARATIONS } from "./type-declarations.js";
import {
  declareParameters,
  lowerType,
  lowerTypeParameters,
  readParameter,
  readParameters,
  simpleNameOf,
  typeLabel,
} from "./types.js";

/** `extension` is the block that the members stand in, if any. */
export function lowerMembers(cs: CSharpExtractor, body: Syntax, extension: Syntax = 0): void {
  for (let member = cs.tree.first(body); member; member = cs.tree.next(member))
    if (cs.holdsFresh(member)) lowerMember(cs, member, extension);
}

export function lowerMember(cs: CSharpExtractor, node: Syntax, extension: Syntax = 0): void {
  const { tree } = cs;
  switch (tree.type(node)) {
    case "method_declaration":
      return void lowerFunction(cs, node, "method", tree.field(node, "name"), extension);
    case "constructor_declaration": {
      const draft = lowerFunction(cs, node, "constructor", tree.field(node, "name"));
      if (draft.flags & Flag.static) draft.overload = "(static)";
      return;
    }
    case "destructor_declaration":
      return rename(lowerFunction(cs, node, "method", tree.field(node, "name")), `~${tree.text(tree.field(node, "name"))}`);
    case "operator_declaration": {
      const draft = lowerFunction(cs, node, "method", tree.child(node, "operator"));
      const operator = tree.text(tree.field(node, "operator"));
      return rename(draft, `operator${/^\w/.test(operator) ? " " : ""}${operator}`);
    }
    case "conversion_operator_declaration": {
      const draft = lowerFunction(cs, node, "method", tree.child(node, "operator"));
      setDetails(draft, { conversion: tree.child(node, "implicit") ? "implicit" : "explicit" });
      return rename(draft, `operator ${typeLabel(cs, tree.field(node, "type"))}`);
    }
    case "property_declaration":
    case "event_declaration":
      return void lowerProperty(cs, node, tree.field(node, "name"), extension);
    case "indexer_declaration":
      return rename(lowerProperty(cs, node, tree.child(node, "this"), extension), INDEXER);
    case "field_declaration":
    case "event_field_declaration":
      return lowerFields(cs, node);
    case "enum_member_declaration": {
      const draft = declareMember(cs, "enum_member", tree.field(node, "name"), node, 0, VALUE_MEANING);
      draft.flags |= Flag.static;
      return void cs.facts.owning(draft, () => lowerExpression(cs, tree.field(node, "value")));
    }
    case "extension_declaration":
      return lowerMembers(cs, tree.child(node, "extension_body"), node);
    case "declaration_list":
    case "ERROR":
      return lowerMembers(cs, node, extension);
    default:
      if (TYPE_DECLARATIONS.has(tree.type(node))) lowerTypeDeclaration(cs, node);
      else cs.facts.block(() => lowerStatement(cs, node));
  }
}

/** A nameless twin stays nameless. */
function rename(draft: Draft, name: string): void {
  if (draft.name) draft.name = name;
}

export function lowerFunction(
  cs: CSharpExtractor,
  node: Syntax,
  kind: DeclarationKind,
  name: Syntax,
  extension: Syntax = 0,
): Draft {
  const { tree, facts } = cs;
  const body = tree.field(node, "body");
  const initializer = tree.child(node, "constructor_initializer");
  const draft = declareMember(cs, kind, name, node, initializer || body, kind === "constructor" ? 0 : VALUE_MEANING);
  markBodiless(cs, draft, !body);
  facts.inside(draft, () => {
    const typeParameters = lowerTypeParameters(cs, node);
    const receiver = declareReceiver(cs, extension, draft);
    const parameters = readParameters(cs, tree.field(node, "parameters"));
    if (parameters.some(({ flags }) => flags & Flag.receiver)) draft.flags |= Flag.extensionMethod;
    draft.overload = typeParameters + declareParameters(cs, parameters) + receiver + lowerExplicitInterface(cs, node, draft);
    draft.type = lowerType(cs, tree.field(node, "returns") || tree.field(node, "type"));
    if (initializer) {
      const word = tree.child(initializer, "this") || tree.child(initializer, "base");
      const args = lowerArguments(cs, tree.child(initializer, "argument_list"));
      lowerConstructorCall(cs, word, tree.type(word) === "this" ? facts.selfType() : facts.super(), args);
    }
    lowerBody(cs, body);
  });
  return draft;
}

/** `partial` on a member says that another declaration may have the body. */
function markBodiless({ facts }: CSharpExtractor, draft: Draft, isBodiless: boolean): void {
  if (isBodiless && draft.flags & Flag.partial) draft.flags |= Flag.prototype;
  else if (isBodiless && facts.scopeOwner().kind === "interface") draft.flags |= Flag.abstract;
  draft.flags &= ~Flag.partial;
}

/** A member of an extension block becomes an extension method. Returns what this adds to its id. */
function declareReceiver(cs: CSharpExtractor, extension: Syntax, member: Draft): string {
  if (!extension) return "";
  lowerTypeParameters(cs, extension);
  const receiver = readParameter(cs, cs.tree.child(extension, "receiver_parameter"), Flag.receiver);
  declareParameters(cs, [receiver]);
  setDetails(member, { isStaticExtension: (member.flags & Flag.static) !== 0 });
  member.flags |= Flag.static | Flag.extensionMethod;
  return `@${receiver.label}`;
}

/** Returns what `IShape.` before a member's name adds to its id. */
function lowerExplicitInterface(cs: CSharpExtractor, node: Syntax, member: Draft): string {
  const written = cs.tree.first(cs.tree.child(node, "explicit_interface_specifier"));
  if (!written) return "";
  lowerType(cs, written);
  setDetails(member, { implemented: cs.nameOf(simpleNameOf(cs, written)) });
  return `@${typeLabel(cs, written)}`;
}

function lowerProperty(cs: CSharpExtractor, node: Syntax, name: Syntax, extension: Syntax): Draft {
  const { tree, facts } = cs;
  const list = tree.field(node, "accessors");
  const value = tree.field(node, "value");
  const accessors = tree.childrenOfType(list, "accessor_declaration");
  const draft = declareMember(cs, "property", name, node, list || value, VALUE_MEANING);
  const words = accessors.map((accessor) => [...modifiersOf(cs, accessor), tree.text(tree.field(accessor, "name"))].join(" "));
  draft.signature = `${draft.signature.trimEnd()} { ${words.join("; ") || "get"}; }`;
  setDetails(draft, { isGetOnly: words.every((word) => word.endsWith("get")) });
  markBodiless(cs, draft, list !== 0 && accessors.every((accessor) => !tree.field(accessor, "body")));
  facts.inside(draft, () => {
    const receiver = declareReceiver(cs, extension, draft);
    const parameters = tree.field(node, "parameters");
    if (parameters) draft.flags |= Flag.callable;
    draft.overload = parameters ? declareParameters(cs, readParameters(cs, parameters)) : "";
    draft.overload += receiver + lowerExplicitInterface(cs, node, draft);
    draft.type = lowerType(cs, tree.field(node, "type"));
    const declareKeyword = (word: string): unknown =>
      facts.declare("variable", word, 0, { type: draft.type, meaning: VALUE_MEANING });
    if (!parameters && /\bfield\b/.test(tree.text(list || value))) declareKeyword("field");
    for (const accessor of accessors) {
      for (const attributes of tree.childrenOfType(accessor, "attribute_list")) lowerAttributes(cs, attributes);
      const body = tree.field(accessor, "body");
      if (!body) continue;
      facts.block(() => {
        if (tree.text(tree.field(accessor, "name")) !== "get") declareKeyword("value");
        lowerBody(cs, body);
      });
    }
    lowerBody(cs, value);
  });
  return draft;
}

function lowerFields(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const declaration = tree.child(node, "variable_declaration");
  const declarators = tree.childrenOfType(declaration, "variable_declarator");
  const isConstant = modifiersOf(cs, node).includes("const");
  for (const declarator of declarators) {
    const name = tree.field(declarator, "name");
    if (!name) continue;
    const field = declareMember(cs, isConstant ? "constant" : "field", name, node, declarators[0], VALUE_MEANING);
    field.signature += tree
      .text(declarator)
      .split("\n", 1)[0]
      .replace(/\s*=\s*$/, "");
    if (tree.type(node) === "event_field_declaration") markBodiless(cs, field, true);
    facts.owning(field, () => {
      field.type = lowerType(cs, tree.field(declaration, "type"));
      // Variables that the initialiser declares are not members.
      const value = initializerOf(cs, declarator);
      if (value) field.value = facts.block(() => lowerExpression(cs, value));
    });
  }
}
