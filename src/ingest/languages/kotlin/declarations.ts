// Lowers Kotlin's functions, properties and type aliases.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, type ScopeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { lowerAnnotation, lowerExpression } from "./expressions.js";
import type { KotlinExtractor } from "./extractor.js";
import { THIS } from "./marks.js";
import { smartCast } from "./smart-casts.js";
import { declareVariables, lowerBlock } from "./statements.js";
import { erasedName, lowerType, lowerTypeParameters, receiverOf, typeAfterColon } from "./types.js";

const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["private", Flag.private],
  ["protected", Flag.protected],
  ["abstract", Flag.abstract],
  ["sealed", Flag.abstract],
  ["suspend", Flag.async],
  ["@Deprecated", Flag.deprecated],
  ["@Test", Flag.test],
  ["@ParameterizedTest", Flag.test],
  ["@RepeatedTest", Flag.test],
  ["@TestFactory", Flag.test],
]);

export function hasModifier({ tree }: KotlinExtractor, node: Syntax, word: string): boolean {
  return tree.children(tree.child(node, "modifiers")).some((modifier) => tree.text(modifier) === word);
}

/** Declares what `node` declares, with its modifiers, doc and signature, and lowers its annotations. */
export function declareWithModifiers(
  kotlin: KotlinExtractor,
  kind: DeclarationKind,
  name: Syntax,
  node: Syntax,
  body: Syntax,
): Draft {
  const { tree, facts } = kotlin;
  const modifiers = tree.child(node, "modifiers");
  const draft = kotlin.declareAt(kind, name, node, { doc: commentAbove(tree, node) });
  const words: string[] = [];
  for (const modifier of tree.children(modifiers)) {
    const text = tree.text(modifier);
    if (tree.type(modifier) === "annotation") facts.owning(draft, () => lowerAnnotation(kotlin, modifier, draft));
    else words.push(text);
    draft.flags |= MODIFIERS.get(text.split("(", 1)[0].replace(/[\w.]+\./, "")) ?? 0;
  }
  setDetails(draft, { isExpected: words.includes("expect"), isActual: words.includes("actual") });
  const place = facts.scopeAt().kind;
  if (draft.flags & Flag.private && place === "module") draft.flags |= Flag.fileLocal;
  if (!(draft.flags & Flag.private) && !words.includes("internal") && (place === "module" || place === "type"))
    draft.flags |= Flag.exported;
  const start = tree.start(modifiers ? tree.nextToken(modifiers) : node);
  const head = tree.source.slice(start, body ? tree.start(body) : tree.end(node));
  // A node may take in the comment that follows it.
  draft.signature = [...words, head.replace(/ \/\/.*/g, "")].join(" ");
  return draft;
}

export function lowerFunction(kotlin: KotlinExtractor, node: Syntax): Draft {
  const { tree, facts } = kotlin;
  const body = tree.child(node, "function_body");
  const isMember = facts.scopeAt().kind === "type";
  const draft = declareWithModifiers(kotlin, isMember ? "method" : "function", tree.field(node, "name"), node, body);
  draft.meaning = Meaning.method;
  if (!body && isMember && facts.scopeOwner().kind === "interface") draft.flags |= Flag.abstract;
  lowerCallable(kotlin, node, draft);
  return draft;
}

/** The receiver, parameters, result and body of a named or an anonymous function. */
export function lowerCallable(kotlin: KotlinExtractor, node: Syntax, draft: Draft): void {
  const { tree, facts } = kotlin;
  const body = tree.child(node, "function_body");
  facts.inside(draft, () =>
    kotlin.branch(() => {
      lowerTypeParameters(kotlin, node);
      lowerContext(kotlin, node);
      const receiver = lowerReceiver(kotlin, node, draft);
      const names = lowerParameters(kotlin, tree.child(node, "function_value_parameters"));
      draft.overload = `(${[...receiver, ...names].join(",")})`;
      draft.type = lowerType(kotlin, typeAfterColon(kotlin, node));
      const value = lowerBlock(kotlin, body);
      if (tree.child(body, "=")) draft.value = value;
      else if (!tree.child(node, ":")) draft.type = facts.builtin("kotlin.Unit");
    }),
  );
}

/** A context parameter is passed by no argument, so it is declared as a variable. One with no name is a receiver. */
function lowerContext(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree } = kotlin;
  for (const written of tree.children(tree.first(tree.child(tree.child(node, "modifiers"), "context_parameters")))) {
    const type = lowerType(kotlin, written);
    if (tree.type(written) === "parameter") kotlin.declareAt("variable", tree.first(written), written, { type });
    else smartCast(kotlin, THIS, type);
  }
}

/** Declares an extension's receiver, and returns its part of the overload tag. */
function lowerReceiver(kotlin: KotlinExtractor, node: Syntax, draft: Draft): string[] {
  const receiver = receiverOf(kotlin, node);
  if (!receiver) return [];
  if (draft.name) draft.flags |= Flag.extensionMethod;
  kotlin.isThisOpen = false;
  const options = { flags: Flag.receiver, meaning: 0, type: lowerType(kotlin, receiver) };
  kotlin.facts.declare("parameter", draft.name && THIS, kotlin.tree.start(receiver), options);
  return [erasedName(kotlin, receiver)];
}

/** Declares the parameters, and returns their parts of the overload tag. */
export function lowerParameters(kotlin: KotlinExtractor, list: Syntax): string[] {
  const { tree } = kotlin;
  const names: string[] = [];
  let isRest = false;
  const pending: Pick<Draft, "annotations"> = { annotations: [] };
  for (const node of tree.children(list)) {
    if (tree.type(node) === "parameter_modifiers") {
      isRest = /\bvararg\b/.test(tree.text(node));
      for (const annotation of tree.childrenOfType(node, "annotation")) lowerAnnotation(kotlin, annotation, pending);
    } else if (tree.type(node) === "parameter") {
      const type = typeAfterColon(kotlin, node);
      const initial = tree.type(tree.nextToken(node)) === "=" ? tree.next(node) : 0;
      const parameter = kotlin.declareAt("parameter", tree.first(node), node, {
        type: lowerType(kotlin, type),
        value: lowerExpression(kotlin, initial),
        flags: (isRest ? Flag.rest : 0) | (initial ? Flag.optional : 0) | (inheritsDefaults(kotlin, list) ? Flag.optional : 0),
      });
      names.push(erasedName(kotlin, type) + (isRest ? "..." : ""));
      [parameter.annotations, pending.annotations] = [pending.annotations, []];
      isRest = false;
    }
  }
  return names;
}

/** An `actual` function may not repeat the defaults of what it implements. */
function inheritsDefaults(kotlin: KotlinExtractor, list: Syntax): boolean {
  return hasModifier(kotlin, kotlin.tree.parent(list), "actual");
}

/** `initializerScope` is that of the primary constructor, whose parameters a member's initialiser sees. */
export function lowerProperty(kotlin: KotlinExtractor, node: Syntax, initializerScope: ScopeId = kotlin.facts.scope): void {
  const { tree, facts } = kotlin;
  const variable = tree.child(node, "variable_declaration");
  const delegate = tree.child(node, "property_delegate");
  const lowerValue = (): NodeId =>
    delegate
      ? facts.implicitCall(lowerExpression(kotlin, tree.first(delegate)), "getValue", [0, 0])
      : lowerExpression(kotlin, kotlin.after(node, "="));
  const place = facts.scopeAt().kind;
  if (!variable || place === "function" || place === "block")
    return declareVariables(kotlin, variable || tree.child(node, "multi_variable_declaration"), lowerValue());
  const accessors = [tree.child(node, "getter"), tree.child(node, "setter")].filter(Boolean);
  const kind = place === "type" || accessors.length ? "property" : hasModifier(kotlin, node, "const") ? "constant" : "variable";
  const draft = declareWithModifiers(kotlin, kind, tree.first(variable), node, accessors[0] ?? 0);
  draft.signature = draft.signature.split("\n", 1)[0];
  if (tree.child(node, "val")) draft.flags |= Flag.readonly;
  facts.inside(draft, () =>
    kotlin.branch(() => {
      lowerTypeParameters(kotlin, node);
      lowerContext(kotlin, node);
      const [receiver] = lowerReceiver(kotlin, node, draft);
      if (receiver) draft.overload = `(${receiver})`;
      draft.type = lowerType(kotlin, typeAfterColon(kotlin, variable));
      draft.value = facts.at(initializerScope, draft, lowerValue);
      const field = tree.child(node, "backing_field");
      if (field) {
        const value = (draft.value = facts.at(initializerScope, draft, () => lowerExpression(kotlin, kotlin.after(field, "="))));
        Object.assign(kotlin.backingFields.get(field) ?? {}, { type: lowerType(kotlin, typeAfterColon(kotlin, field)), value });
      }
      for (const accessor of accessors) facts.block(() => lowerAccessor(kotlin, accessor, draft));
    }),
  );
}

/** Throughout the class or the file that declares it, a property has the type of its backing field. */
export function revealBackingFields(kotlin: KotlinExtractor, body: Syntax): void {
  const { tree, facts } = kotlin;
  for (const property of tree.childrenOfType(body, "property_declaration")) {
    const field = tree.child(property, "backing_field");
    if (!field) continue;
    const draft = facts.declare("variable", "", tree.start(field), { flags: Flag.unlisted });
    kotlin.backingFields.set(field, draft);
    const name = tree.text(tree.child(tree.child(property, "variable_declaration"), "identifier"));
    for (const path of [name, `${THIS}.${name}`]) smartCast(kotlin, path, facts.declared(draft));
  }
}

function lowerAccessor(kotlin: KotlinExtractor, accessor: Syntax, property: Draft): void {
  const { tree, facts } = kotlin;
  const body = tree.child(accessor, "function_body");
  const options = { type: property.type, value: property.value };
  for (const name of ["field", tree.text(tree.child(accessor, "identifier"))])
    if (name) facts.declare("variable", name, tree.start(accessor), options);
  const value = lowerBlock(kotlin, body);
  if (tree.type(accessor) === "getter" && tree.child(body, "=")) property.value ||= value;
}

export function lowerTypeAlias(kotlin: KotlinExtractor, node: Syntax): void {
  const draft = declareWithModifiers(kotlin, "type", kotlin.tree.field(node, "type"), node, 0);
  kotlin.facts.inside(draft, () => {
    lowerTypeParameters(kotlin, node);
    draft.type = lowerType(kotlin, kotlin.after(node, "="));
  });
}
