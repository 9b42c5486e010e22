// Lowers items: modules, types, traits, impls, functions and constants.
import type { Draft } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { detailsOf, setDetails } from "../details.js";
import { KnownMacro } from "../ecosystems.js";
import { isCapitalized, STANDARD } from "../vocabulary.js";
import {
  attributeName,
  type Attributes,
  docOf,
  forEachAttributed,
  hasAttribute,
  innerDoc,
  innerFlags,
  lowerAnnotations,
} from "./attributes.js";
import { lowerExpression } from "./expressions.js";
import { lowerMacroDefinition, tokenPath } from "./macros.js";
import { tokensIn } from "./macro-arguments.js";
import { lowerExternCrate, lowerModuleLine, lowerUse, writtenPath } from "./paths.js";
import { lowerPattern } from "./patterns.js";
import type { Source } from "./source.js";
import { lowerBody, lowerStatements } from "./statements.js";
import { filedName, futureOf, lowerBounds, lowerGenerics, lowerType } from "./types.js";

/** Returns false for a node that is no item. */
export function lowerItem(source: Source, node: Syntax, attributes: Attributes): boolean {
  const { tree } = source;
  if (isHiddenMember(source, node, tree.firstToken(node))) return true;
  switch (tree.type(node)) {
    case "function_item":
    case "function_signature_item":
      lowerFunction(source, node, attributes);
      break;
    case "struct_item":
    case "union_item":
    case "enum_item":
      lowerDataType(source, node, attributes);
      break;
    case "trait_item":
      lowerTrait(source, node, attributes);
      break;
    case "impl_item":
      lowerImpl(source, node, attributes);
      break;
    case "type_item":
    case "associated_type":
      lowerTypeAlias(source, node, attributes);
      break;
    case "const_item":
    case "static_item":
      lowerConstant(source, node, attributes);
      break;
    case "mod_item":
      lowerModule(source, node, attributes);
      break;
    case "foreign_mod_item":
      lowerStatements(source, tree.field(node, "body"));
      break;
    case "use_declaration":
      lowerUse(source, tree.field(node, "argument"), visibilityOf(source, node));
      break;
    case "extern_crate_declaration":
      lowerExternCrate(source, node, attributes, visibilityOf(source, node));
      break;
    case "macro_definition":
      lowerMacroDefinition(
        source,
        node,
        declareItem(source, "macro", node, attributes, tree.nextToken(tree.field(node, "name"))),
      );
      break;
    default:
      return false;
  }
  return true;
}

/** What an installed crate keeps to itself in a struct or an inherent impl must not hide a trait's or a target's namesake. */
function isHiddenMember({ tree, facts }: Source, node: Syntax, modifier: Syntax): boolean {
  if (!facts.isInstalled || facts.scopeAt().kind !== "type" || tree.type(node) === "macro_invocation") return false;
  const { kind, bases } = facts.scopeOwner();
  return (kind === "struct" || (kind === "extension" && !bases.length)) && tree.text(modifier) !== "pub";
}

function visibilityOf({ tree, facts }: Source, node: Syntax): number {
  if (tree.type(tree.firstToken(node)) === "visibility_modifier") return Flag.exported;
  const { kind, owner } = facts.scopeAt();
  const holder = facts.scopeOwner();
  if (kind !== "type" || !owner) return 0;
  // These have no visibility of their own.
  if (holder.kind === "interface" || holder.kind === "enum") return holder.flags & Flag.exported;
  return holder.kind === "extension" && holder.bases.length ? Flag.exported : 0;
}

/** `body` is where the signature ends, or 0. */
function declareItem(source: Source, kind: DeclarationKind, node: Syntax, attributes: Attributes, body: Syntax): Draft {
  const { tree, facts } = source;
  const holder = facts.scopeAt().kind === "type" ? facts.scopeOwner() : undefined;
  const draft = source.declareAt(kind, tree.field(node, "name"), node, {
    flags: attributes.flags | visibilityOf(source, node),
    start: tree.start(tree.parent(attributes.nodes[0] ?? 0) || node),
    signature: source.textBefore(node, body).replace(/[\s;,=]+$/, ""),
    doc: docOf(source, node),
  });
  lowerAnnotations(source, attributes.nodes, draft);
  if (holder?.kind === "extension" && holder.bases.length) source.implementations.set(draft, holder.overload);
  return draft;
}

function lowerModule(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts, module: parent, folders, wrapper } = source;
  const body = tree.field(node, "body");
  if (!body) return lowerModuleLine(source, tree.field(node, "name"), attributes, visibilityOf(source, node));
  source.under(innerFlags(source, body), () => {
    const draft = declareItem(source, "namespace", node, attributes, body);
    draft.meaning = Meaning.type;
    setDetails(draft, { modulePath: `${detailsOf(parent).modulePath}${draft.name}::` });
    draft.doc ||= innerDoc(source, body);
    Object.assign(source, { module: draft, folders: [...folders, writtenPath(source, attributes) ?? draft.name], wrapper: "" });
    facts.inside(draft, () => {
      if (source.isStub) facts.joinNamespace(`${STANDARD}.${draft.name}`);
      facts.alias("super", facts.declared(parent, Meaning.type));
      lowerStatements(source, body);
    });
    Object.assign(source, { module: parent, folders, wrapper });
  });
}

function lowerDataType(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  const body = tree.field(node, "body");
  const isEnum = tree.type(node) === "enum_item";
  const isTuple = tree.type(body) === "ordered_field_declaration_list";
  const draft = declareItem(source, isEnum ? "enum" : "struct", node, attributes, isTuple ? 0 : body);
  if (!body) setDetails(draft, { isUnitStruct: true });
  else if (!isTuple) draft.meaning = Meaning.type;
  facts.inside(draft, () => {
    lowerGenerics(source, node);
    for (const attribute of attributes.nodes) lowerDerives(source, draft, attribute);
    if (source.wrapper === KnownMacro.projectsPins || hasAttribute(source, attributes, KnownMacro.projectsPins))
      facts.addBase(draft, source.standard("PinProject"));
    if (isEnum) forEachAttributed(source, body, (variant, own) => lowerVariant(source, variant, own));
    else lowerFields(source, body, "field");
  });
}

function lowerDerives(source: Source, draft: Draft, attribute: Syntax): void {
  const { tree, facts } = source;
  const name = attributeName(source, attribute);
  let group = tree.field(attribute, "arguments");
  if (name === "cfg_attr") group = tree.next(tree.children(group).find((token) => tree.text(token) === "derive") ?? 0);
  else if (name !== "derive") return;
  const tokens = tokensIn(tree, group);
  tokens.forEach((token, i) => {
    if (tree.type(token) !== "identifier" || tree.type(tokens[i + 1] ?? 0) === "::") return;
    // These derive macros are always in scope, though their traits are not.
    const isStandard = ["Debug", "Hash"].includes(tree.text(token));
    facts.addBase(
      draft,
      isStandard ? source.standard(tree.text(token)) : tokenPath(source, tokens, i, Meaning.type),
      Role.implements,
    );
  });
}

function lowerVariant(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  if (tree.type(node) !== "enum_variant") return;
  const body = tree.field(node, "body");
  const draft = declareItem(source, "enum_member", node, attributes, 0);
  draft.meaning = Meaning.value | Meaning.type;
  facts.owning(draft, () => lowerExpression(source, tree.field(node, "value")));
  if (!body) return;
  draft.flags |= Flag.callable;
  facts.inside(draft, () => lowerFields(source, body, "parameter"));
}

/** A variant is called like a function, so its fields are parameters. Unnamed fields are named by position. */
function lowerFields(source: Source, body: Syntax, kind: "field" | "parameter"): void {
  const { tree, facts } = source;
  let position = 0;
  forEachAttributed(source, body, (node, attributes) => {
    const isPinned = hasAttribute(source, attributes, KnownMacro.pinsField);
    const isNamed = tree.type(node) === "field_declaration";
    if (isHiddenMember(source, node, isNamed ? tree.firstToken(node) : tree.previousToken(node))) position++;
    else if (isNamed) {
      const draft = declareItem(source, kind, node, attributes, 0);
      draft.type = facts.owning(draft, () => lowerType(source, tree.field(node, "type")));
      setDetails(draft, { isPinned, isReference: isReferenceType(source, tree.field(node, "type")) });
    } else if (!(attributes.flags & Flag.inactive)) {
      const flags = Flag.unlisted | attributes.flags;
      const draft = facts.declare(kind, String(position++), tree.start(node), { type: lowerType(source, node), flags });
      setDetails(draft, { isPinned, isReference: isReferenceType(source, node) });
    } else lowerType(source, node);
  });
}

export function isReferenceType({ tree }: Source, type: Syntax): boolean {
  return tree.type(type) === "reference_type";
}

function lowerTrait(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  const body = tree.field(node, "body");
  const draft = declareItem(source, "interface", node, attributes, body);
  facts.inside(draft, () => {
    lowerGenerics(source, node);
    for (const base of lowerBounds(source, tree.field(node, "bounds"))) facts.addBase(draft, base);
    lowerStatements(source, body);
  });
}

function lowerImpl(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  const body = tree.field(node, "body");
  const type = tree.field(node, "type");
  const trait = tree.field(node, "trait");
  const draft = declareItem(source, "extension", node, attributes, body);
  draft.name = filedName(source, type, tree.field(node, "type_parameters"));
  draft.offset = source.offsetOf(type || node);
  draft.overload = `(${
    trait
      ? tree
          .text(trait)
          .replace(/\w+::|'\w+,?|\s/g, "")
          .replace("<>", "")
      : "impl"
  })`;
  setDetails(draft, { isReference: tree.text(type).includes("&") });
  facts.inside(draft, () => {
    lowerGenerics(source, node);
    draft.type = lowerType(source, type);
    const base = lowerType(source, trait);
    if (base && !tree.child(node, "!")) facts.addBase(draft, base, Role.implements);
    lowerStatements(source, body);
  });
}

/** `fmt` for Debug and `fmt` for Display are told apart by their traits, which keeps their ids when the impls move. */
export function tellImplementationsApart({ implementations }: Source): void {
  const keyOf = ({ container, name }: Draft): string => `${container!.container!.index} ${container!.name} ${name}`;
  const counts = new Map<string, number>();
  for (const draft of implementations.keys()) counts.set(keyOf(draft), (counts.get(keyOf(draft)) ?? 0) + 1);
  for (const [draft, trait] of implementations) if (counts.get(keyOf(draft))! > 1) draft.overload = trait;
}

function lowerTypeAlias(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  const draft = declareItem(source, "type", node, attributes, 0);
  const type = tree.field(node, "type");
  if (!type) draft.flags |= Flag.abstract;
  else if (facts.scopeAt().kind === "module") source.realNames.set(draft.name, filedName(source, type, 0));
  facts.inside(draft, () => {
    lowerGenerics(source, node);
    draft.type = lowerType(source, type || tree.field(node, "bounds"));
  });
}

function lowerConstant(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts, wrapper } = source;
  const value = tree.field(node, "value");
  const isStatic = tree.type(node) === "static_item";
  const isShort = tree.end(value) - tree.start(value) <= 40;
  const draft = declareItem(source, isStatic ? "variable" : "constant", node, attributes, isShort ? 0 : value);
  if (draft.name === "_") draft.flags |= Flag.unlisted;
  if (facts.scopeAt().kind === "type") draft.flags |= Flag.static;
  facts.owning(draft, () => {
    const type = lowerType(source, tree.field(node, "type"));
    if (!facts.isInstalled) lowerBody(source, type, () => lowerExpression(source, value), draft);
    // A macro that takes a static gives it a type of its own making.
    if (!isStatic || !wrapper || wrapper === KnownMacro.lazyStatic) draft.type = type;
    else if (wrapper.endsWith("thread_local") && value) draft.type = source.standard("LocalKey", type);
  });
}

function lowerFunction(source: Source, node: Syntax, attributes: Attributes): void {
  const { tree, facts } = source;
  const body = tree.field(node, "body");
  const isMember = facts.scopeAt().kind === "type";
  const draft = declareItem(source, isMember ? "method" : "function", node, attributes, body);
  const isAsync = tree.child(tree.child(node, "function_modifiers"), "async") !== 0;
  if (isAsync) draft.flags |= Flag.async;
  if (!body && isMember) draft.flags |= Flag.abstract;
  facts.inside(draft, () => {
    lowerGenerics(source, node);
    const hasReceiver = lowerParameters(source, tree.field(node, "parameters"));
    if (isMember && !hasReceiver) draft.flags |= Flag.static;
    const result = lowerType(source, tree.field(node, "return_type"));
    draft.type = isAsync ? futureOf(source, result) : result;
    if (body && !facts.isInstalled) lowerBody(source, result, () => lowerExpression(source, body), draft);
  });
}

/** The parameters of a function or a closure. Returns whether `self` is among them. */
export function lowerParameters(source: Source, list: Syntax): boolean {
  const { tree, facts } = source;
  let hasReceiver = false;
  for (let node = tree.firstToken(list); node; node = tree.nextToken(node)) {
    const kind = tree.type(node);
    if (kind !== "_" && (!tree.isNamed(node) || kind === "attribute_item" || kind === "variadic_parameter")) continue;
    const pattern = kind === "parameter" ? tree.field(node, "pattern") : node;
    const written = kind === "parameter" ? tree.field(node, "type") : 0;
    const type: NodeId = kind === "self_parameter" ? facts.selfType() : lowerType(source, written);
    const isReference = kind === "self_parameter" ? tree.child(node, "&") !== 0 : isReferenceType(source, written);
    if (kind === "self_parameter" || tree.type(pattern) === "self") {
      hasReceiver = true;
      setDetails(facts.declare("parameter", "self", tree.start(node), { type, flags: Flag.receiver }), { isReference });
    } else if (tree.type(pattern) === "identifier" && !isCapitalized(tree.text(pattern))) {
      const before = tree.previousToken(node);
      lowerAnnotations(
        source,
        tree.type(before) === "attribute_item" ? [tree.first(before)] : [],
        setDetails(source.declareAt("parameter", pattern, node, { type }), { isReference }),
      );
    } else {
      lowerPattern(source, pattern, facts.declared(facts.declare("parameter", "", UNWRITTEN, { type })));
    }
  }
  return hasReceiver;
}
