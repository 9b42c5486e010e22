// Notes, while a file is lowered, what Laravel will look up by a key: the container's bindings, facades and their aliases, a
// model's casts, and settings. Each is a declaration, so the binder finds it from any file and sees when it changes.
import type { Draft, DraftOptions } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import type { PhpExtractor } from "../extractor.js";
import { noteOnClass } from "../magic-tags.js";

/** The namespace of the container's keys. A class's key is its full name, with backslashes. */
export const CONTAINER = "<container>";
/** In place of a key: each class that has a binding. */
export const BOUND_CLASS = "<class>";
export const castNote = (attribute: string): string => `@cast ${attribute}`;
export const attributeNote = (name: string): string => `#${name}`;

const BINDS = /^(?:(?:bind|singleton|scoped)(?:If)?|instance|alias|extend|needs)$/;
const ON_CONTAINER = /(?:\b(?:app|container|laravel)(?:\(\))?|Container::getInstance\(\))$/i;
const NAMES_CLASS = /^(?:UseEloquentBuilder|UseFactory|UsePolicy|CollectedBy)$/;
const CONDITIONAL = /^(?:if|switch|foreach|try)_statement$|^(?:match|conditional)_expression$/;

/** After the call is lowered, with its arguments. */
export function noteCall(php: PhpExtractor, call: Syntax, name: string, args: readonly NodeId[]): void {
  if (!BINDS.test(name)) return;
  const { tree, facts } = php;
  const written = argumentsOf(php, call);
  const receiver = tree.first(call);
  if (name === "needs") {
    if (tree.text(tree.field(receiver, "name")) === "when") bind(php, keyAt(php, written[0]), 0, true);
  } else if (ON_CONTAINER.test(tree.text(receiver))) {
    const [key, value] = name === "alias" ? [1, 0] : [0, 1];
    const concrete = classAt(php, written[value]) || (args[value] && facts.cast(0, args[value]));
    let outer = call;
    while (outer && !CONDITIONAL.test(tree.type(outer))) outer = tree.parent(outer);
    if (name === "extend") bind(php, keyAt(php, written[key]), 0, true);
    else if (concrete) bind(php, keyAt(php, written[key]), concrete, outer !== 0 || name.endsWith("If"));
  }
}

/** Inside the class, once its members are lowered. */
export function noteClass(php: PhpExtractor, type: Draft, node: Syntax, members: readonly Syntax[]): void {
  const { tree, facts } = php;
  for (const attribute of attributesOf(php, node)) {
    const name = attributeName(php, attribute);
    if (NAMES_CLASS.test(name)) noteOnClass(php, attributeNote(name), classAt(php, argumentsOf(php, attribute)[0]));
  }
  for (const member of members) {
    const property = tree.child(member, "property_element");
    const name = tree.text(tree.field(property || member, "name"));
    const value = (): Syntax => (property ? tree.field(property, "default_value") : returnedBy(php, member));
    if (name === "getFacadeAccessor") setDetails(type, { facadeKey: keyAt(php, value()) });
    else if (name === "$bindings" || name === "$singletons")
      for (const [key, concrete] of entriesAt(php, value())) bind(php, keyAt(php, key), classAt(php, concrete), false);
    else if (name === "$casts" || name === "casts")
      for (const [key, cast] of entriesAt(php, value()))
        noteOnClass(php, castNote(keyAt(php, key)), facts.instanceOf(classAt(php, cast)));
  }
}

export function isScope(php: PhpExtractor, method: Syntax): boolean {
  return attributesOf(php, method).some((attribute) => attributeName(php, attribute) === "Scope");
}

/** Declares a name in a namespace that no code can write. */
export function publish(
  php: PhpExtractor,
  namespace: string,
  kind: DeclarationKind,
  name: string,
  offset: number,
  options: DraftOptions,
): Draft {
  const { facts, keyScopes } = php;
  let scope = keyScopes.get(namespace);
  if (scope === undefined) {
    const holder = facts.declare("namespace", "", 0, { meaning: 0, scope: 0, container: facts.file });
    facts.inside(holder, () => facts.joinNamespace(namespace));
    keyScopes.set(namespace, (scope = holder.ownScope));
  }
  return facts.declare(kind, name, offset, { ...options, scope, container: facts.file });
}

function bind(php: PhpExtractor, key: string, value: NodeId, isUncertain: boolean): void {
  const note = (name: string, held: NodeId): Draft =>
    publish(php, CONTAINER, "variable", name, 0, { value: held, flags: Flag.unlisted });
  if (key) setDetails(note(key, value), { isUncertain });
  if (key.includes("\\")) note(BOUND_CLASS, php.qualifiedName(key, UNWRITTEN, Meaning.value, true));
}

/** The text of a plain string, or the full name in `Cart::class`. */
export function keyAt(php: PhpExtractor, node: Syntax = 0): string {
  const written = classWrittenAt(php, node);
  if (written) return php.fullName(written);
  const isString = php.tree.type(node).endsWith("string");
  return (isString && /^(['"])([^'"$]+)\1$/.exec(php.tree.text(node))?.[2].replaceAll("\\\\", "\\").replace(/^\\/, "")) || "";
}

/** The class in `Cart::class`, or in a string with its full name. It makes no second reference. */
export function classAt(php: PhpExtractor, node: Syntax = 0): NodeId {
  const name = keyAt(php, node);
  return name && (name.includes("\\") || classWrittenAt(php, node)) ? php.qualifiedName(name, UNWRITTEN, Meaning.value, true) : 0;
}

export function entriesAt({ tree }: PhpExtractor, array: Syntax): [key: Syntax, value: Syntax][] {
  const elements = tree.type(array) === "array_creation_expression" ? tree.children(array) : [];
  return elements.filter((element) => tree.child(element, "=>")).map((element) => [tree.first(element), tree.last(element)]);
}

export function argumentsOf({ tree }: PhpExtractor, call: Syntax): Syntax[] {
  return tree.children(tree.child(call, "arguments")).map((argument) => tree.last(argument));
}

function classWrittenAt({ tree }: PhpExtractor, node: Syntax): string {
  const isClass = tree.type(node) === "class_constant_access_expression" && tree.text(tree.last(node)) === "class";
  return isClass && /^(?:qualified_)?name$/.test(tree.type(tree.first(node))) ? tree.text(tree.first(node)) : "";
}

function returnedBy({ tree }: PhpExtractor, method: Syntax): Syntax {
  return tree.first(tree.child(tree.field(method, "body"), "return_statement"));
}

function attributesOf({ tree }: PhpExtractor, node: Syntax): Syntax[] {
  return tree.children(tree.field(node, "attributes")).flatMap((group) => tree.children(group));
}

function attributeName({ tree }: PhpExtractor, attribute: Syntax): string {
  return tree.text(tree.first(attribute)).replace(/.*\\/, "");
}
