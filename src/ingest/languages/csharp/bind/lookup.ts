// What C# adds to the look-up of names and members.
import { argumentsOf } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { signatureWantedBy } from "../../../bind/calls.js";
import { builtinType, enclosingType, typeOfDecl, typeOfFound } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { expectedTypeAt } from "../../../bind/expected.js";
import { extensionMethods } from "../../../bind/extensions.js";
import { apparentType, hierarchyOf, mainPart, ownInstance } from "../../../bind/hierarchy.js";
import { Inference } from "../../../bind/inference.js";
import { memberNamed, memberOfType, standardMember } from "../../../bind/members.js";
import { lookUpLexically, memberOfNamespace, namespaceNamed, type Query, queryAt } from "../../../bind/names.js";
import { chooseOverload } from "../../../bind/overloads.js";
import {
  type Callable,
  callable,
  type Candidate,
  candidate,
  EXTERNAL,
  external,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundType,
  isSettled,
  staticOf,
  type Type,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isTypeLike, Meaning, NO_SCOPE, type NodeId, Op, WILDCARD } from "../../../facts/facts.js";
import { memberKey, namespaceKey, textKey } from "../../../facts/keys.js";
import { detailsOf } from "../details.js";
import { FAMILY, GLOBAL_USINGS, INVOKE, NULLABLE_MEMBERS, OBJECT } from "../vocabulary.js";
import { LIKELY } from "./conversions.js";
import { bestFor, parameterTypes } from "./delegates.js";
import { byLevel } from "./overrides.js";
import { firstArgument, isNullable, present, standardNameOf } from "./standard-types.js";
import { projectDistance, switchedOffUsings } from "./visibility.js";

export function lookUpName(binder: Binder, query: Query): Found {
  const found = inScope(binder, query);
  const first = found.candidates[0]?.decl;
  if (!first) return found;
  if (isTypeLike(first)) return isUnseenMember(binder, first, query) ? foundType(EXTERNAL) : found;
  return first.kind === "method"
    ? amongMethods(binder, found.candidates, query)
    : (typeOfSameName(binder, found, query) ?? found);
}

function inScope(binder: Binder, query: Query): Found {
  // An import that counts as searched is passed over.
  const switchedOff = switchedOffUsings(query);
  const lexical = lookUpLexically(binder, switchedOff.length ? { ...query, seen: new Set(switchedOff) } : query);
  const found = isSettled(lexical) ? lexical : (memberOfNamespace(binder, GLOBAL_USINGS, query) ?? lexical ?? FOUND_EXTERNAL);
  // If two usings brought in one type, the code would not compile. So the library's is one that this project does not have.
  const own =
    found.candidates.length > 1 &&
    isTypeLike(found.candidates[0].decl) &&
    found.candidates.find(({ decl }) => isTypeLike(decl) && !decl.unit.isLibrary);
  return own ? { candidates: [own] } : found;
}

/** Whether a name that finds a type is used as no type can be, in a class whose unseen base may have a member of that name. */
function isUnseenMember(binder: Binder, type: Decl, query: Query): boolean {
  const { unit, node } = query;
  const user = query.meaning === Meaning.value && unit.op(node) === Op.name ? unit.userOf(node) : 0;
  const around = user ? enclosingType(query) : undefined;
  if (!around || !hierarchyOf(binder, mainPart(binder, around)).open) return false;
  if (typeof user !== "number" || [Op.call, Op.new, Op.argument, Op.cast].includes(unit.op(user))) return true;
  if (unit.op(user) !== Op.member) return false;
  const member = queryAt(unit.site(user), unit.name(user));
  const { candidates, type: other } = standardMember(binder, staticOf(ownInstance(binder, type)), member);
  if (!candidates.length) return other?.kind !== "external";
  // Nothing uses the `User.Name` of a `nameof`.
  return unit.userOf(user) !== 0 && !candidates.some(({ decl }) => decl.is(Flag.static) || isTypeLike(decl));
}

/** Beside a property `Color Color`, `Color.Red` still means the type. */
function typeOfSameName(binder: Binder, found: Found, query: Query): Found | undefined {
  const { unit, node, name } = query;
  const user = unit.userOf(node);
  if (typeof user !== "number" || unit.op(user) !== Op.member || !/^\p{Lu}/u.test(name)) return undefined;
  const type = present(typeOfFound(binder, found, Meaning.value));
  if (type.kind !== "instance" || type.decl.name !== name) return undefined;
  const members = memberOfType(binder, type, queryAt(query, unit.name(user)))?.candidates ?? [];
  const isStatic = members.length > 0 && members.every(({ decl }) => decl.is(Flag.static) || isTypeLike(decl));
  return isStatic ? { candidates: [candidate(type.decl)] } : undefined;
}

/** A using brings in the types of a namespace, and not the namespaces in it. */
export function wildcardTakes(binder: Binder, wildcard: Decl, name: string): boolean {
  binder.touch(wildcard);
  const source = typeOf(binder, wildcard.unit, wildcard.value);
  return source.kind !== "namespace" || !binder.isPublished(namespaceKey(FAMILY, `${source.name}.${name}`), FAMILY);
}

/** Those of the project's `global using` directives. The project file's usings are declared in each file. */
export function impliedNamespaces(binder: Binder, unit: Unit): string[] {
  return binder.globals(FAMILY, GLOBAL_USINGS, WILDCARD).flatMap((using) => {
    if (projectDistance(binder, using, unit.site(0)) !== 0) return [];
    binder.note(textKey(using.unit.path));
    return using.unit.op(using.value) === Op.custom ? using.unit.string(using.unit.c(using.value)).replace(/^\w+::/, "") : [];
  });
}

/** The namespace that a using names, which may lie in any of the namespaces around it. */
export function usedNamespace(binder: Binder, written: string, site: Site): Found {
  const name = written.replace(/^\w+::/, "");
  for (let id = name === written ? site.scope : 0; id !== NO_SCOPE; id = site.unit.scopes[id].parent) {
    const outer = site.unit.scopes[id].namespace;
    const found = namespaceNamed(binder, outer ? `${outer}.${name}` : name, site);
    if (isSettled(found)) return found;
  }
  return FOUND_EXTERNAL;
}

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  // A lambda for an expression tree is typed as the tree's delegate.
  if (query.name === INVOKE && query.meaning === Meaning.value && standardNameOf(receiver) === "Expression")
    return memberNamed(binder, firstArgument(receiver), INVOKE, query);
  let found = standardMember(binder, receiver, query);
  if (isNullable(receiver) && !isSettled(found) && !NULLABLE_MEMBERS.has(query.name))
    found = standardMember(binder, receiver.args[0], query);
  const [first] = found.candidates;
  if (!first) return found.type === EXTERNAL && query.meaning === Meaning.type ? foundType(external(query.name)) : found;
  if (
    first.decl.kind !== "method" &&
    query.meaning === Meaning.method &&
    typeOfFound(binder, found, Meaning.value).kind !== "instance"
  ) {
    // A property of a library's type may be a delegate, but hardly where an extension method has its name.
    return extensionMethods(binder, receiver, query) ?? found;
  }
  if (first.decl.kind !== "method")
    return first.decl.is(Flag.extensionMethod) ? { candidates: [withInferredReceiver(binder, first, query)] } : found;
  const isStatic = receiver.kind === "static";
  const reachable = found.candidates.filter(({ decl }) => decl.is(Flag.extensionMethod) || decl.is(Flag.static) === isStatic);
  if (!reachable.length && !isStatic) return extensionMethods(binder, receiver, query) ?? found;
  return {
    ...amongMethods(binder, reachable.length ? reachable : found.candidates, query, receiver),
    isInferred: found.isInferred,
  };
}

export function missingMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  if (receiver.kind === "static") {
    const members = extensionMethods(binder, receiver.of, query)?.candidates.filter(
      ({ decl }) => detailsOf(decl).isStaticExtension,
    );
    return members?.length ? { candidates: members } : undefined;
  }
  if (receiver.kind !== "external" && receiver.kind !== "parameter") return undefined;
  const inherited = memberOfType(binder, builtinType(binder, OBJECT, [], query), query, { self: receiver, isStatic: false });
  if (isSettled(inherited)) return inherited;
  // We cannot tell whether one unseen type converts to another. But an extension method in sight, for a library's type and
  // with a name that the standard library does not have, is what such a call means.
  if (receiver.kind !== "external" || query.meaning !== Meaning.method || binder.isInStubs(FAMILY, memberKey(FAMILY, query.name)))
    return undefined;
  const methods = extensionMethods(binder, external(LIKELY, [receiver]), query)?.candidates;
  // One that calls its own name is wrapping the library's method.
  if (methods?.some(({ decl }) => decl === query.unit.ownerOf(query.scope))) return undefined;
  return methods && { candidates: methods.map((method) => ({ ...method, self: receiver })), isInferred: true };
}

/** An extension member, with the type arguments that its receiver gives. */
export function withInferredReceiver(binder: Binder, member: Candidate, site: Site): Candidate {
  const { decl, self } = member;
  if (!decl.is(Flag.extensionMethod) || !decl.typeParameters.length) return member;
  const inference = new Inference(binder, decl.typeParameters, site);
  inference.match(typeOfDecl(binder, decl.receiverParameter!), self ?? UNKNOWN);
  return { ...member, bindings: inference.bindings() };
}

function amongMethods(binder: Binder, found: readonly Candidate[], query: Query, receiver?: Type): Found {
  const { unit, node } = query;
  // An extension method that is named through its class takes its receiver as an argument.
  const isNamedAsStatic = receiver === undefined || receiver.kind === "static";
  const methods = found.map((method) =>
    isNamedAsStatic && method.decl.is(Flag.extensionMethod) && !detailsOf(method.decl).isStaticExtension
      ? { ...method, isBound: false }
      : method,
  );
  const isWritten = (unit.op(node) === Op.name || unit.op(node) === Op.member) && unit.name(node) === query.name;
  if (!isWritten) return { candidates: methods };
  let expression = node;
  let user = unit.userOf(node);
  if (typeof user === "number" && unit.op(user) === Op.apply) user = unit.userOf((expression = user));
  const isCalled = typeof user === "number" && unit.op(user) === Op.call && unit.a(user) === expression;
  if (!isCalled) return methodGroup(binder, methods, expression, query);
  return belongsToLibrary(binder, methods, user as NodeId, query, receiver) ? FOUND_EXTERNAL : { candidates: methods };
}

/** Whether none of the workspace's methods fits a call, while a library's that we cannot see might. */
function belongsToLibrary(binder: Binder, methods: readonly Candidate[], call: NodeId, query: Query, receiver?: Type): boolean {
  if (methods.every(({ decl }) => decl.unit.isLibrary)) return false;
  const [{ decl, self }] = methods;
  const holder = apparentType(binder, self ?? UNKNOWN, query);
  if (!decl.is(Flag.extensionMethod) || receiver === undefined || receiver.kind === "static") {
    if (holder.kind !== "instance") return false;
    const { open, ancestors } = hierarchyOf(binder, holder.decl);
    if (!open && !ancestors.slice(0, -1).some((base) => base.decl.unit.isAbridged && base.decl.kind === "class")) return false;
  }
  const site = query.unit.site(call);
  const fits = (others: readonly Candidate[]): boolean =>
    chooseOverload(binder, others, argumentsOf(query.unit, call), site)?.fits ?? false;
  return !fits(methods) && !(receiver && fits(extensionMethods(binder, receiver, query)?.candidates ?? []));
}

/** All the overloads that a name or member node may mean, if it names methods. */
export function methodsNamedAt(binder: Binder, unit: Unit, node: NodeId): Callable | undefined {
  const op = unit.op(node);
  if (op === Op.argument) return methodsNamedAt(binder, unit, unit.a(node));
  if (op !== Op.name && op !== Op.member) return undefined;
  const query = queryAt(unit.site(node), unit.name(node));
  const { candidates } =
    op === Op.name ? inScope(binder, query) : standardMember(binder, typeOf(binder, unit, unit.b(node)), query);
  return candidates[0]?.decl.kind === "method" ? callable(candidates) : undefined;
}

/** The overload that fits the delegate which a method is passed as. */
function methodGroup(binder: Binder, methods: readonly Candidate[], expression: NodeId, query: Query): Found {
  const distinct = methods.length > 1 ? byLevel(binder, methods, query).flat() : methods;
  if (distinct.length === 1) return { candidates: distinct };
  const wanted = signatureWantedBy(binder, expectedTypeAt(binder, query.unit, expression), query);
  const best = wanted && bestFor(binder, distinct, parameterTypes(binder, wanted), query);
  return best
    ? { candidates: [best] }
    : distinct.every(({ decl }) => decl.unit.isLibrary)
      ? { candidates: distinct }
      : FOUND_UNKNOWN;
}
