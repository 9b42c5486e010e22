// Why a written name has no declaration. References only say that it has none, which does not tell a fault from a library.
import { Flag, isTypeLike, Meaning, NO_SCOPE, type NodeId, Op, TemplateStep } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { mainDeclaration, selfTypeIn } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { apparentType, hierarchyOf } from "./hierarchy.js";
import { memberNamed, ownMembers } from "./members.js";
import type { SiteRules } from "./site-rules.js";
import { givenType, SELF } from "./templates/given.js";
import type { Type } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

export type Lack<Owner = Decl, Node = NodeId> =
  | {
      /** Where it was looked for: in the scopes around it, among files, in a module or namespace, or in a type. */
      readonly place: "scope" | "files" | "module" | "type";
      /** Whether a base or a wildcard that could not be read may have it. */
      readonly isOpen: boolean;
      /** The type or the file. */
      readonly owner?: Owner;
    }
  /** It is as wrong as another name: the import that declares it, or its receiver. */
  | { readonly place: "elsewhere"; readonly cause: Node };

/** Undefined if the name has a meaning, or if nothing can be told, as for a receiver of unknown type. */
export function lackAt(binder: Binder, unit: Unit, node: NodeId, rules: SiteRules): Lack | undefined {
  const { candidates, type } = resolve(binder, unit, node);
  if (candidates.length || (type && type.kind !== "external" && type.kind !== "unknown")) return undefined;
  const isExternal = type?.kind === "external";
  const op = unit.op(node);
  if (op === Op.module || op === Op.namespace) return { place: "files", isOpen: false };
  if (op === Op.standIn) return lackAt(binder, unit, unit.b(node), rules);
  if (op === Op.template) return lackInTemplate(binder, unit, node, rules);
  if (op === Op.name) return lackOfName(binder, unit, node, isExternal, rules);
  if (op !== Op.member) return undefined;
  const receiver = typeOf(binder, unit, unit.b(node));
  if (receiver.kind === "namespace") return { place: "module", isOpen: false };
  if (receiver.kind === "module") {
    if (rules.catchAll?.some((name) => receiver.unit.named(receiver.scope, name).length)) return undefined;
    return { place: "module", isOpen: isExternal, owner: receiver.unit.ownerOf(receiver.scope) };
  }
  if (receiver.kind === "external" || receiver.kind === "unknown") return causedBy(binder, unit, unit.b(node), rules);
  return lackInType(binder, receiver, unit.site(node), isExternal, rules);
}

function causedBy(binder: Binder, unit: Unit, cause: NodeId, rules: SiteRules): Lack | undefined {
  const lack = cause ? lackAt(binder, unit, cause, rules) : undefined;
  // A step that is not written has no place of its own to be reported at.
  return lack && (unit.role(cause) ? { place: "elsewhere", cause } : lack);
}

/** A filter or a tag that nothing registers may be the template language's own, which is an open scope. */
function lackInTemplate(binder: Binder, unit: Unit, node: NodeId, rules: SiteRules): Lack | undefined {
  const step: TemplateStep = unit.c(node);
  if (step === TemplateStep.shared || step === TemplateStep.macro) return { place: "scope", isOpen: true };
  const receiver =
    step === TemplateStep.member
      ? typeOf(binder, unit, unit.list(unit.b(node))[0])
      : givenType(binder, unit.ownerOf(unit.scope(node)), SELF, false);
  return receiver && lackInType(binder, receiver, unit.site(node), false, rules);
}

function lackOfName(binder: Binder, unit: Unit, node: NodeId, isExternal: boolean, rules: SiteRules): Lack | undefined {
  let inType: Lack | undefined;
  for (let scope = unit.scope(node); scope !== NO_SCOPE; scope = unit.scopes[scope].parent) {
    // An import comes after the name that it imports, which must not be taken for a use of it.
    const declared = unit.named(scope, unit.name(node)).filter((decl) => decl.value !== node && !decl.is(Flag.exportOnly));
    const aliases = declared.filter(({ kind }) => kind === "alias");
    if (aliases.length) return aliases.length === 1 ? causedBy(binder, unit, aliases[0].value, rules) : undefined;
    if (unit.scopes[scope].kind !== "type" || unit.policy.membersInScope !== "everywhere") continue;
    const self = selfTypeIn(binder, unit.ownerOf(scope));
    const isOpen = memberNamed(binder, self, unit.name(node), unit.site(node), Meaning.any).type?.kind === "external";
    const lack = lackInType(binder, self, unit.site(node), isOpen, rules);
    if (!inType || lack?.place !== "type" || lack.isOpen) inType = lack ?? { place: "type", isOpen: true };
  }
  if (inType?.place === "type") return { ...inType, place: "scope" };
  return { place: "scope", isOpen: isExternal && !unit.policy.unknownNamesAreExternal };
}

function lackInType(binder: Binder, receiver: Type, site: Site, isExternal: boolean, rules: SiteRules): Lack | undefined {
  const alternatives = receiver.kind === "union" ? receiver.members.filter(({ kind }) => kind !== "null") : [receiver];
  const types = alternatives.map((type) => apparentType(binder, type.kind === "static" ? type.of : type, site));
  const decls = types.flatMap((type) => (type.kind === "instance" && !type.decl.unit.isLibrary ? [type.decl] : []));
  if (!decls.length || decls.length < types.length || !decls.every(isTypeLike)) return undefined;
  const hierarchies = decls.map((decl) => hierarchyOf(binder, decl));
  const answersAll = hierarchies.some(({ ancestors }) =>
    ancestors.some(({ decl }) => !decl.unit.isLibrary && rules.catchAll?.some((name) => ownMembers(binder, decl, name).length)),
  );
  if (answersAll) return undefined;
  return { place: "type", isOpen: isExternal || hierarchies.some(({ open }) => open), owner: mainDeclaration(binder, decls[0]) };
}
