// Keeps a name with hundreds of overloads, such as a generated visitor's `visit`, from costing a full trial of each at
// every call.
import { type Argument, openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import type { Table } from "./cycle-cache.js";
import type { Decl } from "./decl.js";
import { typeOfDecl } from "./declarations.js";
import { hierarchyOf } from "./hierarchy.js";
import type { Recorded } from "./lookup-log.js";
import { type Access, asMembers } from "./members.js";
import type { Query } from "./names.js";
import { argumentType } from "./overloads.js";
import type { Policy } from "./policy.js";
import { type Candidate, type Found, type Instance, isSameType } from "./types.js";
import { addTo, type Site } from "./unit.js";

/** Fewer overloads than this get no special care. */
export const MANY_OVERLOADS = 64;

/** By its first declaration. */
const lastSets = new WeakMap<Decl, Found>();
const lastMembers = new WeakMap<readonly Decl[], Reached>();
const wantedBySet = new WeakMap<readonly Candidate[], Map<string | number, Table<Recorded<ClassesWanted>>>>();
const NONE_WANTED: ClassesWanted = { byClass: new Map(), open: [] };

interface Reached {
  readonly policy: Policy;
  readonly meaning: number;
  readonly holder: Instance;
  readonly access: Access;
  readonly found: Found | undefined;
}

/** Positions in a set of signatures, by the class that one parameter wants. */
interface ClassesWanted {
  readonly byClass: Map<Decl, number[]>;
  /** Those that want no class of the workspace. */
  readonly open: number[];
}

/**
 * Where some overload takes an argument as its own class or a base, drops those that want another class of the workspace
 * there. At best they would need a conversion, which loses.
 */
export function shortlist(
  binder: Binder,
  all: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): readonly Candidate[] {
  if (args.some(({ mode }) => mode)) return all;
  let signatures = all;
  for (let i = 0; i < args.length && signatures.length >= MANY_OVERLOADS; i++) {
    const given = argumentType(binder, args[i], site);
    if (given.kind !== "instance") continue;
    const ancestors = [...new Set(hierarchyOf(binder, given.decl).ancestors.map(({ decl }) => decl))];
    const { byClass, open } = classesWanted(binder, signatures, args[i].name || i);
    const taking = ancestors.filter((decl) => byClass.has(decl));
    if (!taking.some((decl) => decl === given.decl || !decl.unit.isLibrary)) continue;
    const kept = open.concat(taking.flatMap((decl) => (decl.unit.isLibrary ? [] : byClass.get(decl)!)));
    const earlier = signatures;
    signatures = kept.sort((a, b) => a - b).map((position) => earlier[position]);
  }
  return signatures;
}

/** `place` is the name of a parameter, or its position. */
function classesWanted(binder: Binder, signatures: readonly Candidate[], place: string | number): ClassesWanted {
  let byPlace = wantedBySet.get(signatures);
  if (!byPlace) wantedBySet.set(signatures, (byPlace = new Map<string | number, Table<Recorded<ClassesWanted>>>()));
  if (!byPlace.has(place)) byPlace.set(place, []);
  return binder.shared(signatures[0].decl.unit, byPlace.get(place)!, 0, NONE_WANTED, () => {
    const classes: ClassesWanted = { byClass: new Map(), open: [] };
    signatures.forEach((signature, position) => {
      binder.touch(signature.decl);
      const parameters = openParameters(signature);
      const parameter = typeof place === "string" ? parameters.find(({ name }) => name === place) : parameters[place];
      const wanted = parameter?.type ? typeOfDecl(binder, parameter) : undefined;
      if (wanted?.kind === "instance") addTo(classes.byClass, wanted.decl, position);
      if (wanted?.kind !== "instance" || wanted.decl.unit.isLibrary) classes.open.push(position);
    });
    return classes;
  });
}

/** `asMembers`, which gives the last set again while methods are reached in the same way. */
export function asManyMembers(
  binder: Binder,
  decls: readonly Decl[],
  holder: Instance,
  query: Query,
  access: Access,
): Found | undefined {
  const { unit, meaning } = query;
  const last = lastMembers.get(decls);
  const isSameWay = last?.policy === unit.policy && last.meaning === meaning && last.access.isStatic === access.isStatic;
  if (isSameWay && isSameType(last.holder, holder) && isSameType(last.access.self, access.self)) return last.found;
  const found = asMembers(binder, decls, holder, query, access);
  // Anything else may depend on where it is asked from, or make look-ups of its own.
  if (!unit.policy.seesMember && decls.every(({ kind, owner }) => kind === "method" && owner.kind !== "extension"))
    lastMembers.set(decls, { policy: unit.policy, meaning, holder, access, found });
  return found;
}

/** Each use of a name keeps what it found, so uses that found the same large set share one. */
export function sharedSet(found: Found): Found {
  const { candidates } = found;
  if (found.type || found.others || found.isInferred || found.isCalled) return found;
  const last = lastSets.get(candidates[0].decl);
  if (last?.candidates === candidates) return last;
  if (last?.candidates.length === candidates.length && candidates.every((one, i) => isSame(one, last.candidates[i]))) return last;
  lastSets.set(candidates[0].decl, found);
  return found;
}

function isSame(a: Candidate, b: Candidate): boolean {
  const hasSameSelf = a.self === b.self || (a.self !== undefined && b.self !== undefined && isSameType(a.self, b.self));
  return a.decl === b.decl && a.bindings === b.bindings && a.isBound === b.isBound && hasSameSelf;
}
