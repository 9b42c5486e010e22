// The levels at which Kotlin looks for a name: local declarations, then each implicit receiver from the innermost out, then
// imports, the package, wildcards and the standard library. An extension is found at the same levels.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn } from "../../bind/calls.js";
import { Cost, conversionCost } from "../../bind/conversions.js";
import { selfTypeIn, typeOfDecl } from "../../bind/declarations.js";

import { expectedSignature } from "../../bind/expected.js";
import { hierarchyOf, mainPart } from "../../bind/hierarchy.js";
import { memberOfType } from "../../bind/members.js";
import { memberOfNamespace, type Query, queryAt, throughAliases, throughWildcards } from "../../bind/names.js";
import {
  type Candidate,
  type Found,
  FOUND_UNKNOWN,
  foundDecls,
  instance,
  staticOf,
  type Type,
  UNKNOWN,
} from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { Flag, isFunctionLike, NO_SCOPE, WILDCARD } from "../../facts/facts.js";
import { extensionMethodKey, memberKey } from "../../facts/keys.js";
import { companionOf } from "../jvm/objects.js";
import { throughReceiver } from "../jvm/types.js";
import { detailsOf } from "./details.js";
import { THIS } from "./marks.js";

const DEFAULT_PACKAGES = ["kotlin", "java.lang"];

export interface Receiver {
  /** Unknown for a lambda that is passed to something unknown, and so may or may not have one. */
  readonly type: Type;
  /** What `this@label` calls it. */
  readonly label: string;
  readonly isDeclared: boolean;
}

export function* implicitReceivers(binder: Binder, { unit, scope, node }: Site): Iterable<Receiver> {
  let hasInstance = true;
  for (let id = scope; id > 0; id = unit.scopes[id].parent) {
    const owner = unit.ownerOf(id);
    const cast = unit.named(id, THIS).findLast((decl) => decl.kind === "variable" && decl.visibleFrom <= node);
    if (cast) yield { type: typeOfDecl(binder, cast), label: "", isDeclared: false };
    if (id !== owner.ownScope) continue;
    if (unit.scopes[id].kind === "type") {
      if (id === scope && unit.isInHeader(node)) continue;
      const own = selfTypeIn(binder, owner);
      yield { type: hasInstance || detailsOf(owner).isSingleton ? own : staticOf(own), label: owner.name, isDeclared: true };
      for (const { decl } of hierarchyOf(binder, mainPart(binder, owner)).ancestors) {
        const companion = decl.kind === "interface" && decl !== owner ? undefined : companionOf(binder, decl);
        if (companion) yield { type: instance(companion), label: companion.name, isDeclared: true };
      }
      hasInstance &&= !owner.is(Flag.static);
    } else if (owner.receiverParameter?.type) {
      yield { type: typeOfDecl(binder, owner.receiverParameter), label: owner.name, isDeclared: true };
    } else if (owner.receiverParameter) {
      const wanted = expectedSignature(binder, owner);
      if (!wanted) yield { type: UNKNOWN, label: detailsOf(owner).label ?? "", isDeclared: false };
      else if (wanted.decl.kind === "lambda" && wanted.decl.receiverParameter)
        yield { type: typeOfDecl(binder, owner.receiverParameter), label: detailsOf(owner).label ?? "", isDeclared: false };
    }
  }
}

/** Variables, parameters and local functions hide the members of every implicit receiver. */
export function* localLevels(binder: Binder, query: Query): Iterable<Found> {
  const { unit, node } = query;
  for (let id = query.scope; id !== NO_SCOPE && id > 0; id = unit.scopes[id].parent) {
    const isType = unit.scopes[id].kind === "type";
    const visible = unit
      .named(id, query.name)
      .filter((decl) => decl.meaning & query.meaning && decl.visibleFrom <= (node || Infinity))
      .filter((decl) => (isType ? decl.kind === "type_parameter" : !isAbsentIt(binder, decl)));
    if (visible.length) yield foundDecls(visible.at(-1)!.is(Flag.sequential) ? visible.slice(-1) : visible);
  }
}

function isAbsentIt(binder: Binder, decl: Decl): boolean {
  const wanted =
    decl.kind === "parameter" && detailsOf(decl.owner).takesAnyArity ? expectedSignature(binder, decl.owner) : undefined;
  return wanted !== undefined && !openParameters(wanted).length;
}

/** The same for the whole file, and so worked out once. */
export function fileLevels(binder: Binder, { unit, name, meaning }: Query): readonly Found[] {
  return binder.memo({ unit }, `kotlin levels ${unit.path} ${meaning} ${name}`, [], () => {
    const query = queryAt({ unit, scope: 0, node: 0 }, name, meaning);
    const own = unit.named(0, name);
    const inPackage = (namespace: string): readonly Candidate[] => memberOfNamespace(binder, namespace, query)?.candidates ?? [];
    const privates = foundDecls(own.filter((decl) => decl.is(Flag.fileLocal) && decl.meaning & meaning)).candidates;
    const levels: (Found | undefined)[] = [
      throughAliases(
        binder,
        own.filter((decl) => decl.kind === "alias"),
        meaning,
      ),
      { candidates: [...privates, ...inPackage(unit.scopes[0].namespace!)] },
      {
        candidates: unit.named(0, WILDCARD).flatMap((wildcard) => throughWildcards(binder, [wildcard], query)?.candidates ?? []),
      },
      ...DEFAULT_PACKAGES.map((namespace) => ({ candidates: inPackage(namespace) })),
    ];
    return levels.filter(
      (level): level is Found => level !== undefined && (level.candidates.length > 0 || level.type !== undefined),
    );
  });
}

export const isExtension = ({ decl }: Candidate): boolean => decl.is(Flag.extensionMethod);

/** The extensions in sight that take the receiver: level by level, and in each the closest fit first. */
export function* extensionLevels(binder: Binder, receiver: Type, query: Query): Iterable<Found> {
  const { family } = query.unit.language;
  if (!binder.isPublished(extensionMethodKey(family, query.name), family)) return;
  const doubtful: Candidate[] = [];
  for (const level of declaringLevels(binder, query)) {
    const byCost = new Map<number, Candidate[]>();
    for (const extension of level.candidates.filter(isExtension)) {
      const wanted = parameterTypeIn(binder, extension, extension.decl.receiverParameter!);
      const takesAll = wanted.kind === "parameter" && typeOfDecl(binder, wanted.decl).kind === "unknown";
      const cost = takesAll ? Cost.generic : conversionCost(binder, receiver, wanted, query);
      if (cost === Infinity) continue;
      const reached = throughReceiver(binder, extension, receiver, query, true);
      if (cost >= Cost.possible) doubtful.push(reached);
      else byCost.set(cost, [...(byCost.get(cost) ?? []), reached]);
    }
    for (const [, candidates] of [...byCost].sort(([a], [b]) => a - b)) yield { candidates };
  }
  if (doubtful.some(({ decl }) => !decl.unit.isLibrary))
    yield isOnlyReading(binder, doubtful, receiver, query) ? { candidates: doubtful, isInferred: true } : FOUND_UNKNOWN;
  else if (doubtful.length && receiver.kind !== "unknown") yield { candidates: doubtful };
}

/**
 * The bases of a library's type are not known. But a file that declares an extension, or imports it by name, does so in
 * order to use it, and so means it unless something else is known to have that name.
 */
function isOnlyReading(binder: Binder, extensions: readonly Candidate[], receiver: Type, { unit, name }: Query): boolean {
  if (extensions.length > 1 || !unit.named(0, name).length) return false;
  const { family } = unit.language;
  const mayBeMeant = (holder: Unit): boolean =>
    holder.isLibrary || (receiver.kind !== "external" && holder !== extensions[0].decl.unit);
  return !binder.publishers(family, memberKey(family, name)).some(mayBeMeant);
}

/**
 * The receiver of a lambda that a library takes is not known. A plain call in it means an extension in sight, if that is for
 * a library's type and no library is known to have a function of that name.
 */
export function* extensionsInBlock(binder: Binder, query: Query): Iterable<Found> {
  const { family } = query.unit.language;
  if (!binder.isPublished(extensionMethodKey(family, query.name))) return;
  const hasMethod = (holder: Unit): boolean => holder.isLibrary && holder.declsWithName(query.name).some(isFunctionLike);
  if (binder.publishers(family, memberKey(family, query.name)).some(hasMethod)) return;
  for (const level of declaringLevels(binder, query)) {
    const candidates = level.candidates.filter(isExtension).flatMap((extension) => {
      const wanted = parameterTypeIn(binder, extension, extension.decl.receiverParameter!);
      return wanted.kind === "external" ? [throughReceiver(binder, extension, wanted, query, true)] : [];
    });
    if (candidates.length) yield { candidates, isInferred: true };
  }
}

function* declaringLevels(binder: Binder, query: Query): Iterable<Found> {
  yield* localLevels(binder, query);
  for (const { type } of implicitReceivers(binder, query)) {
    const found = memberOfType(binder, type, query);
    if (found) yield found;
  }
  yield* fileLevels(binder, query);
}
