// Ruby's rules of binding.
import type { Binder } from "../../bind/binder.js";
import { enclosingType, typeOfDecl } from "../../bind/declarations.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { apparentType, hierarchyOf, mainPart, ownInstance } from "../../bind/hierarchy.js";
import { asMembers, memberOfType, ownMembers, standardMember } from "../../bind/members.js";
import { lookUpLexically, memberOfNamespace, nearestFirst, type Query } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { repositoryOf } from "../../bind/sight.js";
import {
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundType,
  isSettled,
  moduleType,
  type Type,
  UNKNOWN,
} from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, Meaning, Op } from "../../facts/facts.js";
import { classOf } from "./classes.js";
import { detailsOf } from "./details.js";
import { EXTENDED, PREPENDED } from "./extractor.js";
import { flow } from "./flow.js";
import { SHARED } from "./macros.js";
import { recordMember } from "./rails/records.js";
import { templateName, viewMember } from "./rails/views.js";
import { callResult, evaluate } from "./results.js";

/** What every object or class has. */
const UNIVERSAL: ReadonlySet<string> = new Set(
  `Array Float Integer String __dir__ __method__ binding block_given? catch class_eval const_defined? const_get const_set define_method
  dup clone freeze frozen? format hash inspect instance_eval instance_exec instance_variable_get instance_variable_set is_a? kind_of?
  lambda loop method name nil? object_id p private_constant proc public_send puts raise rand require respond_to? send sleep sprintf
  tap then throw to_enum to_s warn`.split(/\s+/),
);

/** Applications open these again to patch them, and the rest of each is still the library's. */
const OPENED_LIBRARY =
  /^(?:Rails|Active(?:Record|Model|Support|Job|Storage)|Action(?:Controller|Dispatch|View|Mailer|Cable|Text)|Arel)$/;
const ROOTS = ["Object", "Kernel"];
const CLASS_ROOTS = ["Class", "Module", ...ROOTS];

export const policy: Policy = {
  resolveModule,
  membersInScope: "everywhere",
  lookUpName: (binder, query) =>
    constantOutsideQualifiers(binder, query) ??
    lookUpLexically(binder, query) ??
    templateName(binder, query) ??
    (query.meaning !== Meaning.method || UNIVERSAL.has(query.name) ? FOUND_EXTERNAL : FOUND_UNKNOWN),
  // Scripts that have nothing to do with each other define the same top-level methods.
  chooseGlobals: (_binder, decls, site) => (decls[0]?.kind === "class" ? decls : nearestFirst(decls, site).slice(0, 1)),
  separatesStatics: true,
  hasExtensions: true,
  lookUpMember,
  missingMember,
  evaluate,
  callResult,
  // Only what is written as several values is taken apart by type.
  elementOf: () => UNKNOWN,
  inheritsConstructors: true,
  overloads: "latest",
  // A private method is dispatched like any other.
  overrides: (_binder, member, { decl }) => (member.kind === "method" && decl.kind === "method") || undefined,
  flow,
};

function resolveModule(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
  const isRelative = mode === "require_relative";
  const path = isRelative
    ? joinPath(folderOf(site.unit.path), file)
    : (nearestFileEndingWith(binder, `lib/${file}`, site) ??
      inTestFolder(binder, file, site) ??
      joinPath(repositoryOf(binder, site.unit), file));
  const unit = binder.unit(path);
  return unit ? foundType(moduleType(unit)) : isRelative ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}

/** Runners put the folder of the tests on the load path, which is how `require "test_helper"` works. */
function inTestFolder(binder: Binder, file: string, site: Site): string | undefined {
  const folder = /^(?:.*?\/)??(?:test|spec)\//.exec(site.unit.path)?.[0];
  return folder && binder.unit(joinPath(folder, file)) ? joinPath(folder, file) : undefined;
}

/** In `class A::B`, the constants of A are not in scope. An association's class, which is a type too, is looked for there. */
function constantOutsideQualifiers(binder: Binder, query: Query): Found | undefined {
  if (query.meaning !== Meaning.value || !/^[A-Z]/.test(query.name)) return undefined;
  const around: Decl[] = [];
  for (let type = enclosingType(query); type; type = enclosingType(type.site)) around.push(type);
  const isQualifier = (type: Decl): boolean => type.kind === "class" && type.is(Flag.unlisted);
  if (!around.some(isQualifier)) return undefined;
  for (const type of around.slice(Number(query.unit.isInHeader(query.node)))) {
    const found =
      type.kind === "class" && !isQualifier(type) ? memberOfType(binder, ownInstance(binder, type), query) : undefined;
    if (isSettled(found)) return found;
  }
  return memberOfNamespace(binder, "", query);
}

function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  const found = standardMember(binder, receiver, query);
  const type = classOf(receiver);
  const first = found.candidates[0]?.decl;
  if (!type || (first?.kind !== "method" && first?.kind !== "field")) return found;
  const holder = mainPart(binder, first.owner);
  const access = { self: receiver, isStatic: false };
  // An instance variable that a base sets too is the same one. A prepended module's method runs before the class's own.
  const others =
    first.kind === "field"
      ? hierarchyOf(binder, type).ancestors.map((base) =>
          base.decl === holder ? undefined : asMembers(binder, ownMembers(binder, base.decl, query.name), base, query, access),
        )
      : ownMembers(binder, holder, PREPENDED).map((prepended) =>
          memberOfType(binder, typeOfDecl(binder, prepended), query, access),
        );
  return others.some(isSettled) ? { ...found, others: others.filter(isSettled) } : found;
}

function missingMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const opened = receiver.kind === "static" ? classOf(receiver.of) : undefined;
  const isLibrary = opened && !opened.isMember && OPENED_LIBRARY.test(opened.name);
  // Any library may add constants to a module, as it does to the top level.
  if (query.meaning !== Meaning.method) return opened && !query.name.startsWith("@") ? FOUND_EXTERNAL : undefined;
  const { unit, node } = query;
  const receiverOp = unit.op(node) === Op.member ? unit.op(unit.b(node)) : undefined;
  // A literal is an instance, here of a class of the language's that the workspace has opened again.
  if (receiverOp === Op.builtin && receiver.kind === "static") return memberOfType(binder, receiver.of, query) ?? FOUND_EXTERNAL;
  const type = receiver.kind === "static" ? apparentType(binder, receiver.of, query) : undefined;
  for (const { decl } of type?.kind === "instance" ? hierarchyOf(binder, type.decl).ancestors : []) {
    const modules = ownMembers(binder, decl, EXTENDED).map((extended) => typeOfDecl(binder, extended));
    // By a convention that concerns and `included` hooks share, this module extends whatever includes the one around it.
    for (const inner of ownMembers(binder, decl, "ClassMethods"))
      if (inner.kind === "class") modules.push(ownInstance(binder, inner));
    for (const extended of modules) {
      const found = memberOfType(binder, extended, query, { self: receiver, isStatic: false });
      if (isSettled(found)) return found;
    }
  }
  const made =
    recordMember(binder, receiver, query) ?? sharedMember(binder, receiver, query) ?? viewMember(binder, receiver, query);
  if (made) return made;
  if (isLibrary || (UNIVERSAL.has(query.name) && receiver.kind !== "unknown")) return FOUND_EXTERNAL;
  const added = classOf(receiver) || receiver.kind === "static" ? addedToRoots(binder, receiver, query) : undefined;
  if (added) return added;
  // A top-level method is a private method of every object.
  const found = receiverOp === Op.selfType ? memberOfNamespace(binder, "", query) : undefined;
  return found?.candidates[0]?.decl.unit === query.unit ? found : undefined;
}

/** The accessors that a class shares with its instances. */
function sharedMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const found = classOf(receiver) && memberOfType(binder, receiver, query, { self: receiver, isStatic: true });
  return found?.candidates.some(({ decl }) => detailsOf(decl).macro === SHARED) ? found : undefined;
}

/** What the workspace adds to every object, or to every class. */
function addedToRoots(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const roots = binder.memoByName<Type[]>(query, "roots", receiver.kind, [], () =>
    (receiver.kind === "static" ? CLASS_ROOTS : ROOTS).flatMap((name) => {
      const [root] = binder.globals(query.unit.language.family, "", name);
      return root?.kind === "class" ? ownInstance(binder, root) : [];
    }),
  );
  for (const root of roots) {
    const found = memberOfType(binder, root, query);
    if (isSettled(found)) return found;
  }
  return undefined;
}
