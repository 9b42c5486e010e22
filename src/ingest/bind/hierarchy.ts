// The bases of a type, in the order in which members are searched.
import { areApart } from "./sight.js";
import { Flag, isTypeLike } from "../facts/facts.js";
import { flatMap } from "../../base/arrays.js";
import { nameOf } from "../../base/paths.js";
import type { Binder } from "./binder.js";
import { Finding } from "./decl.js";
import { builtinType, typeOfDecl } from "./declarations.js";
import { typeOf } from "./evaluate.js";
import { extensionBindings, extensionsOf } from "./extensions.js";
import { bind, bindingsOf, substitute } from "./substitute.js";
import { type External, type Instance, instance, parameterType, type Type, union, UNKNOWN } from "./types.js";
import type { Decl, Site } from "./unit.js";

export interface Hierarchy {
  /** The type itself and then its bases, in terms of its own type parameters. */
  readonly ancestors: readonly Instance[];
  /** By ancestor: how many steps up it is. */
  readonly distances: readonly number[];
  /** Set if some base could not be read, and so may have any member. */
  readonly open: "external" | "unknown" | undefined;
  readonly externalBases: readonly External[];
}

const MAX_ANCESTORS = 256;
const MAX_BOUND_DEPTH = 8;

/** The type as its own code sees it: applied to its own type parameters. */
export function ownInstance(binder: Binder, decl: Decl): Instance {
  return instance(mainPart(binder, decl), decl.typeParameters.map(parameterType));
}

/** The declaration that stands for a type in instances. */
export function mainPart(binder: Binder, decl: Decl): Decl {
  binder.touch(decl);
  return decl.is(Flag.partial) ? partsOf(binder, decl)[0] : decl;
}

/** The declarations that make up one type, the main one first. */
export function partsOf(binder: Binder, decl: Decl): readonly Decl[] {
  if (!decl.is(Flag.partial)) return [decl];
  return binder.shared(decl.unit, decl.findings<readonly Decl[]>(), Finding.parts, [decl], () => {
    const { unit, name, owner } = decl;
    const { namespace } = unit.scopes[decl.scope];
    let peers: readonly Decl[];
    if (namespace !== undefined && !decl.is(Flag.fileLocal)) {
      peers = binder.globals(unit.language.family, namespace, name).filter((peer) => !areApart(binder, unit, peer.unit));
      peers = unit.policy.chooseGlobals?.(binder, peers, decl.site) ?? peers;
    } else if (decl.isMember) peers = partsOf(binder, owner).flatMap((part) => binder.declared(part.unit, part.ownScope, name));
    else peers = binder.declared(unit, decl.scope, name);
    const parts = peers.filter((peer) => isTypeLike(peer) && peer.is(Flag.partial) && peer.overload === decl.overload);
    if (!parts.includes(decl)) return [decl];
    return parts.sort(
      (a, b) =>
        rankOfPart(a) - rankOfPart(b) ||
        Number(a.unit.path > b.unit.path) - Number(a.unit.path < b.unit.path) ||
        a.index - b.index,
    );
  });
}

/** Every part must come to the same order. A file named after the type holds its main part. */
function rankOfPart({ unit, name, kind, symbol, flags }: Decl): number {
  if (unit.isLibrary) return 0;
  if (symbol < 0) return 5;
  if (flags & Flag.inactive) return 4;
  const fileName = nameOf(unit.path).replace(/\.\w+$|_/g, "");
  return fileName.toLowerCase() === name.toLowerCase() ? 1 : kind === "interface" ? 3 : 2;
}

/** The written bases of one declaration. A class that is named as a value stands for its instances. */
export function writtenBases(binder: Binder, decl: Decl): Type[] {
  binder.touch(decl);
  return flatMap(decl.bases, (node) => asBases(typeOf(binder, decl.unit, node)));
}

function asBases(type: Type): Type[] {
  if (type.kind === "static") return asBases(type.of);
  if (type.kind === "self") return [type.bound];
  return type.kind === "intersection" ? type.members.flatMap(asBases) : type.kind === "union" ? asBases(type.members[0]) : [type];
}

/** The bases from every part and extension, in terms of the type's own parameters. */
export function directBases(binder: Binder, decl: Decl): Type[] {
  const own = instance(decl, decl.typeParameters.map(parameterType));
  const bases = flatMap(partsOf(binder, decl), (part) => {
    const bindings = part === decl ? undefined : bind(part.typeParameters, own.args);
    return writtenBases(binder, part).map((base) => substitute(base, bindings));
  });
  for (const block of decl.unit.policy.hasExtensions ? extensionsOf(binder, decl).blocks : []) {
    const bindings = block.bases.length ? extensionBindings(binder, block, own) : false;
    if (bindings !== false) bases.push(...writtenBases(binder, block).map((base) => substitute(base, bindings)));
  }
  return bases;
}

export function hierarchyOf(binder: Binder, decl: Decl): Hierarchy {
  const findings = decl.findings<Hierarchy>();
  return (
    binder.settled(findings, Finding.hierarchy) ??
    binder.shared(decl.unit, findings, Finding.hierarchy, withoutBases(decl), () => linearize(binder, decl))
  );
}

function withoutBases(decl: Decl): Hierarchy {
  return {
    ancestors: [instance(decl, decl.typeParameters.map(parameterType))],
    distances: [0],
    open: undefined,
    externalBases: [],
  };
}

function linearize(binder: Binder, decl: Decl): Hierarchy {
  const { policy } = decl.unit;
  const own = withoutBases(decl).ancestors[0];
  const bases = directBases(binder, decl);
  const root = policy.builtins?.root === undefined ? undefined : builtinType(binder, policy.builtins.root, [], decl.site);
  const rootDecl = root?.kind === "instance" ? root.decl : undefined;
  // A Map keeps insertion order, so deleting first moves a shared base behind everything that derives from it.
  const found = new Map<Decl, { type: Instance; distance: number }>();
  const externalBases: External[] = [];
  let open: Hierarchy["open"];
  for (const base of bases) {
    if (base.kind !== "instance") {
      if (base.kind === "external") externalBases.push(base);
      open = base.kind === "external" ? (open ?? "external") : "unknown";
      continue;
    }
    const inherited = hierarchyOf(binder, base.decl);
    const bindings = bindingsOf(base);
    open = open === "unknown" ? open : (inherited.open ?? open);
    externalBases.push(...inherited.externalBases.map((type) => substitute(type, bindings) as External));
    inherited.ancestors.forEach((ancestor, i) => {
      if (ancestor.decl === decl || ancestor.decl === rootDecl || found.size >= MAX_ANCESTORS) return;
      const earlier = found.get(ancestor.decl);
      found.delete(ancestor.decl);
      const type = earlier?.type ?? (i ? (substitute(ancestor, bindings) as Instance) : base);
      found.set(ancestor.decl, { type, distance: Math.min(inherited.distances[i] + 1, earlier?.distance ?? Infinity) });
    });
  }
  const entries = [{ type: own, distance: 0 }, ...found.values()];
  if (policy.memberOrder === "shallowest") entries.sort((a, b) => a.distance - b.distance);
  if (rootDecl && rootDecl !== decl) entries.push({ type: root as Instance, distance: entries.length });
  return {
    ancestors: entries.map(({ type }) => type),
    distances: entries.map(({ distance }) => distance),
    open,
    externalBases: externalBases.slice(0, MAX_ANCESTORS),
  };
}

/** What is known of a type that only stands for another: a type parameter's bound, the class behind `Self`. */
export function apparentType(binder: Binder, type: Type, site: Site): Type {
  let current = type;
  for (let step = 0; step < MAX_BOUND_DEPTH; step++) {
    if (current.kind === "self") return current.bound;
    if (current.kind === "parameter") current = typeOfDecl(binder, current.decl);
    else if (current.kind === "deferred") current = current.apparent;
    else if (current.kind === "super") current = current.self;
    else if (current.kind !== "tuple" || site.unit.policy.builtins?.tuple === undefined) return current;
    else return builtinType(binder, site.unit.policy.builtins.tuple, [union(current.members)], site);
  }
  return UNKNOWN;
}

/** `type` as an instance of `base`, if it is one. */
export function viewAs(binder: Binder, type: Type, base: Decl, site: Site): Instance | undefined {
  const apparent = apparentType(binder, type, site);
  if (apparent.kind === "intersection" || apparent.kind === "union") {
    for (const member of apparent.members) {
      const view = member.kind === "parameter" ? undefined : viewAs(binder, member, base, site);
      if (view) return view;
    }
  }
  if (apparent.kind !== "instance") return undefined;
  if (apparent.decl === base) return apparent;
  const ancestor = hierarchyOf(binder, apparent.decl).ancestors.find(({ decl }) => decl === base);
  return ancestor && (substitute(ancestor, bindingsOf(apparent), type) as Instance);
}
