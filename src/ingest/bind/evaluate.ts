// The type of a node, and what a name or member node stands for.
import { Meaning, type NodeId, Op } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { resultOf } from "./calls.js";
import { Cost, conversionCost } from "./conversions.js";
import {
  builtinType,
  enclosingType,
  isWrittenType,
  selfTypeIn,
  standardApply,
  thisTypeAt,
  typeOfFound,
  withArity,
} from "./declarations.js";
import { apparentType, viewAs } from "./hierarchy.js";
import { isInstalled } from "./installed.js";
import { lookUpMember } from "./members.js";
import { lookUpScattered } from "./scattered.js";
import { lookUpName, namespaceNamed, type Query } from "./names.js";
import { MANY_OVERLOADS, sharedSet } from "./overload-sets.js";
import { resolveInTemplate } from "./templates/evaluate.js";
import {
  EXTERNAL,
  external,
  type Found,
  FOUND_UNKNOWN,
  foundDecls,
  foundType,
  instance,
  instanceOf,
  intersection,
  isSameType,
  membersOfUnion,
  NULL,
  staticOf,
  superType,
  tuple,
  type Type,
  union,
  UNKNOWN,
  widen,
  withType,
} from "./types.js";
import type { Site, Unit } from "./unit.js";

/** Records its look-ups for the node's own file. From another file, read a declaration's type with `typeOfDecl`. */
export function typeOf(binder: Binder, unit: Unit, node: NodeId): Type {
  return node ? binder.cached(unit, unit.nodeTypes, unit.placeOf(node), UNKNOWN, computeType, node) : UNKNOWN;
}

export function typesOf(binder: Binder, unit: Unit, nodes: readonly NodeId[]): Type[] {
  return nodes.map((node) => typeOf(binder, unit, node));
}

/** What a node names. A node that is no name is found as its type. */
export function resolve(binder: Binder, unit: Unit, node: NodeId): Found {
  return node ? binder.cached(unit, unit.resolutions, unit.placeOf(node), FOUND_UNKNOWN, computeResolution, node) : FOUND_UNKNOWN;
}

function computeResolution(binder: Binder, unit: Unit, node: NodeId): Found {
  switch (unit.op(node)) {
    case Op.name:
      return byTypeArity(unit, node, lookUpName(binder, queryOf(unit, node)));
    case Op.member: {
      const receiver = typeOf(binder, unit, unit.b(node));
      const isType = receiver.kind === "instance" && isWrittenType(unit, unit.b(node));
      return byTypeArity(unit, node, lookUpMember(binder, isType ? staticOf(receiver) : receiver, queryOf(unit, node)));
    }
    case Op.module:
      return unit.policy.resolveModule?.(binder, unit.name(node), unit.site(node), unit.string(unit.b(node))) ?? FOUND_UNKNOWN;
    case Op.namespace:
      return namespaceNamed(binder, unit.name(node), unit.site(node));
    case Op.scattered:
      return lookUpScattered(binder, unit.string(unit.b(node)), queryOf(unit, node));
    case Op.standIn:
      return standingFor(binder, unit, unit.b(node));
    case Op.declared:
      return foundDecls([unit.decl(unit.a(node))]);
    case Op.template:
      return resolveInTemplate(binder, unit, node);
    case Op.custom: {
      const result = unit.policy.evaluate?.(binder, unit.name(node), unit.list(unit.b(node)), unit.site(node)) ?? UNKNOWN;
      return "candidates" in result ? result : foundType(result);
    }
    default:
      return foundType(typeOf(binder, unit, node));
  }
}

function standingFor(binder: Binder, unit: Unit, target: NodeId): Found {
  const found = resolve(binder, unit, target);
  if (found.type?.kind !== "static") return found;
  const named = apparentType(binder, found.type.of, unit.site(target));
  return named.kind === "instance" ? withType(foundDecls([named.decl]), found.type) : found;
}

function queryOf(unit: Unit, node: NodeId): Query {
  return {
    unit,
    scope: unit.scope(node),
    node,
    name: unit.name(node),
    meaning: unit.meaning(node),
    seen: undefined,
    entered: undefined,
  };
}

/** `List` and `List<T>` may be two types. The one that fits what was written comes first. */
function byTypeArity(unit: Unit, node: NodeId, found: Found): Found {
  if (found.candidates.length < 2) return found;
  return withFittingArityFirst(unit, node, found.candidates.length < MANY_OVERLOADS ? found : sharedSet(found));
}

function withFittingArityFirst(unit: Unit, node: NodeId, found: Found): Found {
  const { candidates } = found;
  if (!candidates.every(({ decl }) => decl.meaning & Meaning.type)) return found;
  const user = unit.userOf(node);
  const count =
    typeof user === "number" && unit.op(user) === Op.apply && unit.a(user) === node ? unit.list(unit.b(user)).length : 0;
  const fitting = withArity(candidates, count);
  return fitting === candidates[0] ? found : { candidates: [fitting, ...candidates.filter((other) => other !== fitting)] };
}

function computeType(binder: Binder, unit: Unit, node: NodeId): Type {
  const a = unit.a(node);
  const b = unit.b(node);
  switch (unit.op(node)) {
    case Op.name:
    case Op.member: {
      const flowing = typeOf(binder, unit, unit.c(node));
      return flowing.kind !== "unknown" && flowing.kind !== "null" ? flowing : typeOfName(binder, unit, node);
    }
    case Op.module:
    case Op.namespace:
    case Op.standIn:
    case Op.declared:
    case Op.custom:
    case Op.template:
      return typeOfFound(binder, resolve(binder, unit, node), unit.meaning(node) || Meaning.value);
    case Op.call:
    case Op.new:
      return resultOf(binder, unit, node);
    case Op.argument:
      return typeOf(binder, unit, a);
    case Op.this:
      return thisTypeAt(binder, unit.site(node));
    case Op.super: {
      const self = thisTypeAt(binder, unit.site(node));
      return self.kind === "static" ? superType(self.of, true) : superType(self, false);
    }
    case Op.selfType: {
      const owner = enclosingType(unit.site(node));
      return owner ? selfTypeIn(binder, owner) : UNKNOWN;
    }
    case Op.null:
      return NULL;
    case Op.builtin: {
      const type = builtinType(binder, unit.name(node), typesOf(binder, unit, unit.list(b)).map(widenValue), unit.site(node));
      return unit.c(node) && type.kind === "instance"
        ? instance(type.decl, type.args, undefined, unit.string(unit.c(node)))
        : type;
    }
    case Op.apply: {
      const generic = resolve(binder, unit, a);
      const args = typesOf(binder, unit, unit.list(b));
      return unit.policy.apply?.(binder, generic, args, unit.site(node)) ?? standardApply(binder, generic, args, unit.meaning(a));
    }
    case Op.union:
      return union(typesOf(binder, unit, unit.list(a)));
    case Op.intersection:
      return intersection(typesOf(binder, unit, unit.list(a)));
    case Op.tuple:
      return tuple(typesOf(binder, unit, unit.list(a)));
    case Op.cast:
      return typeOf(binder, unit, b);
    case Op.staticOf:
      return staticOf(typeOf(binder, unit, a));
    case Op.instanceOf:
      return instanceOf(typeOf(binder, unit, a));
    case Op.narrow:
      return narrow(binder, typeOf(binder, unit, a), typeOf(binder, unit, b), unit.c(node) === 1, unit.site(node));
    case Op.unwrap:
      return unwrap(
        binder,
        typeOf(binder, unit, a),
        typeOf(binder, unit, b),
        unit.c(node) >> 1,
        (unit.c(node) & 1) === 1,
        unit.site(node),
      );
    case Op.pick:
      return pickFromEach(binder, typeOf(binder, unit, a), b, unit.site(node));
    default:
      return UNKNOWN;
  }
}

function typeOfName(binder: Binder, unit: Unit, node: NodeId): Type {
  const found = resolve(binder, unit, node);
  if (unit.op(node) === Op.member && found.type?.kind === "external" && unit.meaning(node) === Meaning.value) {
    // What a library's container holds may well be the workspace's own.
    if (mayHoldWorkspaceValues(typeOf(binder, unit, unit.b(node)))) return UNKNOWN;
  }
  const type = typeOfFound(binder, found, unit.meaning(node));
  if (type.kind !== "unknown" || !found.candidates.length || !isInstalled(found.candidates[0].decl.unit)) return type;
  // What a package leaves untyped is no less its own than if it were not installed.
  const mayBeOwn = unit.op(node) === Op.member && mayHoldWorkspaceValues(typeOf(binder, unit, unit.b(node)));
  return mayBeOwn ? UNKNOWN : external(unit.name(node));
}

/** Whether a value of the type is, or holds, anything but what libraries define. */
export function mayHoldWorkspaceValues(type: Type): boolean {
  switch (type.kind) {
    case "instance":
      return !type.decl.unit.isLibrary || type.args.some(mayHoldWorkspaceValues);
    case "external":
      return type.args.some(mayHoldWorkspaceValues);
    case "static":
      return mayHoldWorkspaceValues(type.of);
    case "union":
    case "tuple":
      return type.members.some(mayHoldWorkspaceValues);
    case "module":
      return !type.unit.isLibrary;
    default:
      return type.kind !== "null" && type.kind !== "namespace";
  }
}

function widenValue(type: Type): Type {
  return type.kind === "null" ? UNKNOWN : widen(type);
}

/** `type` where a value is known to be, or not to be, of `wanted`. */
export function narrow(binder: Binder, type: Type, wanted: Type, holds: boolean, site: Site): Type {
  const isA = (member: Type, filter: Type): boolean => conversionCost(binder, member, filter, site) < Cost.possible;
  if (wanted.kind === "unknown") return type;
  if (!holds) return type.kind === "union" ? union(type.members.filter((member) => !isA(member, wanted))) : type;
  const members = membersOfUnion(type);
  return union(
    membersOfUnion(wanted).flatMap((filter) => {
      const kept = members.filter((member) => member.kind !== "unknown" && (isSameType(member, filter) || isA(member, filter)));
      return kept.length ? kept : [filter];
    }),
  );
}

/** The type argument at `index` of `type`, seen as the generic `wrapper`. */
export function unwrap(binder: Binder, type: Type, wrapper: Type, index: number, orItself: boolean, site: Site): Type {
  if (type.kind === "union") return union(type.members.map((member) => unwrap(binder, member, wrapper, index, orItself, site)));
  const view = wrapper.kind === "instance" ? viewAs(binder, type, wrapper.decl, site) : undefined;
  if (view) return view.args[index] ?? UNKNOWN;
  if (orItself) return type;
  const apparent = apparentType(binder, type, site);
  return apparent.kind === "external" && !mayHoldWorkspaceValues(apparent) ? EXTERNAL : UNKNOWN;
}

function pickFromEach(binder: Binder, type: Type, index: number, site: Site): Type {
  return union(membersOfUnion(type).map((member) => pick(binder, member, index, site)));
}

function pick(binder: Binder, type: Type, index: number, site: Site): Type {
  if (type.kind === "tuple") return type.members[index] ?? UNKNOWN;
  return (
    site.unit.policy.elementOf?.(binder, type, index, site) ??
    (type.kind === "external" && !type.args.length ? EXTERNAL : UNKNOWN)
  );
}
