// Dart's rules of binding.
import type { Binder } from "../../bind/binder.js";
import type { CallChoice } from "../../bind/calls.js";
import { enclosingType, selfTypeIn } from "../../bind/declarations.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { standardMember } from "../../bind/members.js";
import { memberOfNamespace, type Query } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import { external, type Found, FOUND_EXTERNAL, foundType, isSettled, type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, Meaning, Op } from "../../facts/facts.js";
import { commonType } from "../jvm/types.js";
import { impliedReceiver } from "../leading-dot.js";
import { constructedLibraryType } from "../library-types.js";
import { detailsOf } from "./details.js";
import { asExtensionMember, extensionMember } from "./extensions.js";
import { declaredInLibrary, importedByLibrary, isLibraryPrefix, libraryOf, resolveModule, wildcardTakes } from "./libraries.js";

/** By convention, a library's `context.read<T>()` and its like give the T that was registered. */
const LOCATORS: ReadonlySet<string> = new Set(["read", "watch", "of", "get", "find"]);

export const policy: Policy = {
  resolveModule,
  wildcardTakes,
  lookUpName,
  builtins: { root: "Object" },
  separatesStatics: true,
  seesMember: (binder, member, { unit }) =>
    !member.is(Flag.private) || libraryOf(binder, member.unit) === libraryOf(binder, unit),
  lookUpMember,
  missingMember: extensionMember,
  evaluate: (binder, _operator, _operands, site) => impliedReceiver(binder, site),
  callMember: "call",
  callResult: (binder, choice, site) => constructedLibraryType(binder, choice, site) ?? locatedType(binder, choice, site),
  overrides: (_binder, member, { decl }) => member.owner.kind !== "extension" && !member.is(Flag.static) && !decl.is(Flag.static),
};

function locatedType(binder: Binder, { signature }: CallChoice, { unit, node }: Site): Type | undefined {
  const written = unit.list(unit.c(node));
  const isLocator =
    !signature && written.length === 1 && unit.op(unit.a(node)) === Op.member && LOCATORS.has(unit.name(unit.a(node)));
  const type = isLocator ? typeOf(binder, unit, written[0]) : undefined;
  return type?.kind === "instance" && !type.decl.unit.isLibrary ? type : undefined;
}

/** What is written around a name comes first, then what is imported, and only then what `this` inherits. */
function lookUpName(binder: Binder, query: Query): Found {
  const { unit } = query;
  const isHeader = unit.isInHeader(query.node);
  const isVisible = (decl: Decl): boolean =>
    (decl.meaning & query.meaning) !== 0 &&
    decl.visibleFrom <= query.node &&
    !detailsOf(decl).isInitializing &&
    decl.kind !== "constructor" &&
    (!isHeader || decl.kind === "type_parameter");
  for (let scope = query.scope; scope > 0; scope = unit.scopes[scope].parent) {
    const decl = unit.named(scope, query.name).findLast(isVisible);
    if (decl) return decl.found;
  }
  const global = declaredInLibrary(binder, query) ?? importedByLibrary(binder, query);
  if (isSettled(global)) return isLibraryPrefix(binder, global) ? FOUND_EXTERNAL : global;
  const standard = memberOfNamespace(binder, "", query);
  const owner = query.meaning === Meaning.type || isHeader ? undefined : enclosingType(query);
  const inherited = owner && standardMember(binder, selfTypeIn(binder, owner), query);
  return isSettled(inherited) ? inherited : (standard ?? FOUND_EXTERNAL);
}

function lookUpMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  if (receiver.kind === "callable" && query.name === "call") return foundType(receiver);
  if (receiver.kind === "tuple" && /^\$\d+$/.test(query.name))
    return foundType(receiver.members[Number(query.name.slice(1)) - 1] ?? UNKNOWN);
  // A list of several classes, or a condition, has the type that they share.
  const shared = receiver.kind === "union" ? standardMember(binder, commonType(binder, receiver, query), query) : undefined;
  if (isSettled(shared)) return shared;
  // The `Request` of `http.Request()` is a type, where any other member of a library's value is nameless.
  if (receiver.kind === "external" && /^[A-Z]/.test(query.name)) return foundType(external(query.name));
  const block = namedExtension(binder, query);
  const member = block && binder.declared(block.unit, block.ownScope, query.name).find((decl) => decl.meaning & query.meaning);
  return member && asExtensionMember(binder, member, receiver);
}

/** The extension in `Name.member` or `Name(value).member`. */
function namedExtension(binder: Binder, { unit, node, name }: Query): Decl | undefined {
  if (unit.op(node) !== Op.member || unit.name(node) !== name) return undefined;
  const receiver = unit.op(unit.b(node)) === Op.call ? unit.a(unit.b(node)) : unit.b(node);
  const isName = unit.op(receiver) === Op.name || unit.op(receiver) === Op.member;
  const decl = isName ? resolve(binder, unit, receiver).candidates[0]?.decl : undefined;
  return decl?.kind === "extension" ? decl : undefined;
}
