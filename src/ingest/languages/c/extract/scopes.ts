// Lowers what puts a declaration in its scope: namespaces, `using`, qualified names and template parameters.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { lowerDeclarations } from "./declarations.js";
import { declaredType, readDeclarator, withoutQualifiers } from "./declarators.js";
import { lowerExpression } from "./expressions.js";
import { type Source, spell } from "./source.js";
import { lowerName, lowerTemplateArgument, lowerType, specialName } from "./types.js";

/** The `template <…>` heads before a declaration. */
export interface Templates {
  /** Outermost first. */
  readonly lists: readonly Syntax[];
  /** The declaration with all its heads, or 0. */
  readonly whole: Syntax;
}

export const NO_TEMPLATES: Templates = { lists: [], whole: 0 };

/** Who sees a declaration made here. What a header keeps `static`, each file that includes it still has. */
export function linkageOf(source: Source, isStatic: boolean): number {
  const { kind } = source.facts.scopeAt();
  if (kind === "type") return source.access || Flag.exported;
  if (kind !== "module") return 0;
  return (isStatic || source.isInUnnamedNamespace) && !source.isHeader ? Flag.fileLocal : Flag.exported;
}

export function lowerNamespace(source: Source, node: Syntax): void {
  const { tree, facts } = source;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const enter = (names: readonly Syntax[]): void => {
    if (!names.length) return lowerDeclarations(source, body);
    const draft = namespaceDraft(source, source.word(names[0]), () =>
      source.declare("namespace", source.word(names[0]), names[0], node, body),
    );
    draft.end = Math.max(draft.end, source.end(node));
    inNamespace(source, draft, () => enter(names.slice(1)));
  };
  if (name && !tree.child(node, "inline")) return enter(namesUnder(source, name));
  // The members of an inline or unnamed namespace are found in the one around it, so that is where they are declared.
  if (name)
    facts.alias(
      source.word(name),
      facts.namespace(source.namespace),
      source.isHeader && source.token(name).isWritten ? Flag.exported : 0,
    );
  const wasUnnamed = source.isInUnnamedNamespace;
  source.isInUnnamedNamespace ||= !name;
  lowerDeclarations(source, body);
  source.isInUnnamedNamespace = wasUnnamed;
}

function namesUnder(source: Source, node: Syntax): Syntax[] {
  const { tree } = source;
  return tree.type(node) === "nested_namespace_specifier"
    ? tree.children(node).flatMap((part) => namesUnder(source, part))
    : [node];
}

function innerName({ namespace }: Source, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

function namespaceDraft(source: Source, name: string, declare: () => Draft): Draft {
  let draft = source.namespaces.get(innerName(source, name));
  if (draft) return draft;
  source.namespaces.set(innerName(source, name), (draft = declare()));
  source.namespaceNames.add(name);
  // Thousands of files open one namespace. It is found by its name alone, without opening any of them.
  draft.flags |= Flag.fileLocal;
  draft.meaning = 0;
  return draft;
}

function inNamespace<T>(source: Source, draft: Draft, body: () => T): T {
  const outer = source.namespace;
  source.namespace = innerName(source, draft.name);
  const result = source.facts.inside(draft, () => (source.facts.joinNamespace(source.namespace), body()));
  source.namespace = outer;
  return result;
}

/** Runs `body` in the namespaces and classes that qualify a declared name, with the plain name and its own template head. */
export function inQualifiers<T>(
  source: Source,
  name: Syntax,
  { lists, whole }: Templates,
  body: (name: Syntax, own: Syntax) => T,
): T {
  const { tree, facts } = source;
  if (tree.type(name) !== "qualified_identifier") return body(name, lists.at(-1) ?? 0);
  const scope = tree.field(name, "scope");
  const isTemplate = tree.type(scope) === "template_type";
  const rest = (): T => inQualifiers(source, tree.field(name, "name"), { lists: lists.slice(Number(isTemplate)), whole }, body);
  const word = source.word(scope);
  if (!scope || (!isTemplate && source.namespace.split(".").includes(word))) return rest();
  if (!isTemplate && source.namespaceNames.has(word) && facts.scopeAt().kind === "module") {
    const declare = (): Draft => facts.declare("namespace", word, source.start(scope), { flags: Flag.unlisted });
    return inNamespace(source, namespaceDraft(source, word, declare), rest);
  }
  const block = facts.declare("extension", word, source.start(scope), {
    flags: Flag.unlisted | source.outside.flagsAt(source.start(scope)),
  });
  return facts.inside(block, () => {
    if (isTemplate) lowerTemplateParameters(source, lists[0] ?? 0);
    const generic = facts.name(word, UNWRITTEN, Meaning.type);
    const written = isTemplate ? tree.children(tree.field(scope, "arguments")) : [];
    block.type = facts.apply(
      generic,
      written.map((argument) => lowerTemplateArgument(source, argument)),
    );
    const parameters = tree.children(lists[0] ?? 0).map((parameter) => source.tokensOf(parameter).at(-1)!.text);
    const isPrimary =
      written.length === parameters.length &&
      written.every(
        (argument, i) =>
          source.tokensOf(argument).length <= 2 &&
          source.word(argument) === parameters[i] &&
          !source.tokensOf(argument).some(({ text }) => text === "*"),
      );
    if (isTemplate && !isPrimary) block.overload = spell(withoutQualifiers(source.tokensOf(tree.field(scope, "arguments"))), ",");
    const outerAccess = source.access;
    source.access = 0;
    const result = rest();
    source.access = outerAccess;
    return result;
  });
}

export function lowerTemplateParameters(source: Source, list: Syntax): void {
  const { tree, facts } = source;
  for (const written of tree.children(list)) {
    const node = tree.type(written) === "template_template_parameter_declaration" ? tree.last(written) : written;
    const type = tree.type(node);
    const isType = type.includes("type_parameter");
    const declarator = isType ? 0 : tree.field(node, "declarator");
    const name = !isType
      ? readDeclarator(source, declarator).name
      : type.startsWith("optional")
        ? tree.field(node, "name")
        : tree.first(node);
    const draft = facts.declare("type_parameter", source.word(name), source.start(name || node), {
      meaning: Meaning.value | Meaning.type,
      flags: type.startsWith("variadic") ? Flag.rest : 0,
    });
    setDetails(draft, { isValueParameter: !isType });
    if (isType) draft.value = lowerType(source, tree.field(node, "default_type"));
    else {
      draft.type = declaredType(source, declarator, lowerType(source, tree.field(node, "type")));
      draft.value = lowerTemplateArgument(source, tree.field(node, "default_value"));
    }
  }
  if (list) lowerExpression(source, tree.child(tree.parent(list), "requires_clause"));
}

/** A using directive or declaration, or a namespace alias. */
export function lowerUsing(source: Source, node: Syntax): void {
  const { tree, facts } = source;
  const flags = source.isHeader && facts.scopeAt().kind === "module" ? Flag.exported : 0;
  const target = tree.last(node);
  if (tree.type(node) === "namespace_alias_definition") {
    const name = source.word(tree.field(node, "name"));
    const [first, ...others] = namesUnder(source, target);
    const outermost =
      source.word(target) === "::" ? source.member(facts.namespace(""), first, Meaning.type) : source.name(first, Meaning.type);
    facts.alias(
      name,
      others.reduce((outer, part) => source.member(outer, part, Meaning.type), outermost),
      flags,
    );
    return;
  }
  if (tree.child(node, "namespace") || tree.child(node, "enum")) {
    for (const { text } of tree.child(node, "namespace") ? source.tokensOf(target) : []) source.namespaceNames.add(text);
    facts.wildcard(lowerName(source, target, Meaning.type), flags);
    return;
  }
  for (const named of tree.children(node)) lowerUsedName(source, named, flags | source.outside.flagsAt(source.start(node)));
}

function lowerUsedName(source: Source, target: Syntax, flags: number): void {
  const { tree, facts } = source;
  let [scope, name] = [0, target];
  for (; tree.type(name) === "qualified_identifier"; name = tree.field(name, "name")) scope = tree.field(name, "scope");
  const word = tree.type(name) === "operator_name" ? specialName(source, name) : source.word(name);
  const named = lowerName(source, target, Meaning.value);
  // `using Base::Base` brings in constructors, which are looked up in the bases anyway.
  if (word !== source.word(scope)) facts.alias(word, named, flags);
}
