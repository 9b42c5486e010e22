// Python's rules of binding.
import type { Binder } from "../../bind/binder.js";
import { chooseCall, handsOwnValues, parameterTypeIn, resultOfMethod } from "../../bind/calls.js";
import { builtinType, standardTypeOfDecl, typeOfFound } from "../../bind/declarations.js";
import { narrow, typesOf, unwrap } from "../../bind/evaluate.js";
import { apparentType, hierarchyOf, ownInstance } from "../../bind/hierarchy.js";
import { isInstalled } from "../../bind/installed.js";
import { memberInHierarchy, memberNamed, standardMember } from "../../bind/members.js";
import { lookUpLexically, type Query, queryAt } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import {
  type Candidate,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  isSettled,
  membersOfUnion,
  selfType,
  type Type,
  union,
  UNKNOWN,
} from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op } from "../../facts/facts.js";
import { isBuiltinName } from "./builtin-names.js";
import { throughDescriptor } from "./descriptors.js";
import { detailsOf } from "./details.js";
import { typeFromFixture } from "./fixtures.js";
import { flow } from "./flow.js";
import { calledName, injectedType, isInjection, typeFromMarks, typeFromSender } from "./injected.js";
import { resolveModule, submodule } from "./modules.js";
import { ormDetailsOf } from "./orm/details.js";
import { ormMember } from "./orm/members.js";
import { typeOfRelation } from "./orm/models.js";
import { ormGeneric, ormResult, returnedQuerySet } from "./orm/results.js";
import { listedSubmodule, wildcardTakes } from "./star-imports.js";

export const policy: Policy = {
  resolveModule,
  exportsAll: true,
  membersInScope: "body",
  lookUpName: (binder, query) =>
    lookUpLexically(binder, query) ??
    listedSubmodule(binder, query) ??
    (isBuiltinName(query.name) ? FOUND_EXTERNAL : FOUND_UNKNOWN),
  wildcardTakes,
  lastWildcardWins: true,
  builtins: { root: "object", tuple: "tuple" },
  isStructural: true,
  callMember: "__call__",
  inheritsConstructors: true,
  overloads: "latest",
  flow,
  lookUpMember: (binder, receiver, query) =>
    throughDescriptor(binder, receiver, ormMember(binder, receiver, query, memberOf(binder, receiver, query)), query),
  apply: ormGeneric,
  callResult(binder, choice, site) {
    const name = calledName(site.unit, site.node);
    return isInjection(name) ? injectedType(binder, choice, site) : ormResult(binder, name, choice, site);
  },
  missingMember: (binder, receiver, query) => submodule(binder, receiver, query.name, query),
  evaluate,
  typeOfDecl: typeOfDeclaration,
  elementOf: (binder, type, index, site) => namedTupleField(binder, type, index, site) ?? iterate(binder, type, site),
  restType: (binder, element, parameter) =>
    parameter.is(Flag.keyword)
      ? builtinType(binder, "dict", [builtinType(binder, "str", [], parameter.site), element], parameter.site)
      : builtinType(binder, "tuple", [element], parameter.site),
  overrides: (_binder, member) => (detailsOf(member).isSetOnInstance ? false : undefined),
};

/** `self.x = …` in a subclass sets the base's attribute or property, where there is one. */
function memberOf(binder: Binder, receiver: Type, query: Query): Found {
  const found = standardMember(binder, receiver, query);
  let first: Candidate | undefined = found.candidates[0];
  if (!first || !detailsOf(first.decl).isSetOnInstance || found.others) return found;
  const owner = apparentType(binder, receiver, query);
  if (owner.kind !== "instance") return found;
  const inherited = inheritedMember(binder, first.decl, query)?.candidates[0];
  const isSetThere = inherited && (inherited.decl.kind === "property" || ormDetailsOf(inherited.decl).isColumn);
  if (isSetThere && !inherited.decl.unit.isLibrary) first = { ...inherited, self: first.self };
  return first === found.candidates[0] ? found : { candidates: [first] };
}

function inheritedMember(binder: Binder, member: Decl, site: Site): Found | undefined {
  if (!isTypeLike(member.owner) || !member.owner.bases.length) return undefined;
  const self = ownInstance(binder, member.owner);
  const found = memberInHierarchy(binder, self, queryAt(site, member.name), {
    self: selfType(self),
    isStatic: false,
    skipsOwn: true,
  });
  return isSettled(found) ? found : undefined;
}

/** What has no annotation takes that of the member it overrides. */
function typeOfDeclaration(binder: Binder, decl: Decl): Type | undefined {
  const related = decl.kind === "field" ? typeOfRelation(binder, decl) : undefined;
  if (related || decl.kind === "enum_member") return related;
  if (decl.type) return isFunctionLike(decl) ? returnedQuerySet(binder, decl) : undefined;
  const injected = decl.annotations.length && !isFunctionLike(decl) ? typeFromMarks(binder, decl) : undefined;
  if (injected) return injected;
  if (decl.kind === "field") {
    if (ormDetailsOf(decl).holdsManager) return undefined;
    if (mayBeDescriptor(binder, decl)) return UNKNOWN;
    const inherited = inheritedMember(binder, decl, decl.site);
    if (!inherited) return undefined;
    const base = inherited.candidates[0]?.decl;
    if (base) binder.touch(base);
    const own = base?.type && base.kind !== "method" && !isInstalled(base.unit) ? UNKNOWN : standardTypeOfDecl(binder, decl);
    return own.kind === "unknown" ? typeOfFound(binder, inherited, Meaning.value) : own;
  }
  const given = decl.kind === "parameter" ? (typeFromSender(binder, decl) ?? typeFromFixture(binder, decl)) : undefined;
  if (given || decl.kind !== "parameter" || decl.owner.kind !== "method") return given;
  const base = inheritedMember(binder, decl.owner, decl.site)?.candidates[0];
  if (base) binder.touch(base.decl);
  const same = base?.decl.parameters.find((parameter) => parameter.name === decl.name && parameter.type);
  return same && !same.unit.isLibrary ? parameterTypeIn(binder, base!, same) : undefined;
}

/** `owner = ForeignKey(User)` in a class body is read as a user, which the package's declarations do not tell. */
function mayBeDescriptor(binder: Binder, field: Decl): boolean {
  const { unit, value } = field;
  if (unit.isLibrary || unit.op(value) !== Op.call || detailsOf(field).isSetOnInstance) return false;
  const choice = chooseCall(binder, unit, value);
  const made = choice.constructs;
  if (made?.kind !== "instance" || !isInstalled(made.decl.unit) || made.decl.typeParameters.length) return false;
  return handsOwnValues(binder, choice, unit.site(value));
}

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type {
  const types = typesOf(binder, site.unit, operands);
  const each = (work: (type: Type) => Type): Type => union(membersOfUnion(types[0]).map(work));
  switch (operator) {
    case "iterate":
      return each((type) => iterate(binder, type, site));
    case "await":
      return unwrap(binder, types[0], builtinType(binder, "_Awaitable", [], site), 0, false, site);
    case "index": {
      const position = site.unit.string(site.unit.c(site.node));
      return each((type) => index(binder, type, position ? Number(position) : undefined, site));
    }
    case "common": {
      // The values of a dictionary that is used as a record have nothing to do with each other.
      const all = union(types);
      return all.kind === "union" && !all.members.every(({ kind }) => kind === "static") ? UNKNOWN : all;
    }
    default:
      return assigned(binder, types[0], types[1], site);
  }
}

/** `x: list[Cart] = []` holds carts, though the value does not say so. */
function assigned(binder: Binder, value: Type, declared: Type, site: Site): Type {
  const isPlain = (type: Type): boolean =>
    type.kind === "external" ||
    type.kind === "tuple" ||
    type.kind === "callable" ||
    (type.kind === "instance" && (type.decl.unit.isLibrary || type.decl.typeParameters.length > 0));
  if (declared.kind === "unknown" || !membersOfUnion(value).some(isPlain)) return value;
  return declared.kind === "union" && value.kind === "instance" ? narrow(binder, declared, value, true, site) : declared;
}

function iterate(binder: Binder, type: Type, site: Site): Type {
  if (type.kind === "static") return type.of.kind === "instance" && type.of.decl.kind === "enum" ? type.of : UNKNOWN;
  for (const [start, next] of [
    ["__iter__", "__next__"],
    ["__aiter__", "__anext__"],
  ]) {
    const element = resultOfMethod(binder, resultOfMethod(binder, type, start, site), next, site);
    if (element.kind === "unknown") continue;
    return next === "__next__" ? element : unwrap(binder, element, builtinType(binder, "_Awaitable", [], site), 0, true, site);
  }
  return UNKNOWN;
}

function index(binder: Binder, type: Type, position: number | undefined, site: Site): Type {
  if (type.kind === "static") return type.of.kind === "instance" && type.of.decl.kind === "enum" ? type.of : type;
  if (position === undefined) return resultOfMethod(binder, type, "__getitem__", site);
  return type.kind === "tuple"
    ? (type.members[position] ?? UNKNOWN)
    : (namedTupleField(binder, type, position, site) ?? resultOfMethod(binder, type, "__getitem__", site));
}

function namedTupleField(binder: Binder, type: Type, position: number, site: Site): Type | undefined {
  const apparent = apparentType(binder, type, site);
  if (
    apparent.kind !== "instance" ||
    !hierarchyOf(binder, apparent.decl).ancestors.some(({ decl }) => decl.name === "NamedTuple")
  )
    return undefined;
  const field = binder.contents(apparent.decl).filter((member) => member.kind === "field")[position];
  return field ? typeOfFound(binder, memberNamed(binder, type, field.name, site), Meaning.value) : UNKNOWN;
}
