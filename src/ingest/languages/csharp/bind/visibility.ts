// Which declarations a place in the code can see: by project, by access, by `#if`, and by its usings.
import type { Binder } from "../../../bind/binder.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { hierarchyOf, mainPart } from "../../../bind/hierarchy.js";
import { type Access, ownMembers } from "../../../bind/members.js";
import { nearestFirst, type Query } from "../../../bind/names.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike, Meaning, NO_SCOPE, Op, WILDCARD } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { ANY_PROJECT, FAMILY, GLOBAL_USINGS } from "../vocabulary.js";
import { isDelegate, withoutSelf } from "./standard-types.js";

const inactiveUsings = new WeakMap<Unit, readonly Decl[]>();

/** The file's project, and then those that it sees. A file in no project has "". */
function projectsOf(binder: Binder, unit: Unit): readonly string[] {
  binder.touch(unit.decl(0));
  return detailsOf(unit.decl(0)).projects ?? [];
}

/** 0 in the same project, more the less likely it is meant, and Infinity if it is out of sight. */
export function projectDistance(binder: Binder, decl: Decl, { unit }: Site): number {
  if (decl.unit.isLibrary) return 3;
  if (decl.unit === unit) return 0;
  if (unit.isLibrary) return Infinity;
  const seen = projectsOf(binder, unit);
  const [project] = projectsOf(binder, decl.unit);
  if (project === seen[0]) return 0;
  return seen.includes(project) ? 1 : !project || !seen[0] || seen.includes(ANY_PROJECT) ? 2 : Infinity;
}

function isInInactiveCode({ unit, scope }: Site): boolean {
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent) if (unit.ownerOf(id).is(Flag.inactive)) return true;
  return false;
}

export function isSwitchedOff(decl: Decl, site: Site): boolean {
  return decl.is(Flag.inactive) && !isInInactiveCode(site);
}

/** The file's usings under an inactive `#if`, unless the site is under one too. */
export function switchedOffUsings(site: Site): readonly Decl[] {
  const { unit } = site;
  if (!inactiveUsings.has(unit))
    inactiveUsings.set(
      unit,
      unit.decls.filter((decl) => decl.kind === "wildcard" && decl.is(Flag.inactive)),
    );
  const usings = inactiveUsings.get(unit)!;
  return usings.length && isInInactiveCode(site) ? [] : usings;
}

/** How many type arguments the name is written with. Undefined if the look-up is for no written name. */
function writtenArity(site: Site, name: string): number | undefined {
  const { unit, node } = site;
  if ((unit.op(node) !== Op.name && unit.op(node) !== Op.member) || unit.name(node) !== name) return undefined;
  const user = unit.userOf(node);
  return typeof user === "number" && unit.op(user) === Op.apply && unit.a(user) === node ? unit.list(unit.b(user)).length : 0;
}

function fitsArity(decl: Decl, site: Site): boolean {
  const arity = writtenArity(site, decl.name);
  if (arity === undefined || decl.kind === "alias") return !arity;
  return decl.typeParameters.length === arity || (!arity && !isTypeLike(decl));
}

export function chooseGlobals(binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  // The parts of a partial type are asked for from a declaration, and are those of one project.
  if (!("name" in site)) return decls.filter((decl) => projectDistance(binder, decl, site) === 0);
  const seen = decls.filter((decl) => {
    binder.touch(decl);
    const limit = isTypeLike(decl) ? Infinity : 1;
    return projectDistance(binder, decl, site) < limit && !isSwitchedOff(decl, site) && fitsArity(decl, site);
  });
  if (seen.length < 2 || seen[0].name === WILDCARD) return seen;
  // The part of a class that XAML adds is no symbol, and so no target.
  const rank = (decl: Decl): number =>
    decl.is(Flag.inactive) && decl.unit !== site.unit
      ? 4
      : projectDistance(binder, decl, site) + Number(decl.is(Flag.partial) && decl.symbol < 0) / 2;
  return [...nearestFirst(seen, site)].sort((a, b) => rank(a) - rank(b)).slice(0, 1);
}

export function seesMember(binder: Binder, member: Decl, query: Query, access: Access): boolean {
  if (detailsOf(member).implemented || isSwitchedOff(member, query) || !fitsArity(member, query)) return false;
  if (query.meaning === Meaning.method && !isFunctionLike(member)) {
    const type = typeOfDecl(binder, member);
    if (type.kind === "parameter" || (type.kind === "instance" && !isDelegate(type))) return false;
  }
  const { owner } = member;
  const self = withoutSelf(access.self);
  if (owner.kind === "interface" && self.kind === "instance" && self.decl.kind !== "interface") {
    // A class has only the members that it declares or inherits from classes. The stubs leave theirs to their interfaces.
    const { ancestors } = hierarchyOf(binder, self.decl);
    return (
      owner.unit.isStandard &&
      ancestors.some(
        ({ decl }) =>
          decl.unit.isAbridged &&
          decl.kind !== "interface" &&
          !detailsOf(decl).isComplete &&
          !/^(?:Object|ValueType)$/.test(decl.name),
      )
    );
  }
  // A record's parameter makes no property where it inherits one.
  if (detailsOf(member).isPositional) {
    const bases = hierarchyOf(binder, mainPart(binder, owner)).ancestors.slice(1);
    return !bases.some(
      ({ decl }) => decl.kind === "class" && ownMembers(binder, decl, member.name).some((other) => !other.is(Flag.abstract)),
    );
  }
  if (!member.is(Flag.private | Flag.protected)) return true;
  const holder = mainPart(binder, owner);
  for (let id = query.scope; id !== NO_SCOPE; id = query.unit.scopes[id].parent) {
    if (query.unit.scopes[id].kind !== "type") continue;
    const around = mainPart(binder, query.unit.ownerOf(id));
    if (
      around === holder ||
      (member.is(Flag.protected) && hierarchyOf(binder, around).ancestors.some(({ decl }) => decl === holder))
    )
      return true;
  }
  return false;
}

export function seesExtensionMethod(binder: Binder, method: Decl, site: Site): boolean {
  return (
    extensionLevel(binder, method, site) < Infinity &&
    !isSwitchedOff(method, site) &&
    // A member of an extension block also has the block's type parameters.
    (fitsArity(method, site) || method.overload.includes("@")) &&
    projectDistance(binder, method, site) < Infinity &&
    (!(method.is(Flag.private) || method.owner.is(Flag.fileLocal)) || method.unit === site.unit)
  );
}

/** How many namespaces and sets of usings lie between the site and an extension method. Nearer ones are tried first. */
export function extensionLevel(binder: Binder, { owner, unit }: Decl, site: Site): number {
  let scope = site.scope;
  while (site.unit.scopes[scope].namespace === undefined) scope = site.unit.scopes[scope].parent;
  const switchedOff = switchedOffUsings(site);
  const levels = binder.memo(site, `csharp levels ${scope} ${switchedOff.length} ${site.unit.path}`, new Map(), () =>
    levelsFrom(binder, { ...site, scope }, switchedOff),
  );
  return Math.min(levels.get(unit.scopes[owner.scope].namespace) ?? Infinity, levels.get(mainPart(binder, owner)) ?? Infinity);
}

/** By namespace, and by the class of a `using static`. */
function levelsFrom(binder: Binder, site: Site, switchedOff: readonly Decl[]): Map<string | Decl | undefined, number> {
  const { unit } = site;
  const levels = new Map<string | Decl | undefined, number>();
  const add = (key: string | Decl, level: number): unknown => levels.has(key) || levels.set(key, level);
  for (let id = site.scope, level = 0; id !== NO_SCOPE; id = unit.scopes[id].parent, level += 2) {
    add(unit.scopes[id].namespace ?? "", level);
    const shared = id ? [] : binder.globals(FAMILY, GLOBAL_USINGS, WILDCARD);
    for (const using of [...unit.named(id, WILDCARD), ...shared.filter((using) => projectDistance(binder, using, site) === 0)]) {
      if (switchedOff.includes(using)) continue;
      binder.touch(using);
      const source = typeOf(binder, using.unit, using.value);
      if (source.kind === "namespace") add(source.name, level + 1);
      else if (source.kind === "static" && source.of.kind === "instance") add(source.of.decl, level + 1);
    }
  }
  return levels;
}
