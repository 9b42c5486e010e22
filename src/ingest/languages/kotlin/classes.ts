// Lowers Kotlin's classes, interfaces, enums and objects.
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role, type ScopeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { ARRAY } from "../jvm/primitives.js";
import { COMPANION } from "../jvm/objects.js";
import { declareWithModifiers, hasModifier, lowerParameters, lowerProperty, revealBackingFields } from "./declarations.js";
import { setDetails } from "./details.js";
import { lowerArguments, lowerExpression } from "./expressions.js";
import type { KotlinExtractor } from "./extractor.js";

import { lowerBlock, lowerStatement } from "./statements.js";
import { lowerType, lowerTypeParameters, typeAfterColon, typeFrom } from "./types.js";

export function lowerClass(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree, facts } = kotlin;
  const kind = tree.child(node, "interface") ? "interface" : hasModifier(kotlin, node, "enum") ? "enum" : "class";
  const draft = declareWithModifiers(kotlin, kind, tree.field(node, "name"), node, bodyOf(kotlin, node));
  draft.meaning = Meaning.type;
  if (facts.scopeAt().kind === "type" && !hasModifier(kotlin, node, "inner")) draft.flags |= Flag.static;
  if (tree.type(node) !== "class_declaration") {
    setDetails(draft, { isSingleton: true });
    draft.meaning |= Meaning.value;
    draft.name ||= "Companion";
    if (tree.type(node) === "companion_object") facts.alias(COMPANION, facts.declared(draft));
    else facts.inside(draft, () => kotlin.declareGenerated("field", "INSTANCE", facts.declared(draft, Meaning.type)));
  }
  lowerContents(kotlin, node, draft);
}

/** An object literal, or the body of an enum entry, which extends `base`. */
export function lowerAnonymousObject(kotlin: KotlinExtractor, node: Syntax, base?: Draft): NodeId {
  const { facts } = kotlin;
  const draft = kotlin.declareAt("object", 0, node);
  if (base) facts.addBase(draft, facts.declared(base, Meaning.type));
  lowerContents(kotlin, node, draft);
  return facts.declared(draft);
}

function bodyOf({ tree }: KotlinExtractor, node: Syntax): Syntax {
  return tree.child(node, "class_body") || tree.child(node, "enum_class_body");
}

function lowerContents(kotlin: KotlinExtractor, node: Syntax, draft: Draft): void {
  const { tree, facts } = kotlin;
  const body = bodyOf(kotlin, node);
  facts.inside(draft, () =>
    kotlin.branch(() => {
      kotlin.isThisOpen = false;
      lowerTypeParameters(kotlin, node);
      const initializerScope = lowerPrimaryConstructor(kotlin, node, draft);
      if (draft.kind === "enum") declareEnumMembers(kotlin, draft);
      for (const specifier of tree.children(tree.child(node, "delegation_specifiers")))
        lowerBase(kotlin, tree.last(specifier), draft, initializerScope, body);
      revealBackingFields(kotlin, body);
      lowerMembers(kotlin, body, draft, initializerScope);
    }),
  );
}

function lowerBase(kotlin: KotlinExtractor, node: Syntax, draft: Draft, initializerScope: ScopeId, body: Syntax): void {
  const { tree, facts } = kotlin;
  const written = typeFrom(kotlin, node) || typeFrom(kotlin, tree.first(node));
  const isInvoked = tree.type(node) === "constructor_invocation";
  const base = lowerType(kotlin, written);
  const callsSuper = tree
    .childrenOfType(body, "secondary_constructor")
    .some((constructor) => tree.child(tree.child(constructor, "constructor_delegation_call"), "super"));
  const isClass = isInvoked || (callsSuper && !draft.bases.length);
  if (tree.type(written) !== "function_type")
    facts.addBase(draft, base, isClass || draft.kind === "interface" ? Role.extends : Role.implements);
  facts.at(initializerScope, draft, () => {
    lowerExpression(kotlin, kotlin.after(node, "by"));
    if (!isInvoked) return;
    const name = tree.childrenOfType(written, "identifier").at(-1) ?? written;
    kotlin.callConstructor(name, base, lowerArguments(kotlin, tree.child(node, "value_arguments")));
  });
}

/** A call of the primary constructor leads to the class. Returns the scope that initialisers run in. */
function lowerPrimaryConstructor(kotlin: KotlinExtractor, node: Syntax, owner: Draft): ScopeId {
  const { tree, facts } = kotlin;
  const written = tree.child(node, "primary_constructor");
  if (!written) return facts.block(() => facts.scope);
  const constructor = facts.declare("constructor", "", tree.start(written));
  const parameters = tree.children(tree.child(written, "class_parameters")).map((parameter) => {
    const name = tree.child(parameter, "identifier");
    const isProperty = tree.child(parameter, "val") || tree.child(parameter, "var");
    const property = isProperty ? declareWithModifiers(kotlin, "property", name, parameter, 0) : undefined;
    const type = facts.owning(property ?? owner, () => lowerType(kotlin, typeAfterColon(kotlin, parameter)));
    const isRest = hasModifier(kotlin, parameter, "vararg");
    if (property) property.type = isRest ? facts.builtin(ARRAY, [type]) : type;
    if (property && tree.child(parameter, "val")) property.flags |= Flag.readonly;
    facts.inside(constructor, () => {
      const initial = kotlin.after(parameter, "=");
      const flags = (isRest ? Flag.rest : 0) | (initial ? Flag.optional : 0);
      // Where the parameter is a property, its name means the property.
      const meaning = property ? 0 : Meaning.value;
      const draft = kotlin.declareAt("parameter", name, parameter, {
        type,
        flags,
        meaning,
        value: lowerExpression(kotlin, initial),
      });
      if (!property) return;
      draft.annotations = property.annotations;
      property.value = facts.same(0, facts.declared(draft));
    });
    return { name: kotlin.identifier(name), type };
  });
  if (hasModifier(kotlin, node, "data")) kotlin.declareCopy(parameters);
  return facts.inside(constructor, () => facts.scope);
}

function lowerMembers(kotlin: KotlinExtractor, body: Syntax, owner: Draft, initializerScope: ScopeId): void {
  const { tree, facts } = kotlin;
  for (const node of tree.children(body)) {
    switch (tree.type(node)) {
      case "property_declaration":
        lowerProperty(kotlin, node, initializerScope);
        break;
      case "anonymous_initializer":
        facts.at(initializerScope, owner, () => lowerBlock(kotlin, node));
        break;
      case "secondary_constructor":
        lowerSecondaryConstructor(kotlin, node, owner);
        break;
      case "enum_entry":
        lowerEnumEntry(kotlin, node, owner);
        break;
      case "ERROR":
        lowerMembers(kotlin, node, owner, initializerScope);
        break;
      default:
        lowerStatement(kotlin, node);
    }
  }
}

function lowerSecondaryConstructor(kotlin: KotlinExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = kotlin;
  const body = tree.child(node, "block");
  const delegation = tree.child(node, "constructor_delegation_call");
  const draft = declareWithModifiers(kotlin, "constructor", tree.child(node, "constructor"), node, tree.child(node, ":") || body);
  draft.name = owner.name;
  facts.inside(draft, () => {
    draft.overload = `(${lowerParameters(kotlin, tree.child(node, "function_value_parameters")).join(",")})`;
    const word = tree.firstToken(delegation);
    if (word)
      kotlin.callConstructor(
        word,
        tree.type(word) === "this" ? facts.selfType() : facts.super(),
        lowerArguments(kotlin, tree.last(delegation)),
      );
    lowerBlock(kotlin, body);
  });
}

function lowerEnumEntry(kotlin: KotlinExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = kotlin;
  const name = tree.child(node, "identifier");
  const body = tree.child(node, "class_body");
  const entry = declareWithModifiers(kotlin, "enum_member", name, node, body);
  entry.flags |= Flag.static;
  facts.owning(entry, () => {
    const args = tree.child(node, "value_arguments");
    if (args) entry.value = kotlin.callConstructor(name, facts.declared(owner, Meaning.type), lowerArguments(kotlin, args));
    if (body) lowerAnonymousObject(kotlin, node, owner);
  });
}

/** What the compiler adds to every enum. */
function declareEnumMembers(kotlin: KotlinExtractor, draft: Draft): void {
  const { facts } = kotlin;
  const self = facts.declared(draft, Meaning.type);
  facts.addBase(draft, facts.builtin("java.lang.Enum", [self]));
  kotlin.declareGenerated("field", "entries", facts.builtin("java.util.List", [self]));
  kotlin.declareGenerated("method", "values", facts.builtin(ARRAY, [self]));
  facts.inside(kotlin.declareGenerated("method", "valueOf", self), () => facts.declare("parameter", "value", 0));
}
