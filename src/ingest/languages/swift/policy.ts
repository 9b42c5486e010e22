// Swift's rules of binding.
import { type Argument, argumentsOf } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { constructorsOf, parameterTypeIn } from "../../bind/calls.js";
import { conversionCost, Cost, standardCost } from "../../bind/conversions.js";
import { builtinType, enclosingType, selfTypeIn, typeOfDecl } from "../../bind/declarations.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { expectedTypeAt } from "../../bind/expected.js";
import { extendedType, extensionsNamed } from "../../bind/extensions.js";
import { apparentType, directBases, hierarchyOf, writtenBases } from "../../bind/hierarchy.js";
import { type Access, memberNamed, memberOfType, standardMember } from "../../bind/members.js";
import { lookUpLexically, type Query } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import { standardOverrides } from "../../bind/relations.js";
import {
  candidate,
  EXTERNAL,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundDecls,
  foundType,
  isSettled,
  namespaceType,
  selfType,
  staticOf,
  type Type,
  UNKNOWN,
  writtenNameOf,
} from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isFunctionLike, Meaning, NO_SCOPE, type NodeId, Op } from "../../facts/facts.js";
import { memberKey } from "../../facts/keys.js";
import { detailsOf } from "./details.js";
import { libraryExtensionMember } from "./library-extensions.js";
import { IMPLIED, impliedReceiver } from "../leading-dot.js";
import { constructedLibraryType } from "../library-types.js";
import { WHERE } from "./extractor.js";
import { chooseGlobals, isModule, moduleOf, resolveModule, seesExtensionMember } from "./modules.js";
import { chooseOverload, matchLabels } from "./overloads.js";

/** By convention, a library's static member of such a name is an instance of its type. */
const SHARED_INSTANCES: ReadonlySet<string> = new Set(["shared", "default", "main", "standard"]);

export const policy: Policy = {
  resolveModule,
  chooseGlobals,
  membersInScope: "everywhere",
  unknownNamesAreExternal: true,
  lookUpName,
  inheritsOverloads: true,
  hasExtensions: true,
  seesMember,
  lookUpMember,
  missingMember: libraryExtensionMember,
  evaluate,
  restType: (binder, element, parameter) => builtinType(binder, "Array", [element], parameter.site),
  expectedType: expectedInArrayLiteral,
  callMember: "callAsFunction",
  inheritsConstructors: true,
  overloads: "best",
  chooseOverload,
  conversionCost: libraryConformanceCost,
  callResult: constructedLibraryType,
  overrides: (binder, member, inherited) =>
    member.overload === inherited.decl.overload &&
    (inherited.decl.is(Flag.abstract) || standardOverrides(binder, member, inherited)),
};

/** The arguments, if the wanted name is being called. */
function argumentsAt({ unit, node, name }: Query): readonly Argument[] | undefined {
  const op = unit.op(node);
  const written = op === Op.custom ? unit.string(unit.c(node)) : op === Op.name || op === Op.member ? unit.name(node) : "";
  const user = written === name ? unit.userOf(node) : 0;
  return typeof user === "number" && unit.op(user) === Op.call && unit.a(user) === node ? argumentsOf(unit, user) : undefined;
}

/** Labels are part of a function's name, so one with other labels hides nothing. */
function hasLabels(binder: Binder, decl: Decl, query: Query): boolean {
  const args = argumentsAt(query);
  if (!args || decl.meaning & Meaning.type) return true;
  if (isFunctionLike(decl)) return matchLabels(binder, decl, args).fits;
  return (
    !decl.isMember ||
    args.every(({ name }) => !name) ||
    memberNamed(binder, typeOfDecl(binder, decl), "callAsFunction", query).candidates.length > 0
  );
}

function seesMember(binder: Binder, member: Decl, query: Query, access: Access): boolean {
  if (member.is(Flag.private) && member.unit !== query.unit) return false;
  if (member.owner.kind === "extension" && !seesExtensionMember(binder, member, query)) return false;
  const isQualified = query.unit.op(query.node) !== Op.name && access.self.kind !== "external";
  if (isQualified && !(member.meaning & Meaning.type) && member.is(Flag.static) !== access.isStatic) return false;
  return hasLabels(binder, member, query) && meetsConstraints(binder, member.owner, access.self, query);
}

/** Whether the `where` clause of an extension may hold for the receiver's type arguments. */
function meetsConstraints(binder: Binder, block: Decl, self: Type, site: Site): boolean {
  if (block.kind !== "extension" || self.kind !== "instance") return true;
  return self.decl.typeParameters.every(({ name }, i) =>
    binder.declared(block.unit, block.ownScope, WHERE + name).every((constraint) => {
      const [given, wanted] = [self.args[i] ?? UNKNOWN, typeOfDecl(binder, constraint)];
      const areNamed = writtenNameOf(given) && (wanted.kind === "external" || wanted.kind === "instance");
      if (areNamed && detailsOf(constraint).isSameType) return writtenNameOf(given) === writtenNameOf(wanted);
      return conversionCost(binder, given, wanted, site) < Infinity;
    }),
  );
}

/** A method and a property may share a name. A call means the method, and anything else the property. */
function byUse(found: Found, query: Query): Found {
  if (found.candidates.length < 2) return found;
  const isCalled = argumentsAt(query) !== undefined;
  const candidates = found.candidates.filter(({ decl }) => isFunctionLike(decl) === isCalled);
  return candidates.length ? { ...found, candidates } : found;
}

/** A concrete type has a protocol's default for a property, in place of the requirement. */
function withoutMetRequirements(found: Found): Found {
  const [first, ...others] = found.candidates;
  const isRequirement = others.length > 0 && first.decl.kind === "property" && first.decl.is(Flag.abstract);
  const isConcrete =
    first?.self?.kind === "external" || (first?.self?.kind === "instance" && first.self.decl.kind !== "interface");
  return isRequirement && isConcrete ? { ...found, candidates: others } : found;
}

function lookUpName(binder: Binder, query: Query): Found | undefined {
  const found = lookUpLexically(binder, query);
  const first = found?.candidates[0]?.decl;
  const owner = enclosingType(query);
  const isGlobal = !first || first.scope === 0;
  const isInOwnHeader = query.unit.isInHeader(query.node) && owner?.ownScope === query.scope;
  const inherited = isGlobal && owner && !isInOwnHeader ? inContextOf(binder, owner, query) : undefined;
  if (inherited) return byUse(inherited, query);
  if (first?.kind === "function" && isGlobal) {
    // A private function overloads the module's, and hides none of them.
    const others = chooseGlobals(binder, binder.globals("swift", "", query.name), query);
    const decls = [...new Set([...found!.candidates.map(({ decl }) => decl), ...others])];
    const fitting = decls.filter((decl) => hasLabels(binder, decl, query));
    return fitting.length ? foundDecls(fitting) : FOUND_EXTERNAL;
  }
  if (!first && isModule(binder, query.name, query)) return foundType(namespaceType(query.name));
  return found && byUse(found, query);
}

/** What code in a type sees besides that type's declared members. */
function inContextOf(binder: Binder, owner: Decl, query: Query): Found | undefined {
  const extended = owner.kind === "extension" ? extendedType(binder, owner) : UNKNOWN;
  // An extension sees the type parameters of its type, and the names in the types around that one.
  for (let type = extended.kind === "instance" ? extended.decl : undefined; type; type = type.isMember ? type.owner : undefined) {
    binder.touch(type);
    const named = binder.declared(type.unit, type.ownScope, query.name).filter((decl) => decl.meaning & Meaning.type);
    if (named.length) return foundDecls(named);
  }
  const self = selfTypeIn(binder, owner);
  return libraryExtensionMember(binder, self, query) ?? constrainedMember(binder, self, query);
}

/** A member that a `where` clause around the site promises. */
function constrainedMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const { unit } = query;
  const owner = enclosingType(query);
  const isSelf = receiver.kind === "instance" && owner?.name === receiver.decl.name;
  const name = receiver.kind === "parameter" ? receiver.decl.name : isSelf ? "Self" : "";
  for (let scope = query.scope; name && scope !== NO_SCOPE; scope = unit.scopes[scope].parent) {
    for (const constraint of unit.named(scope, WHERE + name)) {
      const found = memberOfType(binder, typeOfDecl(binder, constraint), query);
      if (isSettled(found)) return found;
    }
  }
  return undefined;
}

function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  if (receiver.kind === "namespace") {
    const decls = binder
      .globals("swift", "", query.name)
      .filter(({ unit }) => !unit.isLibrary && moduleOf(binder, unit, query) === receiver.name);
    return decls.length ? foundDecls(decls) : FOUND_UNKNOWN;
  }
  const found = standardMember(binder, receiver, query);
  if (isSettled(found)) return byUse(withoutMetRequirements(found), query);
  const constrained = constrainedMember(binder, receiver, query);
  if (constrained) return byUse(constrained, query);
  // Optionals are not told from what they wrap, so a `map` that a known type lacks is Optional's.
  const isKnown = receiver.kind === "instance" && !hierarchyOf(binder, receiver.decl).open;
  if (isKnown && (query.name === "map" || query.name === "flatMap"))
    return standardMember(binder, builtinType(binder, "Optional", [receiver], query), query);
  if (receiver.kind === "external" && receiver.name && SHARED_INSTANCES.has(query.name)) return foundType(receiver);
  // The workspace may extend the library's type that this is, whichever it is.
  const isNameless = receiver.kind === "external" && !receiver.name;
  return isNameless && binder.isPublished(memberKey("swift", query.name)) ? FOUND_UNKNOWN : found;
}

function libraryConformanceCost(binder: Binder, from: Type, to: Type, site: Site): number | undefined {
  if (to.kind === "external" && to.name === "Any") return Cost.root;
  // The stubs leave out most conformances, and the compiler makes up others.
  if (from.kind === "instance" && to.kind === "instance" && to.decl.unit.isAbridged && to.decl.kind === "interface")
    return Math.min(standardCost(binder, from, to, site), Cost.possible);
  if (from.kind === "external" && to.kind === "external" && from.name && to.name && from.name !== to.name) return Cost.unknown;
  if (from.kind !== "external" || !from.name || to.kind !== "instance" || to.decl.kind !== "interface") return undefined;
  const conforms = extensionsNamed(binder, from.name, site)
    .flatMap((block) => writtenBases(binder, block))
    .some((base) => base.kind === "instance" && hierarchyOf(binder, base.decl).ancestors.some(({ decl }) => decl === to.decl));
  return conforms ? Cost.null : Cost.unknown;
}

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  const text = unit.string(unit.c(site.node));
  if (operator === "payload") {
    const matched = resolve(binder, unit, operands[0]).candidates[0];
    const parameter = matched?.decl.parameters[Number(text)];
    return parameter ? parameterTypeIn(binder, matched, parameter) : UNKNOWN;
  }
  if (operator === IMPLIED) return impliedReceiver(binder, site);
  const subject = typeOf(binder, unit, operands[0]);
  // In an extension too, `Self` becomes the receiver's type.
  if (operator === "Self") return subject.kind === "instance" ? selfType(subject) : subject;
  const type = subject.kind === "static" ? subject.of : subject;
  const self = apparentType(binder, type, site);
  const made = type.kind === "super" && self.kind === "instance" ? (directBases(binder, self.decl)[0] ?? EXTERNAL) : self;
  if (made.kind === "instance") return { candidates: [candidate(made.decl)], type: staticOf(made) };
  return made.kind === "external" ? made : UNKNOWN;
}

/** Where an array literal makes a type of the workspace, its elements are the arguments of `init(arrayLiteral:)`. */
function expectedInArrayLiteral(binder: Binder, site: Site): Type | undefined {
  const { unit } = site;
  const user = unit.userOf(site.node);
  if (typeof user !== "number" || unit.op(user) !== Op.builtin || unit.name(user) !== "Array") return undefined;
  const made = expectedTypeAt(binder, unit, user);
  const maker = constructorsOf(binder, made, site).find(({ decl }) => (binder.touch(decl), decl.overload === "(arrayLiteral:)"));
  return maker && parameterTypeIn(binder, maker, maker.decl.parameters[0]);
}
