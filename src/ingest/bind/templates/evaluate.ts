// Works out the nodes of a template whose language is not its values'. Members are looked up by the rules of the language
// that declares the type.
import { Flag, isFunctionLike, Meaning, type NodeId, Op, TemplateStep } from "../../facts/facts.js";
import type { Binder } from "../binder.js";
import { resultTypeOf } from "../calls.js";
import { typeOfDecl, typeOfFound } from "../declarations.js";
import { resolve, typeOf } from "../evaluate.js";
import { hierarchyOf } from "../hierarchy.js";
import { memberNamed } from "../members.js";
import { type Found, FOUND_UNKNOWN, foundType, membersOfUnion, type Type, union, UNKNOWN } from "../types.js";
import type { Site, Unit } from "../unit.js";
import { templateFiles } from "./files.js";
import { givenType, SELF, sharedType } from "./given.js";

/** A value that may be of more types than this says little about which member is meant. */
const MAX_ALTERNATIVES = 8;

export function resolveInTemplate(binder: Binder, unit: Unit, node: NodeId): Found {
  const name = unit.name(node);
  const operands = unit.list(unit.b(node));
  const first = (): Type => typeOf(binder, unit, operands[0]);
  const each = (work: (type: Type) => Type): Found => foundType(union(membersOfUnion(first()).map(work)));
  const textAt = (constant: NodeId): string => unit.string(unit.form(constant).operand);
  switch (unit.c(node) as TemplateStep) {
    case TemplateStep.given: {
      const template = unit.ownerOf(unit.scope(node));
      const self = name === SELF ? undefined : givenType(binder, template, SELF);
      const given = givenType(binder, template, name, !self);
      return given ? invoked(binder, given, false) : self ? memberOf(binder, self, name) : FOUND_UNKNOWN;
    }
    case TemplateStep.shared:
      for (const key of operands) {
        const found = sharedName(binder, unit, textAt(key));
        if (found) return found;
      }
      return FOUND_UNKNOWN;
    case TemplateStep.member:
      return memberOf(binder, first(), name);
    case TemplateStep.macro: {
      const [path] = operands.length ? templateFiles(binder, textAt(operands[0]), unit).paths : [unit.path];
      const holder = path === undefined ? undefined : binder.unit(path);
      const macro = holder && binder.declared(holder, 0, name).find(({ kind }) => kind === "macro");
      return macro ? { ...macro.found, type: UNKNOWN, isCalled: true } : FOUND_UNKNOWN;
    }
    case TemplateStep.result:
      // A method was called where it was named. What else is called holds its value, as a signal does.
      return unit.op(operands[0]) === Op.template && resolveCalled(binder, unit, operands[0]) ? foundType(first()) : each(heldBy);
    case TemplateStep.held:
      return each(heldBy);
    default:
      return each((type) => elementOf(binder, type));
  }
}

/** What code has registered for all templates under a key. */
export function sharedName(binder: Binder, unit: Unit, key: string): Found | undefined {
  const type = sharedType(binder, unit, key);
  return type && invoked(binder, type, true);
}

const resolveCalled = (binder: Binder, unit: Unit, node: NodeId): boolean => resolve(binder, unit, node).isCalled === true;

/** Naming a function calls it, and so does naming a class that is registered, such as a component. */
function invoked(binder: Binder, type: Type, isRegistered: boolean): Found {
  const all = membersOfUnion(type).flatMap((member): Found[] => {
    if (member.kind === "callable") return [called(binder, { candidates: member.signatures })];
    if (!isRegistered || member.kind !== "static" || member.of.kind !== "instance") return [];
    return [{ ...member.of.decl.found, type: member.of, isCalled: true }];
  });
  return anyOf(all) ?? foundType(type);
}

function called(binder: Binder, found: Found): Found {
  const [first] = found.candidates;
  if (!isFunctionLike(first.decl) || found.isCalled) return found;
  return { candidates: found.candidates, type: resultTypeOf(binder, first), isCalled: true };
}

function anyOf([first, ...others]: readonly Found[]): Found | undefined {
  return first && { ...first, others: others.length ? others.slice(0, MAX_ALTERNATIVES) : undefined, isInferred: true };
}

function memberOf(binder: Binder, receiver: Type, name: string): Found {
  const types = membersOfUnion(receiver);
  const all = types.map((type) => memberOfOne(binder, type, name));
  const declared = all.filter(({ candidates }) => candidates.length);
  // The workspace's own member is the one worth an edge.
  declared.sort((a, b) => Number(a.candidates[0].decl.unit.isLibrary) - Number(b.candidates[0].decl.unit.isLibrary));
  return anyOf(declared) ?? foundType(union(all.map((found) => typeOfFound(binder, found, Meaning.value))));
}

/** `title` is also `getTitle`, `isTitle` or `hasTitle` where the language has such accessors. A private field gives way to them. */
function memberOfOne(binder: Binder, type: Type, name: string): Found {
  if (type.kind === "tuple" && /^\d+$/.test(name)) return foundType(type.members[Number(name)] ?? UNKNOWN);
  const site = siteOf(type);
  if (!site) return FOUND_UNKNOWN;
  if (/^\d+$/.test(name)) return foundType(elementOf(binder, type));
  const accessors = ["get", "is", "has"]
    .map((verb) => verb + name[0].toUpperCase() + name.slice(1))
    .filter((accessor) => site.unit.language.conventions.spellings?.(accessor).includes(name));
  let hidden: Found | undefined;
  for (const spelling of [name, ...accessors]) {
    for (const meaning of accessors.length ? [Meaning.value, Meaning.method] : [Meaning.value]) {
      const found = memberNamed(binder, type, spelling, site, meaning);
      const decl = found.candidates[0]?.decl;
      if (!decl) continue;
      binder.touch(decl);
      if (!accessors.length || decl.kind !== "field" || decl.is(Flag.exported)) return called(binder, found);
      hidden ??= found;
    }
  }
  // The keys of a map are written as members.
  const isMap = type.kind === "instance" && type.decl.unit.isStandard && type.args.length === 2;
  return hidden ?? (isMap ? foundType(type.args[1]) : FOUND_UNKNOWN);
}

/** Where a type is declared, which is a place that sees all of its members. */
function siteOf(type: Type): Site | undefined {
  if (type.kind === "instance") return { ...type.decl.site, scope: Math.max(type.decl.ownScope, type.decl.scope) };
  if (type.kind === "self") return siteOf(type.bound);
  if (type.kind === "static") return siteOf(type.of);
  if (type.kind === "intersection") return type.members.map(siteOf).find(Boolean);
  return type.kind === "module" ? type.unit.site(0) : undefined;
}

function heldBy(type: Type): Type {
  return ((type.kind === "instance" || type.kind === "external") && type.args[0]) || UNKNOWN;
}

function elementOf(binder: Binder, type: Type): Type {
  if (type.kind === "tuple") return union(type.members);
  const site = siteOf(type);
  const own = site?.unit.policy.elementOf?.(binder, type, 0, site);
  if (own && own.kind !== "unknown") return own;
  if (type.kind === "external") return type.args.at(-1) ?? UNKNOWN;
  if (type.kind !== "instance") return UNKNOWN;
  if (type.args.length) return type.args.at(-1)!;
  // A type of the workspace's may be a list under another name.
  const { ancestors, externalBases } = hierarchyOf(binder, type.decl);
  const base = [...ancestors, ...externalBases].find(({ args }) => args.length);
  if (base) return base.args.at(-1)!;
  const underlying = type.decl.kind === "type" ? typeOfDecl(binder, type.decl) : UNKNOWN;
  return (underlying.kind === "instance" && underlying.args.at(-1)) || UNKNOWN;
}
